"""A game with its variations. Trees run deep and wide, so nothing here recurses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gomoku_app.game.points import Colour, Move, Point
from gomoku_app.game.position import Outcome, Position
from gomoku_app.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Setup:
    """A change to the board that is not a move, as study files make between moves."""

    black: frozenset[Point] = frozenset()
    white: frozenset[Point] = frozenset()
    empty: frozenset[Point] = frozenset()
    to_move: Colour | None = None

    def after(self, position: Position) -> Position:
        """Return the position with these stones added and removed."""
        changed = self.black | self.white | self.empty
        black = self.black.union(set(position.stones.of(Colour.BLACK)) - changed)
        white = self.white.union(set(position.stones.of(Colour.WHITE)) - changed)
        return Position.set_up(position.rules, black, white, self.to_move or position.to_move)


@dataclass(eq=False, slots=True)
class Node:
    """One move. The first child continues the line, and the others are its variations."""

    move: Move | None = None  # None at the root, and where a file has only a note or a setup.
    colour: Colour | None = None
    comment: str = ""
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    setup: Setup | None = None  # Made before the move. The root's stones are in `Record.start`.
    properties: dict[str, list[str]] = field(default_factory=dict)  # The rest, by SGF name.

    def add(self, move: Move, colour: Colour) -> "Node":
        """Add a move as this node's last child, and return the new node."""
        child = Node(move, colour, parent=self)
        self.children.append(child)
        return child

    def after(self, position: Position) -> Position:
        """Return this node's position, given its parent's."""
        if self.setup:
            position = self.setup.after(position)
        if self.move is None or self.colour is None:
            return position
        return position.place(self.move, self.colour)

    def main_line(self) -> Iterator["Node"]:
        """Yield the nodes after this one, following each first child."""
        node = self
        while node.children:
            node = node.children[0]
            yield node

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all below it, depth first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))


@dataclass(eq=False)
class Record:
    """A game: its starting position, its tree of moves, its players and its result."""

    start: Position
    root: Node = field(default_factory=Node)
    black: str = ""
    white: str = ""
    date: str = ""  # YYYY-MM-DD, or the file's words where they cannot be understood.
    result: Outcome | None = None  # As stated. `outcome` trusts the board first.

    @classmethod
    def of_moves(cls, start: Position, moves: Iterable[Move]) -> "Record":
        """Return a record of these moves, made in turn from `start`. They are not checked."""
        record = cls(start)
        node, colour = record.root, start.to_move
        for move in moves:
            node, colour = node.add(move, colour), colour.other
        return record

    @property
    def rules(self) -> Rules:
        return self.start.rules

    def moves(self) -> list[Move]:
        """Return the moves of the main line."""
        return [node.move for node in self.root.main_line() if node.move is not None]

    def final_position(self) -> Position:
        """Return the position at the end of the main line."""
        position = self.start
        for node in self.root.main_line():
            position = node.after(position)
        return position

    def outcome(self) -> Outcome | None:
        """Return how the game ended on the board, or else its stated result, or else None."""
        return self.final_position().outcome or self.result
