"""The tests that tell which idea a win, a defence or a mistake is about.

Each gives None rather than a name that only roughly fits, since a wrong name misleads.
"""

from threading import Event
from typing import NamedTuple

from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst, Verdict, Wins
from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.patterns import (
    Formation,
    Pattern,
    crossing_at,
    crossing_prepared,
    formation_at,
    is_forced,
    is_four,
    pattern_of,
    threats,
)
from gomoku_app.coach.plans import Means, Plan, passed
from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.game.shapes import Shape
from gomoku_app.game.stones import Stones
from gomoku_app.game.threats import prospect_at

_IDEA_OF_FINISH = {
    Pattern.FIVE: Idea.FIVE,
    Pattern.OPEN_FOUR: Idea.OPEN_FOUR,
    Pattern.DOUBLE_FOUR: Idea.DOUBLE_FOUR,
    Pattern.FOUR_THREE: Idea.FOUR_THREE,
    Pattern.DOUBLE_THREE: Idea.DOUBLE_THREE,
}
_FAR = 3  # A stone at this distance from all the others is out of the game.
_NEAR_THE_EDGE = 2
_EARLY = 8  # Stones.
_CENTRE_HAS_ROOM = 24  # Stones. With more, the play itself may be at the edge.
_LONGEST_SEEN = 13  # Plies. Nobody loses to a longer win by overlooking it, but by a weak position.
_TO_FIND_FOURS = Limits(nodes=20_000)


class Insight(NamedTuple):
    """An idea as it stands on the board: its stones, and the point where their lines meet."""

    idea: Idea
    stones: frozenset[Point] = frozenset()
    key: Point | None = None


def has_ideas(position: Position) -> bool:
    """Return whether the ideas apply. Fours and threes are those of five in a row."""
    return position.rules.connect == 5


def idea_of_win(plan: Plan) -> Idea | None:
    """Return the idea that the winner has to see."""
    if not (has_ideas(plan.position) and plan.line):
        return None
    if plan.finish and plan.finish.pattern is Pattern.TRAP:
        return Idea.FOUL_TRAP
    if plan.finish and plan.means is Means.AT_ONCE:
        return _IDEA_OF_FINISH.get(plan.finish.pattern)
    if plan.starts_quietly:
        return _idea_of_quiet_start(plan.position, plan.line[0])
    return Idea.WIN_BY_FOURS if plan.means is Means.FOURS else Idea.WIN_BY_THREES


def idea_of_threat(plan: Plan) -> Idea | None:
    """Return the idea that the defender has to see, to stop this win before it starts."""
    finish = plan.finish
    if not (has_ideas(plan.position) and finish):
        return None
    if finish.pattern is Pattern.TRAP:
        return Idea.FOUL_TRAP
    if plan.means is Means.AT_ONCE:
        if finish.pattern is Pattern.OPEN_FOUR:
            return Idea.BROKEN_THREE if _has_gap(finish) else Idea.OPEN_THREE
        return Idea.FOUR if finish.pattern is Pattern.FIVE else Idea.CROSSING
    if plan.means is Means.FOURS:
        return Idea.FOURS_AGAINST
    return Idea.THREES_AGAINST if not plan.starts_quietly and plan.plies <= _LONGEST_SEEN else None


def idea_of_defence(position: Position, move: Move, threat: Plan) -> Idea | None:
    """Return the idea of a move that stops `threat`, which is the opponent's win after a pass."""
    if has_ideas(position) and not is_forced(position, move):
        if is_four(position, move):
            return Idea.COUNTER_FOUR
        if pattern_of(position, move) is Pattern.OPEN_THREE:
            return Idea.INITIATIVE
    return idea_of_threat(threat)


