"""The opponent's answer to a move in a puzzle."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from gomoku_app.ai.analysis import Verdict
from gomoku_app.coach.adviser import HOPELESS, Adviser, Evaluation
from gomoku_app.coach.mistakes import INACCURATE
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.puzzles import Puzzle, Theme, theme_of
from gomoku_app.game import Move, Position


class Ruling(Enum):
    SOLVED = auto()
    WINS = auto()  # The line is the longest defence, and the win against it.
    LOSES = auto()  # The line is the defender's own forced win.
    REFUTED = auto()  # After the line's one move, no chain of threats wins.
    DRAWS = auto()
    UNPROVED = auto()  # It may win, and is no fault. The line is the best reply.
    WEAK = auto()  # A defence that is not proved to lose, but falls short. The line is as above.


class Answer(NamedTuple):
    ruling: Ruling
    line: tuple[Move, ...] = ()  # From the defender's reply.
    plies: int = 0  # To the five, where a win is proved.


def known_answer(
    puzzle: Puzzle, position: Position, move: Move, known: Sequence[Move]
) -> Answer | None:
    """Without a search. `known` is as a puzzle's line. An illegal move raises GomokuError."""
    if outcome := position.play(move).outcome:
        return Answer(Ruling.SOLVED if outcome.winner or puzzle.is_defence else Ruling.DRAWS)
    if puzzle.is_defence:
        return Answer(Ruling.SOLVED) if move in known else None
    if move == known[0] and Puzzle.of(position, known).plays_out():
        return Answer(Ruling.WINS, tuple(known[1:]), len(known) - 1)
    return None


def searched_answer(adviser: Adviser, puzzle: Puzzle, position: Position, move: Move) -> Answer:
    if puzzle.is_defence:
        return _answer_to_defence(adviser, puzzle, move)
    return _answer_to_attack(adviser, position, move)


def _answer_to_defence(adviser: Adviser, puzzle: Puzzle, move: Move) -> Answer:
    reply = adviser.evaluate(puzzle.position.play(move))
    if reply.is_won:
        return Answer(Ruling.LOSES, reply.line, reply.win_in or 0)
    holds = puzzle.least_chance is not None and 1 - reply.chance >= puzzle.least_chance
    return Answer(Ruling.SOLVED) if holds else Answer(Ruling.WEAK, reply.line[:1])


def prepared(adviser: Adviser, position: Position) -> Puzzle:
    """A player's own position: to win if it can be won, and else to hold."""
    best = adviser.evaluate(position)
    if best.is_won and len(best.line) == best.win_in:
        plan = Plan(position, best.line, len(best.line))
        return Puzzle.of(position, best.line, theme=theme_of(plan))
    least = best.chance - INACCURATE
    return Puzzle.of(position, best.line[:1], theme=Theme.DEFENCE, least_chance=least)


def _answer_to_attack(adviser: Adviser, position: Position, move: Move) -> Answer:
    after = position.play(move)
    proof = adviser.loss(after, 0.5)
    reply = Evaluation.of(proof) if proof.verdict is Verdict.WIN else adviser.evaluate(after)
    plies = abs(reply.win_in or 0)
    if reply.is_won:
        return Answer(Ruling.LOSES, reply.line, plies)
    defended = after.play(reply.line[0])
    if reply.is_lost:
        # The main search proves a win without always giving all of its line.
        rest = reply.line[1:] if len(reply.line) == plies else adviser.evaluate(defended).line
        return Answer(Ruling.WINS, (reply.line[0], *rest), plies)
    is_over = defended.outcome or adviser.win(defended, 0.5).verdict is Verdict.NONE
    ruling = Ruling.REFUTED if is_over and reply.chance >= HOPELESS else Ruling.UNPROVED
    return Answer(ruling, reply.line[:1])
