"""Writes records as one RenLib book."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

from gomoku_app.game import PASS, Colour, GomokuError, Move, Node, Point, Position, Record, Rule
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.records import markup
from gomoku_app.records.flat import Loss
from gomoku_app.records.formats.renlib import layout
from gomoku_app.records.formats.renlib.layout import code_of

# RenLib shows text in the code page of its Windows. The narrowest that fits is the likeliest.
_ENCODINGS = ("ascii", "cp1252", "cp1251", "gb2312", "big5", "cp932", "gbk", "cp949", "gb18030")
_KEPT = {"LB", "TR", "MA", "CR", "SQ", "SL", "HO", "RU"}  # The rule has a warning of its own.
_CENTRE = code_of(Point(7, 7))


class RenLibLoss(Problem):
    OTHER_BOARD = N_("RenLib has only the 15x15 board. Write it as .sgf.")
    LATER_SETUP = N_("This format cannot add stones between moves, so such lines stop there.")
    BAD_ENCODING = N_('RenLib cannot read "{text}". Choose an encoding such as gbk or cp1251.')
    NOT_ENCODED = N_(
        '{encoding} lacks {count} of its characters, such as "{text}". They became "?".'
    )
    ENCODING_CHOSEN = N_(
        "Its text is in {encoding}. If RenLib shows it wrong, export it in another encoding."
    )


@dataclass(slots=True)
class _Branch:
    """A node of RenLib's tree. Its label and its mark are on its own point."""

    code: int
    flags: int = 0
    comment: str = ""
    label: str = ""
    children: list["_Branch"] = field(default_factory=list)

    def child(self, move: Move, flags: int = 0) -> "_Branch":
        """Return the child with this move, or with NO_MOVE its point alone, adding it if new."""
        code = code_of(move)
        for child in self.children:
            if child.code == code and child.flags & layout.NO_MOVE == flags:
                return child
        self.children.append(_Branch(code, flags))
        return self.children[-1]

    def walk(self) -> Iterator[tuple["_Branch", bool]]:
        """Yield this node and all below it, depth first, each with whether a sibling follows."""
        stack = [(self, False)]
        while stack:
            yield (top := stack.pop())
            stack += ((child, i > 0) for i, child in enumerate(reversed(top[0].children)))


def write(records: list[Record], encoding: str | None = None) -> tuple[bytes, list[GomokuError]]:
    """Return the games merged into one tree, and a warning for each thing that it cannot hold.

    Without an `encoding`, the texts get the first usual one that has all their characters.
    """
    root, warnings = _Branch(0), dict[Problem, GomokuError]()
    for record in records:
        for warning in _add(record, root):
            warnings.setdefault(warning.problem, warning)
    texts = "".join(branch.comment + branch.label for branch, _sibling in root.walk())
    texts = texts.replace("\ufffd", "?")  # This stands for a character that was lost on reading.
    chosen = encoding or _encoding_for(texts)
    losses = [*warnings.values(), *_encoding_warnings(chosen, texts)]
    if not encoding and chosen != "ascii":
        losses.append(GomokuError(RenLibLoss.ENCODING_CHOSEN, encoding=chosen))
    # Version 3.0 has no root, and more programs read it. RenLib would drop its first pass.
    branches = root.walk()
    is_plain = not (root.comment or root.flags) and [each.code for each in root.children] == [
        _CENTRE
    ]
    is_plain = is_plain and all(branch.code for branch, _sibling in root.children[0].walk())
    if is_plain:
        next(branches)
    data = bytearray(
        (layout.MAGIC + bytes([3, 0 if is_plain else 4])).ljust(layout.HEADER, b"\xff")
    )
    for branch, has_sibling in branches:
        data += _node(branch, has_sibling, chosen)
    return bytes(data), losses


