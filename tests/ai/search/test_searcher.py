"""The levels that search, and the analyst's best moves."""

import json
import os
import shutil
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path
from threading import Event, Thread

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gomoku_app
from gomoku_app.ai import Level, Limits, Reason, make_bot
from gomoku_app.ai.analysis import Analyst, is_compiled
from gomoku_app.ai.search.searcher import Searcher
from gomoku_app.cli import main
from gomoku_app.game import PASS, Colour, GomokuError, Position, Record, Rule, Rules
from tests.support.boards import any_game, drawn, played, point
from tests.support.brute_force import children, wins

SEARCH_LEVELS = (Level.CLUB, Level.EXPERT, Level.MASTER)
QUICK = Limits(nodes=2_000)
MIDDLE_GAME = played("h8i9g9i7i8j8k7")


def decide(level, position, seed=0, limits=QUICK):
    return make_bot(level, seed, memory_mb=1).decide(position, limits, Event())


@pytest.mark.skipif(os.environ.get("CI") != "true", reason="a player may have no compiler")
def test_the_search_is_compiled():
    assert is_compiled()


def test_interpreted_it_counts_the_same_nodes(tmp_path, capsys):
    sources = Path(gomoku_app.__file__).parent
    shutil.copytree(
        sources, tmp_path / sources.name, ignore=shutil.ignore_patterns("*.so", "*.pyd")
    )
    bench = ["bench", "--depth", "3", "--json"]
    command = [sys.executable, "-m", "gomoku_app", *bench]
    interpreted = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert main(bench) == 0
    assert not interpreted["compiled"]
    assert interpreted["signature"] == json.loads(capsys.readouterr().out)["signature"] > 500


