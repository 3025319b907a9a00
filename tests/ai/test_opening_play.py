from random import Random
from threading import Event

import pytest

from gomoku_app.ai import Limits, make_bot, opening_play
from gomoku_app.ai.draws import accepts_draw
from gomoku_app.ai.openings import chance, small_analyst
from gomoku_app.game import Colour, Position, Rule, Rules
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import normal_form
from gomoku_app.learning.collection import shipped
from tests.support.boards import drawn, played

_QUICK = Limits(nodes=4000)


def judge():
    return make_bot("master", 0, memory_mb=2)


@pytest.mark.parametrize(
    "rules",
    [*(Rules(rule=rule) for rule in Rule), Rules(5, 3), Rules(3, 22, 6), Rules(22, 22, 6)],
    ids=str,
)
def test_an_offer_is_legal_on_any_board(rules):
    stones = opening_play.offer(judge(), rules, Random(1), _QUICK, Event())
    assert play_all(Position.empty(rules), stones).stones.count(Colour.BLACK) == 2


def test_offers_vary_and_a_seed_repeats_them():
    offers = [
        opening_play.offer(judge(), Rules(), Random(seed), _QUICK, Event())
        for seed in (1, 2, 3, 4, 1)
    ]
    assert len({normal_form(offer[::2], offer[1::2], Rules()) for offer in offers}) == 4
    assert offers[0] == offers[-1]


def test_searched_offers_are_more_level_than_stopped_ones():
    def tilt(seed, stop):
        stones = opening_play.offer(judge(), Rules(), Random(seed), Limits(nodes=100_000), stop)
        position = play_all(played(""), stones)
        return abs(chance(small_analyst(Random(0)), position, Limits(nodes=30_000), Event()) - 0.5)

    stopped = Event()
    stopped.set()
    assert 2 * sum(tilt(n, Event()) for n in range(6)) < sum(tilt(n, stopped) for n in range(6))


@pytest.mark.parametrize(
    ("stones", "colour"),
    [
        ("h8 a1 i9", Colour.BLACK),
        ("a1 h8 o15", Colour.WHITE),
        ("h8 a1 i9 a15 j10", Colour.BLACK),
        ("a1 h8 o15 i9 a15", Colour.WHITE),
    ],
)
def test_it_takes_the_better_colour(stones, colour):
    may_add = len(stones.split()) == 3
    assert (
        opening_play.choose(judge(), played(stones), may_add, Random(1), _QUICK, Event()) is colour
    )


def test_it_adds_stones_to_a_level_position_only_when_it_may(monkeypatch):
    monkeypatch.setattr(opening_play, "chance", lambda *arguments: 0.51)
    position = played("a1 c2 e3", Rules(5, 3))
    added = opening_play.choose(judge(), position, True, Random(1), _QUICK, Event())
    assert play_all(position, added).stones.count(None) == 10
    assert opening_play.choose(judge(), position, False, Random(1), _QUICK, Event()) is Colour.WHITE


@pytest.mark.parametrize(("down", "total"), [("h8", 3), ("h8 h9", 3), ("h8 h9 a1 a2", 5)])
def test_a_resumed_opening_is_completed(down, total):
    stones = opening_play.continue_opening(judge(), played(down), total, Random(1), _QUICK, Event())
    assert play_all(played(down), stones).stones.count(None) == 225 - total


@pytest.mark.parametrize("stones", ["h8 a1 i8 a15 j8 o1", "h8 a1 i8 a15 j8 o1 k8"])
def test_only_the_losing_side_takes_a_draw(stones):
    assert accepts_draw(judge(), played(stones), Colour.WHITE, _QUICK, Event())
    assert not accepts_draw(judge(), played(stones), Colour.BLACK, _QUICK, Event())


def test_a_level_game_is_drawn_late_and_not_early():
    late = played("b2 a1 c3 a3 a2 c2", Rules(3, 3, 3))
    assert accepts_draw(judge(), late, Colour.BLACK, _QUICK, Event())
    assert not accepts_draw(judge(), played("b2 a1", Rules(3, 3, 3)), Colour.BLACK, _QUICK, Event())


def test_a_side_with_no_line_left_takes_a_draw():
    assert accepts_draw(judge(), drawn("O....\n.O...\n..O.."), Colour.BLACK, _QUICK, Event())


def test_a_level_judges_at_its_own_strength():
    """The fours win by force, which a search sees and a beginner does not."""
    wins = (each.puzzle() for each in shipped().values() if each.ideas[0] == "win_by_fours")
    position = next(puzzle for puzzle in wins if len(puzzle.line) >= 11).position
    beginner, master = (
        make_bot(level, 0).chance(position, Limits(nodes=50_000), Event()) for level in (1, 20)
    )
    assert beginner < 0.9 < master
