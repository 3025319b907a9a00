"""Top up the shipped puzzles from self-play, and measure their difficulty: `make puzzles`.

Those that are there stay, since players' progress is filed under them. Run again, it goes on.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from threading import Event

from gomoku_app import coach
from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst
from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.puzzles import KIN, Puzzle, Theme, shipped
from gomoku_app.game import Colour, Position, Rule, Rules
from gomoku_app.records.atomic import write_atomically
from tools.puzzles.difficulty import rating_of
from tools.puzzles.finding import Finder

TARGET = Path(coach.__file__).with_name("puzzles.jsonl")
THEMES = {Theme.FOURS: 170, Theme.THREES: 190, Theme.QUIET: 40, Theme.TRAP: 50, Theme.DEFENCE: 154}
LEAST_OF_A_MOTIF = 5
_STRENGTHS = (30, 200, 1_500)  # Nodes a move.
_MOST_STONES = 50


def self_play(rules: Rules, rng: Random, analyst: Analyst) -> Iterator[Position]:
    position = Position.empty(rules)
    near = [point for point in rules.points() if point.distance(rules.centre) <= 2]
    for point in rng.sample(near, rng.randint(3, 5)):
        position = position.play(point)
    strength = {colour: Limits(nodes=rng.choice(_STRENGTHS)) for colour in Colour}
    while not position.outcome and position.stones.placed <= _MOST_STONES:
        yield position
        best = analyst.best_moves(position, strength[position.to_move], Event(), count=3)
        # A slip now and then leaves wins that a sound defence would never allow.
        position = position.play((rng.choice(best) if rng.random() < 0.25 else best[0]).move)


def missing(puzzles: dict[str, Puzzle]) -> set[Theme | Motif]:
    themes = Counter(puzzle.theme for puzzle in puzzles.values())
    motifs = Counter(motif for puzzle in puzzles.values() for motif in puzzle.motifs)
    scarce = {motif for motif in Motif if motifs[motif] < LEAST_OF_A_MOTIF} - set(KIN)
    return {theme for theme, count in THEMES.items() if themes[theme] < count} | scarce


def save(puzzles: dict[str, Puzzle]) -> None:
    ordered = sorted(puzzles.values(), key=lambda p: (p.rating or 0, len(p.line), len(p.black)))
    write_atomically(TARGET, "".join(f"{puzzle.dump()}\n" for puzzle in ordered).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", action="store_true", help="anew, after a level has changed")
    options, puzzles = parser.parse_args(), {puzzle.key: puzzle for puzzle in shipped()}
    rng = Random(len(puzzles))
    finder = Finder(rng)
    puzzles = {key: p if p.theme else finder.labelled(p) for key, p in puzzles.items()}
    while wanted := missing(puzzles):
        rule = Rule.RENJU if Theme.TRAP in wanted and rng.random() < 0.7 else Rule.FREESTYLE
        game = list(self_play(Rules(rule=rule), rng, finder.analyst))
        if found := {puzzle.key: puzzle for puzzle in finder.in_game(game, wanted)}:
            puzzles = found | puzzles
            save(puzzles)
            print(len(puzzles), "puzzles; wanted:", *sorted(wanted), flush=True)
    for key, puzzle in puzzles.items():
        if options.rate or not puzzle.rating:
            puzzles[key] = replace(puzzle, rating=rating_of(puzzle))
            save(puzzles)


if __name__ == "__main__":
    main()
