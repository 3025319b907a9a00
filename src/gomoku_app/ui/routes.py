"""Where a screen asks the app to go. Features reach each other only through these Messages.

None is compared or printed, and making those methods would slow every launch.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual.message import Message
from textual.screen import Screen

from gomoku_app.game import Colour, Move, Position, Record

if TYPE_CHECKING:
    from gomoku_app.books.book import BookLine, Edit
    from gomoku_app.coach.ideas import Idea
    from gomoku_app.coach.puzzles import Puzzle
    from gomoku_app.library.entries import Entry, Slot
    from gomoku_app.play.openings import Opening
    from gomoku_app.play.state import MatchState
    from gomoku_app.records import Reading


class Back(Message):
    """Go to the screen before, or else to the menu."""


@dataclass(eq=False, repr=False)
class Jump(Message):
    """Close every screen but the menu, and then take another route."""

    route: Message


@dataclass(eq=False, repr=False)
class Open(Message):
    """Open another screen of the same feature."""

    screen: Screen[None]


@dataclass(eq=False, repr=False)
class Play(Message):
    state: "MatchState | None" = None  # None for a new game with the remembered choices.


@dataclass(eq=False, repr=False)
class PlayOn(Message):
    """Start a game from this position, against the opponent in the settings."""

    start: Position
    moves: Sequence[Move]
    yours: Colour | None = None  # None for the side that is to move.
    way_back: Callable[[], Message] | None = None  # Makes the route that leaving the game takes.
    opening: "Opening | None" = None  # The opening rule, under which nobody has swapped so far.


@dataclass(eq=False, repr=False)
class PlayLevel(Message):
    """Start a game that can be rated, against this level, whatever opponent the settings name."""

    level: str
    way_back: Callable[[], Message] | None = None


@dataclass(eq=False, repr=False)
class Continue(Message):
    entry: "Entry | None" = None  # None for the latest unfinished game.


class SetUpGame(Message):
    pass


@dataclass(eq=False, repr=False)
class Analyse(Message):
    record: Record | None = None
    slot: "Slot | None" = None  # Where it is in the library, if saving should replace it.
    ply: int | None = None  # None for the end.


@dataclass(eq=False, repr=False)
class OpenReading(Message):
    """Open a file's game on the analysis board. Of several, the player picks one."""

    reading: "Reading"


@dataclass(eq=False, repr=False)
class ReviewGame(Message):
    record: Record
    yours: Colour | None = None
    number: int | None = None  # The move to open on. None leaves that to the review.


@dataclass(eq=False, repr=False)
class OpenLibrary(Message):
    importing: Sequence[Path] = ()


class OpenBooks(Message):
    pass


@dataclass(eq=False, repr=False)
class OpenBook(Message):
    """Open a book on the analysis board."""

    name: str
    line: "BookLine | None" = None  # None for the empty board.
    edits: "list[Edit] | None" = None  # Given on the way back from a game, for Undo to go on with.


@dataclass(eq=False, repr=False)
class Drill(Message):
    """Practise the repertoire of a book."""

    book: str


class OpenProgress(Message):
    pass


class OpenToday(Message):
    pass


class OpenLessons(Message):
    pass


class OpenPuzzles(Message):
    pass


@dataclass(eq=False, repr=False)
class TakeLesson(Message):
    idea: "Idea"


@dataclass(eq=False, repr=False)
class Practise(Message):
    """Solve a few puzzles on one idea."""

    idea: "Idea"


@dataclass(eq=False, repr=False)
class TryAgain(Message):
    """Solve the positions before the mistakes of a game."""

    puzzles: Sequence["Puzzle"]


class OpenSettings(Message):
    pass


class OpenLobby(Message):
    pass


class LookChanged(Message):
    """The settings ask for another theme, language or way of drawing."""


@dataclass(eq=False, repr=False)
class GameDeleted(Message):
    id: int


@dataclass(eq=False, repr=False)
class Trouble(Message):
    """A GomokuError is shown to the player. Any other error ends the app."""

    error: Exception
