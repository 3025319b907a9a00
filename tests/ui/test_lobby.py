import pytest
from textual import events

from gomoku_app.lobby import wire
from gomoku_app.lobby.views import Proposal
from gomoku_app.lobby.wire import Ask, Tell
from gomoku_app.play.openings import Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import TimeControl
from gomoku_app.ui.screens.lobby import LobbyScreen
from tests.ui.driving import SMALL, at, click_text, on_screen, played, running, see, until
from tools.lobby_scenes import Club

YOU_START = Proposal(SMALL, seat=Seat.FIRST)


@pytest.fixture
def club():
    club = Club()
    club.enter("ann", "ben", "cat")
    return club


def notices(app):
    return [notice.message for notice in app._notifications]


async def test_offering_and_withdrawing_by_mouse(club):
    async with running(club.app("ann")) as pilot:
        await click_text(pilot, "Lobby")
        await click_text(pilot, "Offer a game")
        await click_text(pilot, "No clock")
        await click_text(pilot, "5+3")
        await click_text(pilot, "1  Offer")
        await see(pilot, "Gomoku 15x15 · Freestyle · 5+3")
        assert club.lobby.view().offers[0].proposal.time_control == TimeControl(5, 3)
        await click_text(pilot, "Withdraw")
        await until(pilot, lambda: not club.lobby.view().offers)


async def test_enter_never_accepts_an_offer_that_slid_under_it(club):
    club.offer("ben", YOU_START)
    club.offer("cat", YOU_START)
    async with running(club.app("ann")) as pilot:
        await until(pilot, lambda: "offers a game" in str(notices(pilot.app)))
        await pilot.press("8")
        await see(pilot, "cat offers a game")
        await pilot.press("down")
        club.ask("ben", Ask.WITHDRAW)
        await see(pilot, "Enter Choose")
        assert not club.lobby.view().games


async def test_swap2_typed_in_one_burst_then_a_take_back_and_a_draw(club):
    club.pair("ann", "ben", Proposal(SMALL, Opening.SWAP2, seat=Seat.FIRST))
    async with running(club.app("ann")) as pilot:
        await see(pilot, "Swap2: place")
        for point in ("e5", "e6", "a1", "a2"):  # No answer can be heard between these.
            pilot.app.screen._place_typed(point)
        await see(pilot, "It is not your turn.")
        assert played(pilot.app) == "e5 e6 a1"
        await see(pilot, "Swap2: ben is choosing")
        for action in ("white", "f5", "undo"):
            club.act("ben", action)
        await see(pilot, "ben asks to take a move back")
        await pilot.press("y")
        await until(pilot, lambda: played(pilot.app) == "e5 e6 a1")
        await pilot.press("d")
        await see(pilot, "A draw is offered.")
        club.act("ben", "accept")
        await see(pilot, "Rematch")
        club.drop("ben")
        await until(pilot, lambda: notices(pilot.app) == ["ben has left."])


async def test_no_way_to_the_engine_but_by_resigning(club):
    club.pair("ann", "ben", YOU_START, "e5 e6")
    async with running(club.app("ann")) as pilot:
        await see(pilot, "Your turn")
        await pilot.press("t", "o", "g")
        pilot.app.post_message(events.Paste("e5 e6"))
        await until(pilot, lambda: notices(pilot.app) == ["Finish your game first."])
        assert "Hint" not in on_screen(pilot.app)
        assert not pilot.app.workers
        await pilot.press("q")
        await see(pilot, "Leaving resigns")
        assert not club.filed
        await pilot.press("y")
        await at(pilot, LobbyScreen)
        assert club.filed[0].match.state.winner.name == "ben"


async def test_a_watcher_comes_and_goes_and_the_hosts_clock_decides(club):
    club.pair("ben", "cat", Proposal(SMALL, time_control=TimeControl(1), seat=Seat.FIRST), "e5")
    async with running(club.app("ann")) as pilot:
        await pilot.press("8")
        for key in ("q", "left"):
            await see(pilot, "ben v cat")
            await pilot.press("down", "enter")
            await see(pilot, "White to play")
            await pilot.press("enter", "x", key)
        club.time += 61
        await see(pilot, "0:00")
        assert not pilot.app.screen.state.outcome
        club.desk.check_time()
        await see(pilot, "White ran out of time.")


async def test_the_computer_waits_for_a_free_search_within_the_hosts_time(club, slow_bot):
    def called(name):
        return wire.encode(Tell.MAY_SEARCH, 0) in club.heard[name]

    club.ask("ben", Ask.SEARCH, 0)
    app = club.app("ann")
    app.remember(size="9x11")
    async with running(app) as pilot:
        await pilot.press("1")
        await see(pilot, "Your turn")
        await pilot.press("enter")
        await until(pilot, lambda: "waits its turn" in str(notices(app)))
        club.ask("cat", Ask.SEARCH, 0)
        assert called("ben")
        assert not slow_bot.thinking.is_set()
        assert app.screen.sitting.limits.seconds == 3
        club.drop("ben")
        await until(pilot, slow_bot.thinking.is_set)
        assert not called("cat")
        slow_bot.go.set()
        await until(pilot, lambda: called("cat"))
