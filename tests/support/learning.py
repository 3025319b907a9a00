"""Puzzles, learners and solving, for the tests of the course and of Today."""

from datetime import date, timedelta

from gomoku_app.coach.puzzles import Puzzle, PuzzleTask
from gomoku_app.learning.attempt import Stage
from gomoku_app.learning.tries import Grade, Source, Try
from gomoku_app.ui.learn.exercise import ExerciseScreen
from tests.support.boards import moves, played
from tests.support.driving import SMALL

FIRST_DAY = date(2026, 3, 1)
# Black's open three wins at either end. White has one too.
OPEN_THREE = Puzzle(played("d5 c9 e5 d9 f5 f9", SMALL), PuzzleTask.WIN, tuple(moves("g5 c5 h5")))


def day(number):
    return FIRST_DAY + timedelta(number)


def tried(key, on=0, grade=Grade.SOLVED, source=Source.MIXED, idea=None):
    return Try(key, day(on), grade, source, idea)


async def solve_set(user):
    """Step through each example and solve each exercise, until the screen closes."""
    await user.at(ExerciseScreen)
    screen = user.screen
    while user.screen is screen:
        if screen.attempt.stage is Stage.ASKING:
            await user.play(*screen.attempt.exercise.hints()[-1].good)
        else:
            await user.press("enter")
    await user.rest()
