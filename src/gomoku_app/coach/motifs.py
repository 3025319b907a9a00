"""The kinds of thing that players overlook. They link mistakes to the puzzles that train them."""

from enum import StrEnum, auto

from gomoku_app.coach.patterns import Formation, Pattern, purpose_of
from gomoku_app.coach.plans import Means, Plan
from gomoku_app.game import Move, Position


class Motif(StrEnum):
    """The library and the shipped puzzles hold these values."""

    # Threats that were not met.
    OPEN_THREE = auto()  # Or a four.
    BROKEN_THREE = auto()
    WRONG_END = auto()
    CROSSING = auto()
    FOURS_AGAINST = auto()
    THREES_AGAINST = auto()
    # Wins that were not seen.
    QUICK_WIN = auto()
    WIN_BY_FOURS = auto()
    WIN_BY_THREES = auto()
    QUIET_WIN = auto()
    FOUL_TRAP = auto()
    WASTED_FOUR = auto()
    # These are for the lessons.
    INITIATIVE = auto()
    COUNTER_FOUR = auto()
    EARLY_WIN = auto()


def motif_of_win(plan: Plan) -> Motif:
    if plan.finish and plan.finish.pattern is Pattern.TRAP:
        return Motif.FOUL_TRAP
    return {
        Means.AT_ONCE: Motif.QUICK_WIN,
        Means.FOURS: Motif.WIN_BY_FOURS,
        Means.THREES: Motif.WIN_BY_THREES,
        Means.QUIET: Motif.QUIET_WIN,
    }[plan.means]


def motif_of_loss(position: Position, move: Move, better: Move, plan: Plan) -> Motif:
    """`plan` is the opponent's win after `move`."""
    if all(blocks_a_three(position, each) for each in (move, better)):
        return Motif.WRONG_END
    return motif_of_threat(plan)


def motif_of_threat(plan: Plan) -> Motif:
    if plan.finish and plan.finish.pattern is Pattern.TRAP:
        return Motif.FOUL_TRAP
    if plan.finish and plan.means is Means.AT_ONCE:
        if plan.finish.pattern < Pattern.OPEN_FOUR:
            return Motif.CROSSING
        return Motif.BROKEN_THREE if _is_broken(plan.finish) else Motif.OPEN_THREE
    return Motif.FOURS_AGAINST if plan.means is Means.FOURS else Motif.THREES_AGAINST


def blocks_a_three(position: Position, move: Move) -> bool:
    stops = purpose_of(position, move).stops
    return bool(stops and stops.pattern is Pattern.OPEN_FOUR)


def _is_broken(made: Formation) -> bool:
    stones = sorted(made.stones)
    return made.pattern is Pattern.OPEN_FOUR and stones[0].distance(stones[-1]) >= len(stones)
