"""Measures the search, other than by matches. docs/search.md gives the commands."""

import argparse
import re
import resource
import shlex
import statistics
import subprocess
import sys
import time
from random import Random
from threading import Event, Timer

from gomoku_app.ai import Bot, Level, Limits, make_bot
from gomoku_app.ai.analysis import Analyst
from gomoku_app.ai.search.benchmark import positions
from gomoku_app.game import Colour, Position, Rules

# Width, height and line length, and who wins with best play.
KNOWN = {
    (3, 3, 3): None,
    (4, 4, 4): None,
    (5, 5, 4): None,
    (4, 3, 3): Colour.BLACK,
    (4, 4, 3): Colour.BLACK,
    (6, 5, 4): Colour.BLACK,
}
FREESTYLE = [position for position in positions() if position.rules == Rules()]


def winner(rules: Rules, black: Bot, white: Bot) -> Colour | None:
    """Play a game from the empty board, and return the colour that wins, or None for a draw."""
    position = Position.empty(rules)
    while not position.outcome:
        bot = black if position.to_move is Colour.BLACK else white
        position = position.play(bot.decide(position, Limits(), Event()).move)
    return position.outcome.winner


def small_boards(options: argparse.Namespace) -> None:
    """Print whether `master` gets the known result on small boards that have been solved."""
    pairs = ("master", "master"), ("master", "classic"), ("classic", "master")
    for board, known in KNOWN.items():
        results = [
            winner(Rules(*board), make_bot(black, options.seed), make_bot(white, options.seed))
            for black, white in pairs
        ]
        holds = (
            results[0] is known
            and results[1] in (known, Colour.BLACK)
            and results[2] in (known, None, Colour.WHITE)
        )
        games = (f"{b}-{w} {won or 'draw'}" for (b, w), won in zip(pairs, results, strict=True))
        print(board, "holds:" if holds else "FAILS:", ", ".join(games), flush=True)


def stopping(options: argparse.Namespace) -> None:
    """Print how many milliseconds a search takes to return once it is told to stop."""
    rng, delays = Random(options.seed), []
    bot, analyst = make_bot(Level.MASTER), Analyst()
    for position in positions():
        for ask in (bot.decide, analyst.best_moves, analyst.find_win, analyst.defend):
            ask(position, Limits(nodes=1), Event())  # The tables for these rules are made once.
            for _ in range(3):
                stop, asked = Event(), []
                timer = Timer(rng.uniform(0.01, 0.1), _press, (stop, asked))
                timer.start()
                ask(position, Limits(seconds=10), stop)
                delays += [1000 * (time.perf_counter() - moment) for moment in asked]
                timer.cancel()
    print(
        f"{len(delays)} stops: median {statistics.median(delays):.1f} ms, worst {max(delays):.1f}"
    )


def _press(stop: Event, moments: list[float]) -> None:
    """Note the time, and tell the search to stop."""
    moments.append(time.perf_counter())
    stop.set()


def ask_engine(command: list[str], position: Position, milliseconds: int) -> str:
    """Start a Gomocup engine, ask it for a move, and return all that it prints up to that move."""
    black, white = (position.stones.of(colour) for colour in Colour)
    stones = [stone for pair in zip(black, white, strict=False) for stone in pair]
    stones += black[len(white) :]
    board = [f"{s.column},{s.row},{1 if position[s] is position.to_move else 2}" for s in stones]
    limits = [f"INFO timeout_turn {milliseconds}", "INFO time_left 100000000"]
    lines = ["START 15", *limits, "BOARD", *board, "DONE"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as engine:
        print(*lines, sep="\n", file=engine.stdin, flush=True)
        printed = ""
        for line in engine.stdout:
            printed += line
            if re.fullmatch(r"\d+,\d+\s*", line):
                break
        engine.terminate()
    return printed


def start(options: argparse.Namespace) -> None:
    """Print the time from launching `pbrain-gomoku` to its first move, and its peak memory."""
    command, times = [f"{sys.prefix}/bin/pbrain-gomoku"], []
    for _ in range(9):
        began = time.perf_counter()
        ask_engine(command, FREESTYLE[1], 1)
        times.append(1000 * (time.perf_counter() - began))
    print(f"from launch to a searched move: median {statistics.median(times):.0f} ms")
    ask_engine(command, FREESTYLE[1], 2000)
    print(f"memory at most: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10} MB")


def speed(options: argparse.Namespace) -> None:
    """Print the search's nodes a second on some positions, beside a peer's if one is given."""
    for position in FREESTYLE:
        analyst = Analyst()
        analyst.searcher_at(position)
        began = time.perf_counter()
        analyst.best_moves(position, Limits(seconds=1), Event())
        report = f"master {analyst.nodes / (time.perf_counter() - began) / 1000:.0f}K"
        if options.peer:
            printed = ask_engine(shlex.split(options.peer), position, 1300)
            report += ", peer " + re.findall(r"Speed (\w+)", printed)[-1]
        print(report, "nodes a second")


def main() -> None:
    figures = {"small-boards": small_boards, "stop": stopping, "start": start, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=figures)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--peer", help="for speed: an engine that prints its Speed, as Rapfi does")
    options = parser.parse_args()
    figures[options.figure](options)


if __name__ == "__main__":
    main()
