import pytest

from gomoku_app.game import Rule, Rules
from gomoku_app.lobby.messages import AbortGame, BeginSearch, MaySearch, WithdrawOffer
from gomoku_app.lobby.views import Person, Proposal
from gomoku_app.play.openings import Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import TimeControl
from gomoku_app.ui.online.lobby import LobbyScreen
from gomoku_app.ui.review.screen import ReviewScreen
from tests.support.boards import moves
from tests.support.club import Club
from tests.support.driving import SMALL, using

YOU_START = Proposal(SMALL, seat=Seat.FIRST)


@pytest.fixture
def club():
    club = Club()
    club.enter("ann", "ben", "cat")
    return club


async def test_offering_and_withdrawing_by_mouse(club):
    async with using(club.app("ann")) as user:
        for text in ("Lobby", "Offer a game", "No clock", "5+3", "1  Offer"):
            await user.click(text)
        await user.see("Gomoku 15x15 · Freestyle · 5+3")
        assert club.lobby.view().offers[0].proposal.time_control == TimeControl(5, 3)
        await user.click("Withdraw")
        await user.until(lambda: not club.lobby.view().offers)


async def test_enter_never_accepts_an_offer_that_slid_under_it(club):
    club.offer("ben", YOU_START)
    club.offer("cat", YOU_START)
    async with using(club.app("ann")) as user:
        await user.told("offers a game")
        await user.press("3 down")
        club.ask("ben", WithdrawOffer())
        await user.until(lambda: "Play ben" not in user.text)
        await user.press("enter")
        await user.see("By chance")
        assert not club.lobby.view().games


async def test_an_adjourned_game_is_taken_up_from_the_lobby(club):
    club.pair("ann", "ben", YOU_START, "e5 e6")
    club.drop("ann")
    club.drop("ben")
    async with using(club.app("ann")) as user:
        await user.see("Adjourned until ben is back.")
        await user.press("escape")
        await user.at(LobbyScreen)
        await user.press("down")
        await user.see("Your adjourned game.")
        assert "Watch" not in user.text
        await user.press("enter")
        await user.see("Adjourned until ben is back.")


async def test_fifth_stones_are_offered_and_one_is_kept(club):
    club.pair("ann", "ben", Proposal(Rules(rule=Rule.RENJU), Opening.RIF, seat=Seat.FIRST))
    async with using(club.app("ann")) as user:
        await user.see("Your turn")
        await user.play("h8", "h9", "h6")
        await user.see("ben is choosing")
        club.act("ben", "white")
        club.act("ben", "h10")
        await user.see("Your turn")
        await user.play("g7", "i7")
        await user.see("I7 gives the same position as G7")
        await user.play("g9")
        await user.until(lambda: club.lobby.table_view(Person("ben", "ben")).state.to_act == 1)
        club.act("ben", "g9")
        await user.see("ben kept G9.")
        assert user.played == "h8 h9 h6 h10 g9"


async def test_swap2_typed_in_one_burst_then_a_take_back_and_a_draw(club):
    club.pair("ann", "ben", Proposal(SMALL, Opening.SWAP2, seat=Seat.FIRST))
    async with using(club.app("ann")) as user:
        await user.see("Place black, white and black.")
        for move in moves("e5 e6 a1 a2"):  # No answer can be heard between these.
            user.game.place(move)
        await user.see("It is not your turn.", "ben is choosing")
        assert user.played == "e5 e6 a1"
        for action in ("white", "f5", "undo"):
            club.act("ben", action)
        await user.see("ben asks to take a move back")
        await user.press("y")
        await user.until(lambda: user.played == "e5 e6 a1")
        await user.press("=")
        await user.see("You offered a draw.")
        club.act("ben", "accept")
        await user.click("Play again")
        await user.told("Waiting for ben")
        club.drop("ben")
        await user.until(lambda: user.notices == ["ben has left."])
        await user.press("v")
        await user.at(ReviewScreen)
        await user.press("escape")
        await user.at(LobbyScreen)


async def test_no_way_to_the_engine_but_by_resigning(club):
    club.pair("ann", "ben", YOU_START, "e5 e6")
    async with using(club.app("ann")) as user:
        await user.see("Your turn")
        await user.press("t w g enter")
        await user.paste("e5 e6")
        await user.until(lambda: user.notices == ["Finish your game first."])
        assert "Hint" not in user.text
        assert not user.app.workers
        await user.press("escape")
        await user.see("you lose this game")
        await user.press("escape escape enter")
        assert not club.filed
        await user.press("q y")
        await user.at(LobbyScreen)
        assert club.filed[0].match.state.winner.name == "ben"


