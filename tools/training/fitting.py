"""Fits the network by AdamW: its value to the games' values, its policy to their best moves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from rich.progress import track
from torch import Tensor
from torch.nn import functional

from gomoku_app.ai.search import constants as c
from tools.training.games import read_batch
from tools.training.model import Model
from tools.training.samples import SYMMETRIES, Sample, inputs_of, samples_of

SAMPLES_A_STEP = 128
_HELD_OUT_EVERY = 25  # Whole games are held out, as the positions of one game are much alike.
_POLICY_SHARE = 0.25  # Of the policy's loss, beside the value's.
_WARM_UP = 0.05  # The share of the steps over which the rate rises. It then falls to nothing.
_DECAY = 0.02

# One thread repeats exactly, and denormal numbers would make the optimiser very slow.
torch.set_num_threads(1)
torch.set_flush_denormal(True)


class Recipe(NamedTuple):
    passes: float
    rate: float
    result_share: float  # Of the game's result in the value's target.


class Losses(NamedTuple):
    """Mean cross-entropies."""

    value: float
    policy: float


def load_samples(batches: Iterable[Path]) -> tuple[list[Sample], list[Sample]]:
    """Return the samples to fit, and those that are held out from every fit."""
    fitted: list[Sample] = []
    held_out: list[Sample] = []
    for rules, games in map(read_batch, batches):
        for number, game in enumerate(games):
            (fitted if number % _HELD_OUT_EVERY else held_out).extend(samples_of(game, rules))
    return fitted, held_out


def fit(model: Model, samples: list[Sample], recipe: Recipe, rng: Random) -> None:
    """Change the model's weights to fit the samples, each seen under a random symmetry."""
    steps = max(1, round(recipe.passes * len(samples) / SAMPLES_A_STEP))
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.995), weight_decay=_DECAY)
    waiting = _shuffled_forever(samples, rng)
    for step in track(range(steps), "Fitting"):
        done = (step + 0.5) / steps
        optimiser.param_groups[0]["lr"] = recipe.rate * min(done / _WARM_UP, 1 - done)
        chosen = list(islice(waiting, SAMPLES_A_STEP))
        turns = rng.choices(range(SYMMETRIES), k=len(chosen))
        value, policy = _losses(model, chosen, turns, recipe.result_share)
        optimiser.zero_grad()
        (value.mean() + _POLICY_SHARE * policy.mean()).backward()
        optimiser.step()


@torch.no_grad()
def measure(weights: bytes, samples: Sequence[Sample], result_share: float) -> Losses:
    """Return the losses of a file of weights on these samples."""
    model, found = Model(weights), []
    for first in range(0, len(samples), SAMPLES_A_STEP):
        chosen = samples[first : first + SAMPLES_A_STEP]
        found.append(_losses(model, chosen, [0] * len(chosen), result_share))
    return Losses(*(round(torch.cat(each).mean().item(), 4) for each in zip(*found, strict=True)))


def _losses(
    model: Model, samples: Sequence[Sample], turns: list[int], result_share: float
) -> tuple[Tensor, Tensor]:
    """Return the value's loss for each sample, and the policy's for each that has a best move."""
    inputs = inputs_of(samples, turns)
    value, logits = model(inputs)
    searched, result = torch.tensor([(each.searched, each.result) for each in samples]).T
    target, best = searched.lerp(result, result_share), torch.from_numpy(inputs.best)
    return (
        functional.binary_cross_entropy_with_logits(value, target, reduction="none"),
        functional.cross_entropy(logits, best, reduction="none")[best != c.NO_POINT],
    )


def _shuffled_forever(samples: list[Sample], rng: Random) -> Iterator[Sample]:
    while True:
        yield from rng.sample(samples, len(samples))
