"""What all screens share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding
from textual.message import Message

from gomoku_app.game import GomokuError
from gomoku_app.text import N_
from gomoku_app.ui.jobs import ScreenJobs
from gomoku_app.ui.routes import Back, Trouble
from gomoku_app.ui.services import Services
from gomoku_app.ui.terminal.internals import TerminalScreen, forget_drawn_styles

Result = TypeVar("Result")
Answer = TypeVar("Answer")

# 70 columns hold a 19x19 board and a panel.
_WIDTHS = [(0, "-narrow"), (70, "-wide"), (110, "-widest")]
_HEIGHTS = [(0, "-low"), (30, "-medium"), (34, "-high")]

HELP = Binding("question_mark,f1", "app.help", N_("Help"))
BACK = Binding("escape,q", "back", N_("Back"), tooltip=N_("Go back. Nothing is lost"))


class BaseScreen(TerminalScreen[Result]):
    """The base of every screen and dialog.

    A binding's description goes in the key bar, and its tooltip in the help and the palette. Both
    are marked with `N_`, and translated where they are shown.
    """

    DEFAULT_CSS = "BaseScreen { overflow: hidden hidden; }"

    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(self) -> None:
        super().__init__()
        self.jobs = ScreenJobs()
        self._is_half_composed = False
        # Textual would set the classes only after the first layout, and then do it all again.
        for length, breakpoints in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(max(each for each in breakpoints if each[0] <= length)[1], update=False)

    def about(self) -> list[str]:
        """Return the paragraphs that open this screen's help."""
        return []

    def go(self, route: Message) -> None:
        """Post a Message to the app, usually a route to another screen."""
        self.app.post_message(route)

    def ask(self, dialog: "BaseScreen[Answer]", then: Callable[[Answer], object]) -> None:
        """Open a dialog, and call `then` with its answer, unless it is closed without one."""

        def closed(answer: Answer | None) -> None:
            if answer is not None:
                with self.reporting():
                    then(answer)

        self.app.push_screen(dialog, closed)

    def confirm(self, dialog: "BaseScreen[bool]", then: Callable[[], object]) -> None:
        """Open a yes-or-no dialog, and call `then` if the answer is yes."""
        self.ask(dialog, lambda is_sure: is_sure and then())

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Catch a GomokuError that the block raises, and show it to the player."""
        try:
            yield
        except GomokuError as error:
            self.go(Trouble(error))

    async def on_event(self, event: events.Event) -> None:
        """Handle an event, unless the screen was closed while it was opening.

        Textual stops composing such a screen, yet goes on to use it.
        """
        if isinstance(event, events.Mount):
            self._is_half_composed = not self.display or self.app.return_code is not None
        if not self._is_half_composed or isinstance(event, events.Callback | events.Unmount):
            await super().on_event(event)

    def on_unmount(self) -> None:
        self.jobs.stop()
        forget_drawn_styles()


class FullScreen(BaseScreen[None]):
    """The base of every screen that is not a dialog.

    Its work runs from `resume` to `suspend`: under a dialog, but not under another screen.
    """

    BINDINGS = [HELP, BACK]
    IS_MENU: ClassVar = False  # The one screen that stays under a game.

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self._is_resumed = False

    def resume(self) -> None:
        """Show the present state, and start any work."""

    def suspend(self) -> None:
        """Stop any timers and engines. The screen stops its jobs by itself."""

    def keep_edits(self) -> None:
        """Save unsaved work. The screen or the app is closing, with no chance to ask."""

    def leave(self) -> None:
        """Save or end what the player was doing. The screen is closing, and the app goes on."""
        self.keep_edits()

    def set_resumed(self, is_resumed: bool) -> None:
        """Start the screen's work, or stop it."""
        if is_resumed == self._is_resumed:
            return
        self._is_resumed = is_resumed
        if is_resumed:
            self.jobs.resume()
            self.resume()
        else:
            self.jobs.stop()
            self.suspend()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Start the screen's work, if no other full screen covers it."""
        if not self.stack_updates:
            event.refresh_styles = False  # They are fresh, and doing them again slows the start.
        if [screen for screen in self.app.screen_stack if not screen.is_modal][-1:] == [self]:
            self.set_resumed(True)

    def on_unmount(self) -> None:
        self.set_resumed(False)
        self.keep_edits()

    def action_back(self) -> None:
        self.go(Back())
