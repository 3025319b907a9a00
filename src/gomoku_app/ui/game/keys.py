"""The keys of a game, and when each can be used."""

from textual.binding import Binding, BindingType

from gomoku_app.play.actions import PlayProblem
from gomoku_app.play.phases import COUNTS
from gomoku_app.play.state import MatchState
from gomoku_app.text import N_
from gomoku_app.text.play import CHOICES
from gomoku_app.ui.board.screen import COPY, NUMBERS, PASS_TURN
from gomoku_app.ui.game.computer import bot_to_act
from gomoku_app.ui.session import Session

GAME_KEYS: list[BindingType] = [
    Binding("y", "answer(True)", N_("Accept"), tooltip=N_("Accept the offer")),
    Binding("n", "answer(False)", N_("Decline"), tooltip=N_("Decline the offer")),
    *(
        Binding(str(min(number, 3)), f"choose('{choice}')", name, tooltip=name)
        for number, (choice, name) in enumerate(CHOICES.items(), 1)
    ),
    Binding(
        "1",
        "announce(1)",
        N_("Fifth stones"),
        key_display="1-8",
        tooltip=N_("Say how many fifth stones Black must offer"),
        system=True,
    ),
    *(Binding(str(c.offers), f"announce({c.offers})", show=False) for c in COUNTS[1:]),
    Binding("u,comma", "undo", N_("Undo"), tooltip=N_("Take back your last move")),
    Binding("r,full_stop", "redo", N_("Redo"), tooltip=N_("Play again what you took back")),
    Binding("t", "hint", N_("Hint"), tooltip=N_("Get a hint. Press again for more")),
    PASS_TURN,
    Binding("w", "threats", N_("Threats"), tooltip=N_("Show or hide both sides' threats")),
    Binding("x", "abort", N_("Abort"), tooltip=N_("End this game with no result")),
    Binding("x", "resign", N_("Resign"), tooltip=N_("Give up this game")),
    Binding("exclamation_mark", "hurry", N_("Move now"), tooltip=N_("Make the computer move now")),
    Binding("equals_sign", "draw", N_("Offer draw"), False, tooltip=N_("Offer a draw")),
    Binding(
        "g",
        "guard",
        N_("Guard"),
        False,
        tooltip=N_("Guard: warn before a losing move, or stop warning"),
    ),
    NUMBERS,
    COPY,
]

WHY_NOT = {
    "undo": PlayProblem.NOTHING_TO_UNDO.value,
    "redo": PlayProblem.NOTHING_TO_REDO.value,
    "hint": N_("Hints are given when it is your turn to place a stone."),
    "pass": PlayProblem.NOT_YOUR_TURN.value,
}


def possible_actions(state: MatchState, session: Session) -> dict[str, bool | None]:
    """Return for each action True if it can be used, None if not just now, and False if never."""
    plays, has_coach = bool(session.seats), not state.terms.undo_needs_consent
    may_place = state.to_act in session.seats and not state.turn.choices
    may_move = may_place and not state.turn.is_opening
    may_pass = may_place and not state.turn.phase
    has_moved = any(turn.seat in session.seats for turn in state.turns[state.given_steps : -1])
    return {
        "place": plays and (may_place or None),
        "type_point": plays,
        "answer": bool(state.offer and state.offer.seat.other in session.seats),
        "announce": state.to_act in session.seats and state.turn.choices == COUNTS,
        "undo": plays and (has_moved or None),
        "redo": plays and has_coach and (bool(state.undone) or None),
        "hint": plays and has_coach and (may_move or None),
        "pass": plays and state.rules.allows_passing and (may_pass or None),
        "threats": has_coach,
        "guard": plays and has_coach,
        "abort": session.can_abort,
        "resign": plays and not session.can_abort,
        "draw": plays and not state.offer,
        "hurry": bot_to_act(state) is not None,
    }
