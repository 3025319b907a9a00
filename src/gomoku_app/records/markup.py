"""Reads and edits a record's labels and marks, and reflects, rotates or shifts a record."""

import re
from collections.abc import Callable
from dataclasses import replace

from gomoku_app.game import Colour, GomokuError, Node, Point, Position, Record, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import parse_points
from gomoku_app.game.record import Setup
from gomoku_app.language import N_
from gomoku_app.records.formats.sgf.values import move_text, moves_on, points_of

_MARKS = ("TR", "MA", "CR", "SQ", "SL")
_OF_POINTS = (*_MARKS, "LB", "AR", "LN", "DD", "VW", "TB", "TW")
_POINT_NAME = re.compile(r"[a-z][0-9]+")


class MarkupProblem(Problem):
    OFF_THE_BOARD = N_("That would move a stone or a mark off the board.")


def labels_of(node: Node, rules: Rules) -> dict[Point, str]:
    """Return the text of each label at this node, by its point."""
    points = moves_on(rules.width, rules.height)
    pairs = (value.partition(":")[::2] for value in node.properties.get("LB", ()))
    return {point: text for name, text in pairs if isinstance(point := points.get(name), Point)}


def short_labels(node: Node, rules: Rules) -> dict[Point, str]:
    """Return the labels as the board shows them, with a star for any that is too long."""
    return {
        point: text if is_short(text) else "*" for point, text in labels_of(node, rules).items()
    }


def is_short(label: str) -> bool:
    """Tell whether a label fits on a point, which takes one or two ASCII characters."""
    return 0 < len(label) <= 2 and label.isascii() and label.isprintable()


def set_label(node: Node, rules: Rules, point: Point, text: str) -> None:
    """Put a label on a point of this node. An empty text removes the label."""
    start = f"{move_text(point, rules.height)}:"
    others = [value for value in node.properties.get("LB", ()) if not value.startswith(start)]
    _set(node, "LB", others + [start + text] * bool(text))


def marks_of(node: Node, rules: Rules) -> frozenset[Point]:
    """Return the points that this node marks, with a shape of any kind."""
    values = (value for key in _MARKS for value in node.properties.get(key, ()))
    return frozenset(point for value in values for point in _points(value, rules))


def toggle_mark(node: Node, rules: Rules, point: Point) -> None:
    """Mark a point with a triangle, or remove its marks if it has any."""
    name = move_text(point, rules.height)
    if point not in marks_of(node, rules):
        node.properties.setdefault(_MARKS[0], []).append(name)
        return
    for key in node.properties.keys() & _MARKS:
        kept = []
        for value in node.properties[key]:
            if point in (points := _points(value, rules)):  # It may be a rectangle.
                kept += [move_text(other, rules.height) for other in sorted(points - {point})]
            else:
                kept.append(value)
        _set(node, key, kept)


def transform(record: Record, turn: Callable[[Point], Point]) -> None:
    """Move every stone, label and mark of every variation by `turn`, in place.

    If anything would leave the board, raise GomokuError and change nothing.
    """
    rules = record.rules
    images = {point: image for point in rules.points() if (image := turn(point)) in rules}
    try:
        black, white = ([images[p] for p in record.start.stones.of(colour)] for colour in Colour)
        nodes = list(record.root.walk())
        moves = [images[n.move] if isinstance(n.move, Point) else n.move for n in nodes]
        rest = {
            node: _turned(node, rules, images) for node in nodes if node.properties or node.setup
        }
        line = tuple(sorted(images[p] for p in record.result.line)) if record.result else ()
    except KeyError:
        raise GomokuError(MarkupProblem.OFF_THE_BOARD) from None
    for node, move in zip(nodes, moves, strict=True):
        node.move = move
    for node, turned in rest.items():
        node.setup, node.properties = turned.setup, turned.properties
    record.start = Position.set_up(rules, black, white, record.start.to_move)
    record.result = record.result and replace(record.result, line=line)


def _turned(node: Node, rules: Rules, images: dict[Point, Point]) -> Node:
    """Return a new node with this one's setup and properties moved to the points in `images`."""

    def value_turned(key: str, value: str) -> str:
        """Return a property's value with any points in it moved."""
        if key == "OPENING" and _POINT_NAME.fullmatch(value):
            return str(images[parse_points(value, rules)[0]])
        if key not in _OF_POINTS:
            return value
        parts = value.split(":", 1)
        for index, part in enumerate(parts[: 1 if key == "LB" else 2]):
            if isinstance(point := moves_on(rules.width, rules.height).get(part), Point):
                parts[index] = move_text(images[point], rules.height)
        return ":".join(parts)

    if setup := node.setup:
        sides = setup.black, setup.white, setup.empty
        black, white, empty = (frozenset(images[point] for point in side) for side in sides)
        setup = Setup(black, white, empty, setup.to_move)
    properties = {
        key: [value_turned(key, value) for value in values]
        for key, values in node.properties.items()
    }
    return Node(setup=setup, properties=properties)


def _points(value: str, rules: Rules) -> frozenset[Point]:
    """Return the points of an SGF point or rectangle, or none if the value is not valid."""
    try:
        return points_of("", [value], rules)
    except GomokuError:
        return frozenset()


def _set(node: Node, key: str, values: list[str]) -> None:
    """Set a node's property, or remove it if there are no values."""
    if values:
        node.properties[key] = values
    else:
        node.properties.pop(key, None)