def diagnose(position: Position, played: Evaluation, best: Evaluation) -> Insight | None:
    """Return the idea that the first move of `played` overlooks, and that of `best` follows."""
    move, better = played.line[0], best.line[0]
    if not (has_ideas(position) and isinstance(move, Point) and isinstance(better, Point)):
        return None
    missed, allowed = win_of(position, best), loss_of(position, played)
    # An open three or a four that was left standing is the first thing that anyone would point to.
    if allowed and allowed.is_plain and not (missed and missed.means is Means.AT_ONCE):
        return _seen_in(idea_of_threat(allowed), allowed)
    if missed:
        return _missed_win(position, move, missed)
    if blocks_a_three(position, move) and (insight := _wrong_block(position, move, better)):
        return insight
    if insight := _wasted_threat(position, played, better):
        return insight
    if allowed and (insight := _seen_in(idea_of_threat(allowed), allowed)):
        return insight
    return _weak_quiet_move(position, move, better)


def win_of(position: Position, evaluation: Evaluation) -> Plan | None:
    """Return the plan of the side to move, if the evaluation proves a win."""
    return Plan(position, evaluation.line, evaluation.win_in or 0) if evaluation.is_won else None


def loss_of(position: Position, evaluation: Evaluation) -> Plan | None:
    """Return the opponent's plan after the evaluation's first move, if that is proved to lose."""
    if not evaluation.is_lost:
        return None
    move, *line = evaluation.line
    return Plan(position.play(move), tuple(line), -1 - (evaluation.win_in or 0))


def blocks_a_three(position: Position, move: Move) -> bool:
    """Return whether the opponent could make an open four, and after this move cannot."""
    board, them = position.stones, position.to_move.other
    if not (isinstance(move, Point) and _open_fours(position, them)):
        return False
    return not _open_fours(Position(board.put(move, position.to_move)), them)


def open_twos_made(position: Position, point: Point) -> int:
    """Return on how many lines a stone of the side to move would make an open two."""
    return prospect_at(position.stones, point, position.to_move).shapes.count(Shape.OPEN_TWO)


def idea_of_building(position: Position, point: Point) -> Insight | None:
    """Return the idea of a move that neither wins nor stops a win, if its shape shows one."""
    board, colour = position.stones, position.to_move
    if not has_ideas(position):
        return None
    made, theirs = formation_at(board, point, colour), formation_at(board, point, colour.other)
    if made.pattern >= Pattern.OPEN_THREE:
        return Insight(Idea.INITIATIVE, made.stones, point)
    if link := _link_at(board, point, colour.other):
        return Insight(Idea.CUT_LINK, link.stones, point)
    if theirs.pattern is Pattern.OPEN_THREE:
        return Insight(Idea.OPEN_TWO, theirs.stones, point)
    if open_twos_made(position, point) > 1:
        return Insight(Idea.TWO_LINES, made.stones, point)
    return None


def _idea_of_quiet_start(position: Position, move: Move) -> Idea:
    """Return the idea of a winning first move that is no three or four, by what it threatens."""
    again = passed(position.play(move))
    if _wins_by_fours(again) and not _wins_by_fours(position):
        next_moves = threats(again.stones, again.to_move)
        is_set_up = any(t.pattern is Pattern.FOUR_THREE and move in t.stones for t in next_moves)
        return Idea.SET_UP if is_set_up else Idea.HIDDEN_THREAT
    return Idea.QUIET_WIN


def _missed_win(position: Position, move: Point, plan: Plan) -> Insight | None:
    """Return the idea of a missed win, or of the wrong threat that was played instead."""
    idea, made = idea_of_win(plan), pattern_of(position, move)
    if plan.steps and made >= Pattern.OPEN_THREE and not is_forced(position, move):
        chain = {step.point for step in [*plan.steps, *filter(None, [plan.finish])]}
        if move in chain:
            idea = Idea.MOVE_ORDER
        elif made is Pattern.FOUR and not is_four(position, plan.line[0]):
            idea = Idea.WASTED_FOUR
    return _seen_in(idea, plan)


