"""Works out a record's outcome and rule, faster than a test for a win after every move."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from gomoku_app.game import Colour, Ending, Node, Outcome, Point, Position, Record, Rule
from gomoku_app.game.rules import SIZES

UNSTATED = (Rule.FREESTYLE, Rule.STANDARD, Rule.CARO)
_ROW = SIZES[-1] + 1  # A bitboard's row has a spare bit, so that no line wraps round.


def outcome_on_board(record: Record) -> Outcome | None:
    """Return the outcome that the stones show at the end of the main line, if any.

    This equals `record.final_position().outcome`, but is several times faster for most games.
    """
    nodes = list(record.root.main_line())
    if _is_quiet(record.start, nodes):
        return None
    stones, last = record.start.stones, nodes[-1].move if nodes else None
    may_be_full = len(nodes) >= record.rules.width * record.rules.height
    if (
        may_be_full
        or not isinstance(last, Point)
        or not _is_quiet(record.start, nodes[:-1])
        or nodes[-1].setup
    ):
        return record.final_position().outcome
    for node in nodes[:-1]:  # The last move decides, and only the lines through it matter.
        assert isinstance(node.move, Point)
        across, up = node.move.column - last.column, node.move.row - last.row
        if not across or not up or abs(across) == abs(up):
            stones = stones.put(node.move, node.colour)
    return nodes[-1].after(Position(stones)).outcome


def final_stones(record: Record) -> list[list[Point]]:
    """Return Black's and White's stones at the end of the main line, each sorted by row."""
    sides: dict[Colour | None, list[Point]] = {Colour.BLACK: [], Colour.WHITE: []}
    has_setup = record.start.stones.placed > 0
    for node in record.root.main_line():
        has_setup = has_setup or node.setup is not None
        if isinstance(node.move, Point):
            sides[node.colour].append(node.move)
    if has_setup:
        return list(map(record.final_position().stones.of, Colour))
    return [sorted(side, key=itemgetter(1, 0)) for side in sides.values()]


def fitting_rule(record: Record, choices: Sequence[Rule] = UNSTATED) -> Rule:
    """Return the first of the rules under which the main line does not go on after a win."""
    if record.rules.connect != 5:
        choices = [rule for rule in choices if rule is not Rule.RENJU] or UNSTATED
    if len(choices) == 1 or _is_quiet(record.start, list(record.root.main_line())[:-1]):
        return choices[0]
    return next((rule for rule in choices if _fits(record, rule)), choices[0])


def rule_for_stated_result(record: Record) -> Rule:
    """Return the record's rule, or a stricter one if its stated result denies a final overline.

    If Black's last stone makes six and the file says that White won, the game was Renju.
    """
    stated, rule = record.result, record.rules.rule
    last = next(reversed([node for node in record.root.main_line() if node.move]), None)
    if not (stated and last) or stated.winner is last.colour or record.rules.connect != 5:
        return rule
    if not ((shown := outcome_on_board(record)) and shown.winner is last.colour):
        return rule
    stricter = Rule.RENJU if stated.winner is Colour.WHITE else Rule.STANDARD
    retried = replace(record, start=under(stricter, record.start))
    return rule if outcome_on_board(retried) else stricter


def under(rule: Rule, start: Position) -> Position:
    """Return the same starting position under another rule."""
    if rule is start.rules.rule:
        return start
    rules = replace(start.rules, rule=rule)
    if not start.stones.placed:
        return replace(Position.empty(rules), to_move=start.to_move)
    black, white = map(start.stones.of, Colour)
    return Position.set_up(rules, black, white, start.to_move)


def _is_quiet(start: Position, nodes: list[Node]) -> bool:
    """Tell whether the nodes are plain moves from an empty board that end no game by any rule."""
    rules, boards = start.rules, dict.fromkeys([*Colour, None], 0)
    for node in nodes:
        if node.setup or not isinstance(point := node.move, Point):
            return False
        boards[node.colour] |= 1 << point.row * _ROW + point.column
    for bits in filter(None, boards.values()):
        for step in (1, _ROW - 1, _ROW, _ROW + 1):
            run = bits
            for _ in range(rules.connect - 1):
                run &= run >> step
            if run:
                return False
    return 0 < len(nodes) < rules.width * rules.height and not start.stones.placed


def _fits(record: Record, rule: Rule) -> bool:
    """Tell whether, under this rule, no move of the main line comes after a winning line."""
    position = under(rule, record.start)
    for node in record.root.main_line():
        if node.setup:  # What follows is another position, and no longer this game.
            break
        if node.move and position.outcome and position.outcome.ending is Ending.LINE:
            return False
        position = node.after(position)
    return True
