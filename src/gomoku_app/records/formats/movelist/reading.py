"""Builds a record from the tokens of a typed game, whose numbers and colours must agree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gomoku_app.game import (
    PASS,
    Colour,
    Ending,
    GomokuError,
    Move,
    Node,
    Point,
    Position,
    Record,
    Rule,
)
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import narrow, parse_move, parse_size
from gomoku_app.game.position import MoveProblem
from gomoku_app.language import N_
from gomoku_app.records.formats.movelist.lines import games
from gomoku_app.records.formats.movelist.tokens import Token, colour_of, number_of, outcome_of
from gomoku_app.records.formats.sgf.values import result_of
from gomoku_app.records.reader import Reader, ReadProblem, at_line, excerpt
from gomoku_app.records.wording import iso_date, possible_rules

_BINARY = re.compile("[\x00-\x08\x0e-\x1a]")
# These are SGF's.
_MARKS = {"!": "TE1", "!!": "TE2", "?": "BM1", "??": "BM2", "!?": "IT", "?!": "DO"}


class TypedProblem(Problem):
    MISNUMBERED = N_("It is numbered {number}. A move may be missing, or one too many.")
    WRONG_COLOUR = N_("{point} is not named as the side to move. List the moves in turn.")
    STRAY_WORD = N_('"{text}" is not a point. If it is a note, put it in braces.')


def read(reader: Reader) -> Iterator[Record]:
    """Yield the games of a typed list of moves."""
    found = [] if _BINARY.search(reader.text) else games(reader)
    if not any(token.kind in ("move", "off_board") for tokens in found for token in tokens):
        return
    reader.expect(len(found))
    many_lines = "\n" in reader.text.strip()
    for index, tokens in enumerate(found, 1):
        with reader.game(index / len(found)):
            tokens = _without_game_number(tokens) if len(found) > 1 else tokens
            yield _Game(_in_order(tokens), reader, many_lines).read()


def _in_order(tokens: list[Token]) -> list[Token]:
    """Sort the tokens by their move numbers, so that a score sheet in columns reads right."""
    cells: list[tuple[int, list[Token]]] = [(0, [])]
    for token in tokens:
        if token.kind == "number":
            cells.append((number_of(token.text), []))
        cells[-1][1].append(token)
    numbers = [number for number, _ in cells]
    if sorted(numbers) == list(range(len(cells))):
        cells.sort(key=lambda cell: cell[0])
    return [token for _, cell in cells for token in cell]


def _plies(token: Token) -> dict[str, int]:
    """Return how many moves precede a move number, if it counts stones and if it counts turns.

    Dots after the number, as in `2...`, mean White's move.
    """
    number, is_whites = number_of(token.text), token.text.endswith(("..", "…"))
    turns = {"turns": 2 * number - 2 + is_whites}
    return turns if is_whites and number % 2 else turns | {"stones": number - 1}


def _without_game_number(tokens: list[Token]) -> list[Token]:
    """Drop a lone number before a game's moves, since in a list it numbers the game."""
    counted = [token for token in tokens if token.kind in ("number", "move")]
    is_lone = [token.kind for token in counted].count("number") == 1 and len(counted) > 3
    return [t for t in tokens if not (is_lone and t is counted[0] and t.kind == "number")]


