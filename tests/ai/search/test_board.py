"""The search's board against the game's own rules."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher, index_of, move_at
from gomoku_app.ai.search.tables import fitted_weights
from gomoku_app.game import Colour, Point, Position, Record, Rule, Rules
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import Threat, prospect_at
from tests.support.boards import any_game, moves, random_moves

SHAPES = {
    **dict.fromkeys((c.DEAD, c.ONE, c.OPEN_ONE), Shape.NONE),
    c.TWO: Shape.TWO,
    **dict.fromkeys((c.OPEN_TWO, c.WIDE_TWO), Shape.OPEN_TWO),
    c.THREE: Shape.THREE,
    **dict.fromkeys((c.OPEN_THREE, c.WIDE_THREE), Shape.OPEN_THREE),
    c.FOUR: Shape.FOUR,
    c.OPEN_FOUR: Shape.OPEN_FOUR,
    c.FIVE: Shape.FIVE,
}
RENJU = Rules(rule=Rule.RENJU)


def loaded(position):
    searcher = Searcher(position.rules, 0)
    searcher.load(position)
    return searcher


def unfinished(game):
    rules, points = game
    return Record.of_moves(Position.empty(rules), points[:-1]).final_position()


def everything(searcher):
    board, pressure = searcher.board, searcher.judge.pressure()
    threats = range(c.MAKES_DOUBLE_THREE, c.THREATS)
    counts = [board.count(colour, threat) for colour in (0, 1) for threat in threats]
    found = [[board.threat(colour, point) for point in range(c.POINTS)] for colour in (0, 1)]
    assert counts == [each.count(threat) for each in found for threat in threats]
    judged = None
    if pressure != c.FORCED and not board.count(board.side, c.MAKES_FIVE):  # Any five will do.
        for _ in range(2):
            board.play(c.NO_POINT)  # Move scores depend on the last two moves as well.
        searcher.moves.list_replies(0, pressure, c.NOTHING)
        picks = range(searcher.moves.left(0))
        scored = [(searcher.moves.pick(0), searcher.moves.score) for _ in picks]
        judged = searcher.network.value(pressure), scored
        for _ in range(2):
            board.undo()
    return bytes(board.prospect_bytes), counts, board.key, board.empties, judged


def test_the_weights_fit_their_layout():
    assert len(fitted_weights()) == 2 * c.WEIGHTS


@settings(max_examples=50)
@given(any_game())
def test_shapes_are_those_of_the_game(game):
    position = unfinished(game)
    board = loaded(position).board
    for side, colour in enumerate(Colour):
        # With fouls, X.XXX.X is no open four, and so the shapes that lead to it differ too.
        weakest = Shape.FIVE if position.rules.has_fouls(colour) else Shape.NONE
        for point in position.stones.of(None):
            prospect = board.prospect(side, index_of(point))
            for way, shape in enumerate(position.stones.shapes(point, colour)):
                seen = SHAPES.get(prospect >> 4 * way & 15, Shape.NONE)
                assert seen is shape or max(seen, shape) < weakest


@settings(max_examples=50)
@given(any_game())
def test_undo_restores_and_the_order_of_moves_does_not_matter(game):
    rules, points = game
    searcher = loaded(Position.empty(rules))
    before = everything(searcher)
    for number, move in enumerate(points[:-1]):
        searcher.board.play(index_of(move))
        # The network follows some moves one by one, and some together.
        if number % 3 and searcher.judge.pressure() != c.FORCED:
            searcher.network.value(searcher.judge.pressure())
    assert everything(searcher) == everything(loaded(unfinished(game)))
    for _ in points[:-1]:
        searcher.board.undo()
    assert everything(searcher) == before


def test_the_network_values_a_position_as_it_does_its_mirror_and_its_negative():
    rules, rng = Rules(), random.Random(3)
    for _ in range(10):
        points = rng.sample(list(rules.points()), 16)
        mirrored = [Point(row, 14 - column) for column, row in points]
        alike = [
            Position.set_up(rules, points[:8], points[8:]),
            Position.set_up(rules, mirrored[:8], mirrored[8:]),
            Position.set_up(rules, points[8:], points[:8], to_move=Colour.WHITE),
        ]
        assert len({loaded(position).network.value(c.CALM) for position in alike}) == 1


def fouls_of(position):
    judge = loaded(position).judge
    return {point for point in position.stones.of(None) if judge.is_foul(index_of(point))}


def test_fouls_are_those_of_the_game_on_crowded_boards():
    rng, rules, fouls = random.Random(1), Rules(9, 9, 5, Rule.RENJU), 0
    for _ in range(80):
        points = rng.sample(list(rules.points()), 26)
        position = Position.set_up(rules, points[:21], points[21:])
        if not position.outcome:
            assert fouls_of(position) == set(position.forbidden())
            fouls += len(position.forbidden())
    assert fouls > 100


def test_fouls_are_those_of_the_game_in_the_hard_cases():
    for line in (Path(__file__).parents[2] / "game/renju_fouls.jsonl").read_text().splitlines():
        case = json.loads(line)
        position = Position.set_up(RENJU, moves(case["black"]), moves(case["white"]))
        assert fouls_of(position) == set(position.forbidden())


@pytest.mark.parametrize("rule", Rule)
def test_every_answer_to_a_threat_is_listed(rule):
    rules, rng, threatened = Rules(9, 9, 5, rule), random.Random(2), 0
    while threatened < 12:
        position = unfinished((rules, random_moves(rules, rng, rng.randint(8, 30))))
        searcher, us = loaded(position), position.to_move
        pressure = searcher.judge.pressure()
        if pressure < c.THREATENED or searcher.judge.plies_to_five(False):
            continue
        threatened += 1
        weakest = Threat.FIVE if pressure == c.FORCED else Threat.DOUBLE_FOUR
        free, stones = position.stones.of(None), position.stones
        threats = [p for p in free if prospect_at(stones, p, us.other).threat >= weakest]
        answers = {
            point
            for point in position.legal_points()
            if (pressure == c.THREATENED and Shape.FOUR in stones.shapes(point, us))
            or all(
                p == point or prospect_at(stones.put(point, us), p, us.other).threat < weakest
                for p in threats
            )
        }
        assert set(map(move_at, searcher.candidates())) == answers
