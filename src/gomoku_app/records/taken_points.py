"""Removes moves onto an occupied point, which some files have and no position can hold."""

from collections.abc import Iterator

from gomoku_app.game import Colour, GomokuError, Node, Point, Record
from gomoku_app.game.errors import Problem
from gomoku_app.game.position import MoveProblem
from gomoku_app.language import N_


class BranchProblem(Problem):
    BRANCH_ENDED = N_("Move {number}: {cause} That line of play ends before it.")


def cut_at_taken_points(record: Record) -> Iterator[GomokuError]:
    """Cut each branch before its first move onto a stone, and yield a warning for each.

    One set of stones serves the whole walk. A point or a set on the stack undoes a node's change to
    it, so no position is copied.
    """
    stones = record.start.stones
    line = list(record.root.main_line())
    moves = {node.move for node in line if not node.setup and len(node.children) < 2}
    if len(moves) == len(line) and len(record.root.children) < 2 and not stones.placed:
        return  # One line with no move twice, as most games are, needs no walk.
    taken = {point for colour in Colour if stones.placed for point in stones.of(colour)}
    stack: list[tuple[Node, int] | frozenset[Point] | Point] = [(record.root, 0)]
    cut: set[Node] = set()
    while stack:
        step = stack.pop()
        if isinstance(step, Point):
            taken.remove(step)
            continue
        if isinstance(step, frozenset):
            taken ^= step
            continue
        node, number = step
        if setup := node.setup:
            change = ((setup.black | setup.white) - taken) | (setup.empty & taken)
            taken ^= change
            stack.append(change)
        number += node.move is not None
        if isinstance(node.move, Point):
            if node.move in taken:
                cut.add(node)
                cause = GomokuError(MoveProblem.OCCUPIED, point=node.move)
                yield GomokuError(BranchProblem.BRANCH_ENDED, number=number, cause=cause)
                continue
            taken.add(node.move)
            stack.append(node.move)
        for child in reversed(node.children):
            stack.append((child, number))
    for parent in {node.parent for node in cut if node.parent}:
        parent.children = [child for child in parent.children if child not in cut]
