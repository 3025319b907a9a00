"""Reduces a record to one line of moves for the simple formats, and names what that loses."""

from collections.abc import Collection, Iterator

from gomoku_app.game import PASS, Colour, GomokuError, Node, Record
from gomoku_app.game.errors import Problem
from gomoku_app.game.rules import usual_connect
from gomoku_app.language import N_


class Loss(Problem):
    NOTHING_TO_WRITE = N_("There is nothing that this format can hold.")
    NEEDS_SGF = N_("Moves in turn cannot reach this position. Write it as .sgf.")
    LOST_GAMES = N_("This format holds one game: only the first of {count} is kept.")
    LOST_MOVES = N_("This format cannot hold move {number}, so the game stops there.")
    LOST_VARIATIONS = N_("This format does not keep variations.")
    LOST_COMMENTS = N_("This format does not keep comments.")
    LOST_PROPERTIES = N_("This format does not keep these properties: {names}.")
    LOST_SETUP = N_("This format has no setup stones, so they became moves.")
    LOST_NAMES = N_("This format does not keep the players' names.")
    LOST_DATE = N_("This format does not keep the date.")
    LOST_RESULT = N_("This format does not keep the stated result.")
    LOST_SIZE = N_("This format does not keep the size: read it with --size {size}.")
    LOST_CONNECT = N_(
        "This format does not keep the line length: read it with --connect {connect}."
    )
    LOST_RULE = N_("This format does not keep the rule: read it with --rule {rule}.")


def flatten(record: Record, *, passes: bool) -> tuple[list[Node], list[GomokuError]]:
    """Return the main line as alternating moves from an empty board, and warnings of any loss.

    Setup stones become the first moves. The line stops at a later setup, a move out of turn, or a
    pass unless `passes` allows those.
    """
    black, white = map(record.start.stones.of, Colour)
    turn = record.start.to_move
    if len(black) - len(white) != (turn is Colour.WHITE):
        raise GomokuError(Loss.NEEDS_SGF)
    stones = [point for pair in zip(black, white, strict=False) for point in pair]
    line = [Node(point) for point in stones + black[len(white) :]]
    lost = [GomokuError(Loss.LOST_SETUP)] * bool(line)
    for node in record.root.main_line():
        if node.setup or node.colour is turn.other or (node.move is PASS and not passes):
            return line, [*lost, GomokuError(Loss.LOST_MOVES, number=len(line) + 1)]
        if node.move:
            line.append(node)
            turn = turn.other
    return line, lost


def losses(record: Record, kept: Collection[str] = ()) -> Iterator[GomokuError]:
    """Yield a warning for each part of the record that a plain list of moves cannot hold.

    `kept` names the SGF properties that the format does hold.
    """
    nodes, rules = list(record.root.walk()), record.rules
    if any(len(node.children) > 1 for node in nodes):
        yield GomokuError(Loss.LOST_VARIATIONS)
    if any(node.comment for node in nodes):
        yield GomokuError(Loss.LOST_COMMENTS)
    if names := {key for node in nodes for key in node.properties if key not in kept}:
        yield GomokuError(Loss.LOST_PROPERTIES, names=", ".join(sorted(names)))
    if record.date:
        yield GomokuError(Loss.LOST_DATE)
    if record.result:
        shown = record.final_position().outcome
        if not shown or shown.winner is not record.result.winner:
            yield GomokuError(Loss.LOST_RESULT)
    if rules.connect != usual_connect(rules.width, rules.height):
        yield GomokuError(Loss.LOST_CONNECT, connect=rules.connect)
