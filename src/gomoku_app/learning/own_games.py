"""What the player's own games have to teach: the ideas that they missed, and puzzles from them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from gomoku_app.coach.puzzles import Puzzle, PuzzleTask
from gomoku_app.coach.review import Review
from gomoku_app.coach.takeaway import Takeaway, is_within_sight
from gomoku_app.game import Colour, Record
from gomoku_app.library.library import Library

LATEST_GAMES = 30
_PLAIN_WIN = 3  # Plies. Nobody wants to be asked again for so short a win that they found.
_PUZZLES, _FINDINGS = "own-puzzles", "motifs-2"
_LATEST = f"""
    SELECT id, date, moves, you FROM games
    WHERE you NOT NULL AND winner NOT NULL AND connect = 5 AND min(width, height) >= 9
    ORDER BY saved_at DESC, id DESC LIMIT {LATEST_GAMES}
"""


class OwnGame(NamedTuple):
    """A finished game of five in a row in which the library knows the player's side."""

    id: int
    date: str
    colour: Colour
    is_read: bool  # Whether the coach has looked through it. If not, the rest is empty.
    missed: tuple[str, ...] = ()  # The ids of the ideas behind the player's mistakes.
    takeaway: str | None = None  # The key of its puzzle.


def latest_games(library: Library) -> list[OwnGame]:
    """Return the player's latest games, the latest first."""
    games = []
    for game_id, date, moves, you in library.read(_LATEST):
        games.append(OwnGame(game_id, date, Colour(you), is_read=False))
        with suppress(ValueError, TypeError):
            missed, takeaway = json.loads(
                library.progress_of(_FINDINGS, f"{game_id} {moves}") or ""
            )
            games[-1] = games[-1]._replace(is_read=True, missed=tuple(missed), takeaway=takeaway)
    return games


def finished_games(library: Library) -> int:
    """Return how many games against the computer have been finished."""
    return int(
        library.read("SELECT count(*) FROM games WHERE bot NOT NULL AND winner NOT NULL")[0][0]
    )


def note_game(
    library: Library, game_id: int, review: Review, colour: Colour, takeaway: Takeaway | None
) -> None:
    """Keep the ideas that the player missed in a game, and its takeaway as a puzzle."""
    if takeaway and not takeaway.is_mistake and len(takeaway.puzzle.line) <= _PLAIN_WIN:
        takeaway = None
    keep_puzzles(library, [takeaway.puzzle] if takeaway else [])
    missed = {
        m.idea for m in review.mistakes if m.colour is colour and m.idea and is_within_sight(m)
    }
    missed |= {takeaway.idea} if takeaway and takeaway.is_mistake else set()
    findings = json.dumps([sorted(missed), takeaway and takeaway.puzzle.key])
    library.note_progress(_FINDINGS, f"{game_id} {len(review.moves)}", findings)


def own_puzzle_keys(library: Library) -> list[str]:
    return list(library.progress(_PUZZLES))


def own_puzzle(library: Library, key: str) -> Puzzle | None:
    """Return a puzzle from the player's games. One that is damaged is left in the library."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        puzzle = Puzzle.from_facts(json.loads(library.progress_of(_PUZZLES, key) or ""))
        if puzzle.line and (puzzle.task is not PuzzleTask.WIN or puzzle.plays_out()):
            return puzzle
    return None


def keep_puzzles(library: Library, puzzles: Iterable[Puzzle]) -> int:
    """Keep puzzles from the player's games, and return how many were new."""
    new = {p.key: p for p in puzzles if library.progress_of(_PUZZLES, p.key) is None}
    for key, puzzle in new.items():
        library.note_progress(_PUZZLES, key, puzzle.dump())
    return len(new)


def was_played_here(library: Library, record: Record) -> bool:
    """Return whether the library has this game as one that was played in this program."""
    query = "SELECT id FROM games WHERE moves = ? AND match NOT NULL"
    moves = record.moves()
    ids = (game_id for (game_id,) in library.read(query, len(moves)))
    return any(library.record(game_id)[0].moves() == moves for game_id in ids)
