"""Plays games and fits weights in turn. Run again, it goes on from the games that it kept."""

import argparse
import json
from pathlib import Path
from random import Random

import numpy as np
from rich.progress import track

from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.ai.search.tables import WEIGHTS_FILE
from gomoku_app.game import Rules
from tools.training.fitting import first_guess, fit
from tools.training.samples import Samples, samples_of
from tools.training.selfplay import Turn, play_game

GAMES_A_BATCH = 40
# The batches, and the nodes for a move. A fit uses all the games so far.
ROUNDS = ((20, 1000), (40, 2000), (100, 3000))


def batch_of(path: Path, searcher: Searcher, nodes: int) -> Samples:
    if not path.exists():
        rng = Random(path.stem)
        games = [play_game(searcher, rng, nodes) for _ in range(GAMES_A_BATCH)]
        path.with_suffix(".new").write_text(json.dumps(games))
        path.with_suffix(".new").replace(path)
    if not path.with_suffix(".npz").exists():
        games = [[Turn(*turn) for turn in game] for game in json.loads(path.read_text())]
        np.savez(path.with_suffix(".new.npz"), *samples_of(games, searcher))
        path.with_suffix(".new.npz").replace(path.with_suffix(".npz"))
    with np.load(path.with_suffix(".npz")) as arrays:
        return Samples(*arrays.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    weights, samples = first_guess(), []
    for number, (batches, nodes) in enumerate(ROUNDS, 1):
        searcher = Searcher(Rules(), 2, bytearray(weights.astype(np.intc)))
        paths = [options.folder / f"{number}-{batch}.json" for batch in range(batches)]
        samples += [batch_of(path, searcher, nodes) for path in track(paths, f"Round {number}")]
        fitted = options.folder / f"{number}.bin"
        if not fitted.exists():
            weights, value_loss, move_loss = fit(samples)
            print(
                f"held-out loss: values {value_loss:.4f}, move scores {move_loss:.4f}", flush=True
            )
            weights.tofile(fitted)
        weights = np.fromfile(fitted, "<i2")
    weights.tofile(options.out)


if __name__ == "__main__":
    main()
