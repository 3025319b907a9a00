"""A tolerant SGF reader: real files break the grammar in many small ways."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gomoku_app.game import Colour, GomokuError, Move, Node, Point, Position, Record
from gomoku_app.game.record import Setup
from gomoku_app.records import limits
from gomoku_app.records.formats.sgf.header import read_board, read_header
from gomoku_app.records.formats.sgf.values import (
    COLOURS,
    Properties,
    SgfProblem,
    bad_value,
    move_of,
    moves_on,
    points_of,
    unescaped,
)
from gomoku_app.records.limits import Limit
from gomoku_app.records.reader import Reader, ReadProblem, at_line, excerpt

_START = re.compile(r"\(\s*+(?:;|[A-Z]{1,2}\[)")
SIGN = re.compile(rf"{_START.pattern}(?!-)|\A\s*+;\s*+[A-Z]{{1,2}}\[")
_TEXT = r"[^\]\\]*+(?:\\.[^\]\\]*+)*+"
_VALUE = re.compile(rf"\[({_TEXT})\]", re.DOTALL)
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z0-9]++)((?:\s*+\[{_TEXT}\])++))", re.DOTALL)
_BARE_MOVES = re.compile(r"(?:;[BW]\[[a-z]{2}\]\s*+(?=[;()]))++")
_UNFINISHED = re.compile(rf"\s*+[A-Za-z0-9]*+\s*+(?:\[{_TEXT}\\?)?\Z", re.DOTALL)
_NEXT_BRACKET = re.compile(rf"(?:[^()\[]++|\[{_TEXT}\])*+([()])", re.DOTALL)
_ROOT = re.compile(
    r"\(\s*+;\s*+(?:[A-Z]++\[[^\]]{0,200}+\]\s*+){0,8}?(?:GM|FF|SZ|PB)\[[^\\\[\]]*+\]"
)
# This matches a value that ends with the start of another property.
_RUNS_ON = re.compile(r"[;\]]\s*+[A-Z]{1,2}\[[^\[\]]*+\Z")
_LOWER_CASE = re.compile("[a-z]")
_SETUP = ("AB", "AW", "AE", "PL")
_PLAYERS = COLOURS | {"1": Colour.BLACK, "2": Colour.WHITE}


def read(reader: Reader) -> Iterator[Record]:
    """Yield the games of an SGF collection."""
    text = reader.text
    reader.expect(text.count("GM["), _size(text))
    is_national = not (reader.choices.encoding or reader.encoding.startswith(("utf", "ascii")))
    # The file is mislabelled, or has a damaged byte.
    if is_national and "CA[UTF-8]" in text[:2000].upper():
        reader.warn(GomokuError(SgfProblem.NOT_UTF8, encoding=reader.encoding))
    if re.match(r"\s*;", text):  # These nodes were copied out of a file, without its brackets.
        text = f"({text})"
    end, line = 0, 1
    for start, stop in _trees(text):
        line = reader.skip_between(line, text[end:start])
        with reader.game(stop / len(text)):
            yield _Game(text[start:stop], line, reader).read()
        line, end = line + text.count("\n", start, stop), stop
    reader.skip_between(line, text[end:])


def _size(text: str) -> int:
    """Estimate the number of nodes in SGF text, without parsing it."""
    return max(text.count(";"), text.count("("), text.count("[") // 2)


def _trees(text: str) -> Iterator[tuple[int, int]]:
    """Yield the offsets at which each game starts and stops.

    A game that lacks a bracket would swallow those that follow. So from the first such game on,
    each stops at the latest where another root begins.
    """
    stop, limit, damaged = 0, 0, False
    while found := _START.search(text, stop):
        start = found.start()
        if not damaged:
            stop = _end_of_tree(text, start, len(text))
            damaged = not stop or _has_swallowed_a_root(text[start:stop])
        if damaged:
            if limit <= start:
                limit = root.start() if (root := _ROOT.search(text, start + 1)) else len(text)
            stop = _end_of_tree(text, start, limit) or limit
        yield start, stop


def _end_of_tree(text: str, at: int, limit: int) -> int:
    """Return the offset just past this game's last bracket, or 0 if it has none before `limit`."""
    depth = 0
    while found := _NEXT_BRACKET.match(text, at, limit):
        at, depth = found.end(), depth + (1 if found[1] == "(" else -1)
        if not depth:
            return at
    return 0


def _has_swallowed_a_root(tree: str) -> bool:
    """Tell whether an unclosed value has run on into the start of another game."""
    return bool(_ROOT.search(tree, 1)) and any(map(_RUNS_ON.search, _VALUE.findall(tree)))


