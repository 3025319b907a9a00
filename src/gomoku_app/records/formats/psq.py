"""Piskvork's .psq: a header, a line for each move, then perhaps names and a tournament."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from gomoku_app.game import Colour, Ending, GomokuError, Node, Outcome, Point, Record, Rule
from gomoku_app.game.notation import narrow
from gomoku_app.game.position import Position
from gomoku_app.records.flat import Loss, flatten, losses
from gomoku_app.records.reader import Reader, at_line, not_a_move, on_line
from gomoku_app.records.replay import fitting_rule
from gomoku_app.records.wording import possible_rules

SIGN = re.compile(r'^[ \t"]*+piskvorky\s*+[0-9]', re.IGNORECASE | re.MULTILINE)
_HEADER = re.compile(
    r"piskvorky\s*([0-9]{1,4})\s*x\s*([0-9]{1,4})(?:[^,]*,[^,]*,\s*(1))?", re.IGNORECASE
)
_MOVE = re.compile(r"([0-9]{1,4})\s*,\s*([0-9]{1,4})(?:\s*,\s*([^,]*))?")
_MILLISECONDS = re.compile(r"-?[0-9]{1,12}")
_LIKE_A_MOVE = re.compile(r"-?[0-9]+(?:\s*,|\W+[0-9])")
_STATUS = re.compile(r"-?[0-9]+")
_TOURNAMENT = re.compile(r"(-1|[012]),\s*([^\s,0-9].*|[0-9]+[^\s,0-9].*)")
_JUDGE_FILE = re.compile(r"[0-9]+_[0-9]+_[0-9]+_([012])\.psq", re.IGNORECASE)
_WINNERS = {"0": None, "1": Colour.BLACK, "2": Colour.WHITE}
_SEPARATORS = str.maketrans(";\t", ",,", '"\ufeff')
_TIME = "MS"  # This SGF property keeps a move's milliseconds.
_NO_NAME = "?"

_NumberedLine = tuple[int, str]


def read(reader: Reader) -> Iterator[Record]:
    """Yield the games of a Piskvork file, each of which starts with a header line."""
    games: list[list[_NumberedLine]] = []
    for number, typed in enumerate(reader.text.split("\n"), 1):
        line = typed.strip().rstrip(",;\t")
        if _HEADER.match(cells := _cells(line)):
            games.append([])
        if cells and games:
            games[-1].append((number, line))
        elif cells:
            reader.skip(number, line)
    reader.expect(len(games))
    for index, lines in enumerate(games, 1):
        with reader.game(index / len(games)):
            record = _game(lines, reader)
            yield reader.finish(record, _rules(record))


def write(records: list[Record]) -> tuple[str, list[GomokuError]]:
    """Return the first game as a Piskvork file, with warnings of what that leaves out."""
    record, rules = records[0], records[0].rules
    nodes, lost = flatten(record, passes=False)
    lines = [f"Piskvorky {rules.width}x{rules.height}, 0:0, 0"]
    for node in nodes:
        assert isinstance(node.move, Point)
        lines.append(f"{node.move.column + 1},{rules.height - node.move.row},{_time(node)}")
    if not all(map(_can_be_name, names := (record.black, record.white))):
        lost.append(GomokuError(Loss.LOST_NAMES))
    elif any(names):
        lines += [name or _NO_NAME for name in names]
    lines.append("-1")
    if rules.rule is not Rule.FREESTYLE or fitting_rule(record) is not Rule.FREESTYLE:
        # The rule has no other place than the tournament's name. -1 states no result.
        lines.append(f"-1,{rules.rule.capitalize()}")
    if len(records) > 1:
        lost.insert(0, GomokuError(Loss.LOST_GAMES, count=len(records)))
    return "\r\n".join([*lines, ""]), [*lost, *losses(record, kept=[_TIME])]


def _game(lines: list[_NumberedLine], reader: Reader) -> Record:
    """Return the record for one game's lines: its header, its moves and its footer."""
    header = _HEADER.match(_cells(lines[0][1]))
    assert header
    with on_line(lines[0][0]):
        rules = reader.board((int(header[1]), int(header[2])))
    record = Record(Position.empty(rules))
    node, colour, count = record.root, Colour.BLACK, 0
    for number, line in lines[1:]:
        if not (found := _MOVE.fullmatch(_cells(line))):
            break
        point = Point(int(found[1]) - 1, rules.height - int(found[2]))
        with on_line(number):
            rules.check_on_board(point, name=f"{found[1]},{found[2]}")
        node, colour, count = node.add(point, colour), colour.other, count + 1
        if found[3] and not _MILLISECONDS.fullmatch(found[3]):
            reader.skip(number, found[3])
        elif found[3] and int(found[3]):
            node.properties[_TIME] = [found[3]]
    _read_footer(record, lines[1 + count :], reader)
    if header[3]:  # The second player started.
        record.black, record.white = record.white, record.black
    return record


def _read_footer(record: Record, lines: list[_NumberedLine], reader: Reader) -> None:
    """Set a record's names, tournament and result from the lines after its moves."""
    if any(_MOVE.fullmatch(_cells(line)) for _, line in lines):
        number, line = lines[0]
        raise at_line(number, not_a_move(line))
    others: list[_NumberedLine] = []
    for number, line in lines:
        if found := _TOURNAMENT.fullmatch(_cells(line)):
            record.root.properties["EV"] = [found[2]]
            # The footer's 1 and 2 are not colours. The last digit of the judge's file name is.
            named = _JUDGE_FILE.fullmatch(PurePath(reader.name).name)
            if named or found[1] == "0":
                record.result = Outcome(Ending.STATED, _WINNERS[named[1] if named else "0"])
        elif _LIKE_A_MOVE.match(_cells(line)):
            if not record.root.children:
                raise at_line(number, not_a_move(line))
            reader.skip(number, line)
        elif not _STATUS.fullmatch(_cells(line)):
            others.append((number, line))
    if len(others) >= 2:
        record.black, record.white = (_name(line) for _, line in others[:2])
        del others[:2]
    for number, line in others:
        reader.skip(number, line)


def _cells(line: str) -> str:
    """Return a line with commas between its fields, however a spreadsheet has saved it."""
    return narrow(line).translate(_SEPARATORS).strip(", ")


def _name(line: str) -> str:
    """Return the player's name on a footer line. A question mark stands for none."""
    return "" if line == _NO_NAME else line.strip('"')


def _rules(record: Record) -> Sequence[Rule]:
    """Return the rules that the tournament's name allows, and drop a name that is only a rule."""
    (tournament,) = record.root.properties.get("EV", [""])
    if tournament.lower() in list(Rule):
        del record.root.properties["EV"]
    return possible_rules(tournament)


def _time(node: Node) -> str:
    """Return the milliseconds that a move took, as text, or "0" if they are not known."""
    time = "".join(node.properties.get(_TIME, []))
    return time if _MILLISECONDS.fullmatch(time) else "0"


def _can_be_name(name: str) -> bool:
    """Tell whether a player's name would be read back unchanged from the footer."""
    other_lines = (_LIKE_A_MOVE.match, _STATUS.fullmatch, _HEADER.match)
    is_one_line = name.isprintable() and name == _name(name.strip().rstrip(",;"))
    return (
        is_one_line
        and bool(_cells(name) or not name)
        and not any(match(_cells(name)) for match in other_lines)
    )
