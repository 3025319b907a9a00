"""How the game ended. It covers the side panel and leaves the final board in view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region, Size
from textual.layout import Layout
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from gomoku_app.text import _
from gomoku_app.text.game import why_it_ended
from gomoku_app.text.play import move_count, result_title, score_lines
from gomoku_app.ui.board.plan import Plan, plan_again
from gomoku_app.ui.screens.base import BaseScreen, focus_commands
from gomoku_app.ui.widgets.action import Action
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line

if TYPE_CHECKING:
    from gomoku_app.ui.screens.game import GameScreen

# Until then Enter does nothing: one meant for the board must not sweep the result away.
_FOCUS_DELAY = 0.6


class ResultScreen(BaseScreen[None], ModalScreen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    ResultScreen { background: transparent; }
    ResultScreen #verdict {
        height: 3;
        margin-right: 1;
        content-align: center middle;
        text-style: bold;
        color: $background;
        background: $primary;
    }
    ResultScreen #verdict.lost { color: $foreground; background: $panel; }
    ResultScreen #why { margin: 0 1 1 0; text-align: center; }
    ResultScreen #score { margin: 0 0 1 0; padding: 0 1; color: $quiet; }
    ResultScreen Action { margin-right: 1; }
    ResultScreen #summary { padding: 0 1; background: $surface; }
    """

    def __init__(self, game: "GameScreen") -> None:
        super().__init__()
        self._game = game
        self._card = VerticalScroll(classes="panel", can_focus=False)
        self._summary = Line(id="summary")
        self._key_bar = KeyBar(self.commands())

    def compose(self) -> ComposeResult:
        sitting, state = self._game.sitting, self._game.state
        assert state.outcome
        title, why = result_title(state, sitting.you), why_it_ended(state.outcome)
        length, scores = (
            move_count(len(state.moves)),
            score_lines(sitting.score, state.terms.players),
        )
        with self._card:
            yield Static(Content(title), id="verdict", classes="lost" if self._lost else "")
            yield Static(Content(f"{why}\n{length}"), id="why")
            yield Static(Content("\n").join(_score_line(*line) for line in scores), id="score")
            for name, command in self._actions().items():
                yield Action(command, id=name)
        score = "  ".join(f"{name} {count}" for name, count in scores)
        self._summary.show(
            Content.assemble((title, "bold $primary"), f"  {why}\n{length}  {score}")
        )
        yield self._summary
        yield self._key_bar

    def on_mount(self) -> None:
        self.set_timer(_FOCUS_DELAY, lambda: self.focused or self.focus_next())

    def on_resize(self) -> None:
        # The game underneath has to find its new layout first.
        self.call_after_refresh(plan_again, self)

    @property
    def layout(self) -> Layout:
        return Plan(self._places)

    def about(self) -> list[str]:
        return self._game.about()

    def commands(self) -> Sequence[Command]:
        *actions, menu = self._actions().values()
        return [*actions, self.help_command(), menu, *focus_commands(self, "down j", "up k")]

    @property
    def _lost(self) -> bool:
        you, winner = self._game.sitting.you, self._game.state.winner
        return bool(you and winner and winner != you)

    def _actions(self) -> dict[str, Command]:
        game, games, sitting = self._game, self._game.gomoku.games, self._game.sitting
        actions: dict[str, tuple[str, Callable[[], object], str]] = {}
        if sitting.rematch:
            actions["again"] = ("1", sitting.rematch, _("Rematch"))
        elif not sitting.leave:
            actions["again"] = ("1", partial(games.play_again, swap=False), _("Play again"))
            actions["swap"] = ("2", partial(games.play_again, swap=True), _("Swap sides"))
            if sitting.seats:
                actions["undo"] = ("u", self._take_back, _("Take back"))
        actions["review"] = ("v", games.review, _("Review"))
        actions["menu"] = ("q", game.leave, game.leave_command().name)
        return {
            name: Command(key, partial(self._run, run), key, label, label)
            for name, (key, run, label) in actions.items()
        }

    def _run(self, action: Callable[[], object]) -> None:
        with self.gomoku.reporting():
            action()

    def _take_back(self) -> None:
        self.dismiss()
        self._game.undo()

    def _places(self, window: Size) -> dict[Widget, Region]:
        places: dict[Widget, Region] = {
            self._key_bar: Region(0, window.height - 1, window.width, 1)
        }
        if self._game.panel_region:
            return places | {self._card: self._game.panel_region}
        return places | {self._summary: Region(0, window.height - 3, window.width, 2)}


def _score_line(name: str, count: int) -> Content:
    return Content.assemble(
        Content(name).truncate(16, ellipsis=True, pad=True), (f"{count:3}", "bold")
    )