class _Game:
    """Reads one game tree."""

    def __init__(self, text: str, line: int, reader: Reader) -> None:
        self._text, self._reader = text, reader
        self._at = 0  # The text is read up to this offset.
        self._counted, self._lines = 0, line
        self._has_points = False

    def read(self) -> Record:
        """Return the game's record. An error names the line where reading stopped."""
        limits.check(_size(self._text), limits.MOST_MOVES, Limit.TOO_MANY_MOVES)
        try:
            self._parse()
            self._set_up_start()
            rules = read_header(self._record, self._reader)
        except GomokuError as cause:
            if isinstance(cause.problem, Limit):
                raise
            raise at_line(self._line(), cause) from None
        return self._reader.finish(self._record, rules)

    def _line(self) -> int:
        """Return the file's line number at the present offset."""
        self._lines += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._lines

    def _parse(self) -> None:
        """Read every node of the tree into the record, and warn if the tree is cut short."""
        node: Node | None = None
        forks: list[Node | None] = []
        moves: list[tuple[str, str]] = []
        properties: Properties = {}
        in_node = False
        while token := _TOKEN.match(self._text, self._at):
            mark, key, values = token.groups()
            if not mark:
                in_node = True
                _collect(key, values, moves, properties)
            elif in_node:
                node = self._add(node, moves, properties)
                in_node, moves, properties = False, [], {}
            self._at = token.end()
            if mark == ";" and node and (run := _BARE_MOVES.match(self._text, token.start(1))):
                node = self._add_bare_moves(node, run)
            elif mark == ";":
                in_node = True
            elif mark == "(":
                forks.append(node)
            elif mark == ")":
                node = forks.pop()
                if not forks:
                    return
        if not _UNFINISHED.match(self._text, self._at):
            stray = self._text[self._at :].lstrip()
            self._at = len(self._text) - len(stray)
            raise GomokuError(SgfProblem.NOT_SGF, text=excerpt(stray))
        self._reader.warn(GomokuError(ReadProblem.CUT_SHORT))
        if moves or properties or not node:
            self._add(node, moves, properties)

    def _add(self, parent: Node | None, moves: list[tuple[str, str]], rest: Properties) -> Node:
        """Add an SGF node under `parent`, or as the root, and return the last node that it made.

        Where the SGF node holds several moves, each becomes a node.
        """
        if parent is None:
            self._rules = read_board(rest, self._reader)
            self._record = Record(Position.empty(self._rules))
            node = self._record.root
        else:
            if "SZ" in rest and not self._has_points:
                self._rules = read_board(rest, self._reader)
                self._record.start = Position.empty(self._rules)
            node = Node(parent=parent)
            parent.children.append(node)
            if moves:
                node.move, node.colour = self._move(*moves.pop(0))
        if rest:
            self._warn_of_values_that_run_on(rest)
            node.comment = "\n".join(rest.pop("C", ()))
            if setup := self._take_setup(rest):
                self._reader.count_setup_stones(len(setup.black | setup.white | setup.empty))
                node.setup, self._has_points = setup, True
            node.properties = rest
        for move in moves:
            node = node.add(*self._move(*move))
        return node

    def _take_setup(self, properties: Properties) -> Setup | None:
        """Remove a node's setup properties and return what they do. Bad values get a warning."""
        if properties.keys().isdisjoint(_SETUP):
            return None
        black, white, empty = (self._take_points(key, properties) for key in _SETUP[:3])
        player = properties.pop("PL", [""])[0].strip().upper()
        with self._reader.ignoring_bad_value(self._line()):
            if player and player[0] not in _PLAYERS:
                raise bad_value("PL", player)
        with self._reader.ignoring_bad_value(self._line()):
            if both := black & white:
                raise bad_value("AW", str(min(both)).upper())
        setup = Setup(black, white - black, empty - black - white, _PLAYERS.get(player[:1]))
        return None if setup == Setup() else setup

    def _take_points(self, key: str, properties: Properties) -> frozenset[Point]:
        """Remove a property of points, such as AB, and return those that are valid."""
        points: set[Point] = set()
        for value in dict.fromkeys(properties.pop(key, ())):
            with self._reader.ignoring_bad_value(self._line()):
                points |= points_of(key, [value], self._rules)
        return frozenset(points)

    def _add_bare_moves(self, node: Node, run: re.Match[str]) -> Node:
        """Add a run of nodes that hold only a move, and return the last.

        Most of a file is such runs, and they are quicker to read together.
        """
        self._has_points, self._at = True, run.start()
        points = moves_on(self._rules.width, self._rules.height)
        for text in run[0].split(";")[1:]:
            move = points.get(text[2:4]) or move_of(text[0], text[2:4], self._rules)
            node = node.add(move, COLOURS[text[0]])
            self._at += len(text) + 1
        return node

    def _warn_of_values_that_run_on(self, properties: Properties) -> None:
        """Warn of each value that seems to have swallowed the next property."""
        for key, values in properties.items():
            for found in filter(None, map(_RUNS_ON.search, values)):
                text = excerpt(found[0].lstrip("]"))
                warning = GomokuError(SgfProblem.SWALLOWED, key=key, text=text)
                self._reader.warn(warning, self._line())

    def _move(self, key: str, value: str) -> tuple[Move, Colour]:
        """Return the move and the colour of a B or W property."""
        self._has_points = True
        return move_of(key, value, self._rules), COLOURS[key]

    def _set_up_start(self) -> None:
        """Make the root's setup stones the record's starting position, and settle who moves."""
        root = self._record.root
        setup, root.setup = root.setup or Setup(), None
        first = next((node.colour for node in root.main_line() if node.colour), None)
        by_count = Colour.WHITE if len(setup.black) > len(setup.white) else Colour.BLACK
        setup = replace(setup, to_move=setup.to_move or first or by_count)
        if setup != Setup(to_move=Colour.BLACK):
            self._record.start = setup.after(self._record.start)


def _collect(key: str, text: str, moves: list[tuple[str, str]], properties: Properties) -> None:
    """Add one property's values to `moves` if it is B or W, and otherwise to `properties`."""
    if not key.isupper():  # Old files spell names out, as AddBlack for AB.
        key = key.upper() if key.islower() else _LOWER_CASE.sub("", key)
    values = _VALUE.findall(text)
    if key in COLOURS:
        for value in values:
            if value.strip().lower() in ("resign", "resigns"):
                properties.setdefault("RE", ["W+R" if key == "B" else "B+R"])
            else:
                moves.append((key, value))
    else:
        properties.setdefault(key, []).extend(unescaped(key, value) for value in values)
