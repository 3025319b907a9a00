"""Writes records as SGF, version 4, in UTF-8."""

import re
from collections.abc import Iterator
from functools import cache

from gomoku_app.game import Colour, GomokuError, Move, Node, Record
from gomoku_app.game.record import Setup
from gomoku_app.records.flat import Loss
from gomoku_app.records.formats.sgf.header import header_of
from gomoku_app.records.formats.sgf.values import LETTERS, Properties, escaped, move_text

_NODES_A_LINE = 12
# This matches a name that would break the file, or be read back as a field of the node.
_BAD_NAME = re.compile(r"(?:B|W|C|AB|AW|AE|PL|)\Z|.*[^A-Z0-9]", re.DOTALL)


def write(records: list[Record]) -> tuple[str, list[GomokuError]]:
    """Return the games as an SGF collection, with a warning if any property's name is invalid."""
    refused: set[str] = set()
    text = "".join(piece for record in records for piece in _pieces(record, refused))
    lost = GomokuError(Loss.LOST_PROPERTIES, names=", ".join(sorted(refused)))
    return text, [lost] * bool(refused)


def _pieces(record: Record, refused: set[str]) -> Iterator[str]:
    """Yield one game's SGF in pieces, and add the names of any invalid properties to `refused`."""
    height, root = record.rules.height, record.root
    yield "(;" + _listed(header_of(record), refused) + _setup(_start(record), height)
    yield _comment(root) + "\n"
    stack: list[Node | str] = [")\n", *_below(root)]
    count = 0
    while stack:
        if isinstance(node := stack.pop(), str):
            yield node
            continue
        text = ";" + _setup(node.setup, height) if node.setup else ";"
        if node.move and node.colour:
            text += _move(node.move, node.colour, height)
        if node.comment or node.properties:
            text += _comment(node) + _listed(node.properties, refused)
        count += 1
        yield text if count % _NODES_A_LINE else text + "\n"
        stack += node.children if len(node.children) < 2 else _below(node)


@cache
def _move(move: Move, colour: Colour, height: int) -> str:
    """Return a move as a property, such as `B[hh]`."""
    return f"{LETTERS[colour]}[{move_text(move, height)}]"


def _below(node: Node) -> list[Node | str]:
    """Return a node's children to push on the stack: last first, and in brackets if several."""
    if len(node.children) < 2:
        return list(node.children)
    return [piece for child in reversed(node.children) for piece in (")", child, "(")]


def _start(record: Record) -> Setup | None:
    """Return the setup that makes a record's starting position, or None if it needs none."""
    stones = record.start.stones
    black, white = (frozenset(stones.of(colour) if stones.placed else ()) for colour in Colour)
    first = next((node.colour for node in record.root.main_line() if node.colour), None)
    if black or white or Colour.WHITE in (first, record.start.to_move):
        return Setup(black, white, to_move=record.start.to_move)
    return None


def _setup(setup: Setup | None, height: int) -> str:
    """Return a setup as the properties AB, AW, AE and PL."""
    if setup is None:
        return ""
    stones = {"AB": setup.black, "AW": setup.white, "AE": setup.empty}
    text = "".join(
        _property(key, sorted(move_text(point, height) for point in points))
        for key, points in stones.items()
        if points
    )
    return text + (f"PL[{LETTERS[setup.to_move]}]" if setup.to_move else "")


def _comment(node: Node) -> str:
    """Return a node's comment as a C property, or "" if it has none."""
    return _property("C", [node.comment]) if node.comment else ""


def _listed(properties: Properties, refused: set[str]) -> str:
    """Return the properties as SGF text. Invalid names are left out and added to `refused`."""
    bad = set(filter(_BAD_NAME.match, properties))
    refused |= bad
    return "".join(_property(key, values) for key, values in properties.items() if key not in bad)


def _property(key: str, values: list[str]) -> str:
    """Return one property with its escaped values."""
    return f"{key}[{']['.join(escaped(key, value) for value in values)}]"
