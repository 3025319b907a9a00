"""Top up the shipped puzzles from self-play: `make puzzles`.

Those that are sound stay, since players' progress is filed under them. Run again, it goes on.
"""

import argparse
import json
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from threading import Event

from gomoku_app import coach
from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.patterns import Pattern
from gomoku_app.coach.plans import passed
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game import Colour, Point, Position, Rule, Rules
from gomoku_app.records.atomic import write_atomically
from tools.puzzles.difficulty import rating_of
from tools.puzzles.finding import Finder, threatening_moves

TARGET = Path(coach.__file__).with_name("puzzles.jsonl")
LEAST = 3300
LEAST_OF_AN_IDEA = 40
# No position shows that a far stone is weak, so that idea has only its lesson.
IDEAS = [idea for idea in Idea if idea is not Idea.STAY_CLOSE]
_RENJU_IDEAS = {Idea.FOULS, Idea.FOUL_TRAP}
_SHARES = {
    Rule.FREESTYLE: 1,
    Rule.RENJU: 0.45,
    Rule.STANDARD: 0.15,
    Rule.CARO: 0.1,
    Rule.CARO_EXACT: 0.1,
}
# How many are wanted in freestyle, where that is not the usual number.
_USUAL_NUMBER = 55
_NUMBERS = {
    Idea.FOUR_THREE: 220,
    Idea.DOUBLE_THREE: 130,
    Idea.CROSSING: 130,
    Idea.WRONG_END: 150,
    Idea.WIN_BY_FOURS: 220,
    Idea.WIN_BY_THREES: 330,
    Idea.FOULS: 120,
    Idea.FOUL_TRAP: 150,
}
_STRENGTHS = (30, 200, 1_000)  # Nodes a move.
_MOST_STONES = 44
_OVERLOOKED = 0.6  # The share of wins that are passed by, which leaves threats to defend against.


def self_play(rules: Rules, rng: Random, analyst: Analyst) -> Iterator[Position]:
    """Yield each position of a quick and careless game."""
    position = Position.empty(rules)
    near = [point for point in rules.points() if point.distance(rules.centre) <= 2]
    for point in rng.sample(near, rng.randint(3, 5)):
        position = position.play(point)
    strength = {colour: Limits(nodes=rng.choice(_STRENGTHS)) for colour in Colour}
    while not position.outcome and position.stones.placed <= _MOST_STONES:
        yield position
        best = analyst.best_moves(position, strength[position.to_move], Event(), count=4)
        if (best[0].win_in or 0) > 3 and rng.random() < _OVERLOOKED:
            position = position.play(_idle_move(position, rng))
            continue
        # A slip now and then leaves wins that a sound defence would never allow.
        position = position.play((rng.choice(best) if rng.random() < 0.35 else best[0]).move)


def attacks_in(game: list[Position]) -> list[Position]:
    """Return the positions after each open three that can be made against a side with fours.

    A four is so seldom the only defence that the games themselves show too few.
    """
    found = []
    for position in game[::3]:
        if any(pattern.has_four for pattern in threatening_moves(passed(position)).values()):
            threes = threatening_moves(position).items()
            found += [position.play(p) for p, pattern in threes if pattern is Pattern.OPEN_THREE]
    return found


def _idle_move(position: Position, rng: Random) -> Point:
    """Return a legal point beside one of the mover's stones."""
    own = position.stones.of(position.to_move)
    return rng.choice([p for p in position.legal_points() if min(map(p.distance, own)) == 1])


def wanted_under(rule: Rule, puzzles: Collection[Puzzle]) -> set[Idea]:
    """Return the ideas of which there are too few puzzles under this rule."""
    counts = Counter(i for p in puzzles if p.position.rules.rule is rule for i in p.ideas)
    ideas = set(IDEAS) - (set() if rule is Rule.RENJU else _RENJU_IDEAS)
    ideas -= set() if rule is Rule.FREESTYLE else {Idea.EARLY_WIN}
    return {i for i in ideas if counts[i] < _SHARES[rule] * _NUMBERS.get(i, _USUAL_NUMBER)}


def scarce(puzzles: Collection[Puzzle]) -> dict[Idea, int]:
    """Return the count of each idea that has too few puzzles under all rules together."""
    counts = Counter(idea for puzzle in puzzles for idea in puzzle.ideas)
    return {idea: counts[idea] for idea in IDEAS if counts[idea] < LEAST_OF_AN_IDEA}


def save(puzzles: Collection[Puzzle], path: Path) -> None:
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.rating or 0, puzzle.key))
    write_atomically(path, "".join(f"{puzzle.dump()}\n" for puzzle in ordered).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, default=TARGET, help="to top up")
    parser.add_argument("--rate", action="store_true", help="rate them all again")
    parser.add_argument("--recheck", action="store_true", help="drop the defences that lose")
    options = parser.parse_args()
    loaded = (Puzzle.from_facts(json.loads(line)) for line in options.file.read_text().splitlines())
    puzzles = {p.key: replace(p, rating=rating_of(p)) if options.rate else p for p in loaded}
    rng = Random(len(puzzles))
    finder = Finder(rng)
    if options.recheck:
        puzzles = {p.key: p for p in map(finder.rechecked, puzzles.values()) if p and p.ideas}
        save(puzzles.values(), options.file)
    saved = len(puzzles)
    while len(puzzles) < LEAST or scarce(puzzles.values()):
        [rule] = rng.choices(list(_SHARES), list(_SHARES.values()))
        wanted = wanted_under(rule, puzzles.values())
        if len(puzzles) >= LEAST:
            wanted &= set(scarce(puzzles.values()))
        game = list(self_play(Rules(rule=rule), rng, finder.analyst)) if wanted else []
        if Idea.COUNTER_FOUR in scarce(puzzles.values()) and Idea.COUNTER_FOUR in wanted:
            game += attacks_in(game)
        for puzzle in finder.in_game(game, wanted):
            puzzles.setdefault(puzzle.key, replace(puzzle, rating=rating_of(puzzle)))
        if len(puzzles) >= saved + 25:
            save(puzzles.values(), options.file)
            saved = len(puzzles)
            print(saved, "puzzles; too few of:", json.dumps(scarce(puzzles.values())), flush=True)
    save(puzzles.values(), options.file)


if __name__ == "__main__":
    main()
