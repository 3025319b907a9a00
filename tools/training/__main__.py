"""Plays games with the present weights and fits new ones. Run again, it keeps the games it has."""

import argparse
import json
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
from rich.progress import track

from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.ai.search.tables import WEIGHTS_FILE
from gomoku_app.game import Rule, Rules
from tools.training.fitting import SAMPLES_A_STEP, Fitting
from tools.training.samples import Samples, samples_of
from tools.training.selfplay import Turn, play_game

_GAMES_A_BATCH = 40
_NODES = 2500
_RENJU, _STANDARD = Rules(rule=Rule.RENJU), Rules(rule=Rule.STANDARD)
_BOARDS = Rules(), _RENJU, Rules(), _STANDARD, Rules(), _RENJU, Rules(), Rules(20, 20)
_ONE_BATCH_HELD_OUT_IN = 25


def batch_of(path: Path, rules: Rules) -> Samples:
    if not path.exists():
        searcher, rng = Searcher(rules, 1), Random(path.stem)
        games = [play_game(searcher, rng, _NODES) for _ in range(_GAMES_A_BATCH)]
        path.with_suffix(".new").write_text(json.dumps(games))
        path.with_suffix(".new").replace(path)
    if not path.with_suffix(".npz").exists():
        games = [[Turn(*turn) for turn in game] for game in json.loads(path.read_text())]
        np.savez(path.with_suffix(".new.npz"), *samples_of(games, Searcher(rules, 0)))
        path.with_suffix(".new.npz").replace(path.with_suffix(".npz"))
    with np.load(path.with_suffix(".npz")) as arrays:
        return Samples(*arrays.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=800, help="of 40 games, those kept included")
    parser.add_argument("--passes", type=float, default=12, help="over the positions")
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    if options.batches < 2:
        parser.error("it takes two batches, as one is held out")
    options.folder.mkdir(parents=True, exist_ok=True)
    numbers = zip(track(range(options.batches), "Playing"), cycle(_BOARDS))
    batches = [batch_of(options.folder / f"{number}.json", rules) for number, rules in numbers]
    is_held_out = np.repeat(
        np.arange(len(batches)) % _ONE_BATCH_HELD_OUT_IN == 0, [len(b.sizes) for b in batches]
    )
    fitting = Fitting(Samples(*map(np.concatenate, zip(*batches, strict=True))))
    used = np.flatnonzero(~is_held_out)
    steps = round(options.passes * len(used) / SAMPLES_A_STEP)
    fitting.descend(used, track(range(steps), "Fitting"), steps)
    _, losses = fitting.slopes(np.flatnonzero(is_held_out))
    print(f"{len(used)} positions. Held-out loss: {losses.value:.4f}, moves {losses.moves:.4f}")
    fitting.whole_numbers().tofile(options.out)


if __name__ == "__main__":
    main()
