"""The members' chat: one room, whose latest lines are kept in memory."""

from collections import defaultdict, deque
from collections.abc import Callable

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.lobby.club_views import LONGEST_CHAT_LINE, ChatLine
from gomoku_app.lobby.views import Person
from gomoku_app.server.limits import TokenBucket

_LINES_KEPT = 50
_LINES_AT_ONCE = 5


class ChatProblem(Problem):
    TOO_LONG = N_("A line of chat can have up to {most} characters.")
    TOO_FAST = N_("That was too many lines at once, so the last was not sent. Wait a moment.")


class Chat:
    def __init__(self, now: Callable[[], float]) -> None:
        self._lines: deque[ChatLine] = deque(maxlen=_LINES_KEPT)
        self._rates = defaultdict[str, TokenBucket](lambda: TokenBucket(_LINES_AT_ONCE, now))

    def say(self, person: Person, text: str) -> None:
        """Add a line, without the characters that do not print, or raise GomokuError."""
        if len(text) > LONGEST_CHAT_LINE:
            raise GomokuError(ChatProblem.TOO_LONG, most=LONGEST_CHAT_LINE)
        if not self._rates[person.id].allows(1):
            raise GomokuError(ChatProblem.TOO_FAST)
        if text := "".join(filter(str.isprintable, " ".join(text.split()))):
            number = self._lines[-1].number + 1 if self._lines else 1
            self._lines.append(ChatLine(number, person.name, text))

    def after(self, number: int) -> tuple[ChatLine, ...]:
        """Return the lines that came after the one with this number."""
        return tuple(line for line in self._lines if line.number > number)
