"""A puzzle's rating, estimated from what makes it hard for a person."""

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.patterns import Pattern, pattern_of
from gomoku_app.coach.puzzles import Puzzle, PuzzleTask
from gomoku_app.coach.targets import Target

_WIN_BY_MOVES = {1: 250, 2: 350, 3: 550, 4: 850, 5: 1100, 6: 1300}
_FOR_EACH_MOVE_MORE = 150
_FOR_A_THREE, _FOR_A_QUIET_MOVE = 110, 350  # Each leaves the defender more answers than a four.
_FOR_EACH_OTHER_THREAT, _MOST_OTHER_THREATS = 20, 10
_FOR_EACH_STONE, _MOST_STONES = 5, 36
_DEFENCES = {Idea.FOUR: 250, Idea.OPEN_THREE: 330, Idea.BROKEN_THREE: 420, Idea.CROSSING: 750}
_OTHER_DEFENCE, _FOR_ONE_ANSWER, _FOR_EACH_MOVE_OF_A_THREAT = 800, 150, 130
_TARGETS = {Target.THEIR_LINK: 800, Target.FOUL: 700, Target.TWO_TWOS: 550}
_OTHER_TARGET, _FOR_EACH_POINT = 400, 40


def rating_of(puzzle: Puzzle) -> int:
    """Return the rating of a player who would solve the puzzle half the time."""
    crowding = _FOR_EACH_STONE * min(puzzle.position.stones.placed, _MOST_STONES)
    if puzzle.target:
        count = len(puzzle.target.points(puzzle.position))
        rating = _TARGETS.get(puzzle.target, _OTHER_TARGET) + _FOR_EACH_POINT * count
    else:
        rating = _win_rating(puzzle) if puzzle.task is PuzzleTask.WIN else _defence_rating(puzzle)
    return round(rating + crowding, -1)


def _win_rating(puzzle: Puzzle) -> int:
    """Return a win's rating, by its length, its slow moves and the threats that distract."""
    assert puzzle.plan
    position, moves, longest = puzzle.position, own_moves(len(puzzle.line)), max(_WIN_BY_MOVES)
    rating = _WIN_BY_MOVES[min(moves, longest)] + _FOR_EACH_MOVE_MORE * max(0, moves - longest)
    for step in puzzle.plan.steps:
        if not step.pattern.has_four:
            rating += _FOR_A_THREE if step.pattern >= Pattern.OPEN_THREE else _FOR_A_QUIET_MOVE
    if moves > 2:
        threats = sum(
            pattern_of(position, p) >= Pattern.OPEN_THREE for p in position.legal_points()
        )
        rating += _FOR_EACH_OTHER_THREAT * min(threats, _MOST_OTHER_THREATS)
    return rating


def _defence_rating(puzzle: Puzzle) -> int:
    assert puzzle.idea
    rating = _DEFENCES.get(puzzle.idea, _OTHER_DEFENCE)
    if puzzle.idea not in (Idea.FOUR, Idea.OPEN_THREE, Idea.BROKEN_THREE):
        rating += _FOR_ONE_ANSWER * (len(puzzle.line) == 1)
    return rating + _FOR_EACH_MOVE_OF_A_THREAT * max(0, own_moves(len(puzzle.threat)) - 3)
