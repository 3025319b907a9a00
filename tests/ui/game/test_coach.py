from gomoku_app.game import Colour, Rules
from gomoku_app.play.state import Request
from gomoku_app.play.terms import Player
from gomoku_app.ui.board.drawing.look import Mark
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.services import SearchQuota
from tests.support.boards import moves, point
from tests.support.driving import YOU_FIRST, app_with, hold, using

FOUR = "b5 c5 a1 d5 i1 e5 a11 f5"
BROKEN_THREE = "a1 c5 i11 d5 a11 f5"


async def test_a_hint_says_why_lights_the_stones_and_marks_the_game(slow_bot):
    async with using(app_with(FOUR, players=YOU_FIRST)) as user:
        await user.click("Hint")
        await user.see("White wins next move, unless you block.")
        assert not user.game.board.picture.marks
        await user.click("Hint")
        await user.see("G5 blocks White's win.")
        await user.rest()
        picture = user.game.board.picture
        assert (picture.marks, picture.lit) == ({point("g5"): Mark.GOOD}, set(moves("c5 d5 e5 f5")))
        assert user.game.state.aids == {Request.HINT}
        await user.play("g5")
        assert not user.game.board.picture.lit
        await user.press("t")
        await user.see("Hints are given when it is your turn")
        slow_bot.go.set()


async def test_a_hint_begins_with_the_area_unless_the_move_is_forced(slow_bot):
    async with using(app_with("e6 a1 f6 i11", players=YOU_FIRST)) as user:
        await user.press("t")
        await user.see("Look in the marked area")
        await user.rest()
        area = user.game.board.picture.zone
        await user.press("t t")
        await user.until(lambda: user.game.board.picture.marks)
        assert set(user.game.board.picture.marks) <= area


async def test_a_hints_line_is_stepped_through_and_nothing_is_played_on_it(slow_bot):
    async with using(app_with("c5 a1 d5 i11 f5 a11", players=YOU_FIRST)) as user:
        await user.press("t t t")
        await user.see("Press t to see how")
        await user.press("t t")
        await user.see("It completes the line")
        await user.rest()
        assert len(user.game.board.picture.labels) == 3
        await user.press("enter")
        await user.see("E5 wins by force.")
        assert len(user.played.split()) == 6
        await user.press("enter")
        assert user.played.endswith("e5")
        slow_bot.go.set()


async def test_a_searching_level_says_what_its_move_threatens_unless_told_not_to():
    players = Player(bot="master"), Player()
    for is_on, sentence in [(True, ", which begins a win by"), (False, "Computer played")]:
        app = app_with("h8 h9 i8 i9 g9 a1", Rules(), players)
        app.services.remember(reasons=is_on)
        async with using(app) as user:
            await user.see(sentence)
            assert ("which" in user.prose) == is_on


async def test_a_hint_for_an_earlier_position_is_dropped(monkeypatch):
    asked, _go = hold(monkeypatch, "evaluate")
    async with using(app_with(FOUR, players=YOU_FIRST)) as user:
        await user.press("t")
        await user.until(asked.is_set)
        await user.press("u")
        await user.rest()
        assert not user.game.board.picture.marks
        assert "hint" not in user.prose


async def test_threats_show_whose_they_are_need_no_search_and_are_remembered():
    app = app_with("c9 c5 d9 d5 f9 f5", players=YOU_FIRST)
    app.services.quota = SearchQuota(2, turn=None)
    async with using(app) as user:
        await user.press("w")
        await user.see("Black can make an open four at E9. White threatens an open four")
        await user.rest()
        threats = {point("e9"): {Colour.BLACK}, point("e5"): {Colour.WHITE}}
        assert user.game.board.picture.threats == threats
        assert app.services.settings.threats
        await user.press("w")
        await user.until(lambda: not user.game.board.picture.threats)


async def test_the_guard_asks_before_a_losing_move_only_and_hides_no_stone(slow_bot):
    async with using(app_with(BROKEN_THREE, players=YOU_FIRST)) as user:
        await user.press("g enter")
        await user.play("c5")
        await user.see("C5 is already taken.")
        await user.click_points("h2")
        await user.at(ConfirmScreen)
        assert not user.screen.query_one("#box").region.overlaps(user.game.board.region)
        assert user.game.board.picture.threats == {point("e5"): {Colour.WHITE}}
        await user.press("enter")
        await user.see("H2 leaves White an open four at E5.")
        assert user.played == BROKEN_THREE
        await user.play("h2")
        await user.click("Play H2")
        await user.until(lambda: user.played == f"{BROKEN_THREE} h2")
        await user.press("u")
        await user.play("e5")
        assert user.played == f"{BROKEN_THREE} e5"
        slow_bot.go.set()


async def test_with_the_guard_on_two_moves_in_one_packet_are_both_played():
    async with using(app_with("e5 e6")) as user:
        await user.press("g enter")
        user.send(":a1\r:b1\r")
        await user.until(lambda: user.played == "e5 e6 a1 b1")


async def test_a_move_under_check_is_not_replaced_or_played_after_leaving(monkeypatch):
    asked, _go = hold(monkeypatch, "refutation")
    monkeypatch.setattr("gomoku_app.ui.input_queue._PATIENCE", 0.2)
    async with using(app_with("e5 e6", players=YOU_FIRST)) as user:
        await user.press("g enter")
        await user.play("d4", "d5")
        await user.until(asked.is_set)
        await user.see("Still checking D4.")
        await user.press("q")
        await user.rest()
        assert user.played == "e5 e6"


async def test_two_people_get_no_coaching_until_they_ask():
    app = app_with(BROKEN_THREE)
    app.services.remember(threats=True, guard=True)
    async with using(app) as user:
        await user.rest()
        assert not user.game.board.picture.threats
        await user.play("h2")
        assert user.played.endswith("h2")
        await user.press("t n")
        assert not user.game.state.aids
        await user.press("t y t t")
        await user.see("E5 wins by force. It makes an open four.")
        await user.press("w w")
        assert app.services.settings.threats


async def test_there_is_no_coach_against_a_remote_person():
    async with using(app_with(BROKEN_THREE, undo_needs_consent=True)) as user:
        await user.press("t w g enter")
        await user.rest()
        assert user.screen is user.game
        assert not (user.game.aids or user.game.state.aids or user.game.board.picture.threats)
