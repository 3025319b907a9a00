from contextlib import closing

from gomoku_app.ai.levels import AUTO, find_level
from gomoku_app.coach.motifs import Motif
from gomoku_app.game import Rules
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import row_of
from gomoku_app.ui import routes
from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.learn.puzzle import PuzzleScreen
from tests.support.driving import YOU_FIRST, app_at, app_with, state_of, using

ABOUT_TO_WIN = "h8 a1 i8 a3 j8 a5 k8 a7"
MISSED_A_FIVE = "h8 g8 i8 a3 j8 a5 k8 a7 o15 l8 c13 a4 o1 a6"


def opponent(user):
    return next(player.bot for player in user.game.state.terms.players if player.bot)


async def test_a_win_gives_a_rating_and_offers_the_next_level():
    async with using(app_with(ABOUT_TO_WIN, Rules(), YOU_FIRST)) as user:
        await user.play("l8")
        await user.see("First rating:", "Ready for Level 10")
        await user.click("Next level")
        await user.at(GameScreen)
        assert opponent(user) == user.app.services.settings.opponent == "level 10"


async def test_a_helped_game_says_that_it_is_not_rated():
    async with using(app_with(ABOUT_TO_WIN, Rules(), YOU_FIRST)) as user:
        await user.press("t")
        await user.play("l8")
        await user.see("Helped, so not rated")


async def test_auto_goes_down_after_a_loss():
    app = app_at(routes.Play())
    app.services.remember(opponent=AUTO)
    async with using(app) as user:
        await user.at(GameScreen)
        first = find_level(opponent(user)).number
        await user.play("h8")
        await user.see("Your turn")
        await user.press("x y")
        await user.see("First rating:", "Next:")
        await user.click("Play again")
        await user.until(lambda: find_level(opponent(user)).number < first)


async def test_progress_shows_the_ladder_and_leads_to_puzzles_on_a_weakness(home):
    with closing(Library(home / "games.db")) as library:
        library.save(row_of(state_of(MISSED_A_FIVE, Rules(), YOU_FIRST), "2026-01-01", 0))
    async with using(app_at(routes.OpenProgress())) as user:
        await user.see("1 rated game", "0-0-1", "no federation's", "What to practise")
        await user.click("Missed a quick win")
        await user.at(PuzzleScreen)
        assert Motif.QUICK_WIN in user.screen.attempt.puzzle.motifs
        await user.press("q")
        await user.click("Casual")
        await user.at(GameScreen)
        assert opponent(user) == "casual"