@pytest.mark.skipif(not is_compiled(), reason="interpreted, it would take an hour")
def test_the_search_changes_only_on_purpose(capsys):
    """Test a change with `gomoku match --sprt`, and then put its signature here and in the docs."""
    assert main(["bench", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["signature"] == 688111


def test_the_chain_levels_do_not_load_the_search():
    code = "import sys, gomoku_app.cli, gomoku_app.ai as ai; ai.make_bot('classic')"
    code += "; print(*sys.modules)"
    assert "ai.search" not in subprocess.check_output([sys.executable, "-c", code], text=True)


@settings(max_examples=40)
@given(any_game(), st.sampled_from(SEARCH_LEVELS), st.integers())
def test_lines_are_legal_and_a_seed_repeats(game, level, seed):
    rules, moves = game
    position = Record.of_moves(Position.empty(rules), moves[:-1]).final_position()
    decision = decide(level, position, seed)
    assert decision == decide(level, position, seed)
    assert decision.move == decision.line[0] != PASS
    assert all(position[stone] for stone in decision.points)
    for move in decision.line:
        position = position.play(move)


@pytest.mark.parametrize("colour", Colour)
def test_master_is_perfect_at_tic_tac_toe(colour):
    bot, seen, stack = make_bot("master", 0, memory_mb=1), set(), [Position.empty(Rules(3, 3, 3))]
    while stack:
        if (position := stack.pop()).outcome or position in seen:
            continue
        seen.add(position)
        if position.to_move is colour:
            after = position.play(bot.decide(position, Limits(nodes=50_000), Event()).move)
            assert wins(after, colour, 9) == wins(position, colour, 9)
            assert wins(after, colour.other, 9) == wins(position, colour.other, 9)
        stack.extend(children(position))


@pytest.mark.parametrize(
    ("rules", "winner"),
    [(Rules(4, 4, 4), None), (Rules(4, 3, 3), Colour.BLACK), (Rules(4, 4, 3), Colour.BLACK)],
)
def test_master_gets_the_known_results(rules, winner):
    position = Position.empty(rules)
    while not position.outcome:
        position = position.play(decide("master", position, limits=Limits(nodes=30_000)).move)
    assert position.outcome.winner is winner


@pytest.mark.parametrize("level", SEARCH_LEVELS)
@pytest.mark.parametrize(
    ("moves", "answers", "reason"),
    [
        ("h8a1i8a2j8a3k8a4", "g8 l8", Reason.MAKE_FIVE),
        ("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10", "e7", Reason.BLOCK_FIVE),
        ("h8a1i8a15j8o1k8", "g8 l8", Reason.BLOCK_ONE_THREAT),
        ("h8a1i8a15j8o1", "g8 k8", Reason.MAKE_OPEN_FOUR),
        ("h8a1i8a15k8", "g8 j8 l8", Reason.BLOCK_OPEN_THREE),
        ("h8a1i8a15j8o1h9o15i9a8j9", "g8 k8 g9 k9", Reason.BLOCK_ONE_THREAT),
        ("", "h8", Reason.OPENING),
    ],
)
def test_the_urgent_move_and_its_reason(level, moves, answers, reason):
    decision = decide(level, played(moves))
    assert str(decision.move) in answers.split()
    assert decision.reason is reason


def test_a_forced_move_is_played_at_once():
    bot = make_bot("master")
    assert bot.decide(played("h8g8i8a15j8o1k8"), Limits(), Event()).move == point("l8")
    assert bot.analyst.nodes <= 500


def test_when_lost_it_resists_longest():
    decision = decide("master", played("h8a1i8b1j8c1h9o15i9a8j9"), limits=Limits(nodes=50_000))
    assert (decision.reason, decision.win_in) == (Reason.DELAY_WITH_FOUR, -6)


def test_black_passes_when_only_a_foul_is_left():
    drawing = "X X X . X X\nO O X O O X\nX O O X O O"
    decision = decide("master", drawn(drawing, rule=Rule.RENJU))
    assert (decision.move, decision.reason) == (PASS, Reason.NO_LEGAL_POINT)


@pytest.mark.parametrize("level", SEARCH_LEVELS)
def test_openings_vary(level):
    assert len({decide(level, played("h8"), seed).move for seed in range(12)}) > 1


def test_a_stopped_search_gives_its_best_so_far():
    stop, started, depths = Event(), Event(), []

    def report(best):
        depths.append(best)
        started.set()

    asked = MIDDLE_GAME, Limits(), stop, 1, report
    thread = Thread(target=Analyst().best_moves, args=asked, daemon=True)
    thread.start()
    started.wait()
    stop.set()
    thread.join(60)
    assert not thread.is_alive()
    assert depths[-1][0].move in MIDDLE_GAME.legal_points()
    assert make_bot("master").decide(MIDDLE_GAME, Limits(), stop).move in MIDDLE_GAME.legal_points()


@pytest.mark.parametrize(("threads", "helpers"), [(3, 2), (64, 3)])
def test_more_threads_up_to_one_a_core_end_with_the_search(monkeypatch, threads, helpers):
    monkeypatch.setattr("gomoku_app.ai.search.team.cores", lambda: 4)
    position, bot, seen = played("h8a1i8a15j9o1j10o15"), make_bot("master", memory_mb=1), []
    before = threading.active_count()
    assert bot.decide(position, Limits(threads=threads), Event()).win_in == 5

    def report(best):
        seen.append(threading.active_count() - before)

    Analyst().best_moves(MIDDLE_GAME, Limits(seconds=0.05, threads=threads), Event(), report=report)
    assert max(seen) == helpers * is_compiled()
    assert threading.active_count() == before
    repeated = Limits(nodes=QUICK.nodes, threads=threads)
    assert decide("master", MIDDLE_GAME, limits=repeated) == decide("master", MIDDLE_GAME)


@pytest.mark.skipif(not is_compiled(), reason="takes minutes without the compiled search")
def test_searchers_that_share_a_table_use_each_others_work():
    leader, helper = Searcher(Rules(), 8), Searcher(Rules(), 0)
    for searcher in (leader, helper):
        searcher.load(MIDDLE_GAME)
        searcher.table.share(leader.table)
        searcher.budget.allow(10**6)
        list(searcher.deepen(1, 17))
    assert helper.budget.nodes < 0.75 * leader.budget.nodes


@pytest.mark.parametrize(("level", "ponders"), [("master", True), ("expert", False)])
def test_only_the_timed_level_thinks_ahead(level, ponders):
    bot = make_bot(level, memory_mb=1)
    bot.analyst.clock = count(step=5).__next__
    bot.ponder(MIDDLE_GAME, 1, Event())
    assert bool(bot.analyst.nodes) == ponders


def test_limits_are_kept():
    ticks = count()
    analyst = Analyst(clock=lambda: next(ticks))
    analyst.best_moves(MIDDLE_GAME, Limits(nodes=1234), Event())
    assert analyst.nodes == 1234
    analyst.best_moves(MIDDLE_GAME, Limits(seconds=5), Event())
    assert next(ticks) == 6


def test_an_interrupt_rises_through_the_search():
    ticks = iter(range(3))

    def clock():
        if (tick := next(ticks, None)) is None:
            raise KeyboardInterrupt
        return tick

    with pytest.raises(KeyboardInterrupt):
        Analyst(clock=clock).best_moves(MIDDLE_GAME, Limits(seconds=9), Event())


def test_the_best_moves_differ_and_come_in_order():
    best = Analyst(1).best_moves(MIDDLE_GAME, Limits(nodes=20_000), Event(), count=3)
    assert len({appraisal.move for appraisal in best}) == 3
    assert 1 >= best[0].chance >= best[1].chance >= best[2].chance >= 0


def test_a_finished_game_is_refused():
    with pytest.raises(GomokuError, match="game_over"):
        decide("master", played("h8a1i8a2j8a3k8a4l8"))
