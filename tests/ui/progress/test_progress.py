import json
from contextlib import closing

from gomoku_app.cli import main
from gomoku_app.coach.ideas import Idea
from gomoku_app.game import Rules
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import row_of
from gomoku_app.ui import routes
from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.learn.exercise import ExerciseScreen
from tests.support.driving import YOU_FIRST, app_at, state_of, using

MISSED_A_FIVE = "h8 g8 i8 a3 j8 a5 k8 a7 o15 l8 c13 a4 o1 a6"


async def test_it_reads_your_games_and_leads_from_a_weak_idea_to_its_puzzles(home, capsys):
    with closing(Library(home / "games.db")) as library:
        for _game in range(3):
            library.save(row_of(state_of(MISSED_A_FIVE, Rules(), YOU_FIRST), "2026-01-01", 0))
    async with using(app_at(routes.OpenProgress(), nodes=10_000)) as user:
        await user.see("not placed yet · 3 games", "0-0-3", "Missed in 3 games.")
        await user.click("Five in a row")
        await user.at(ExerciseScreen)
        assert user.screen.item.idea is Idea.FIVE
        await user.press("q")
        await user.click("Casual")
        await user.at(GameScreen)
        assert user.game.state.terms.players[1].bot == "casual"
    assert main(["progress", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts.pop("ideas")["five"].items() >= {"strength": 0, "weak": True, "missed": 3}.items()
    assert facts.pop("level") <= 3
    wanted = {"rating": None, "rated_games": 3, "puzzle_rating": None, "puzzles_solved": 0}
    assert facts == wanted | {"due": 0, "streak": 0, "next_lesson": "five"}


def test_the_command_creates_nothing_for_a_newcomer(home, capsys):
    assert main(["progress"]) == 0
    assert "Rating: not placed yet · 0 games" in capsys.readouterr().out
    assert not home.exists()
