"""What the game screen says about a match."""

from collections.abc import Mapping
from itertools import pairwise

from gomoku_app.game import Point, Position, Rule
from gomoku_app.game.named_openings import named_opening
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.library.results import Unrated, why_unrated
from gomoku_app.play.phases import Choice, Task
from gomoku_app.play.state import MatchState, Request
from gomoku_app.text import _
from gomoku_app.text.game import aim, colour_name, move_name, opening_title, to_play, why_no_win
from gomoku_app.text.play import busy_with, opening_name, player_name, result_title, task_of
from gomoku_app.text.prose import joined
from gomoku_app.ui.game.computer import Explanation
from gomoku_app.ui.session import Session


def whose_turn(state: MatchState, session: Session) -> str:
    """Return a few words on who is to act, or the result if the game is over."""
    if state.to_act is None:
        return result_title(state, session.you)
    player = state.terms.players[state.to_act]
    if player.bot:
        return _("Thinking...")
    if player == session.you:
        return _("Your turn")
    if state.turn.is_opening:
        return player_name(player)
    return to_play(state.position.to_move, state.rules)


def news(before: MatchState, state: MatchState, session: Session) -> str:
    """Return what the player must not miss about the latest change, if anything."""
    if state.offer:
        return _offer(state, session)
    if before.offer and before.turn_id == state.turn_id:
        return _("The offer was declined.")
    if state.outcome:
        return ""
    for turn in reversed(state.turns[-2:] if session.you else state.turns[-1:]):
        if isinstance(turn.move, Point) and (why := why_no_win(turn.position, turn.move)):
            return why
    return ""


def is_rated(session: Session) -> bool:
    """Return whether the session's game counts for the rating, as things stand."""
    return session.can_be_rated and not why_unrated(session.state)


def rated_or_not(state: MatchState, session: Session) -> str:
    """Return a word for the heading on whether a game against the computer or a member is rated."""
    if session.is_rated_in_club is not None:
        return _("Rated") if session.is_rated_in_club else _("Not rated")
    if not session.can_be_rated or is_tic_tac_toe(state.rules):
        return ""
    return _("Not rated") if why_unrated(state) else _("Rated")


def unrated_news(before: MatchState, state: MatchState, session: Session) -> str:
    """Return why a game is not rated, as it begins or becomes so, unless that is obvious."""
    reason = why_unrated(state) if session.can_be_rated else None
    is_new = before is state or before.token != state.token or not why_unrated(before)
    return _(reason.value) if reason and is_new and reason is not Unrated.BOARD else ""


def opening_names(state: MatchState) -> list[str]:
    """Return the names of the opening rule and, except in a casual game, of the opening."""
    terms = state.terms
    is_serious = terms.rules.rule is Rule.RENJU or terms.opening.rule.first or terms.given
    named = named_opening(terms.start, state.moves) if is_serious else None
    return [opening_name(terms.opening), opening_title(named, terms.rules)]


def note(state: MatchState, session: Session, reasons: Mapping[Position, Explanation]) -> str:
    """Return what to do in the opening, or else what has just happened, or else what wins."""
    if state.offer:
        return _offer(state, session)
    if state.turn.is_opening and state.to_act in session.seats:
        return joined(_side_taken(state, session), task_of(state.turn))
    if state.turn.is_opening and not state.outcome:
        return joined(_side_taken(state, session), busy_with(state))
    return joined(_side_taken(state, session), _last_move(state, session, reasons)) or aim(
        state.rules
    )


def _last_move(state: MatchState, session: Session, reasons: Mapping[Position, Explanation]) -> str:
    """Return a sentence on the latest move, with the computer's reason if it gave one."""
    turn = state.turn
    if turn.move is None:
        return ""
    mover, move = state.terms.players[state.turns[-2].seat], move_name(turn.move)
    name = _("You") if mover == session.you else player_name(mover)
    if state.turns[-2].offers:
        return _("{name} kept {move}.").format(name=name, move=move)
    if not isinstance(turn.move, Point):
        return _("{name} passed.").format(name=name)
    # The reasons are worded for the computer's opponent.
    if session.you and (reason := reasons.get(turn.position)):
        sentence = _("Computer played {move}, which {reason}.")
        return sentence.format(move=move, reason=reason.phrase)
    return _("{name} played {move}.").format(name=name, move=move)


def _offer(state: MatchState, session: Session) -> str:
    """Return a sentence on the standing offer of a draw, or request to take a move back."""
    assert state.offer
    is_draw = state.offer.request is Request.DRAW
    player = state.terms.players[state.offer.seat]
    if player == session.you:
        return _("You offered a draw.") if is_draw else _("You asked to take a move back.")
    sentence = _("{name} offers a draw.") if is_draw else _("{name} asks to take a move back.")
    return sentence.format(name=player_name(player))


def _side_taken(state: MatchState, session: Session) -> str:
    """Return a sentence on the last colour or offer chosen, until the other player answers it."""
    for before, turn in reversed(list(pairwise(state.turns[-4:]))):
        player = state.terms.players[before.seat]
        if player == session.you:
            break
        if turn.step in (Choice.BLACK, Choice.WHITE):
            colour = colour_name(turn.colour_of(before.seat))
            if not before.has_colours:
                sentence = _("{name} took {colour}.")
            elif before.black is turn.black:
                sentence = _("{name} stays {colour}.")
            else:
                sentence = _("{name} swapped to {colour}.")
            return sentence.format(name=player_name(player), colour=colour)
        if before.task is Task.KEEP and turn is not state.turn and turn.move:
            return _("{name} kept {move}.").format(
                name=player_name(player), move=move_name(turn.move)
            )
        if not session.you:
            break
    return ""
