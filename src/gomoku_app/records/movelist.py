"""Move lists, such as `h8 i9 j10`, `1. H8, 2. I9` or `h8i9j10`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gomoku_app.game import (
    PASS,
    Ending,
    GomokuError,
    Move,
    Outcome,
    Position,
    Record,
    Rules,
)
from gomoku_app.game.notation import from_centre, parse_move
from gomoku_app.game.position import MoveProblem
from gomoku_app.records.flat import flatten, losses
from gomoku_app.records.limits import check_games
from gomoku_app.records.playok import RESULTS
from gomoku_app.records.problems import RecordProblem
from gomoku_app.records.reader import UNSTATED, Reader, at_line, excerpt, fitting_rule, place

_MOVE = r"pass|--(?![->])|[a-z][0-9]{1,4}(?![0-9])"
_TOKEN = re.compile(
    rf"(?P<result>{'|'.join(RESULTS)})|(?P<move>{_MOVE})"
    rf"|(?P<number>[0-9]++)(?:[.):、]|(?=[\s,]*+(?:{_MOVE})))"
    r"|(?P<gap>[\s,;、。.|→>()\[\]\"'\u200b\ufeff]++|-+)|(?P<other>[^\s,;]++)"
)
_LINK = re.compile(r"[?&]g=gm(?:\+|%2b)([a-z0-9]*)")
_OFFSETS = re.compile(r"(?=.*-)(?:-?[0-9]{1,2},-?[0-9]{1,2}(?:,\s*|$))++")
_BINARY = re.compile("[\x00-\x08\x0e-\x1a]")
_SLIP = re.compile("[a-z0-9]{1,4}")  # Alone on a line, this is a mistyped move and not a title.


@dataclass
class _Line:
    number: int
    after_gap: bool  # A blank line or a title comes before it.
    words: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)  # Of moves or turns.
    result: str = ""


def packed(moves: Iterable[Move]) -> str:
    """As in `h8i9j10`, which other programs take too."""
    return "".join(map(str, moves))


def read(text: str, reader: Reader) -> list[Record]:
    if _BINARY.search(text):
        raise GomokuError(RecordProblem.NO_GAME)
    rules = reader.board()
    games = [game for run in _runs(_lines(text, rules, reader)) for game in _games(run, reader)]
    check_games(len(games))
    many_lines = "\n" in text.strip()
    records = [_record(game, rules, reader, many_lines) for game in games]
    return reader.finish(records, [UNSTATED] * len(records))


def write(records: list[Record]) -> tuple[str, list[GomokuError]]:
    """One game a line. Among several, each starts with "1." so that none runs into the next."""
    lines: list[str] = []
    lost: dict[str, GomokuError] = {}
    for record in records:
        nodes, cut = flatten(record, passes=True)
        if not nodes:
            raise GomokuError(RecordProblem.NOTHING_TO_WRITE)
        lines.append("1. " * (len(records) > 1) + " ".join(str(node.move) for node in nodes))
        lost |= {str(loss): loss for loss in (*cut, *losses(record), *_losses(record))}
    return "\n".join([*lines, ""]), list(lost.values())


def _losses(record: Record) -> Iterator[GomokuError]:
    rules = record.rules
    if record.black or record.white:
        yield GomokuError(RecordProblem.LOST_NAMES)
    if (rules.width, rules.height) != (15, 15):
        yield GomokuError(RecordProblem.LOST_SIZE, size=f"{rules.width}x{rules.height}")
    if fitting_rule(record) is not rules.rule:
        yield GomokuError(RecordProblem.LOST_RULE, rule=rules.rule)


def _lines(text: str, rules: Rules, reader: Reader) -> Iterator[_Line]:
    after_gap, has_moves = False, False
    for number, typed in enumerate(text.split("\n"), 1):
        line, plain = _Line(number, after_gap), typed.strip().lower()
        if link := _LINK.search(plain):
            line.numbers, plain = ["1"], link[1]
        elif _OFFSETS.fullmatch(plain):
            with place(RecordProblem.AT_LINE, number):
                line.numbers, plain = ["1"], _from_offsets(plain, rules)
        label, colon, rest = plain.rpartition(": ")
        if colon and _is_title(label) and not _is_title(rest):
            reader.skip(number, typed.strip()[: len(label)])
            plain = rest
        if _is_title(plain) and not (has_moves and _SLIP.fullmatch(plain)):
            reader.skip(number, typed)
        else:
            plain, mark, remark = plain.partition("#")
            if remark:
                reader.skip(number, mark + remark)
            _split(plain, line)
        after_gap = not (line.words or line.result)
        if not after_gap:
            has_moves = True
            yield line


def _is_title(text: str) -> bool:
    """Whether it is words rather than moves. Among moves, a wrong word is an error."""
    kinds = [token.lastgroup for token in _TOKEN.finditer(text, 0, 200)]
    kinds = [kind for kind in kinds if kind in ("move", "other")]
    if text.startswith(("#", "//")) or re.fullmatch(r"[-=]{3,}", text):
        return True
    return kinds[:1] == ["other"] and kinds.count("move") < kinds.count("other")


def _split(text: str, line: _Line) -> None:
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "number":
            line.numbers.append(token["number"])
        elif token.lastgroup == "result":
            line.result = token[0]
        elif token.lastgroup != "gap":
            line.words.append("pass" if token[0] == "--" else token[0])


def _from_offsets(text: str, rules: Rules) -> str:
    numbers = [int(number) for number in re.findall(r"-?[0-9]+", text)]
    points = [
        from_centre(across, down, rules)
        for across, down in zip(numbers[::2], numbers[1::2], strict=True)
    ]
    for point in points:
        rules.check_on_board(point, name=excerpt(text))
    return packed(points)


def _runs(lines: Iterable[_Line]) -> list[list[_Line]]:
    """Split where the text says so: after a result, and where the numbers start again."""
    runs: list[list[_Line]] = []
    for line in lines:
        if not runs or runs[-1][-1].result or line.numbers[:1] == ["1"]:
            check_games(len(runs) + 1)
            runs.append([])
        runs[-1].append(line)
    return runs


def _games(run: list[_Line], reader: Reader) -> list[list[_Line]]:
    """Lines are one game if they can be. If not, each paragraph is one, or else each line."""
    full = [line for line in run if line.words]
    is_column = all(len(line.words) <= 2 for line in full) and not _has_paragraphs(full)
    if len(full) < 2 or is_column:
        return [run] if full else []
    if any(len(line.numbers) > 1 for line in full):
        return [run]
    if _can_be_one_game(full, reader.board()):
        if not run[0].numbers and any(len(line.words) > 2 for line in full):
            reader.warn(at_line(run[0].number, GomokuError(RecordProblem.LINES_JOINED)))
        return [run]
    by_paragraph = _has_paragraphs(full)
    parts: list[list[_Line]] = []
    for line in run:
        if not parts or (line.words and (line.after_gap or not by_paragraph)):
            parts.append([])
        parts[-1].append(line)
    return [game for part in parts for game in _games(part, reader)]


def _has_paragraphs(lines: list[_Line]) -> bool:
    return len({line.after_gap for line in lines[1:]}) == 2


def _can_be_one_game(lines: list[_Line], rules: Rules) -> bool:
    """No point comes twice, and no line but the last ends in a win."""
    points = [word for line in lines for word in line.words if word != "pass"]
    if len(set(points)) < len(points):
        return False
    position = Position.empty(rules)
    for line in lines[:-1]:
        before = position.outcome
        try:
            for word in line.words:
                before = position.outcome
                position = position.place(parse_move(word, rules), position.to_move)
        except GomokuError:
            return True  # It is reported, with its place, when the game is read.
        won = position.outcome if not before else None
        if won and len(won.line) == rules.connect:
            return False
    return True


def _record(lines: list[_Line], rules: Rules, reader: Reader, many_lines: bool) -> Record:
    moves: list[Move] = []
    taken: set[Move] = set()
    for line in lines:
        for word in line.words:
            try:
                move = parse_move(word, rules)
                # A file's game ends there, with a warning. Whoever typed it can mend it.
                if move in taken and move is not PASS and not reader.name:
                    raise GomokuError(MoveProblem.OCCUPIED, point=move)
            except GomokuError as cause:
                error = GomokuError(RecordProblem.BAD_MOVE, number=len(moves) + 1, cause=cause)
                raise (at_line(line.number, error) if many_lines else error) from None
            moves.append(move)
            taken.add(move)
    record = Record.of_moves(Position.empty(rules), moves)
    if lines[-1].result:
        record.result = Outcome(Ending.STATED, RESULTS[lines[-1].result])
    return record
