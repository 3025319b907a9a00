"""A file of openings, one a line: move lists, or Gomocup's offsets from the centre."""

import re
from pathlib import Path

from gomoku_app import records
from gomoku_app.ai.gomocup.protocol import numbers
from gomoku_app.game import GomokuError, Move, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import from_centre
from gomoku_app.game.position import MoveProblem, play_all
from gomoku_app.language import N_
from gomoku_app.records.encoding import encoding_of

_MOST_MB = 4
_LETTER = re.compile(r"[^\W\d]")


class OpeningFileProblem(Problem):
    NO_OPENINGS = N_("{path} holds no openings.")
    BAD_OPENING = N_("{path}, line {line}: {cause}")
    BAD_OFFSETS = N_(
        '"{text}" is neither moves (h8 i9) nor pairs of offsets from the centre (0,0, 1,-1).'
    )
    OFFSET_OFF_BOARD = N_("The offset {offset} is off the board. Is --size right?")
    CANNOT_READ = N_("{path} cannot be read: {reason}.")
    TOO_LARGE = N_("{path} is too large: openings may take up to {megabytes} MB.")


def read_openings(path: Path, rules: Rules, encoding: str | None = None) -> list[list[Move]]:
    """Return the moves of each opening in a file. Raise GomokuError, naming any bad line."""
    openings = []
    for number, line in enumerate(_text(path, encoding).splitlines(), 1):
        if text := line.partition("#")[0].strip():
            try:
                openings.append(_opening(text, rules))
            except GomokuError as cause:
                raise GomokuError(
                    OpeningFileProblem.BAD_OPENING, path=path, line=number, cause=cause
                ) from None
    if not openings:
        raise GomokuError(OpeningFileProblem.NO_OPENINGS, path=path)
    return openings


def _text(path: Path, encoding: str | None) -> str:
    """Return the file's text, or raise GomokuError if it is unreadable or too large."""
    try:
        with path.open("rb") as file:
            data = file.read((_MOST_MB << 20) + 1)
    except OSError as error:
        raise GomokuError(
            OpeningFileProblem.CANNOT_READ, path=path, reason=error.strerror
        ) from None
    if len(data) > _MOST_MB << 20:
        raise GomokuError(OpeningFileProblem.TOO_LARGE, path=path, megabytes=_MOST_MB)
    return data.decode(encoding or encoding_of(data), "replace").lstrip("\ufeff")


def _opening(text: str, rules: Rules) -> list[Move]:
    """Return the moves on one line of the file, which must be legal and not end the game."""
    moves = _listed(text, rules) if _LETTER.search(text) else _offsets(text, rules)
    if play_all(Position.empty(rules), moves).outcome:
        raise GomokuError(MoveProblem.GAME_OVER)
    return moves


def _listed(text: str, rules: Rules) -> list[Move]:
    """Return the moves of a list such as `h8 i9`."""
    size = rules.width, rules.height
    return records.read(text, size=size, connect=rules.connect, rule=rules.rule).records[0].moves()


def _offsets(text: str, rules: Rules) -> list[Move]:
    """Return the moves of a list of offsets from the centre, such as `0,0, 1,-1`."""
    values = numbers(text.rstrip(","))
    if not values or len(values) % 2:
        raise GomokuError(OpeningFileProblem.BAD_OFFSETS, text=text)
    moves: list[Move] = []
    for x, y in zip(values[::2], values[1::2], strict=True):
        move = from_centre(x, y, rules)
        if move not in rules:
            raise GomokuError(OpeningFileProblem.OFFSET_OFF_BOARD, offset=f"{x},{y}")
        moves.append(move)
    return moves
