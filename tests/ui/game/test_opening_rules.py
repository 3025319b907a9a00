from random import Random
from threading import Event

import pytest

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.opener import Opener
from gomoku_app.config.settings import Starter
from gomoku_app.game import Colour, Rule, Rules
from gomoku_app.game.named_openings import named_opening
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import Choice
from gomoku_app.play.terms import Player
from tests.support.boards import moves
from tests.support.driving import app_at, app_with, state_of, using

RENJU = Rules(rule=Rule.RENJU)


def opener(level=17, seed=1, stop=None, nodes=30_000):
    return Opener(make_bot(level, seed), Random(seed), Limits(nodes=nodes), stop or Event())


def turn_after(opening, steps=""):
    return state_of(steps, RENJU, opening=Opening(opening)).turn


@pytest.mark.parametrize("opening", list(Opening)[1:])
@pytest.mark.parametrize(("level", "is_hurried"), [(1, False), (12, False), (20, True)])
def test_the_computer_takes_legal_steps_to_the_end(opening, level, is_hurried):
    turn, stop = turn_after(opening), Event()
    if is_hurried:
        stop.set()
    computer = opener(level, stop=stop, nodes=3_000)
    while turn.phase:
        seat = turn.seat
        steps = computer.steps(turn) if turn.is_opening else turn.position.legal_points()[:1]
        assert steps
        for step in steps:
            assert turn.seat is seat
            turn = turn.take(step)


def test_it_varies_its_openings():
    def named(seed):
        turn, stones = turn_after("soosyrv-8"), []
        for _stone in range(3):
            stones += opener(seed=seed, nodes=3_000).steps(turn)
            turn = turn.take(stones[-1])
        return named_opening(turn_after("rif").position, stones)

    assert len({named(seed) for seed in range(10)}) >= 4


def test_it_takes_black_in_a_won_opening_and_keeps_the_worst_offer():
    assert opener().steps(turn_after("rif", "h8 h9 i9")) == [Choice.BLACK]
    assert opener().steps(turn_after("rif", "h8 h9 i9 white g7 i8 a1")) == moves("a1")


def test_after_a_useless_fourth_stone_it_offers_ten():
    turn = turn_after("taraguchi-10", "h8 white h9 black i9 white k5")
    assert opener().steps(turn) == [Choice.OFFER_10]
    assert len(opener().steps(turn.take(Choice.OFFER_10))) == 10


async def test_soosyrv_between_two_people_by_mouse_and_keys():
    async with using(app_with(rules=RENJU, opening=Opening.SOOSYRV_8)) as user:
        await user.click_points("h8 h9 l8")
        await user.see("within the central 5x5")
        assert len(user.game.board.picture.zone) == 25
        await user.click_points("h6")
        await user.see("Zuisei opening (D11)")
        await user.click("Take White")
        await user.play("h10")
        x, y = await user.find("1  2  3  4")
        await user.click_at((x + 6, y))
        await user.see("Black must offer: 3.")
        await user.press("u 2 1")
        await user.play("g7", "i7")
        await user.see("I7 gives the same position as G7")
        await user.play("g9")
        assert list(user.game.board.picture.labels.values()) == ["A", "B"]
        await user.click_points("g9")
        await user.see("Player 2 kept G9.")
        assert user.played == "h8 h9 h6 h10 g9"


async def test_the_computer_answers_with_a_side_and_the_game_goes_on():
    players = Player(), Player(bot="expert")
    async with using(app_with(rules=RENJU, players=players, opening=Opening.RIF)) as user:
        await user.play("h8", "h9", "i9")  # Kagetsu, a known win for Black.
        await user.see("Computer swapped to Black.")
        await user.until(lambda: user.game.state.to_act == 0)
        assert user.game.state.turn.is_opening


async def test_practising_a_named_opening_as_white_again_and_again():
    app = app_at()
    app.services.remember(rule=Rule.RENJU, start_from="I7", starts=Starter.COMPUTER)
    async with using(app) as user:
        await user.press("1")
        await user.see("Your turn", "Hogetsu opening (I7)")
        await user.press("u")
        await user.see("no move of yours to take back")
        await user.press("x y")
        await user.click("Play again")
        await user.see("Your turn")
        state = user.game.state
        assert (user.played, state.terms.is_practice) == ("h8 i9 i7", True)
        assert state.turn.colour_of(user.game.session.own_seat) is Colour.WHITE


async def test_practising_a_named_opening_under_taraguchi_begins_at_the_third_swap():
    app = app_at()
    app.services.remember(
        rule=Rule.RENJU, opening=Opening.TARAGUCHI_10, start_from="I7", starts=Starter.COMPUTER
    )
    async with using(app) as user:
        await user.press("1")
        await user.see("Choose your side", "(I7)")
        await user.press("u")
        await user.see("no move of yours to take back")
        await user.press("x y")
        await user.click("Play again")
        await user.see("Choose your side")
        assert user.played == "h8 i9 i7"


@pytest.mark.parametrize(("played", "example"), [("", "H8"), ("h8", "I8")])
async def test_the_first_tip_names_a_free_point(played, example):
    async with using(app_with(played, RENJU)) as user:
        await user.see(f"type a point: {example}")
