"""The state and the helpers that every format uses while it reads a file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from gomoku_app.game import GomokuError, Record, Rule, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.rules import usual_connect
from gomoku_app.language import N_
from gomoku_app.records import limits
from gomoku_app.records.encoding import encoding_of
from gomoku_app.records.limits import Limit
from gomoku_app.records.replay import UNSTATED, fitting_rule, rule_for_stated_result, under
from gomoku_app.records.taken_points import cut_at_taken_points

MOST_WARNINGS = 20
_MOST_NAMED = 1000  # No more skipped games than this are named.
_HEAD = 20_000


class ReadProblem(Problem):
    # These say where another problem, their `cause`, was found.
    IN_FILE = N_("{name}: {cause}")
    IN_GAME = N_("Game {number}: {cause}")
    AT_LINE = N_("Line {number}: {cause}")
    BAD_MOVE = N_("Move {number}: {cause}")
    GAME_SKIPPED = N_("Game {number} was skipped. {cause}")

    EMPTY = N_("It is empty.")
    NO_GAME = N_("There is no game in it: it is in no known format, nor moves such as h8 i9.")
    NOT_A_MOVE = N_('"{text}" is not a move.')
    OTHER_GAME = N_('Game type "{text}" is not five in a row.')
    UNKNOWN_ENCODING = N_('"{text}" is not an encoding, such as utf-8, gbk or cp1251.')

    CUT_SHORT = N_("It stops in the middle of a game. The part before was read.")
    VALUE_IGNORED = N_("{cause} It was ignored.")
    TEXT_SKIPPED = N_('"{text}" is not part of a game and was skipped.')
    BAD_CHARACTERS = N_("Some characters could not be decoded and were replaced.")
    MORE_WARNINGS = N_("Warnings not shown: {count}.")


@dataclass(frozen=True)
class Choices:
    """The caller's settings, which override what a file says."""

    size: tuple[int, int] | None = None
    connect: int | None = None
    rule: Rule | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        try:
            b"text".decode(self.encoding or "utf-8", "replace")
        except (LookupError, ValueError):
            raise GomokuError(ReadProblem.UNKNOWN_ENCODING, text=self.encoding) from None


