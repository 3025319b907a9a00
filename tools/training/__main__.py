"""Betters the weights by generations of self-play, a fit and a match. Run again, it goes on."""

import argparse
from pathlib import Path

import numpy as np
from rich.progress import track

from gomoku_app.ai.search.tables import WEIGHTS_FILE
from gomoku_app.records.atomic import write_atomically
from tools.training.fitting import SAMPLES_A_STEP, Fitting
from tools.training.gate import score_of
from tools.training.generation import GAMES_A_BATCH, Generation

_HELD_OUT = 0.03  # Of the newest generation.


def fit(generations: list[Generation], start: bytes, options: argparse.Namespace) -> bytes:
    *older, newest = (generation.samples for generation in generations[-options.window :])
    held_out, newest = np.split(newest, [max(1, round(_HELD_OUT * len(newest)))])
    samples, fitting = np.concatenate([*older, newest]), Fitting(start)
    steps = round(options.passes * len(samples) / SAMPLES_A_STEP)
    _, before = fitting.slopes(held_out)
    fitting.descend(samples, track(range(steps), "Fitting"), steps, options.rate)
    _, after = fitting.slopes(held_out)
    print(f"{len(samples)} positions. Held-out loss: {before.total:.4f}, then {after.total:.4f}")
    return fitting.whole_numbers()


def advance(generations: list[Generation], weights: bytes, options: argparse.Namespace) -> None:
    """Finish the last of the generations."""
    newest = generations[-1]
    if not newest.candidate.exists():
        newest.play(track(range(options.batches), "Playing"), weights, options.nodes)
        write_atomically(newest.candidate, fit(generations, weights, options))
    candidate = newest.candidate.read_bytes()
    score = score_of(candidate, weights, track(range(options.openings), "Match"), options.nodes)
    print(
        f"Generation {len(generations)} scores {score:.1%}: {'kept' if score > 0.5 else 'dropped'}"
    )
    if score > 0.5:
        write_atomically(options.weights, candidate)
    write_atomically(newest.winner, candidate if score > 0.5 else weights)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--generations", type=int, default=4, help="those already in the folder included")
    add("--batches", type=int, default=160, help=f"of {GAMES_A_BATCH} games, in a generation")
    add("--nodes", type=int, default=1200, help="for a move")
    add("--window", type=int, default=6, help="the generations that a fit uses")
    add("--passes", type=float, default=2, help="over their positions")
    add("--rate", type=float, default=0.003, help="of learning, at first")
    add("--openings", type=int, default=200, help="for the match")
    add("--folder", type=Path, default=Path("build/training"))
    add("--weights", type=Path, default=WEIGHTS_FILE, help="to start from, and to replace")
    options = parser.parse_args(arguments)
    generations, weights = [], options.weights.read_bytes()
    for number in range(1, options.generations + 1):
        generations.append(Generation(options.folder / str(number)))
        if not generations[-1].winner.exists():
            advance(generations, weights, options)
        weights = generations[-1].winner.read_bytes()


if __name__ == "__main__":
    main()
