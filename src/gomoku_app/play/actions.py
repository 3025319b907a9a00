"""What each action does to a match, as pure functions."""

from dataclasses import replace

from gomoku_app.game import Ending, GomokuError, Outcome
from gomoku_app.game.errors import Problem
from gomoku_app.game.position import MoveProblem
from gomoku_app.language import N_
from gomoku_app.play.clock import Clock, with_increment
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState, Offer, Request
from gomoku_app.play.turn import Step, Turn


class PlayProblem(Problem):
    NOT_YOUR_TURN = N_("It is not your turn.")
    TOO_LATE = N_("The position changed before that move arrived.")
    NOTHING_TO_UNDO = N_("There is no move of yours to take back.")
    NOTHING_TO_REDO = N_("There is nothing to redo.")
    NOTHING_OFFERED = N_("There is no offer to answer.")
    ANSWER_FIRST = N_("Accept or decline your opponent's offer first.")
    AWAIT_ANSWER = N_("Your opponent has not answered your last offer yet.")


def act(state: MatchState, seat: Seat, action: Action, now: float) -> MatchState:
    """Return the state after a seat's action, or raise GomokuError if it is refused.

    Starting the right clock is left to `Match`.
    """
    if action is Request.UNDO and not state.terms.undo_needs_consent:
        return _undo(state, seat)
    if state.outcome:
        raise GomokuError(MoveProblem.GAME_OVER)
    if not isinstance(action, Request):
        return _step(state, seat, action, now)
    match action:
        case Request.REDO:
            return _redo(state)
        case Request.RESIGN:
            return lose(state, seat, Ending.RESIGNATION)
        case Request.UNDO | Request.DRAW:
            return _offer(state, Offer(seat, action))
        case Request.ACCEPT | Request.DECLINE:
            return _answer(state, seat, accepted=action is Request.ACCEPT)
        case Request.HINT:
            return replace(state, aids=state.aids | {action})
        case Request.OFF_STRENGTH:
            return replace(state, is_off_strength=True)


def lose(state: MatchState, seat: Seat, ending: Ending) -> MatchState:
    """Return the state in which this seat has lost, by resignation, time or forfeit."""
    return replace(state, ended=Outcome(ending, state.turn.colour_of(seat.other)), offer=None)


def _step(state: MatchState, seat: Seat, step: Step, now: float) -> MatchState:
    """Take the seat's move or choice, and add the increment to its clock if its turn ends."""
    if seat is not state.to_act:
        raise GomokuError(PlayProblem.NOT_YOUR_TURN)
    turn = state.turn.take(step)
    if state.clock and (control := state.terms.time_control):
        earned = control.increment if turn.seat is not seat else 0
        turn = replace(turn, times=with_increment(state.clock.read(now), seat, earned))
    # A draw offer outlasts the offerer's own move. The opponent's move declines it.
    offer = state.offer if state.offer == Offer(seat, Request.DRAW) else None
    return replace(_with_turns(state, (*state.turns, turn)), offer=offer, undone=())


def _undo(state: MatchState, seat: Seat) -> MatchState:
    """Go back to just before the seat's last step.

    If the game ended off the board, as by resignation, only that ending is taken back.
    """
    aided = replace(state, aids=state.aids | {Request.UNDO})
    if state.ended:
        return _with_turns(aided, state.turns)
    keep = _turns_kept_by_undo(state, seat)
    return replace(
        _with_turns(aided, state.turns[:keep]), undone=(*state.undone, state.turns[keep:])
    )


def _turns_kept_by_undo(state: MatchState, seat: Seat) -> int:
    """Return how many turns remain if the seat's last step is undone. Raise if it has none."""
    for count in range(len(state.turns) - 1, state.given_steps, -1):
        if state.turns[count - 1].seat is seat:
            return count
    raise GomokuError(PlayProblem.NOTHING_TO_UNDO)


def _redo(state: MatchState) -> MatchState:
    """Play again the steps that the last undo took back."""
    if not state.undone or state.terms.undo_needs_consent:
        raise GomokuError(PlayProblem.NOTHING_TO_REDO)
    return replace(_with_turns(state, state.turns + state.undone[-1]), undone=state.undone[:-1])


def _offer(state: MatchState, offer: Offer) -> MatchState:
    """Offer a draw, or ask for a take-back. An offer that stands is never replaced."""
    if offer.request is Request.UNDO:
        _turns_kept_by_undo(state, offer.seat)  # It raises if there is nothing to take back.
    elif state.offer == Offer(offer.seat.other, Request.DRAW):
        return _answer(state, offer.seat, accepted=True)
    if state.offer and state.offer != offer:
        is_own = state.offer.seat is offer.seat
        raise GomokuError(PlayProblem.AWAIT_ANSWER if is_own else PlayProblem.ANSWER_FIRST)
    return replace(state, offer=offer)


def _answer(state: MatchState, seat: Seat, accepted: bool) -> MatchState:
    """Accept or decline the opponent's offer of a draw, or their request for a take-back."""
    if state.offer is None or state.offer.seat is seat:
        raise GomokuError(PlayProblem.NOTHING_OFFERED)
    if not accepted:
        return replace(state, offer=None)
    if state.offer.request is Request.UNDO:
        return _undo(state, state.offer.seat)
    return replace(state, offer=None, ended=Outcome(Ending.AGREEMENT))


def _with_turns(state: MatchState, turns: tuple[Turn, ...]) -> MatchState:
    """Return the state at the last of these turns, with its clock times and no offer or ending."""
    times = turns[-1].times
    return replace(state, turns=turns, clock=times and Clock(times), ended=None, offer=None)
