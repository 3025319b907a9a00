"""The app: what is remembered, and the ways between its screens."""

import random
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen

from gomoku_app.ai import Limits
from gomoku_app.game import GomokuError
from gomoku_app.home.folders import settings_path
from gomoku_app.home.settings import Settings, Starter
from gomoku_app.home.settings_file import load_settings, save_settings
from gomoku_app.play.match import Match
from gomoku_app.play.state import MatchState
from gomoku_app.text import explain
from gomoku_app.ui.drawing.palette import SIXTEEN, WOOD
from gomoku_app.ui.sitting import Sitting, terms_from
from gomoku_app.ui.theme import WOOD_THEME

if TYPE_CHECKING:
    from gomoku_app.ui.screens.game import GameScreen


class GomokuApp(App[None]):
    TITLE = "gomoku"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # A drag across the board would select it and redraw it all.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self, game: MatchState | None = None, seed: int | None = None, limits: Limits | None = None
    ) -> None:
        """With a `game` the app opens on the board, and otherwise on the menu."""
        super().__init__()
        self.register_theme(WOOD_THEME)
        # Assigning the theme would have every style sheet read twice at start-up.
        self.set_reactive(App.theme, WOOD_THEME.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.animation_level = "none"
        self.palette = SIXTEEN if self.console.color_system == "standard" else WOOD
        self.settings, self._notices = load_settings(settings_path())
        self._rng = random.Random(seed)
        self._limits = limits or Limits()
        self._first_game = game
        self._game_screen: GameScreen | None = None

    def on_mount(self) -> None:
        if self._first_game:
            self.start(self._first_game)
        else:
            self.show_menu()
        for notice in self._notices:
            self.tell(notice)

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """Textual restyles a whole screen on each change of focus; the points have no styles."""
        if isinstance(node, App):
            super().update_styles(node, animate)
        else:
            nodes = node.walk_children(DOMNode, with_self=True)
            styled = [child for child in nodes if not getattr(child, "UNSTYLED", False)]
            self.stylesheet.update_nodes(styled, animate)

    def tell(self, trouble: GomokuError) -> None:
        self.notify(explain(trouble), severity="warning", timeout=12, markup=False)

    def remember(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if settings != before:
            try:
                save_settings(settings_path(), before, settings)
            except GomokuError as error:
                self.clear_notifications()
                self.tell(error)

    @property
    def can_continue(self) -> bool:
        state = self._game_screen and self._game_screen.sitting.match.state
        return bool(state and state.moves and not state.outcome)

    def show_menu(self) -> None:
        from gomoku_app.ui.screens.menu import MenuScreen

        self._go_to(MenuScreen())

    def play(self) -> None:
        """A new game with the remembered choices."""
        terms = terms_from(self.settings)
        self._note_who_starts(you=terms.players[0].bot is None)
        self.start(MatchState.begin(terms))

    def play_again(self, swap: bool) -> None:
        assert self._game_screen
        sitting = self._game_screen.sitting
        alternating = self.settings.starts is Starter.ALTERNATE and sitting.you is not None
        following = sitting.next_game(swap or alternating)
        self._note_who_starts(you=following.match.state.terms.players[0].bot is None)
        self._sit(following)

    def continue_game(self) -> None:
        assert self._game_screen
        self._sit(self._game_screen.sitting)

    def start(self, state: MatchState) -> None:
        self._sit(Sitting(Match(state), self._rng, self._limits))

    def _note_who_starts(self, you: bool) -> None:
        if self.settings.starts is Starter.ALTERNATE:
            self.remember(replace(self.settings, you_started_last=you))

    def _sit(self, sitting: Sitting) -> None:
        from gomoku_app.ui.screens.game import GameScreen

        if self._game_screen:
            self._game_screen.sit(sitting)
        else:
            self._game_screen = GameScreen(sitting, self.palette)
            self.install_screen(self._game_screen, "game")
        self._go_to(self._game_screen)

    def _go_to(self, screen: Screen[None]) -> None:
        if len(self.screen_stack) == 1:
            self.push_screen(screen)
        elif self.screen is not screen:
            self.switch_screen(screen)
