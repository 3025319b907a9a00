"""Make the shipped puzzles anew from self-play: `make puzzles`.

Two searching players of unequal strength play from a random opening. Each position in which the
mover has a win by threats is a candidate, and a game gives at most one puzzle.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from threading import Event

from gomoku_app import coach
from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst, Verdict, Wins
from gomoku_app.coach.patterns import Pattern, formation_at, purpose_of, threats
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game import PASS, Colour, Point, Position, Rule, Rules

TARGET = Path(coach.__file__).with_name("puzzles.jsonl")
# For each rule, by the winner's moves. The last also takes any that are longer.
WANTED = {2: 12, 3: 18, 4: 15, 5: 13, 6: 10, 7: 8, 8: 6, 9: 4, 10: 4}
_PLAIN_THREES = 3  # Of the wins in 2, which would otherwise all be open threes left standing.
_PROOF = Limits(nodes=40_000)  # Small, so that a player's other wins are soon proved too.
_GLANCE = Limits(nodes=3_000)
_STRENGTHS = (30, 200, 1_500)  # Nodes a move.
_MOST_STONES = 50
_MOST_WINNING_STARTS = 0.3
_NEVER = Event()


def self_play(rules: Rules, rng: Random, analyst: Analyst) -> Iterator[Position]:
    position = Position.empty(rules)
    near = [point for point in rules.points() if point.distance(rules.centre) <= 2]
    for point in rng.sample(near, rng.randint(3, 5)):
        position = position.play(point)
    strength = {colour: Limits(nodes=rng.choice(_STRENGTHS)) for colour in Colour}
    while not position.outcome and position.stones.placed <= _MOST_STONES:
        yield position
        best = analyst.best_moves(position, strength[position.to_move], _NEVER, count=3)
        # A slip now and then leaves wins that a sound defence would never allow.
        position = position.play((rng.choice(best) if rng.random() < 0.25 else best[0]).move)


def candidate(position: Position, analyst: Analyst) -> Puzzle | None:
    proof = analyst.find_win(position, _PROOF, _NEVER, Wins.BY_THREATS)
    if proof.verdict is not Verdict.WIN or not proof.is_shortest or PASS in proof.line:
        return None
    puzzle = Puzzle.of(position, proof.line)
    return puzzle if puzzle.moves > 1 and not _must_block(position) else None


def ending(puzzle: Puzzle) -> Position:
    """Two moves from the five. Play seldom leaves a double four or a trap, but long wins do."""
    position = puzzle.position
    for move in puzzle.line[:-3]:
        position = position.play(move)
    return position


def winning_starts(puzzle: Puzzle, analyst: Analyst) -> float:
    """The share of the threatening first moves that win quickly."""
    position = puzzle.position
    made = (
        formation_at(position.stones, point, puzzle.to_move) for point in position.legal_points()
    )
    tries = [position.play(m.point) for m in made if m.pattern >= Pattern.OPEN_THREE]
    wins = sum(analyst.defend(after, _GLANCE, _NEVER).verdict is Verdict.WIN for after in tries)
    return wins / max(1, len(tries))


def is_urgent(puzzle: Puzzle, analyst: Analyst) -> bool:
    """If even a pass wins, any move at all would be accepted."""
    passed = puzzle.position.place(PASS, puzzle.to_move)
    return analyst.defend(passed, _PROOF, _NEVER).verdict is not Verdict.WIN


def is_sound(puzzle: Puzzle) -> bool:
    """A search with nothing in its memory agrees, and finds no quicker win by a quiet move."""
    analyst = Analyst(seed=0, memory_mb=4)
    proof = analyst.find_win(puzzle.position, _PROOF, _NEVER, Wins.BY_THREATS)
    quickest = analyst.best_moves(puzzle.position, _PROOF, _NEVER)[0].win_in or len(puzzle.line)
    return proof.win_in == len(puzzle.line) <= quickest and puzzle.plays_out()


def make(rules: Rules, rng: Random) -> list[Puzzle]:
    analyst = Analyst(rng.getrandbits(32), memory_mb=8)
    missing, plain_threes = Counter(WANTED), 0
    found: dict[str, Puzzle] = {}
    while +missing:
        candidates = [c for p in self_play(rules, rng, analyst) if (c := candidate(p, analyst))]
        candidates += [c for long in candidates if (c := candidate(ending(long), analyst))]
        for puzzle in sorted(candidates, key=lambda puzzle: -puzzle.moves):
            length, is_plain = min(puzzle.moves, max(WANTED)), _is_plain_three(puzzle)
            if not missing[length] or puzzle.key in found:
                continue
            if is_plain and plain_threes >= _PLAIN_THREES:
                continue
            is_tricky = puzzle.moves == 2 or winning_starts(puzzle, analyst) <= _MOST_WINNING_STARTS
            if is_tricky and is_urgent(puzzle, analyst) and is_sound(puzzle):
                found[puzzle.key] = puzzle
                missing[length] -= 1
                plain_threes += is_plain
                print(f"{rules.rule} {len(found)}: win in {puzzle.moves}", file=sys.stderr)
                break
    return list(found.values())


def difficulty(puzzle: Puzzle) -> tuple[int, int, int]:
    """Longer is harder. Then threes, which leave the defender a choice, and then a fuller board."""
    position, threes = puzzle.position, 0
    for move in puzzle.line:
        made = purpose_of(position, move).makes
        is_three = made and made.pattern in (Pattern.OPEN_THREE, Pattern.DOUBLE_THREE)
        threes += bool(is_three and position.to_move is puzzle.to_move)
        position = position.play(move)
    return puzzle.moves, threes - _is_plain_three(puzzle), len(puzzle.black)


def _must_block(position: Position) -> bool:
    return any(t.pattern is Pattern.FIVE for t in threats(position.stones, position.to_move.other))


def _is_plain_three(puzzle: Puzzle) -> bool:
    first = puzzle.line[0]
    assert isinstance(first, Point)
    return formation_at(puzzle.position.stones, first, puzzle.to_move).pattern is Pattern.OPEN_FOUR


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rng = Random(parser.parse_args().seed)
    puzzles = [p for rule in (Rule.FREESTYLE, Rule.RENJU) for p in make(Rules(rule=rule), rng)]
    TARGET.write_text("".join(f"{p.dump()}\n" for p in sorted(puzzles, key=difficulty)), "ascii")
    print(f"{len(puzzles)} puzzles in {TARGET.name}")


if __name__ == "__main__":
    main()
