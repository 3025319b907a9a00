"""A record as one line of moves in turn, for the formats that hold no more, and what is lost."""

from collections.abc import Collection, Iterator

from gomoku_app.game import PASS, Colour, GomokuError, Node, Record
from gomoku_app.game.rules import usual_connect
from gomoku_app.records.problems import RecordProblem


def flatten(record: Record, *, passes: bool) -> tuple[list[Node], list[GomokuError]]:
    """The main line from an empty board, as far as the colours take turns."""
    black, white = map(record.start.stones.of, Colour)
    turn = record.start.to_move
    if len(black) - len(white) != (turn is Colour.WHITE):
        raise GomokuError(RecordProblem.NEEDS_SGF)
    stones = [point for pair in zip(black, white, strict=False) for point in pair]
    line = [Node(point) for point in stones + black[len(white) :]]
    lost = [GomokuError(RecordProblem.LOST_SETUP)] * bool(line)
    for node in record.root.main_line():
        if node.setup or node.colour is turn.other or (node.move is PASS and not passes):
            return line, [*lost, GomokuError(RecordProblem.LOST_MOVES, number=len(line) + 1)]
        if node.move:
            line.append(node)
            turn = turn.other
    return line, lost


def losses(record: Record, kept: Collection[str] = ()) -> Iterator[GomokuError]:
    """What no such format holds. `kept` names the properties that this one does."""
    nodes, rules = list(record.root.walk()), record.rules
    if any(len(node.children) > 1 for node in nodes):
        yield GomokuError(RecordProblem.LOST_VARIATIONS)
    if any(node.comment for node in nodes):
        yield GomokuError(RecordProblem.LOST_COMMENTS)
    if names := {key for node in nodes for key in node.properties if key not in kept}:
        yield GomokuError(RecordProblem.LOST_PROPERTIES, names=", ".join(sorted(names)))
    if record.date:
        yield GomokuError(RecordProblem.LOST_DATE)
    if record.result:
        shown = record.final_position().outcome
        if not shown or shown.winner is not record.result.winner:
            yield GomokuError(RecordProblem.LOST_RESULT)
    if rules.connect != usual_connect(rules.width, rules.height):
        yield GomokuError(RecordProblem.LOST_CONNECT, connect=rules.connect)
