"""Makes the exercise screen that another feature's route asks for."""

from datetime import date

from gomoku_app.game import GomokuError
from gomoku_app.learning import drill, sets
from gomoku_app.learning.tries import Source, tries_in
from gomoku_app.text import _
from gomoku_app.ui.learn.exercise import ExerciseScreen
from gomoku_app.ui.learner_screen import read_learner
from gomoku_app.ui.routes import Practise, TakeLesson, TryAgain
from gomoku_app.ui.services import Services


async def exercise_screen(
    services: Services, route: TakeLesson | Practise | TryAgain
) -> ExerciseScreen:
    """Return the screen with a lesson, with puzzles on an idea, or with a game's mistakes."""
    if isinstance(route, TakeLesson):
        return ExerciseScreen(services, sets.lesson_set(route.idea))
    learner = await read_learner(services)
    if isinstance(route, Practise):
        return ExerciseScreen(
            services, sets.practice_set(learner, services.rng, route.idea), learner
        )
    # Only a position that is kept among the player's puzzles can come back to be repeated.
    items = [
        sets.own_item(puzzle, Source.OWN_GAME if puzzle.key in learner.own_keys else None, learner)
        for puzzle in route.puzzles
    ]
    return ExerciseScreen(services, sets.ExerciseSet(_("Try again"), items))


async def drill_screen(services: Services, book: str) -> ExerciseScreen:
    """Return the screen that drills a book's repertoire, or raise GomokuError if it has none."""
    tries = await services.storage.ask(tries_in)
    cards = await services.storage.ask(lambda _library: drill.read_cards(book))
    if not cards:
        raise GomokuError(drill.DrillProblem.NO_REPERTOIRE)
    keys = drill.drill_keys(cards, tries, date.fromisoformat(services.today()))
    return ExerciseScreen(services, drill.drill_set(_("Drill"), cards, keys, services.rng))
