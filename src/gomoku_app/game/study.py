"""A cursor over a record, for reading and editing its variations."""

from collections.abc import Iterable

from gomoku_app.game import Move, Node, Position, Record
from gomoku_app.game.position import leads_to


class Study:
    """A place in a record's tree of moves, with ways to move about and to edit the tree.

    It keeps the positions along its path, so a step costs the same in any size of tree.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.modified = False
        self._path: list[tuple[Node, Position]] = [(record.root, record.start)]
        self._left_by: dict[Node, Node] = {}  # So that going back and forward keeps to one line.

    @property
    def node(self) -> Node:
        return self._path[-1][0]

    @property
    def position(self) -> Position:
        return self._path[-1][1]

    @property
    def path(self) -> list[tuple[Node, Position]]:
        """Each node from the root to the present one, with its position."""
        return list(self._path)

    @property
    def line(self) -> list[Node]:
        """The nodes from the first move to the present one."""
        return [node for node, _ in self._path[1:]]

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the present node."""
        return [node.move for node, _ in self._path if node.move is not None]

    @property
    def alternatives(self) -> list[Node]:
        """The present node and the variations beside it."""
        return self.node.parent.children if self.node.parent else []

    @property
    def ahead(self) -> list[Node]:
        """The nodes that stepping forward would pass, to the end of the line."""
        nodes = [self.node]
        while nodes[-1].children:
            nodes.append(self._left_by.get(nodes[-1]) or nodes[-1].children[0])
        return nodes[1:]

    def go_to(self, node: Node) -> None:
        """Move to this node. It also works after the record has been changed from outside."""
        line = [node]
        while parent := line[-1].parent:
            line.append(parent)
        self._path = [(self.record.root, self.record.start)]
        for each in reversed(line[:-1]):
            self._enter(each)

    def forward(self, steps: int = 1) -> None:
        """Step forward along the variation that was last visited, or else the first."""
        while steps and self.node.children:
            self._enter(self._left_by.get(self.node) or self.node.children[0])
            steps -= 1

    def back(self, steps: int = 1) -> None:
        del self._path[max(1, len(self._path) - steps) :]

    def to_start(self) -> None:
        del self._path[1:]

    def to_end(self) -> None:
        self.forward(-1)

    def play(self, move: Move) -> None:
        """Follow the variation that has this move, or add one. A new move must be legal."""
        child = next((child for child in self.node.children if child.move == move), None)
        if child is None:
            self.position.play(move)
            child = self.node.add(move, self.position.to_move)
            self.modified = True
        self._enter(child)

    def switch(self) -> None:
        """Move to the next variation at the latest fork on the path."""
        if (depth := self._latest_fork()) is not None:
            node = self._path[depth][0]
            del self._path[depth:]
            siblings = self.node.children
            self._enter(siblings[(siblings.index(node) + 1) % len(siblings)])

    def promote(self) -> None:
        """Make the line that leads to the present node the main line."""
        for node, _ in self._path:
            if node.parent and node.parent.children[0] is not node:
                node.parent.children.remove(node)
                node.parent.children.insert(0, node)
                self._main_line_changed()

    def delete(self) -> None:
        """Delete the present move and all that follows it, and step back."""
        node = self.node
        if node.parent:
            if all(n.parent is None or n.parent.children[0] is n for n, _ in self._path):
                self._main_line_changed()
            node.parent.children.remove(node)
            self._left_by.pop(node.parent, None)
            self.back()
            self.modified = True

    def set_children(self, node: Node, children: list[Node]) -> None:
        """Replace the moves that follow a node, as a book does when it is read."""
        node.children = children
        if self._left_by.get(node) not in children:
            self._left_by.pop(node, None)

    def write_comment(self, comment: str) -> None:
        if comment != self.node.comment:
            self.node.comment = comment
            self.modified = True

    def _enter(self, child: Node) -> None:
        """Step forward to this child, and remember that its variation was the last visited."""
        self._left_by[self.node] = child
        self._path.append((child, child.after(self.position)))

    def _latest_fork(self) -> int | None:
        """Return the depth of the last node on the path that has a variation beside it, or None."""
        depths = range(len(self._path) - 1, 0, -1)
        return next((d for d in depths if len(self._path[d - 1][0].children) > 1), None)

    def _main_line_changed(self) -> None:
        """Mark the record as modified, and drop its result, which was the old main line's."""
        self.record.result = None  # It was the result of the old one.
        self.modified = True


def playable(start: Position, line: Iterable[Node]) -> tuple[Position, list[Move]]:
    """Return a start and legal moves that end in the same position as this line of nodes.

    Study files may move out of turn or onto a foul. The moves up to there become set-up stones.
    """
    position, moves = start, list[Move]()
    for node in line:
        after = node.after(position)
        if node.move is not None and leads_to(position, node.move, after):
            moves.append(node.move)
        elif after != position:
            start, moves = after, []
        position = after
    return start, moves
