"""Improves the best weights by generations of self-play, a fit and a sequential test.

An interrupted run goes on where it stopped, and the same options give the same weights.
"""

import argparse
import json
from pathlib import Path
from random import Random
from statistics import fmean

from rich.progress import track

from gomoku_app.arena.statistics import SprtResult, elo, elo_range
from gomoku_app.records.atomic import write_atomically
from tools.training.fitting import Recipe, fit, load_samples, measure
from tools.training.games import read_batch
from tools.training.gate import TEST
from tools.training.generation import Generation
from tools.training.model import Model

_NOT_RECORDED = "generations", "folder", "best"


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    record_file = options.best.with_suffix(".json")
    record = json.loads(record_file.read_text()) if record_file.exists() else []
    for _ in range(options.generations):
        generation = Generation(options.folder, len(record) + 1)
        record.append(_run(generation, options))
        print(json.dumps(record[-1]))
        if record[-1]["test"]["verdict"] is SprtResult.PASSED:
            write_atomically(options.best, generation.candidate.read_bytes())
        write_atomically(record_file, f"{json.dumps(record, indent=1)}\n".encode())


def _run(generation: Generation, options: argparse.Namespace) -> dict:
    """Do what is left of a generation, and return its entry for the record."""
    best = options.best.read_bytes()
    if not generation.candidate.exists():
        batches = track(range(options.batches), "Playing")
        generation.play(batches, best, options.games, options.nodes)
        _fit_candidate(generation, best, options)
    pairs = generation.test(best, options.test_nodes, options.most_pairs)
    return {
        "generation": generation.number,
        "options": {key: each for key, each in vars(options).items() if key not in _NOT_RECORDED},
        "positions": sum(read_batch(path).positions for path in generation.batches()),
        "fit": json.loads(generation.losses.read_text()),
        "test": {
            "verdict": TEST.verdict(pairs),
            "games": 2 * len(pairs),
            "score": round(fmean(pairs), 3),
            "elo": "{:.0f} ({:.0f} to {:.0f})".format(elo(fmean(pairs)), *elo_range(pairs)),
        },
    }


def _fit_candidate(generation: Generation, best: bytes, options: argparse.Namespace) -> None:
    numbers = range(1, generation.number + 1)[-options.window :]
    window = (Generation(options.folder, number) for number in numbers)
    samples, held_out = load_samples(path for each in window for path in each.batches())
    model, recipe = Model(best), Recipe(options.passes, options.rate, options.result_share)
    fit(model, samples, recipe, Random(generation.number))
    losses = {
        "samples": len(samples),
        "held_out_before": measure(best, held_out, recipe.result_share)._asdict(),
        "held_out_after": measure(model.to_bytes(), held_out, recipe.result_share)._asdict(),
    }
    write_atomically(generation.losses, json.dumps(losses).encode())
    write_atomically(generation.candidate, model.to_bytes())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--generations", type=int, default=1, help="generations to add")
    add("--batches", type=int, default=2600, help="batches of games in a generation")
    add("--games", type=int, default=100, help="games in a batch")
    add("--nodes", type=int, default=300, help="nodes for a move in self-play")
    add("--window", type=int, default=1, help="generations whose games are fitted")
    add("--passes", type=float, default=1, help="passes over their positions")
    add("--rate", type=float, default=0.001, help="the highest learning rate")
    add("--result-share", type=float, default=0.25, help="the result's share in the target")
    add("--test-nodes", type=int, default=3000, help="nodes for a move in the test")
    add("--most-pairs", type=int, default=2000, help="pairs of games before the test gives up")
    add("--folder", type=Path, default=Path("build/training"), help="where the games are kept")
    add(
        "--best",
        type=Path,
        default=Path(__file__).with_name("best.bin"),
        help="the weights to improve, with their record in a .json beside them",
    )
    return parser


if __name__ == "__main__":
    main()
