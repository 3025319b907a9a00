import pytest

from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.puzzles import Puzzle, PuzzleTask
from gomoku_app.coach.targets import Target
from gomoku_app.game import GomokuError
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.course import course
from gomoku_app.learning.exercise import Ruling
from gomoku_app.learning.learner import Learner
from gomoku_app.learning.marking import MarkPoints
from gomoku_app.learning.sets import exercise_of, own_item
from tests.support.boards import moves, played, point
from tests.support.judging import adviser
from tests.support.learning import FIRST_DAY


def judged(exercise, move):
    answer = exercise.judge(point(move))
    return answer(adviser(10_000)) if callable(answer) else answer


def example(idea):
    return exercise_of(Puzzle.from_facts(course()[idea].facts["example"]))


@pytest.mark.parametrize(
    ("idea", "move", "ruling"),
    [
        (Idea.FOUR_THREE, "f4", Ruling.RIGHT),
        (Idea.WASTED_FOUR, "i8", Ruling.WRONG),
        (Idea.INITIATIVE, "i6", Ruling.WRONG),
        (Idea.INITIATIVE, "i10", Ruling.SOLVED),
        (Idea.STAY_CLOSE, "g9", Ruling.SOLVED),
        (Idea.STAY_CLOSE, "b2", Ruling.WRONG),
    ],
)
def test_a_move_is_judged_on_its_merits(idea, move, ruling):
    assert judged(example(idea), move).ruling is ruling


def test_a_missed_block_is_made_good_by_either_block_and_not_by_ignoring_it():
    position, best = played("h8 i7 i9 g7 j10 h7"), (point("j7"),)
    puzzle = Puzzle(position, PuzzleTask.IMPROVE, best, (Idea.OPEN_THREE,), least_chance=1)
    weaker = judged(exercise_of(puzzle), "f7")
    assert weaker.ruling is Ruling.SOLVED
    assert "J7 was stronger" in weaker.slides[0].words
    assert judged(exercise_of(puzzle), "a1").ruling is Ruling.WRONG


def test_a_four_that_only_puts_a_three_off_is_neither_right_nor_held_against_you():
    # The three is at the edge, so that White has no win once it is blocked.
    position = played("c3 h15 d3 i15 e3 b3 m8 j15")
    puzzle = Puzzle(position, PuzzleTask.DEFEND, (point("g15"),), threat=moves("g15 k15 f15"))
    assert judged(exercise_of(puzzle), "f3").ruling is Ruling.UNCLEAR


@pytest.mark.parametrize(
    ("idea", "target", "points"),
    [
        (Idea.BROKEN_THREE, Target.BLOCK, "e2 e4 e7"),
        (Idea.DOUBLE_FOUR, Target.FOUR, "e4 e5 f5"),
        (Idea.OPEN_TWO, Target.THEIR_OPEN_THREE, "b5 c5 f5 g5"),
        (Idea.FOULS, Target.FOUL, "c7 d1 i5"),
    ],
)
def test_every_point_of_a_kind_is_found(idea, target, points):
    assert target.points(course()[idea].example.position) == set(moves(points))


def test_marking_needs_every_point_and_hides_the_fouls_that_it_asks_for():
    exercise = MarkPoints(course()[Idea.FOULS].example.position, Target.FOUL)
    assert not exercise.prompt().position.forbidden()
    assert judged(exercise, "e5").ruling is Ruling.WRONG
    with pytest.raises(GomokuError):
        exercise.judge(point("a1"))
    for move in ("c7", "c7", "d1"):
        exercise = judged(exercise, move).rest
    assert judged(exercise, "i5").ruling is Ruling.SOLVED


def test_a_long_win_from_your_own_game_starts_within_reach():
    long_win = next(
        p
        for each in shipped().values()
        if len(each.facts.get("line", "").split()) == 13
        and (p := each.puzzle()).task is PuzzleTask.WIN
    )
    item = own_item(long_win, None, Learner(FIRST_DAY))
    assert (item.exercise.goal, item.key) == ("Win in 3", long_win.key)