def _wrong_block(position: Position, move: Point, better: Point) -> Insight | None:
    """Return what was wrong with a block of an open three."""
    if blocks_a_three(position, better):
        threes = _open_fours(position, position.to_move.other)
        return Insight(Idea.WRONG_END, frozenset(s for three in threes for s in three.stones))
    if is_four(position, better):
        four = formation_at(position.stones, better, position.to_move)
        return Insight(Idea.COUNTER_FOUR, four.stones, better)
    return None


def _wasted_threat(position: Position, played: Evaluation, better: Point) -> Insight | None:
    """Return the idea if the move was a needless four or three that the opponent just blocks."""
    move, reply = (*played.line, None)[:2]
    assert isinstance(move, Point)
    made = formation_at(position.stones, move, position.to_move)
    if is_forced(position, move) or is_four(position, better):
        return None
    if is_four(position, move):
        return Insight(Idea.WASTED_FOUR, made.stones)
    is_early = made.pattern is Pattern.OPEN_THREE and pattern_of(position, better) < made.pattern
    if is_early and reply and blocks_a_three(position.play(move), reply):
        return Insight(Idea.WASTED_THREE, made.stones)
    return None


def _weak_quiet_move(position: Position, move: Point, better: Point) -> Insight | None:
    """Return the idea that the better move follows, if the move played does not follow it too."""
    if _is_out_of_play(position, move, better):
        return Insight(Idea.STAY_CLOSE)
    if insight := idea_of_building(position, better):
        after = position.play(move).stones
        them = position.to_move.other
        is_done_too = {
            Idea.CUT_LINK: not _link_at(after, better, them),
            Idea.INITIATIVE: pattern_of(position, move) >= Pattern.OPEN_THREE,
            Idea.OPEN_TWO: formation_at(after, better, them).pattern < Pattern.OPEN_THREE,
            Idea.TWO_LINES: open_twos_made(position, move) > 1,
        }
        return None if is_done_too[insight.idea] else insight
    prepared = crossing_prepared(position.play(better).stones, better)
    if prepared and not crossing_prepared(position.play(move).stones, move):
        return Insight(Idea.TWO_LINES, prepared.stones - {better}, prepared.point)
    return None


def _is_out_of_play(position: Position, move: Point, better: Point) -> bool:
    """Return whether the move is far from all stones or near the edge, unlike the better one."""
    rules = position.rules
    stones = [stone for colour in Colour for stone in position.stones.of(colour)]

    def room(point: Point) -> int:
        return min(*point, rules.width - 1 - point.column, rules.height - 1 - point.row)

    is_far = stones and min(map(move.distance, stones)) >= _FAR > min(map(better.distance, stones))
    is_at_the_edge = room(move) <= min(_NEAR_THE_EDGE, room(better) - 2)
    return bool(is_far) or (is_at_the_edge and len(stones) <= _CENTRE_HAS_ROOM)


def _link_at(board: Stones, point: Point, colour: Colour) -> Formation | None:
    """Return the lines that meet at a point: threes, or in the first moves open twos."""
    has_twos = prospect_at(board, point, colour).shapes.count(Shape.OPEN_TWO) > 1
    if has_twos and board.placed <= _EARLY:
        return formation_at(board, point, colour)
    return crossing_at(board, point, colour)


def _seen_in(idea: Idea | None, plan: Plan) -> Insight | None:
    """Return the idea with the stones and the first point of the plan that shows it."""
    first = plan.line[0] if plan.line else None
    return Insight(idea, plan.stones, first if isinstance(first, Point) else None) if idea else None


def _open_fours(position: Position, colour: Colour) -> list[Formation]:
    return [t for t in threats(position.stones, colour) if t.pattern is Pattern.OPEN_FOUR]


def _has_gap(open_four: Formation) -> bool:
    """Return whether the three stones that an open four would be made of have a gap."""
    stones = sorted(open_four.stones)
    return stones[0].distance(stones[-1]) >= len(stones)


def _wins_by_fours(position: Position) -> bool:
    proof = Analyst(0, memory_mb=0.25).find_win(position, _TO_FIND_FOURS, Event(), Wins.BY_FOURS)
    return proof.verdict is Verdict.WIN