class _Game:
    """Reads one typed game."""

    def __init__(self, tokens: list[Token], reader: Reader, many_lines: bool) -> None:
        self._tokens, self._reader, self._many_lines = tokens, reader, many_lines
        self._record = Record(Position.empty(reader.board()))
        self._countings = {"stones", "turns"}  # The numbers so far agree with these.
        self._rule = ""
        # Each has the path that it branches from, and that path's length at the time.
        self._side_lines: list[tuple[Token, list[Node], int]] = []

    def read(self) -> Record:
        """Return the record, with its main line, side lines and result."""
        self._follow(self._tokens, [self._record.root], is_main=True)
        for token, path, length in self._side_lines:  # The main line must come first.
            self._follow(token.inside, self._branch(token.inside[0], path[:length]), is_main=False)
        result = self._record.result
        if result and result.ending is Ending.RESIGNATION and not result.winner:
            last = self._record.final_position().to_move.other
            self._record.result = replace(result, winner=last)
        return self._reader.finish(self._record, possible_rules(self._rule))

    def _branch(self, first: Token, path: list[Node]) -> list[Node]:
        """Return the path from which a side line starts, given its first token.

        It replaces the move before it, unless its number says otherwise.
        """
        if first.kind == "number":
            plies = [count for way, count in _plies(first).items() if way in self._countings]
            if plies and len(path) - 2 not in plies and 0 <= plies[0] < len(path):
                return path[: plies[0] + 1]
        return path[:-1] or path

    def _follow(self, tokens: Sequence[Token], path: list[Node], *, is_main: bool) -> None:
        """Add the tokens' moves and notes to the record, after the last node of `path`.

        `path` holds the nodes from the root, and grows with each move.
        """
        named: Colour | None = None
        names_colours = any(token.kind == "colour" for token in tokens)
        for token in tokens:
            node, colour = path[-1], Colour.BLACK if len(path) % 2 else Colour.WHITE
            try:
                if token.kind == "move":
                    move = self._move(token, path)
                    if names_colours and named is not colour:
                        raise GomokuError(TypedProblem.WRONG_COLOUR, point=move)
                    path.append(node.add(move, colour))
                    named = None
                elif token.kind == "colour":
                    named = colour_of(token.text)
                elif token.kind == "number":
                    self._count(token, len(path) - 1)
                elif token.kind == "off_board":
                    self._record.rules.check_on_board(Point(-1, -1), name=token.text)
                elif token.kind == "word":
                    raise GomokuError(TypedProblem.STRAY_WORD, text=excerpt(token.text))
            except GomokuError as cause:
                error = GomokuError(ReadProblem.BAD_MOVE, number=len(path), cause=cause)
                raise (at_line(token.line, error) if self._many_lines else error) from None
            if token.kind == "side_line":
                self._side_lines.append((token, path, len(path)))
            elif token.kind == "mark":
                node.properties[_MARKS[token.text][:2]] = [_MARKS[token.text][2:]]
            elif token.kind == "header":
                self._take_header(token.text)
            elif token.kind == "result" and is_main:
                self._record.result = self._record.result or outcome_of(token.text)
            elif token.kind in ("note", "result"):
                _note(node, token.text)

    def _move(self, token: Token, path: Iterable[Node]) -> Move:
        """Parse a move. In typed text, a point that is already on the path raises GomokuError."""
        move = parse_move(token.text, self._record.rules)
        # In a file, such a move ends the game with a warning. Someone typing can mend it.
        if not self._reader.name and move is not PASS and any(move == n.move for n in path):
            raise GomokuError(MoveProblem.OCCUPIED, point=move)
        return move

    def _count(self, number: Token, played: int) -> None:
        """Check a move number against the moves so far, and raise GomokuError if it cannot be."""
        self._countings &= {way for way, plies in _plies(number).items() if plies == played}
        if not self._countings:
            raise GomokuError(TypedProblem.MISNUMBERED, number=number_of(number.text))

    def _take_header(self, text: str) -> None:
        """Apply a header line, such as `Black: Ann` or `Size: 19`, to the record."""
        record, (key, value) = self._record, map(str.strip, re.split("[:：]", text, maxsplit=1))
        key = narrow(key).lower()
        if key == "date":
            record.date = iso_date(value)
        elif key == "size":
            sides = record.rules.width, record.rules.height
            with self._reader.ignoring_bad_value():
                sides = parse_size(value)
            record.start = Position.empty(self._reader.board(sides))
            for node in record.root.walk():
                if isinstance(node.move, Point):
                    record.rules.check_on_board(node.move)
        elif key == "event":
            record.root.properties["EV"] = [value]
        elif key.startswith("rule"):
            self._rule = value
            if value and value.lower() not in list(Rule):
                record.root.properties["RU"] = [value]
        elif key == "result":
            record.result = outcome_of(narrow(value)) or result_of(value)
            if not record.result:
                _note(record.root, text)
        elif colour_of(key) is Colour.BLACK:
            record.black = value
        else:
            record.white = value


def _note(node: Node, text: str) -> None:
    """Add a line to a node's comment."""
    node.comment = f"{node.comment}\n{text}".strip()
