import pytest

from gomoku_app.lobby.club_views import System
from gomoku_app.lobby.messages import (
    AcceptOffer,
    CreateTournament,
    EnterTournament,
    MakeOffer,
    Say,
    StartRound,
)
from gomoku_app.lobby.views import Proposal
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import TimeControl
from gomoku_app.ui.analysis.screen import AnalysisScreen
from gomoku_app.ui.online.tournament import TournamentScreen
from gomoku_app.ui.review.screen import ReviewScreen
from tests.support.club import Club
from tests.support.driving import SMALL, using

TERMS = Proposal(SMALL, seat=Seat.FIRST)


@pytest.fixture
def club():
    club = Club(members="ann ben cat")
    club.enter("ben", "cat")
    return club


async def test_a_challenge_is_made_and_its_terms_are_there_next_time(club):
    async with using(club.app("ann")) as user:
        for text in ("Lobby", "Challenge a member", "cat", "No clock", "5+3", "1  Offer"):
            await user.click(text)
        await user.see("Withdraw your challenge to cat")
        [offer] = club.lobby.view().offers
        assert (offer.to, offer.proposal.time_control) == ("cat", TimeControl(5, 3))
        club.ask("ben", AcceptOffer(offer.id))
        assert not club.lobby.view().games
    club.drop("ann")
    async with using(club.app("ann")) as user:
        await user.press("3 enter")
        await user.see("5+3", "By chance")


async def test_a_challenge_is_announced_and_declined(club):
    async with using(club.app("ann")) as user:
        await user.until(lambda: user.app.club)
        club.ask("cat", MakeOffer(TERMS, "ben"))
        club.ask("ben", MakeOffer(TERMS, "ann"))
        await user.told("ben challenges you")
        await user.press("3 down down")
        await user.see("n Decline")
        assert "Play cat" not in user.text
        await user.press("n")
        await user.until(lambda: len(club.lobby.view().offers) == 1)


async def test_another_members_game_is_replayed_and_reviewed(club):
    club.pair("ben", "cat", TERMS, "e5 e6")
    club.act("cat", "resign")
    async with using(club.app("ann")) as user:
        await user.until(lambda: user.app.club)
        await user.press("3 3")
        await user.see("ben 1-0 cat")
        await user.press("enter")
        await user.at(AnalysisScreen)
        await user.press("escape v")
        await user.at(ReviewScreen)


async def test_the_organiser_runs_a_round_watches_and_sets_its_result(club):
    async with using(club.app("ann")) as user:
        await user.until(lambda: user.app.club)
        await user.press("3 2 enter enter 1")
        await user.see("Round robin · Open for entries", "10+5")
        assert user.app.club.tournament.system is System.ROUND_ROBIN
        for name in ("ben", "cat"):
            club.ask(name, EnterTournament())
        await user.click("Start round 1")
        await user.press("y")
        await user.until(lambda: club.club.director._pairing)
        club.tick()
        await user.click("ben v cat")
        await user.see("Black to play")
        await user.press("escape")
        await user.at(TournamentScreen)
        await user.press("end 1")
        await user.click("cat wins")
        await user.see("Won by cat", "0-1")


async def test_chat_stays_text_and_can_be_muted(club):
    async with using(club.app("ann")) as user:
        await user.until(lambda: user.app.club)
        await user.press("3")
        club.ask("ben", Say("[b]hello[/b]"))
        await user.told("ben: [b]hello[/b]")
        await user.press("ctrl+t q t enter")
        await user.see("ben: [b]hello[/b]", "ann: qt")
        await user.press("/ m u t e space b e n enter")
        await user.see("Muted: ben")
        assert "hello" not in user.text


@pytest.mark.parametrize(("answer", "rated_games"), [("y", 0), ("n", 1)])
async def test_leaving_an_adjourned_game_asks_first_and_ends_its_rating(club, answer, rated_games):
    club.enter("ann")
    club.pair("ann", "ben", TERMS, "e5 e6")
    club.drop("ann")
    club.drop("ben")
    async with using(club.app("ann")) as user:
        await user.see("Adjourned until ben is back.", "· Rated")
        await user.press("escape")
        await user.see("is not rated")
        await user.press(answer)
        if answer == "y":
            await user.click("ann v ben")
            await user.see("· Not rated")
        club.enter("ben")
        club.act("ben", "resign")
        await user.see("You win", *["Club rating 16"] * rated_games)
        assert ("Club rating" in user.text) == bool(rated_games)
        assert user.app.club.ratings[0].games == rated_games


async def test_the_rest_of_a_line_of_chat_does_not_reach_a_game_that_begins(club):
    async with using(club.app("ann")) as user:
        await user.until(lambda: user.app.club)
        club.offer("ann", TERMS)
        await user.press("ctrl+t g o")
        club.ask("ben", AcceptOffer(club.lobby.view().offers[0].id))
        await user.see("Your turn")
        await user.type("od luck x\r")
        await user.play("b2")
        await user.see("You played B2")
        assert user.played == "b2"


async def test_whoever_has_a_bye_is_told_that_the_round_has_begun(club):
    async with using(club.app("ann")) as user:
        await user.until(lambda: user.app.club)
        club.ask("ann", CreateTournament(System.SWISS, TERMS, 2))
        for name in ("ben", "cat", "ann"):
            club.ask(name, EnterTournament())
        club.ask("ann", StartRound())
        club.tick()
        await user.told("Round 1 has begun. You have a bye")
