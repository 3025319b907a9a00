"""How the game ended. It takes the panel's place, and leaves the final board in view."""

import time
from collections.abc import Collection
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from gomoku_app.play.score import Score
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player
from gomoku_app.text import N_, _
from gomoku_app.text.game import rules_in_full, why_it_ended
from gomoku_app.text.play import move_count, result_title, score_lines
from gomoku_app.text.prose import joined
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.screen import HELP
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.lists import ActionList

if TYPE_CHECKING:
    from gomoku_app.coach.takeaway import Takeaway

# Until then Enter does nothing: one meant for the board must not sweep the result away.
_FOCUS_DELAY = 0.6
_TYPING_PAUSE = 2.0  # Seconds, after which a digit is no longer the rest of a point.


class Next(StrEnum):
    """What the player chooses to do after a game."""

    AGAIN = auto()
    SWAP = auto()
    UNDO = auto()
    HARDER = auto()
    EASIER = auto()
    REVIEW = auto()
    TRY_AGAIN = auto()
    LESSON = auto()
    BACK = auto()


class ResultScreen(Dialog[Next]):
    ABOUT_THE_BOARD = True
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("1", "choose('again')", N_("Play again"), False, tooltip=N_("Play another game")),
        Binding("2", "choose('swap')", N_("Swap sides"), False, tooltip=N_("Play the other side")),
        Binding(
            "3", "choose('harder')", N_("Next level"), False, tooltip=N_("Play the next level up")
        ),
        Binding(
            "3", "choose('easier')", N_("Easier level"), False, tooltip=N_("Play an easier level")
        ),
        Binding(
            "v", "choose('review')", N_("Review"), False, tooltip=N_("Find the game's mistakes")
        ),
        Binding("u", "choose('undo')", N_("Undo"), False, tooltip=N_("Take back your last move")),
        Binding(
            "t",
            "study('try_again')",
            N_("Try that move"),
            False,
            tooltip=N_("Try that position again"),
        ),
        Binding(
            "s", "study('lesson')", N_("Its lesson"), False, tooltip=N_("Take this idea's lesson")
        ),
        HELP,
    ]
    DEFAULT_CSS = """
    ResultScreen {
        #verdict {
            height: 3;
            content-align: center middle;
            text-style: bold;
            color: $background;
            background: $primary;
        }
        #verdict.-won { background: $success; }
        #verdict.-lost { color: $foreground; background: $panel; }
        #why { margin: 1 0; text-align: center; }
        #rating { display: none; margin-bottom: 1; text-align: center; height: auto; }
        #takeaway { display: none; height: auto; margin-top: 1; padding: 0 1; }
        #score { height: auto; margin-top: 1; padding: 0 1; color: $quiet; }
        &.-narrow #verdict, &.-low #verdict { height: 1; }
        &.-low #why { margin: 0; }
        &.-low.-beside #box { padding-top: 0; }
        &.-narrow #why, &.-narrow #rating, &.-narrow #takeaway { margin: 0; }
        &.-narrow #score, &.-narrow ActionList { display: none; }
    }
    """

    def __init__(
        self,
        state: MatchState,
        you: Player | None,
        score: Score,
        offered: Collection[Next],
        typed: str,
    ) -> None:
        """`typed` is the part of a point that the player had typed when the game ended."""
        super().__init__()
        self._last_key, self._last_key_at = typed[-1:], time.monotonic()
        self._state, self._you, self._score, self._offered = state, you, score, set(offered)
        self._rating, self._takeaway = Caption(id="rating"), Caption(id="takeaway")
        self._choices = ActionList("choose", "back")

    def show_rating(self, text: Content, offer: Next | None) -> None:
        """Show what the game did to the rating, which is known a moment after the result."""
        self._rating.text, self._rating.display = text, bool(text)
        self._offered.update([offer] if offer else [])
        self.refresh_bindings()

    def show_takeaway(self, takeaway: "Takeaway") -> None:
        """Show what the game has to teach. It takes the place of the running score."""
        turn = self._state.turn
        if takeaway.is_mistake:
            lead = _("At move {number} you missed:")
        elif self._state.terms.players[turn.seat_of(takeaway.puzzle.position.to_move)] == self._you:
            lead = _("At move {number} you found:")
        else:
            lead = _("Move {number} beat you, by:")
        self._takeaway.text = Content.assemble(
            lead.format(number=takeaway.move.number),
            (f"\n{takeaway.idea.label}\n", "bold $primary"),
            (takeaway.idea.sentence, "$quiet"),
        )
        self._takeaway.display = True
        self.query("#score").set(display=False)
        self._offered |= {Next.TRY_AGAIN, Next.LESSON}
        self.refresh_bindings()

    def compose_box(self) -> ComposeResult:
        state, you = self._state, self._you
        assert state.outcome
        luck = "" if not (you and state.winner) else "-won" if state.winner == you else "-lost"
        yield Caption(result_title(state, you), "verdict", luck)
        why = why_it_ended(state.outcome, state.rules)
        yield Caption(joined(why, move_count(len(state.moves))), "why", "paragraph")
        yield from (self._rating, self._choices)
        if len(self._score.winners) > 1:
            lines = (_score_line(*line) for line in score_lines(self._score, state.terms.players))
            yield Caption(Content("\n").join(lines), "score")
        # The takeaway comes seconds later. Above the choices it would move them from under a click.
        yield from (self._takeaway, ActionList("study", can_focus=False))

    def on_mount(self) -> None:
        self.set_timer(_FOCUS_DELAY, self._focus_choices)

    def about(self) -> list[str]:
        return rules_in_full(self._state.rules)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("choose", "study") or parameters[0] in self._offered

    def action_choose(self, choice: str) -> None:
        self.close(Next(choice))

    def action_study(self, choice: str) -> None:
        """Choose one of the takeaway's two keys, which have a list of their own."""
        self.close(Next(choice))

    def action_back(self) -> None:
        self.close(Next.BACK)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A click on the board is no wish to leave.

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, events.Key) and self._continues_a_point(event)):
            await super().on_event(event)

    def _continues_a_point(self, event: events.Key) -> bool:
        """Return whether a key is the rest of a point, as the 1 of `j10` is, and so no choice."""
        key, now = event.key, time.monotonic()
        last = self._last_key if now - self._last_key_at < _TYPING_PAUSE else ""
        continues = bool(last) if key.isdigit() else last.isdigit() and key in ("enter", "space")
        is_part = len(key) == 1 and (key.isalpha() or continues)
        self._last_key, self._last_key_at = key if is_part else "", now
        return continues

    def _focus_choices(self) -> None:
        self._choices.highlighted = self._choices.highlighted or 0
        self._choices.focus()


def _score_line(name: str, count: int) -> Content:
    label = Content(name).truncate(16, ellipsis=True, pad=True)
    return Content.assemble(label, (f"{count:3}", "bold"))
