"""The members' chat, in a dialog that opens over any screen."""

from collections import deque
from collections.abc import Iterable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input

from gomoku_app.lobby.club_views import LONGEST_CHAT_LINE, ChatLine
from gomoku_app.lobby.messages import Say
from gomoku_app.text import N_, _
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.online.club_screen import Asked
from gomoku_app.ui.widgets.caption import Caption

_LINES_KEPT = 100


class ChatLog:
    """The lines that this visitor has been sent, and whom they have muted."""

    def __init__(self) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=_LINES_KEPT)
        self.muted: set[str] = set()  # Names in lower case.
        self.is_quiet = False  # Then new lines are not announced.

    def unmuted(self, lines: Iterable[ChatLine]) -> list[ChatLine]:
        return [line for line in lines if line.name.lower() not in self.muted]


class ChatScreen(Dialog[None]):
    AUTO_FOCUS = "Input"
    BINDINGS = [Binding("enter", "send", N_("Send"), priority=True)]
    DEFAULT_CSS = """
    ChatScreen #box { width: 76; height: 22; padding: 0 1; }
    ChatScreen VerticalScroll { height: 1fr; scrollbar-size-vertical: 1; }
    ChatScreen #lines { height: auto; }
    ChatScreen #note { height: auto; color: $quiet; }
    ChatScreen Input, ChatScreen Input:focus { background: $panel; padding: 0 1; }
    """

    def __init__(self, chat: ChatLog) -> None:
        super().__init__(_("Chat"))
        self._chat, self._lines, self._note = chat, Caption(id="lines"), Caption(id="note")
        self._scroll = VerticalScroll(self._lines)
        self._input = Input(compact=True, max_length=LONGEST_CHAT_LINE)

    def compose_box(self) -> ComposeResult:
        yield from (self._scroll, self._input, self._note)

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        """Show the lines that are not muted, and say what is."""
        chat = self._chat
        self._lines.text = Content("\n").join(
            Content.assemble((line.name, "bold"), ": ", line.text)
            for line in chat.unmuted(chat.lines)
        )
        self._scroll.scroll_end(animate=False)
        muted = sorted(chat.muted) + [_("notices")] * chat.is_quiet
        self._note.text = (
            _("Muted: {names}. The same /mute undoes it.").format(names=", ".join(muted))
            if muted
            else _("/mute NAME hides someone's lines. /mute alone stops the notices.")
        )

    def action_send(self) -> None:
        """Send the typed line, or mute or unmute if it asks for that."""
        text, self._input.value = self._input.value.strip(), ""
        command, *names = text.lower().split() or [""]
        if command == "/mute":
            self._chat.muted ^= set(names)
            self._chat.is_quiet ^= not names
            self.show()
        elif text:
            self.go(Asked(Say(text)))
