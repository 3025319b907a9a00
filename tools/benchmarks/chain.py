"""Measure the pattern chain: `speed` or `tic-tac-toe`."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from threading import Event

from gomoku_app.ai import Level, Limits, make_bot
from gomoku_app.ai.levels import BY_ID
from gomoku_app.game import Colour, Position, Rule, Rules, shapes
from gomoku_app.game import threats as outlook

MIDDLE_GAME = range(20, 121)


def game(rules: Rules, black: Level, white: Level, seed: int) -> Iterator[Position]:
    """Play a game between two levels, and yield the position after each move."""
    bots = {Colour.BLACK: make_bot(black, 2 * seed), Colour.WHITE: make_bot(white, 2 * seed + 1)}
    position = Position.empty(rules)
    while not position.outcome:
        position = position.play(bots[position.to_move].decide(position, Limits(), Event()).move)
        yield position


def milliseconds(position: Position, cold: bool) -> float:
    """Return the processor time of one move of `classic`, with its caches emptied if `cold`."""
    if cold:
        for member in (*vars(shapes).values(), *vars(outlook).values()):
            if hasattr(member, "cache_clear"):
                member.cache_clear()
    bot, start = make_bot(Level.CLASSIC, 0), time.process_time()
    bot.decide(position, Limits(), Event())
    return 1000 * (time.process_time() - start)


def speed(games: int) -> None:
    """Print the processor time for a move of `classic`, in its own 19x19 middle games."""
    for rule in Rule:
        positions = [
            position
            for seed in range(games)
            for number, position in zip(
                range(1, MIDDLE_GAME.stop),
                game(Rules(19, 19, rule=rule), Level.CLASSIC, Level.CLASSIC, seed),
                strict=False,
            )
            if number in MIDDLE_GAME and not position.outcome
        ]
        for caches in ("warm", "cold"):
            times = [milliseconds(position, caches == "cold") for position in positions]
            print(
                f"{rule:10} {caches} {len(times):4} positions: "
                f"median {statistics.median(times):4.1f} ms, worst {max(times):4.1f} ms"
            )


def tic_tac_toe() -> None:
    """Print how many of all its possible games of tic-tac-toe each named chain level loses."""
    chains = {level: make_bot(level).chain for level in Level if not BY_ID[level].searches}
    for level, chain in chains.items():
        for colour in Colour:
            won: Counter[Colour | None] = Counter()
            stack = [Position.empty(Rules(3, 3, 3))]
            while stack:
                position = stack.pop()
                if position.outcome:
                    won[position.outcome.winner] += 1
                elif position.to_move is colour:
                    view = outlook.Outlook(position)
                    offers = next(filter(None, (link(view) for _, link in chain)))
                    stack.extend(position.play(offer.point) for offer in offers)
                else:
                    stack.extend(map(position.play, position.legal_points()))
            print(f"{level} as {colour}: loses {won[colour.other]} of {won.total()} games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", default="speed", choices=("speed", "tic-tac-toe"))
    parser.add_argument("--games", type=int, default=6)
    args = parser.parse_args()
    if args.what == "tic-tac-toe":
        tic_tac_toe()
    else:
        speed(args.games)


if __name__ == "__main__":
    main()