@pytest.mark.parametrize("keys", ["x y", "escape y"])
async def test_a_game_that_the_opponent_never_begins_is_aborted(club, keys):
    club.pair("ben", "ann", YOU_START)
    async with using(club.app("ann")) as user:
        await user.see("Black to play")
        assert "x" in user.screen.active_bindings
        assert "Resign" not in user.text
        await user.press(keys)
        await user.at(LobbyScreen)
        assert user.notices == ["You aborted the game. It has no result."]
        assert (club.kept, club.filed) == ({}, [])


async def test_an_abort_that_comes_too_late_loses_nothing(club):
    club.pair("ann", "ben", YOU_START, "e5")
    async with using(club.app("ann")) as user:
        await user.see("White to play")
        await user.press("escape")
        await user.see("Abort this game?")
        club.act("ben", "e6")
        await user.press("y")
        await user.told("can no longer be aborted")
        await user.press("x")
        await user.see("Resign this game?")
        assert club.kept


async def test_the_other_player_hears_of_an_abort(club):
    club.pair("ann", "ben", YOU_START)
    async with using(club.app("ann")) as user:
        await user.see("Your turn")
        club.ask("ben", AbortGame(club.lobby.view().games[0].id))
        await user.at(LobbyScreen)
        await user.told("ben left before both had moved")
        assert club.lobby.table_view(Person("ann", "ann")) is None


async def test_a_visitor_is_warned_before_each_game_that_will_not_be_kept(club):
    async def is_warned(keys):
        user.app.clear_notifications()
        await user.press(keys)
        await user.rest()
        return any("new games will not be kept" in notice for notice in user.notices)

    app = club.app("ann", most_games=1)
    app.services.remember(size="9x11")
    async with using(app) as user:
        assert not await is_warned("1 enter")
        assert not await is_warned("escape 2")  # That game has its place already.
        await user.press("x y")
        await user.see("Play again")
        assert await is_warned("1")
        assert await is_warned("escape 1")
        assert await is_warned("escape 3")
        club.offer("ben", YOU_START)
        await user.see("Play ben")
        assert await is_warned("down enter")
        assert "Black to play" in user.text


async def test_quitting_is_no_resignation(club):
    club.pair("ann", "ben", YOU_START, "e5 e6")
    async with using(club.app("ann")) as user:
        await user.see("Your turn")
        await user.press("ctrl+q")
    assert not club.filed


async def test_a_visitor_reaches_no_file(club, tmp_path):
    (tmp_path / "secret.txt").write_text("h8 i9")
    async with using(club.app("ann")) as user:
        await user.paste(str(tmp_path / "secret.txt"))
        await user.until(lambda: user.notices)
        await user.press("6 1")
        await user.paste(str(tmp_path / "secret.txt"))
        await user.see("Enter OK")
        assert "Imported 1" not in user.text
        await user.press("enter")
        names = [command.title for command in user.app.get_system_commands(user.screen)]
        assert "Progress" in names
        assert not {"Screenshot", "Import", "Export"} & set(names)


async def test_a_watcher_comes_and_goes_and_the_hosts_clock_decides(club):
    club.pair("ben", "cat", Proposal(SMALL, time_control=TimeControl(1), seat=Seat.FIRST), "e5")
    async with using(club.app("ann")) as user:
        await user.press("3")
        for key in ("q", "left"):
            await user.see("Watch ben v cat")
            await user.press("down enter")
            await user.see("White to play")
            await user.press(f"enter x escape {key}" if key == "left" else f"enter {key}")
        club.time += 61
        await user.see("0:00")
        assert not user.game.state.outcome
        club.dispatcher.check_time()
        await user.see("White ran out of time.")


async def test_the_computer_waits_for_a_free_search_within_the_hosts_time(
    club, slow_bot, monkeypatch
):
    def called(name):
        return MaySearch(0) in club.heard[name]

    monkeypatch.setattr("gomoku_app.lobby.remote._POLLS_BEFORE_NOTICE", 2)
    club.ask("ben", BeginSearch(0))
    app = club.app("ann", think_time=1.5)
    app.services.remember(size="9x11", opponent="master")
    async with using(app) as user:
        await user.press("1 enter")
        await user.told("waits its turn")
        club.ask("cat", BeginSearch(0))
        assert called("ben")
        assert not slow_bot.thinking.is_set()
        club.drop("ben")
        await user.until(slow_bot.thinking.is_set)
        assert slow_bot.limits[0].seconds == 1.5
        assert not called("cat")
        slow_bot.go.set()
        await user.until(lambda: called("cat"))
