"""The Chinese computer games contest: {[C5][first][second][result][date place][event];B(H,8)}.

Some programs write {C5} in place of [C5], and some write the moves alone.
"""

import re
from collections.abc import Iterator

from gomoku_app.game import GomokuError, Position, Record, Rule
from gomoku_app.game.notation import narrow, parse_move
from gomoku_app.records.formats.sgf.values import COLOURS, result_of
from gomoku_app.records.reader import Reader, ReadProblem, excerpt, not_a_move, on_line
from gomoku_app.records.wording import iso_date

_KIND = r"\[\w{1,4}\]|\{\w{1,4}\}"
_POINT = r"\([A-Za-z], ?[0-9]{1,2}\)"
SIGN = re.compile(rf"\{{\s*+(?:{_KIND})\s*+\[|^[{{; \t]*+B{_POINT}", re.MULTILINE)
_WITH_HEADER = r"\{(?P<tags>(?:\s*+(?:\[[^\[\]]*+\]|\{\w{1,4}\}))++)(?P<moves>[^{}]*+)(?P<end>\}?)"
# Games without a header run on until the first move comes again, as all begin at the centre.
_BARE = (
    rf"\{{?;?(?P<bare>(?P<first>B{_POINT})"
    r"(?:MARK\[[^\[\]]*+\]|[;,\s]*+(?!(?P=first))[BW]\([^()]*+\))*+)[; \t]*+\}?"
)
_GAME = re.compile(f"{_WITH_HEADER}|{_BARE}")
_FIELD = re.compile(r"[\[{]((?<=\[)[^\]]*|\w*)[\]}]")
_MOVE = re.compile(r"([BW])\s*+\(([^()]*+)\)\s*+(.*)", re.DOTALL)  # A mark or a note may follow.


def read(reader: Reader) -> Iterator[Record]:
    """Yield the games of a file in the contest's form."""
    text, line, end = reader.text, 1, 0
    for game in _GAME.finditer(text):
        line = reader.skip_between(line, text[end : game.start()])
        with reader.game(game.end() / len(text)), on_line(line):
            if game["bare"]:
                record = _record("[C5]", re.sub(r"[,\s]*(?=[BW]\()", ";", game["bare"]), reader)
            else:
                record = _record(game["tags"], game["moves"], reader)
                if not game["end"]:
                    reader.warn(GomokuError(ReadProblem.CUT_SHORT))
            yield reader.finish(record, [Rule.RENJU])  # The contest has fouls.
        line, end = line + game[0].count("\n"), game.end()
    reader.skip_between(line, text[end:])


def _record(header: str, moves: str, reader: Reader) -> Record:
    """Return a game from its bracketed header fields and its moves, which semicolons separate."""
    kind, black, white, result, when, event, *_ = map(str.strip, _FIELD.findall(header + "[]" * 5))
    if kind.upper() != "C5":
        raise GomokuError(ReadProblem.OTHER_GAME, text=excerpt(kind))
    date, _space, rest = when.partition(" ")
    record = Record(Position.empty(reader.board()), black=black, white=white, date=iso_date(date))
    record.result = result_of(result)
    kept = {"EV": event, "PC": rest, "RE": "" if record.result else result}
    record.root.properties = {key: [value] for key, value in kept.items() if value}
    node = record.root
    for text in filter(None, map(str.strip, narrow(moves).split(";"))):
        if not (found := _MOVE.fullmatch(text)) or _MOVE.match(found[3]):
            raise not_a_move(text)
        node = node.add(parse_move(found[2], record.rules), COLOURS[found[1]])
        node.comment = found[3]
    return record
