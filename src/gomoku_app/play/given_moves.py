"""Starting a match from a list of moves, which leaves out an opening rule's choices."""

from collections.abc import Sequence
from dataclasses import replace

from gomoku_app.game import GomokuError, Move
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import COUNTS, Choice, Task
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Terms

_FIFTH_STONE = 5


class GivenMovesProblem(Problem):
    COUNT_UNKNOWN = N_(
        "Under {opening}, the number of fifth stones is chosen after move {number}, and a list of"
        " moves cannot give it. Pass at most {number} moves, or at least 5."
    )


def begin_with_moves(terms: Terms, moves: Sequence[Move]) -> MatchState:
    """Return the match after these moves, in which nobody took a chance to swap.

    If they go past the offer of fifth stones, the opening is over and the match has no opening
    rule. Raises GomokuError for a move that the rule forbids.
    """
    turns = list((state := MatchState.begin(terms)).turns)
    for number, move in enumerate(moves):
        while (turn := turns[-1]).choices:
            if turn.choices != COUNTS:
                turns.append(turn.take(Choice(turn.colour_of(turn.seat).value)))
            elif len(moves) >= _FIFTH_STONE:
                turns.append(turn.take(COUNTS[-1]))  # Any number will do, as the offer is skipped.
            else:
                title = terms.opening.rule.title
                raise GomokuError(GivenMovesProblem.COUNT_UNKNOWN, opening=title, number=number)
        if turn.task is Task.OFFER:
            return MatchState.begin(replace(terms, opening=Opening.FREE), moves)
        turns.append(turn.take(move))
    return replace(state, turns=tuple(turns))
