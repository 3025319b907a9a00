"""Measure how soon the rating finds a player's strength, with the levels standing in for players.

Each player meets one of three first opponents, and then whom Auto picks, always moving first.
"""

import argparse
import statistics
from itertools import product
from random import Random
from threading import Event

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.levels import LADDER, Opponent, first_move_worth
from gomoku_app.coach.rating import NEWCOMER
from gomoku_app.game import Colour, Position, Rules
from gomoku_app.game.position import score_for

_FIRST_OPPONENTS = LADDER[0], LADDER[8], LADDER[19]
_REPORTED = 5, 10, 20
_FOREGONE = 1200  # Rating points. The weaker side is given the loss, to spare `master` its minutes.


def played(player: Opponent, level: Opponent, rng: Random) -> float:
    """Return the player's score in a real game from an empty board."""
    if level.rating - player.rating > _FOREGONE:
        return 0
    bots = {
        c: make_bot(each.id, rng.getrandbits(32))
        for c, each in zip(Colour, (player, level), strict=True)
    }
    position = Position.empty(Rules())
    while not position.outcome:
        position = position.play(bots[position.to_move].decide(position, Limits(), Event()).move)
    return score_for(Colour.BLACK, position.outcome)


def modelled(player: Opponent, level: Opponent, rng: Random) -> float:
    """Return a score that is drawn by chance, as the ladder's ratings predict it."""
    lead = player.rating + first_move_worth(level) - level.rating
    return float(rng.random() < 1 / (1 + 10 ** (-lead / 400)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--modelled", action="store_true", help="draw results, and play no games")
    parser.add_argument("--highest", type=int, default=14, help="the strongest level to stand in")
    parser.add_argument("--rounds", type=int, default=1)
    options, rng = parser.parse_args(), Random(1)
    score = modelled if options.modelled else played
    found: dict[int, list[tuple[float, bool, bool]]] = {games: [] for games in _REPORTED}
    for _round, player, level in product(
        range(options.rounds), LADDER[: options.highest], _FIRST_OPPONENTS
    ):
        belief = NEWCOMER
        for games in range(1, max(_REPORTED) + 1):
            belief = belief.after_game(level, score(player, level, rng), 1)
            rating, level = belief.rating, belief.rating.auto_level(1)
            if games in found:
                is_near = abs(rating.level.number - player.number) <= 1
                found[games].append((abs(rating.value - player.rating), is_near, rating.is_placed))
    for games, rows in found.items():
        error, near, placed = map(statistics.fmean, zip(*rows, strict=True))
        print(
            f"After {games} games, of {len(rows)} players: mean error {error:.0f},"
            f" {near:.0%} within one level, {placed:.0%} placed"
        )


if __name__ == "__main__":
    main()
