"""A tolerant SGF reader: real files break the grammar in many small ways."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gomoku_app.game import Colour, GomokuError, Move, Node, Position, Record, Rule, Rules
from gomoku_app.game.record import Setup
from gomoku_app.records.detection import SGF_START
from gomoku_app.records.limits import MOST_MOVES, check_games
from gomoku_app.records.problems import RecordProblem
from gomoku_app.records.reader import Reader, at_line, excerpt
from gomoku_app.records.sgf.header import read_board, read_header
from gomoku_app.records.sgf.values import (
    COLOURS,
    Properties,
    bad_value,
    move_of,
    points_of,
    unescaped,
)

_TEXT = r"[^\]\\]*+(?:\\.[^\]\\]*+)*+"
_VALUE = re.compile(rf"\[({_TEXT})\]", re.DOTALL)
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z0-9]++)((?:\s*+\[{_TEXT}\])++))", re.DOTALL)
_UNFINISHED = re.compile(rf"\s*+[A-Za-z0-9]*+\s*+(?:\[{_TEXT}\\?)?\Z", re.DOTALL)
_LOWER_CASE = re.compile("[a-z]")
_SETUP = ("AB", "AW", "AE", "PL")
_PLAYERS = COLOURS | {"1": Colour.BLACK, "2": Colour.WHITE}


def read(text: str, reader: Reader) -> list[Record]:
    if max(text.count(";"), text.count("("), text.count("[") // 2) > MOST_MOVES:
        raise GomokuError(RecordProblem.TOO_MANY_MOVES, limit=MOST_MOVES)
    check_games(text.count("GM["))
    if text.lstrip().startswith(";"):  # Nodes copied out of a file.
        text = f"({text})"
    records: list[Record] = []
    rules: list[Sequence[Rule]] = []
    end, line = 0, 1
    while True:
        found = SGF_START.search(text, end)
        between = text[end : found.start() if found else None]
        if stray := between.lstrip():
            reader.skip(line + between.count("\n") - stray.count("\n"), stray)
        if not found:
            return reader.finish(records, rules)
        check_games(len(records) + 1)
        game = _Game(reader)
        try:
            game.parse(text, found.start())
        except GomokuError as cause:
            raise at_line(text.count("\n", 0, game.at) + 1, cause) from None
        line += text.count("\n", end, game.at)
        end = game.at
        records.append(game.record)
        rules.append(game.possible_rules)


class _Game:
    """Reads one game tree."""

    record: Record
    possible_rules: Sequence[Rule]
    at: int  # How far into the text it has read.

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def parse(self, text: str, start: int) -> None:
        node: Node | None = None
        forks: list[Node | None] = []
        moves: list[tuple[str, str]] = []
        properties: Properties = {}
        in_node, self.at = False, start
        while token := _TOKEN.match(text, self.at):
            mark, key, values = token.groups()
            if not mark:
                in_node = True
                _collect(key, values, moves, properties)
            elif in_node:
                node = self._add(node, moves, properties)
                in_node, moves, properties = False, [], {}
            self.at = token.end()
            if mark == ";":
                in_node = True
            elif mark == "(":
                forks.append(node)
            elif mark == ")":
                node = forks.pop()
                if not forks:
                    break
        else:
            self._stop_early(text)
            if moves or properties or not node:
                self._add(node, moves, properties)
        self._set_up_start()

    def _stop_early(self, text: str) -> None:
        if not _UNFINISHED.match(text, self.at):
            stray = text[self.at :].lstrip()
            self.at = len(text) - len(stray)
            raise GomokuError(RecordProblem.NOT_SGF, text=excerpt(stray))
        self._reader.warn(GomokuError(RecordProblem.CUT_SHORT))
        self.at = len(text)

    def _add(self, parent: Node | None, moves: list[tuple[str, str]], rest: Properties) -> Node:
        """Add an SGF node. Where it holds several moves, each becomes a node."""
        if parent is None:
            self._rules = read_board(rest, self._reader)
            self.record = Record(Position.empty(self._rules))
            node = self.record.root
        else:
            node = Node(parent=parent)
            parent.children.append(node)
            if moves:
                node.move, node.colour = self._move(*moves.pop(0))
        if rest:
            node.comment = "\n".join(rest.pop("C", ()))
            if setup := _take_setup(rest, self._rules):
                self._reader.count_setup_stones(len(setup.black | setup.white | setup.empty))
                node.setup = setup
            node.properties = rest
        if parent is None:
            self.possible_rules = read_header(self.record)
        for move in moves:
            node = node.add(*self._move(*move))
        return node

    def _move(self, key: str, value: str) -> tuple[Move, Colour]:
        return move_of(key, value, self._rules), COLOURS[key]

    def _set_up_start(self) -> None:
        root = self.record.root
        setup, root.setup = root.setup or Setup(), None
        first = next((node.colour for node in root.main_line() if node.colour), None)
        by_count = Colour.WHITE if len(setup.black) > len(setup.white) else Colour.BLACK
        setup = replace(setup, to_move=setup.to_move or first or by_count)
        self.record.start = setup.after(self.record.start)


def _collect(key: str, text: str, moves: list[tuple[str, str]], properties: Properties) -> None:
    if not key.isupper():  # Old files spell names out, as AddBlack for AB.
        key = key.upper() if key.islower() else _LOWER_CASE.sub("", key)
    values = _VALUE.findall(text)
    if key in COLOURS:
        for value in values:
            moves.append((key, value))
    else:
        properties.setdefault(key, []).extend(map(unescaped, values))


def _take_setup(properties: Properties, rules: Rules) -> Setup | None:
    if properties.keys().isdisjoint(_SETUP):
        return None
    black, white, empty = (points_of(key, properties.pop(key, ()), rules) for key in _SETUP[:3])
    if both := black & white:
        raise bad_value("AW", str(min(both)).upper())
    player = properties.pop("PL", [""])[0].strip().upper()
    if player and player[0] not in _PLAYERS:
        raise bad_value("PL", player)
    setup = Setup(black, white, empty - black - white, _PLAYERS.get(player[:1]))
    return None if setup == Setup() else setup
