"""Where a screen asks the app to go. Features reach each other only through these Messages."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual.message import Message
from textual.screen import Screen

from gomoku_app.game import Colour, Move, Position, Record

if TYPE_CHECKING:
    from gomoku_app.coach.motifs import Motif
    from gomoku_app.coach.puzzles import Puzzle
    from gomoku_app.library.entries import Entry, Slot
    from gomoku_app.play.state import MatchState
    from gomoku_app.records import Reading


class Back(Message):
    """To the screen before, or else to the menu."""


@dataclass
class Open(Message):
    """Another screen of the same feature."""

    screen: Screen[None]


@dataclass
class Play(Message):
    state: "MatchState | None" = None  # None for a new game with the remembered choices.


@dataclass
class PlayOn(Message):
    """Against the remembered opponent."""

    start: Position
    moves: Sequence[Move]
    yours: Colour | None = None  # None for the side that is to move.


@dataclass
class Continue(Message):
    entry: "Entry | None" = None  # None for the latest unfinished game.


class SetUpGame(Message):
    pass


@dataclass
class Analyse(Message):
    record: Record | None = None
    slot: "Slot | None" = None  # Where it is in the library, if saving should replace it.
    ply: int | None = None  # None for the end.


@dataclass
class OpenReading(Message):
    """One game goes on the analysis board. Of several, the player picks one."""

    reading: "Reading"


@dataclass
class ReviewGame(Message):
    record: Record
    yours: Colour | None = None


@dataclass
class OpenLibrary(Message):
    importing: Sequence[Path] = ()


class OpenProgress(Message):
    pass


@dataclass
class OpenPuzzles(Message):
    motif: "Motif | None" = None  # None for the list of all sets.


@dataclass
class TryAgain(Message):
    """The positions before the mistakes of a game."""

    puzzles: Sequence["Puzzle"]


class OpenLesson(Message):
    pass


class OpenSettings(Message):
    pass


class OpenLobby(Message):
    pass


class LookChanged(Message):
    """The settings ask for another theme, language or way of drawing."""


@dataclass
class GameDeleted(Message):
    id: int


@dataclass
class Trouble(Message):
    """A GomokuError is shown to the player. Any other error ends the app."""

    error: Exception
