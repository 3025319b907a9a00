"""The main line played out. Large collections need it quicker than a win test for every move."""

from collections.abc import Sequence
from dataclasses import replace

from gomoku_app.game import Colour, Ending, Node, Point, Position, Record, Rule
from gomoku_app.game.rules import SIZES

UNSTATED = (Rule.FREESTYLE, Rule.STANDARD, Rule.CARO)
_ROW = SIZES[-1] + 1  # The bits of a row. The spare one keeps a line from wrapping.


def final_position(record: Record) -> Position:
    """The same as `record.final_position()`."""
    nodes = list(record.root.main_line())
    if not _is_quiet(record.start, nodes[:-1]):
        return record.final_position()
    stones = record.start.stones
    for node in nodes[:-1]:
        assert isinstance(node.move, Point)
        stones = stones.put(node.move, node.colour)
    colour = nodes[-2].colour
    assert colour
    return nodes[-1].after(Position(stones, colour.other))


def fitting_rule(record: Record, choices: Sequence[Rule] = UNSTATED) -> Rule:
    """The first rule under which the main line does not go on after a win."""
    if record.rules.connect != 5:
        choices = [rule for rule in choices if rule is not Rule.RENJU] or UNSTATED
    if len(choices) == 1 or _is_quiet(record.start, list(record.root.main_line())[:-1]):
        return choices[0]
    return next((rule for rule in choices if _fits(record, rule)), choices[0])


def under(rule: Rule, start: Position) -> Position:
    if rule is start.rules.rule:
        return start
    rules = replace(start.rules, rule=rule)
    if not start.stones.placed:
        return replace(Position.empty(rules), to_move=start.to_move)
    black, white = map(start.stones.of, Colour)
    return Position.set_up(rules, black, white, start.to_move)


def _is_quiet(start: Position, nodes: list[Node]) -> bool:
    """Whether they are plain moves from an empty board, which end the game under no rule."""
    rules, black, white = start.rules, 0, 0
    for node in nodes:
        if node.setup or not isinstance(point := node.move, Point):
            return False
        if node.colour is Colour.BLACK:
            black |= 1 << point.row * _ROW + point.column
        else:
            white |= 1 << point.row * _ROW + point.column
    for bits in (black, white):
        for step in (1, _ROW - 1, _ROW, _ROW + 1):
            run = bits
            for _ in range(rules.connect - 1):
                run &= run >> step
            if run:
                return False
    return 0 < len(nodes) < rules.width * rules.height and not start.stones.placed


def _fits(record: Record, rule: Rule) -> bool:
    position = under(rule, record.start)
    for node in record.root.main_line():
        if node.setup:  # What follows is another position, and no longer this game.
            break
        if node.move and position.outcome and position.outcome.ending is Ending.LINE:
            return False
        position = node.after(position)
    return True
