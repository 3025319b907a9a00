from threading import Event

import pytest

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.analysis import is_compiled
from gomoku_app.books.built_in import theory_at
from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.hints import area_round
from gomoku_app.coach.patterns import Pattern, formation_at
from gomoku_app.coach.plans import passed
from gomoku_app.coach.reasons import Reasoning, reason_for
from gomoku_app.game import Colour, Position, Rule, Rules
from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.position import play_all
from gomoku_app.text import reasons as words
from gomoku_app.text.plans import plan_phrase
from gomoku_app.text.reasons import why
from tests.support.boards import moves, played, point
from tests.support.judging import Sceptic, adviser

pytestmark = pytest.mark.skipif(
    not is_compiled(), reason="takes minutes without the compiled search"
)
_SHORT = 7  # Plies. The sceptic takes long over more.


def reason(stones, move):
    position = played(stones)
    return reason_for(adviser(), position, adviser().after(position, point(move)))


@pytest.mark.parametrize(
    ("stones", "move", "sentence"),
    [
        ("h8 a1 i8 a3 j8 a5 k8 a7", "l8", "L8 completes the line and wins."),
        ("h8 g8 i8 a3 j8 a5 k8", "l8", "L8 blocks Black's win."),
        (
            "h8 g8 i8 a3 j8 a5 k9 a7 k10 o1",
            "k8",
            "K8 wins by force. It makes a four-three.",
        ),
        ("h8 h7 a1 i7 a15 j7", "o15", "After O15, White still has an open four at"),
        ("h8 g8 i8 l9 j8 l10 a1 l11 k8", "l8", "L8 wins by force. It makes an open four."),
        ("h8 g8 i8 l9 j8 l10 l12 l11 k8", "l8", "L8 blocks Black's win, and threatens to win too."),
        ("h8 i9", "a1", "A1 has no direct threat. The search just rates it best."),
    ],
)
def test_in_words(stones, move, sentence):
    assert words.why(reason(stones, move)).startswith(sentence)


def test_a_threat_names_its_point_and_shows_its_stones():
    position = played("h8 g8 i8 a3 j8 a5 k9 a7")
    threat = reason_for(adviser(), position, Evaluation(0.5, (point("k10"),))).threatens
    assert plan_phrase(threat) == "a four-three at K8"
    assert threat.stones == {point(name) for name in ("h8", "i8", "j8", "k9", "k10")}


def test_a_threat_that_stood_already_is_not_put_down_to_the_move():
    position = played("h8 g8 i8 a3 j8 a5 k9 a7 k10 o1")
    assert reason_for(adviser(), position, Evaluation(0.5, (point("o15"),))).threatens is None


def test_a_four_that_only_puts_a_threat_off_is_not_said_to_stop_it():
    position = played("h8 b2 i8 c2 j8 d2 a2")
    assert reason_for(adviser(), position, Evaluation(0.5, (point("e2"),))).stops is None


def test_a_foul_is_named_as_the_weapon():
    position = Position.set_up(
        Rules(9, 9, rule=Rule.RENJU), moves("b2 g6 h6 f7 f8"), moves("c3 d4 g7 c7"), Colour.WHITE
    )
    found = reason_for(adviser(), position, adviser().evaluate(position))
    assert "a four that Black is forbidden to block" in words.why(found)


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.RENJU])
def test_every_claim_holds_on_the_board(rule):
    sceptic, asked, ideas = Sceptic(), adviser(), set()
    for seed in range(2):
        bot, position = make_bot(12, seed), Position.empty(Rules(rule=rule))
        while not position.outcome and position.stones.placed < 24:
            found = reason_for(asked, position, asked.evaluate(position))
            ideas.add(found.motive)
            check(found, sceptic)
            position = position.play(bot.decide(position, Limits(), Event()).move)
    assert len(ideas) >= 5


def check(found, sceptic):
    position, after = found.position, found.position.play(found.move)
    assert words.why(found) and words.task(found)
    assert all(position[stone] for stone in found.stones)
    starts = [(found.wins, position), (found.loses, after), (found.stops, passed(position))]
    starts += [(found.threatens, passed(after))]
    for plan, start in starts:
        if plan and plan.plies <= _SHORT:
            assert plan.position == start
            assert sceptic.wins(start, plan.plies)
    if found.stops and found.stops.plies <= _SHORT:
        assert not sceptic.wins(after, found.stops.plies)
    if found.is_only:
        others = sorted(set(position.legal_points()) - {found.move}, key=found.move.distance)
        assert all(adviser(100_000).plan(position.play(other)) for other in others[:8])
    if crossing := found.prepares:
        made = formation_at(after.stones, crossing.point, position.to_move)
        assert len(crossing.ways) > 1 and made.pattern >= Pattern.OPEN_THREE


def test_on_a_filling_board_it_counts_the_lines_that_are_closed():
    position = played("a1 b2 c3 d1 e4 a5", Rules(5, 5, 5))
    found = Reasoning(position, point("d4"))
    # White can still fill rows 2 and 5, and columns B and D.
    assert words.why(Reasoning(position, point("d2"))) == (
        "D2 closes 2 of the 4 lines that White could still complete."
    )
    assert (len(found.closes), found.stones) == (1, {point("d1")})


def test_the_area_holds_the_move_but_seldom_in_its_middle():
    position = played("h8 i9")
    areas = {move: area_round(move, position) for move in position.legal_points()}
    assert all(move in area and len(area) == 25 for move, area in areas.items())
    assert all(each in position.rules for area in areas.values() for each in area)
    assert sum(sorted(area)[12] == move for move, area in areas.items()) < len(areas) / 8
    assert not area_round(point("b2"), Position.empty(Rules(3, 3, 3)))


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.RENJU])
def test_a_move_in_a_named_opening_gets_its_name_and_the_books_replies(rule):
    rules = Rules(rule=rule)
    for opening in NAMED_OPENINGS.values():
        position = play_all(Position.empty(rules), opening.stones(rules))
        best = theory_at(position).analysis.candidates[0]
        words = why(Reasoning(position, best.line[0]))
        assert f"This is the {opening.name} opening" in words
        assert f"{str(best.line[0]).upper()} ({best.chance:.0%})" in words
        assert "nothing yet" not in words