class Reader:
    """One file being read: its content, the caller's choices, and the warnings so far."""

    def __init__(self, content: bytes | str, name: str, choices: Choices, keeps_all: bool) -> None:
        """`keeps_all` says that the caller will hold all the games, so limits bind their sum."""
        self.name, self.choices, self._keeps_all = name, choices, keeps_all
        self._content = content
        self.done = 0.0  # This is the share that has been read, from 0 to 1.
        self.failures: list[tuple[int, GomokuError]] = []  # Each has its game's number.
        self.skipped = self._games = self._unshown = self._setup_stones = 0
        self._warnings: list[tuple[int, GomokuError]] = []  # Each has its game's number, or 0.
        self._in_game = self._has_bad_characters = False

    @cached_property
    def data(self) -> bytes:
        """The file's bytes."""
        content = self._content
        return content if isinstance(content, bytes) else content.encode(errors="replace")

    @cached_property
    def encoding(self) -> str:
        """The encoding that the caller chose, or else the guessed one."""
        if isinstance(self._content, str):
            return "utf-8"
        return self.choices.encoding or encoding_of(self.data)

    @cached_property
    def text(self) -> str:
        """The decoded file, with no byte order mark and with Unix line ends."""
        content = self._content
        return _tidy(content if isinstance(content, str) else self.decode(content, self.encoding))

    def replace_text(self, text: str) -> None:
        """Read this text in place of the file's own."""
        self.text, self.data, self.encoding = text, text.encode(errors="replace"), "utf-8"

    def head(self) -> str:
        """Return the start of the text, which is enough to recognise its format."""
        head = self._content[:_HEAD]
        return _tidy(head if isinstance(head, str) else head.decode(self.encoding, "replace"))

    def decode(self, data: bytes, encoding: str) -> str:
        """Decode bytes. Any that are invalid are replaced, with one warning for the whole file."""
        try:
            return data.decode(encoding)
        except UnicodeError:
            if not self._has_bad_characters:
                self.warn(GomokuError(ReadProblem.BAD_CHARACTERS))
            self._has_bad_characters = True
            return data.decode(encoding, "replace")

    def expect(self, games: int, moves: int = 0) -> None:
        """Raise GomokuError, before any work, if so many games or moves would pass the limits."""
        if self._keeps_all:
            limits.check(games, limits.MOST_GAMES, Limit.TOO_MANY_GAMES)
            limits.check(moves, limits.MOST_MOVES, Limit.TOO_MANY_MOVES)

    def count_setup_stones(self, count: int) -> None:
        """Add to the count of setup stones, and raise GomokuError past their limit."""
        self._setup_stones += count
        limits.check(self._setup_stones, limits.MOST_SETUP_STONES, Limit.TOO_MANY_STONES)

    @contextmanager
    def game(self, done: float = 1) -> Iterator[None]:
        """Wrap the reading of one game, so that an error inside skips that game alone.

        `done` is the share of the file that will have been read after it.
        """
        self._games, self._in_game, self.done = self._games + 1, True, done
        self._setup_stones *= self._keeps_all
        self.expect(self._games)
        try:
            yield
        except GomokuError as error:
            if self._keeps_all and isinstance(error.problem, Limit):
                raise
            self.skipped += 1
            if self.skipped <= _MOST_NAMED:
                self.failures.append((self._games, error.with_traceback(None)))
        self._in_game = False

    def board(self, size: tuple[int, int] = (15, 15), connect: int | None = None) -> Rules:
        """Return the rules for the stated size and line length, or for the caller's choices.

        The rule is freestyle until `finish` settles it.
        """
        width, height = self.choices.size or size
        if self.choices.connect is not None:
            connect = self.choices.connect
        length = usual_connect(width, height) if connect is None else connect
        return Rules(width, height, length, self.choices.rule or Rule.FREESTYLE)

    def finish(self, record: Record, rules: Sequence[Rule] = UNSTATED) -> Record:
        """Return the game, cut at any move onto a stone, under the first of `rules` that fits."""
        for warning in cut_at_taken_points(record):
            self.warn(warning)
        record.start = under(self.choices.rule or fitting_rule(record, rules), record.start)
        if record.result and len(rules) > 1 and not self.choices.rule:
            record.start = under(rule_for_stated_result(record), record.start)
        return record

    def warn(self, warning: GomokuError, line: int = 0) -> None:
        """Note a warning about a line if one is given, and otherwise about the present game."""
        if len(self._warnings) >= MOST_WARNINGS:
            self._unshown += 1
        elif line:
            self._warnings.append((0, at_line(line, warning)))
        else:
            self._warnings.append((self._games * self._in_game, warning))

    @contextmanager
    def ignoring_bad_value(self, line: int = 0) -> Iterator[None]:
        """Turn an error inside the block into a warning, for a value that a game can do without."""
        try:
            yield
        except GomokuError as cause:
            self.warn(GomokuError(ReadProblem.VALUE_IGNORED, cause=cause), line)

    def skip(self, line: int, text: str) -> None:
        """Warn that the text at this line is not part of a game."""
        self.warn(GomokuError(ReadProblem.TEXT_SKIPPED, text=excerpt(text)), line)

    def skip_between(self, line: int, text: str) -> int:
        """Warn of any text between two games, and return the line on which it ends."""
        line += text.count("\n")
        if stray := text.lstrip().lstrip("\ufeff"):  # Joined files each have a byte order mark.
            self.skip(line - stray.count("\n"), stray)
        return line

    def warnings(self) -> list[GomokuError]:
        """Return the file's warnings, each with the file's name and its game or line."""
        found = [GomokuError(ReadProblem.GAME_SKIPPED, number=n, cause=e) for n, e in self.failures]
        for number, warning in self._warnings:
            placed = GomokuError(ReadProblem.IN_GAME, number=number, cause=warning)
            found.append(placed if number and self._games > 1 else warning)
        if unshown := self._unshown + self.skipped - len(self.failures):
            found.append(GomokuError(ReadProblem.MORE_WARNINGS, count=unshown))
        return [in_file(self.name, warning) for warning in found]


def in_file(name: str, cause: GomokuError) -> GomokuError:
    """Return the error with the file's name in front, if there is a name."""
    return GomokuError(ReadProblem.IN_FILE, name=name, cause=cause) if name else cause


def at_line(number: int, cause: GomokuError) -> GomokuError:
    """Return the error with a line number in front."""
    return GomokuError(ReadProblem.AT_LINE, number=number, cause=cause)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Add the file's name to any GomokuError that is raised inside the block."""
    try:
        yield
    except GomokuError as cause:
        raise in_file(name, cause) from None


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Add the line number to any GomokuError that is raised inside the block."""
    try:
        yield
    except GomokuError as cause:
        raise at_line(number, cause) from None


def not_a_move(text: str) -> GomokuError:
    """Return the error which says that this text is not a move."""
    return GomokuError(ReadProblem.NOT_A_MOVE, text=excerpt(text))


def excerpt(text: str) -> str:
    """Shorten text to one line of at most 40 characters, for a message."""
    words = " ".join(text.strip()[:100].split())
    return words if len(words) <= 40 else f"{words[:37]}..."


def _tidy(text: str) -> str:
    """Remove a byte order mark and any padding at the end, and make the line ends Unix ones."""
    return text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
