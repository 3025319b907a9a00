"""Plays each level against the one below, and fits the levels' ratings. Run again, it goes on."""

import argparse
import json
import statistics
from collections.abc import Sequence
from pathlib import Path
from random import Random
from threading import Event

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.levels import LADDER
from gomoku_app.ai.openings import match_opening, shipped
from gomoku_app.arena.statistics import elo
from gomoku_app.game import Colour, Point, Position, Rule, Rules
from gomoku_app.game.position import play_all, score_for
from gomoku_app.records.atomic import write_atomically

_FOR_AN_OPENING = Limits(nodes=40_000)
_SURE_OF_A_PROOF = 15  # From this level up, a proved win is always carried out.


def blacks_score(levels: Sequence[int], position: Position, seed: int) -> float:
    """Play a game between two levels, Black's first, and return Black's score."""
    black, white = (make_bot(level, 2 * seed + side) for side, level in enumerate(levels))
    bots = {Colour.BLACK: black, Colour.WHITE: white}
    while not position.outcome:
        mover = position.to_move
        decision = bots[mover].decide(position, Limits(), Event())
        if (decision.win_in or 0) > 0 and levels[mover is Colour.WHITE] >= _SURE_OF_A_PROOF:
            return float(mover is Colour.BLACK)
        position = position.play(decision.move)
    return score_for(Colour.BLACK, position.outcome)


def opening(rules: Rules, number: int) -> Sequence[Point]:
    """Return the opening with this number: a shipped one if there is one, and else a new one."""
    known = shipped(rules)
    if number < len(known):
        return known[number]
    return match_opening(rules, Random(number), _FOR_AN_OPENING, Event())


def step_game(level: int, rules: Rules, number: int) -> float:
    """Play one game of `level` against the level below, and return its score.

    Each opening is played with both colours, in two games with consecutive numbers.
    """
    start = play_all(Position.empty(rules), opening(rules, number // 2))
    if number % 2:
        return 1 - blacks_score((level - 1, level), start, number)
    return blacks_score((level, level - 1), start, number)


def first_move_game(level: int, rules: Rules, number: int) -> float:
    """Play a level against itself from the empty board, and return Black's score."""
    return blacks_score((level, level), Position.empty(rules), number)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("levels", type=int, nargs="*", default=range(2, len(LADDER) + 1))
    add("--games", type=int, default=200)
    add("--size", type=int, default=15)
    add("--rule", type=Rule, default=Rule.FREESTYLE)
    add("--first-move", action="store_true", help="each level against itself, from an empty board")
    add("--folder", type=Path, default=Path("build/ladder"), help="empty it when a level changes")
    options = parser.parse_args(arguments)
    rules = Rules(options.size, options.size, rule=options.rule)
    play = first_move_game if options.first_move else step_game
    options.folder.mkdir(parents=True, exist_ok=True)
    leads, rating = [], float(LADDER[min(options.levels) - 2].rating)
    for level in options.levels:
        path = options.folder / f"{play.__name__}-{rules.rule}-{rules.width}-{level}.json"
        scores = json.loads(path.read_text()) if path.exists() else []
        while len(scores) < options.games:
            scores.append(play(level, rules, len(scores)))
            write_atomically(path, json.dumps(scores).encode())
        leads.append(elo((sum(scores) + 0.5) / (len(scores) + 1)))  # A draw keeps it finite.
        rating += leads[-1]
        line = f"{level:2}: {statistics.fmean(scores):6.1%} of {len(scores)}, {leads[-1]:+4.0f} Elo"
        print(line if options.first_move else f"{line}, rating {rating:4.0f}", flush=True)
    if options.first_move and len(leads) > 1:
        ratings = [LADDER[level - 1].rating for level in options.levels]
        slope, intercept = statistics.linear_regression(ratings, leads)
        print(f"The first move is worth {intercept:.0f} + {slope:.3f} * rating")


if __name__ == "__main__":
    main()
