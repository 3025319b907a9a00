"""One generation's folder: its games, in batches, and the samples made of them."""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np

from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import Rule, Rules
from gomoku_app.records.atomic import write_atomically
from tools.training.samples import samples_of
from tools.training.selfplay import Turn, play_game

GAMES_A_BATCH = 100
_FREE, _RENJU = Rules(), Rules(rule=Rule.RENJU)
_BOARDS = (
    *(_FREE, _RENJU, _FREE, Rules(rule=Rule.STANDARD), _FREE, _RENJU, _FREE, Rules(20, 20)),
    *(_FREE, _RENJU, _FREE, Rules(rule=Rule.CARO), _FREE, _FREE, _RENJU, _FREE),
)


class Generation:
    """Every file appears whole or not at all, so the work can stop anywhere and go on."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.candidate = folder / "candidate.bin"  # The weights fitted to its games.
        self.winner = folder / "winner.bin"  # Those, or the ones that they failed to beat.
        folder.mkdir(parents=True, exist_ok=True)

    def play(self, batches: Iterable[int], weights: bytes, nodes: int) -> None:
        for number in batches:
            if not (path := self.folder / f"{number}.json").exists():
                searcher = Searcher(_rules_of(path), 1, bytearray(weights))
                rng = Random(f"{self.folder.name} {number}")
                games = [play_game(searcher, rng, nodes) for _ in range(GAMES_A_BATCH)]
                write_atomically(path, json.dumps(games).encode())

    @cached_property
    def samples(self) -> np.ndarray:
        """Their addresses, which hold while this object lives. The games must all be played."""
        samples, sizes = self.folder / "samples.bin", self.folder / "sizes.bin"
        if not sizes.exists():
            with samples.open("wb") as file:
                written = [
                    file.write(sample)
                    for path in sorted(self.folder.glob("*.json"), key=lambda path: int(path.stem))
                    for sample in self._samples_in(path)
                ]
            write_atomically(sizes, np.array(written, np.uint16).tobytes())
        self._mapped = np.memmap(samples, mode="r")
        lengths = np.fromfile(sizes, np.uint16).astype(np.uintp)
        return self._mapped.ctypes.data + np.cumsum(lengths) - lengths

    def _samples_in(self, path: Path) -> Iterable[bytes]:
        games = [[Turn(*turn) for turn in game] for game in json.loads(path.read_text())]
        return samples_of(games, Searcher(_rules_of(path), 0))


def _rules_of(batch: Path) -> Rules:
    return _BOARDS[int(batch.stem) % len(_BOARDS)]
