"""Whatever is claimed as proved, against brute force on boards with few empty points."""

import random
from itertools import product
from threading import Event

import pytest

from gomoku_app.ai import Level, Limits, make_bot
from gomoku_app.ai.analysis import Analyst, Verdict, Wins
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.game import PASS, Colour, Position, Rule, Rules
from tests.support.boards import drawn, played
from tests.support.brute_force import children, wins

AMPLE = Limits(nodes=200_000)
BOARDS = [
    Rules(4, 4, 3),
    Rules(5, 5, 4),
    Rules(6, 6, 4, Rule.STANDARD),
    Rules(6, 6, 4, Rule.CARO),
    Rules(5, 5, 4, Rule.CARO_EXACT),
    Rules(7, 7, 5, Rule.RENJU),
]


def wins_by_fours(position, plies):
    us = position.to_move
    if wins(position, us, 1):
        return True
    return plies >= 3 and any(
        not four.outcome
        and wins(four.place(PASS, us.other), us, 1)
        and all(not r.outcome and wins_by_fours(r, plies - 2) for r in children(four))
        for four in children(position)
        if not four.just_passed
    )


def endings(rules, count, empties=7):
    """Set-up positions in which nobody is about to make five, with either side to move."""
    rng = random.Random(str(rules))
    while count:
        points = sorted(rules.points(), key=lambda p: p.distance(rules.centre) + 3 * rng.random())
        position = Position.set_up(rules, to_move=rng.choice(list(Colour)))
        free, stones = points[:empties], position.stones
        for point in points[empties:]:
            for colour in rng.sample(list(Colour), 2):
                after = stones.put(point, colour)
                if not any(after.wins(spot, colour) for spot in (point, *free)):
                    stones = after
                    break
        free = stones.of(None)
        if len(free) <= empties + 1 and not any(stones.wins(p, c) for p in free for c in Colour):
            count -= 1
            yield Position(stones, position.to_move)


def check_claim(position, win_in):
    if win_in is not None:
        winner = position.to_move if win_in > 0 else position.to_move.other
        assert wins(position, winner, abs(win_in))
        assert abs(win_in) <= position.stones.count(None) + position.rules.allows_passing


def check_line(position, proof):
    winner = position.to_move if proof.win_in > 0 else position.to_move.other
    for move in proof.line:
        position = position.play(move)
    assert position.outcome.winner is winner
    assert len(proof.line) <= abs(proof.win_in)
    assert len(proof.line) == abs(proof.win_in) or not proof.is_shortest


@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_claims_hold_against_brute_force(rules):
    analyst, bots, proved = Analyst(1, 1), [make_bot(Level.CLUB), make_bot(Level.EXPERT)], 0
    for position in endings(rules, 12):
        for asked in (position, *children(position)[:1]):
            for proof in (
                analyst.find_win(asked, AMPLE, Event()),
                analyst.defend(asked, AMPLE, Event()),
            ):
                assert proof.verdict is not Verdict.UNKNOWN
                check_claim(asked, proof.win_in)
                if proof.verdict is Verdict.WIN:
                    check_line(asked, proof)
                    proved += 1
            for bot in bots:
                check_claim(asked, bot.decide(asked, Limits(), Event()).win_in)
            best = analyst.best_moves(asked, AMPLE, Event())[0]
            check_claim(asked, best.win_in)
            assert (best.score >= 27_000) == wins(asked, asked.to_move, 9)
        by_fours = analyst.find_win(position, AMPLE, Event(), Wins.BY_FOURS)
        assert by_fours.win_in == next((n for n in (3, 5, 7) if wins_by_fours(position, n)), None)
    assert proved >= 3


FOUR_THREE = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . X . . . .
    . . . . X . . . .
    O X X X . . . . .
    . . . . . . . . .
    . . . . . . . . .
    X O O O . . . . .
