"""The folder of one generation: its games, the weights fitted to them, and their test."""

import json
from collections.abc import Iterable
from pathlib import Path
from random import Random

from gomoku_app.arena.statistics import SprtResult
from gomoku_app.records.atomic import write_atomically
from tools.training.games import write_batch
from tools.training.gate import TEST, play_pairs
from tools.training.selfplay import BOARDS, play_batch


class Generation:
    """Every file appears whole or not at all, so the work can stop anywhere and go on."""

    def __init__(self, root: Path, number: int) -> None:
        self.number = number
        self.folder = root / str(number)
        self.candidate = self.folder / "candidate.bin"
        self.losses = self.folder / "losses.json"

    def batches(self) -> list[Path]:
        """Return the files of the games that have been played."""
        return sorted(self.folder.glob("*.npz"), key=lambda path: int(path.stem))

    def play(self, batches: Iterable[int], weights: bytes, games: int, nodes: int) -> None:
        """Play those of the numbered batches that are missing. Each has a seed of its own."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for number in batches:
            if not (path := self.folder / f"{number}.npz").exists():
                rules, rng = BOARDS[number % len(BOARDS)], Random(f"{self.number} {number}")
                write_batch(path, play_batch(rules, weights, rng, games, nodes))

    def test(self, holder: bytes, nodes: int, most_pairs: int) -> list[float]:
        """Play the candidate against `holder` until the test decides. Return each pair's score."""
        saved = self.folder / "test.json"
        pairs = json.loads(saved.read_text()) if saved.exists() else []
        more = play_pairs(self.candidate.read_bytes(), holder, nodes, self.number, len(pairs))
        while len(pairs) < most_pairs and TEST.verdict(pairs) is SprtResult.UNDECIDED:
            pairs.append(next(more))
            write_atomically(saved, json.dumps(pairs).encode())
        return pairs
