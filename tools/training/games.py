"""Self-play games, and the compact files that hold them in batches."""

import io
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gomoku_app.game import Rule, Rules
from gomoku_app.records.atomic import write_atomically


class Turn(NamedTuple):
    """One move of a game. Points are the search's indexes, and the score is the mover's."""

    played: int
    best: int  # NO_POINT for a stone of the opening, which was not searched.
    score: int


Game = list[Turn]


class Batch(NamedTuple):
    rules: Rules
    games: list[Game]

    @property
    def positions(self) -> int:
        """The number of positions that were searched."""
        return sum(bool(turn.best) for game in self.games for turn in game)


def write_batch(path: Path, batch: Batch) -> None:
    """Write the batch so that the file appears whole or not at all."""
    data = io.BytesIO()
    np.savez_compressed(
        data,
        size=batch.rules.width,
        rule=str(batch.rules.rule),
        lengths=np.array([len(game) for game in batch.games], np.int16),
        turns=np.array([turn for game in batch.games for turn in game], np.int16),
    )
    write_atomically(path, data.getvalue())


def read_batch(path: Path) -> Batch:
    with np.load(path) as arrays:
        size, rule = int(arrays["size"]), Rule(str(arrays["rule"]))
        games = np.split(arrays["turns"], np.cumsum(arrays["lengths"])[:-1])
    return Batch(Rules(size, size, 5, rule), [list(map(Turn._make, g.tolist())) for g in games])
