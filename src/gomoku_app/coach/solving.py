"""The defender's answer to a move in a puzzle."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from gomoku_app.ai.analysis import Verdict
from gomoku_app.coach.adviser import HOPELESS, Adviser, Evaluation
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game import Move, Position


class Ruling(Enum):
    SOLVED = auto()
    WINS = auto()  # The line is the longest defence, and the win against it.
    LOSES = auto()  # The line is the defender's own forced win.
    REFUTED = auto()  # After the line's one move, no chain of threats wins.
    DRAWS = auto()
    UNPROVED = auto()  # It may win, and is no fault. The line is the best reply.


class Answer(NamedTuple):
    ruling: Ruling
    line: tuple[Move, ...] = ()  # From the defender's reply.
    plies: int = 0  # To the five, where a win is proved.


def known_answer(position: Position, move: Move, known: Sequence[Move]) -> Answer | None:
    """Without a search. `known` begins a winning line. An illegal move raises GomokuError."""
    if outcome := position.play(move).outcome:
        return Answer(Ruling.SOLVED if outcome.winner else Ruling.DRAWS)
    if move == known[0] and Puzzle.of(position, known).plays_out():
        return Answer(Ruling.WINS, tuple(known[1:]), len(known) - 1)
    return None


def searched_answer(adviser: Adviser, position: Position, move: Move) -> Answer:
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