def _add(record: Record, root: _Branch) -> Iterator[GomokuError]:
    """Add a record to the tree, and yield a warning for each thing that is lost."""
    rules, names = record.rules, set[str]()
    if (rules.width, rules.height) != (layout.SIDE, layout.SIDE):
        raise GomokuError(RenLibLoss.OTHER_BOARD)
    for move in (setup := _moves_to(record.start)):
        root = root.child(move)
    stack, noted = [(record.root, root, record.start.to_move)], list[tuple[Node, _Branch]]()
    while stack:
        node, branch, turn = stack.pop()
        if node.setup:
            yield GomokuError(RenLibLoss.LATER_SETUP)
            continue
        if node.move is not None:
            if node.colour is not turn:  # RenLib's colours take turns.
                branch, turn = branch.child(PASS), turn.other
            branch, turn = branch.child(node.move), turn.other
        if node.comment or node.properties:
            noted.append((node, branch))
            names |= node.properties.keys() - _KEPT - ({"N"} if node.move is PASS else set())
        stack += ((child, branch, turn) for child in reversed(node.children))
    for node, branch in noted:  # This comes last, since a label goes on a move if there is one.
        _add_notes(node, branch, record)
    lost = {
        Loss.LOST_SETUP: setup,
        Loss.LOST_NAMES: record.black or record.white,
        Loss.LOST_DATE: record.date,
        Loss.LOST_RESULT: record.result,
        Loss.LOST_RULE: rules.rule is not Rule.RENJU,
        Loss.LOST_CONNECT: rules.connect != 5,
        Loss.LOST_PROPERTIES: names,
    }
    facts = {"rule": rules.rule, "connect": rules.connect, "names": ", ".join(sorted(names))}
    yield from (GomokuError(loss, **facts) for loss, is_lost in lost.items() if is_lost)


def _moves_to(start: Position) -> list[Move]:
    """Return moves that make a set-up position, with passes where one side has fewer stones."""
    pairs = zip_longest(*map(start.stones.of, Colour))
    moves: list[Move] = [move or PASS for pair in pairs for move in pair]
    if start.to_move is Colour.BLACK:
        return moves
    return moves[:-1] if moves[-1:] == [PASS] else [*moves, PASS]


def _add_notes(node: Node, branch: _Branch, record: Record) -> None:
    """Put a node's comment, marks and labels on its branch, or on children that are no moves."""
    if node.comment not in branch.comment:
        branch.comment = f"{branch.comment}\n\n{node.comment}".strip()
    if "HO" in node.properties:
        branch.flags |= layout.START
    if node.move is PASS:
        branch.label = " ".join(node.properties.get("N", ()))
    for point, text in markup.labels_of(node, record.rules).items():
        holder = next((child for child in branch.children if child.code == code_of(point)), None)
        (holder or branch.child(point, layout.NO_MOVE)).label = text
    for point in sorted(markup.marks_of(node, record.rules)):
        holder = branch if point == node.move else branch.child(point, layout.NO_MOVE)
        holder.flags |= layout.MARK


def _node(branch: _Branch, has_sibling: bool, encoding: str) -> bytes:
    """Return one node: its point, its flags, and then any comment and label."""
    flags = branch.flags | layout.SIBLING * has_sibling | layout.LEAF * (not branch.children)
    flags |= layout.COMMENT * bool(branch.comment) | layout.MORE_FLAGS * bool(branch.label)
    data = bytes([branch.code, flags, *([0, layout.BOARD_TEXT] if branch.label else [])])
    if branch.comment:
        # The first line is the comment's title, and a backspace begins its body.
        text = branch.comment.replace("\b", "\n").replace("\n", "\b", 1).replace("\n", "\r\n")
        data += _string(text, encoding)
    return data + _string(branch.label, encoding) if branch.label else data


def _string(text: str, encoding: str) -> bytes:
    """Return a text with the zero that ends it, padded to an even length."""
    data = text.replace("\0", "").replace("\ufffd", "?").encode(encoding, "replace")
    return data + bytes(2 - len(data) % 2)


def _encoding_for(texts: str) -> str:
    """Return the first of the usual encodings that has all the characters."""
    for encoding in _ENCODINGS:
        with suppress(UnicodeError):
            texts.encode(encoding)
            return encoding
    return _ENCODINGS[-1]


def _encoding_warnings(encoding: str, texts: str) -> Iterator[GomokuError]:
    """Yield a warning if the encoding lacks characters, or raise if it would break the file."""
    if "a\b".encode(encoding) != b"a\b":
        raise GomokuError(RenLibLoss.BAD_ENCODING, text=encoding)
    if lacking := [each for each in dict.fromkeys(texts) if not each.encode(encoding, "ignore")]:
        some = "".join(lacking[:10])
        yield GomokuError(RenLibLoss.NOT_ENCODED, count=len(lacking), text=some, encoding=encoding)