"""


def test_the_defenders_fours_count():
    position = drawn(FOUR_THREE.replace("O X X X", ". . X X"))
    proof = Analyst().find_win(position, AMPLE, Event())
    assert proof.win_in == 7  # Five for the double three, and two for white's four.
    check_line(position, proof)


def test_a_win_by_threes_is_none_by_fours_or_in_fewer_plies():
    position, analyst = played("h8a1i8a15j9o1j10o15"), Analyst()
    assert analyst.find_win(position, AMPLE, Event()).win_in == 5
    assert analyst.find_win(position, AMPLE, Event(), Wins.BY_FOURS).verdict is Verdict.NONE
    assert analyst.find_win(position, AMPLE, Event(), Wins.BY_THREATS, 3).verdict is Verdict.NONE


def test_white_wins_by_forcing_a_foul():
    drawing = """
        . . . . . . . . .
        . . . . . . . . .
        . . . . X . . . .
        . . . . X . . . .
        . . X X . . . . .
        . . . . . O . . .
        . . . . . . O . .
        . . . . . . . O .
        . . . . . . . . X
    """
    position = drawn(drawing, Colour.WHITE, rule=Rule.RENJU)
    proof = Analyst().find_win(position, AMPLE, Event(), Wins.BY_FOURS)
    assert [str(move) for move in proof.line[::2]] == ["d6", "e5"]
    check_line(position, proof)


@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_the_solver_alone_claims_only_what_brute_force_confirms(rules):
    searcher, proved = Searcher(rules, 1), 0
    for position in endings(rules, 12, empties=8):
        for attacking, most in product((True, False), (5, 60)):
            searcher.load(position)
            searcher.budget.allow(20_000)
            if (plies := searcher.solver.solve(most, attacking)) > 0:
                assert plies <= most
                check_claim(position, plies if attacking else -plies)
                proved += 1
    assert proved >= 3


@pytest.mark.parametrize(
    ("rule", "moves"),
    [
        (Rule.FREESTYLE, "i11j15g14k13l13j10l10h13m13m12i14m10m15g11"),
        (Rule.RENJU, "f5j3h2f2i3i1k3j2i5h4h1k2j1"),
    ],
)
def test_a_win_by_a_quiet_move_gets_one_verdict_whoever_asks(rule, moves):
    position, limits = played(moves, Rules(rule=rule)), Limits(nodes=60_000)
    assert Analyst().find_win(position, limits, Event(), Wins.BY_THREATS).verdict is Verdict.NONE
    proof = Analyst().find_win(position, limits, Event())
    check_line(position, proof)
    assert make_bot("master").decide(position, limits, Event()).win_in == proof.win_in
    assert Analyst().best_moves(position, limits, Event(), 3)[0].win_in == proof.win_in


@pytest.mark.parametrize(
    ("moves", "nodes", "ruled_out"),
    [
        ("h8i9", 20_000, Wins.BY_THREATS),
        ("h8a1i8a15j8o1h9o15i9a8j9", 20_000, Wins.ALL),
        ("h8i9", 1, Wins.NONE),
    ],
)
def test_it_says_what_is_ruled_out(moves, nodes, ruled_out):
    assert Analyst().find_win(played(moves), Limits(nodes=nodes), Event()).ruled_out is ruled_out


def test_a_position_with_a_defence_is_not_lost():
    assert Analyst().defend(played("h8h9i8i9j8"), AMPLE, Event()).verdict is not Verdict.WIN


def test_a_proof_that_runs_out_says_so():
    position, stopped = drawn(FOUR_THREE), Event()
    stopped.set()
    assert Analyst().find_win(position, Limits(nodes=1), Event()).verdict is Verdict.UNKNOWN
    assert Analyst().find_win(position, Limits(), stopped).verdict is Verdict.UNKNOWN
    assert Analyst().find_win(position, Limits(), Event()).win_in == 5


@pytest.mark.parametrize("rule", Rule)
def test_a_claimed_win_beats_master_in_time(rule):
    position, due = played("h8j10", Rules(rule=rule)), None
    bots = {Colour.BLACK: make_bot("master", 1), Colour.WHITE: make_bot("casual", 1)}
    while not position.outcome:
        decision = bots[position.to_move].decide(position, Limits(nodes=20_000), Event())
        if due is None and (decision.win_in or 0) > 0:
            due, bots[Colour.WHITE] = decision.win_in, make_bot("master", 2)
        position = position.play(decision.move)
        due = due and due - 1
        assert due != 0 or position.outcome
    assert position.outcome.winner is Colour.BLACK
