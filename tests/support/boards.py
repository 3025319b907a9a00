"""Positions for tests: drawn as text, listed as moves, or made at random."""

import random
import re

from hypothesis import strategies as st

from gomoku_app.game import PASS, Colour, Point, Position, Rule, Rules


def point(name):
    return Point(ord(name[0]) - ord("a"), int(name[1:]) - 1)


def moves(text):
    names = re.findall(r"pass|[a-z]\d+", text)
    return [PASS if name == "pass" else point(name) for name in names]


def played(text, rules=None):
    position = Position.empty(rules or Rules())
    for move in moves(text):
        position = position.play(move)
    return position


def cells(drawing):
    """Each character of a drawing by its point. Spaces only separate."""
    rows = [row.replace(" ", "") for row in drawing.strip().splitlines()]
    return {
        Point(column, row): cell
        for row, line in enumerate(reversed(rows))
        for column, cell in enumerate(line)
    }


def marked(drawing, mark="*"):
    return {spot for spot, cell in cells(drawing).items() if cell == mark}


def drawn(drawing, to_move=Colour.BLACK, connect=5, rule=Rule.FREESTYLE):
    """The whole board as drawn: X is black, O is white, anything else is empty."""
    corner = max(cells(drawing))
    rules = Rules(corner.column + 1, corner.row + 1, connect, rule)
    return Position.set_up(rules, marked(drawing, "X"), marked(drawing, "O"), to_move)


def random_moves(rules, rng, count):
    """Up to `count` legal moves, close together so that shapes arise."""
    position, chosen = Position.empty(rules), []
    while len(chosen) < count and not position.outcome:
        near = rng.choice(chosen) if chosen else rules.centre
        free = sorted(position.stones.of(None), key=lambda p: p.distance(near) + 2 * rng.random())
        move = next((spot for spot in free if not position.foul(spot)), None)
        if move is None:
            break
        position = position.play(move)
        chosen.append(move)
    return chosen


@st.composite
def any_rules(draw, largest=22):
    rule = draw(st.sampled_from(Rule))
    connect = 5 if rule is Rule.RENJU else draw(st.integers(3, 6))
    sides = draw(st.integers(connect, largest)), draw(st.integers(3, largest))
    return Rules(*draw(st.permutations(sides)), connect, rule)


@st.composite
def any_game(draw, largest=22, longest=60):
    """Rules, and legal moves under them."""
    rules = draw(any_rules(largest))
    rng = random.Random(draw(st.integers(0, 2**32)))
    return rules, random_moves(rules, rng, draw(st.integers(0, longest)))
