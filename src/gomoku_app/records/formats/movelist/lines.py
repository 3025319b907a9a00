"""Groups the lines of typed text into games, and tells moves from titles and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gomoku_app.game import GomokuError, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import from_centre, parse_move
from gomoku_app.language import N_
from gomoku_app.records.formats.movelist.tokens import Token, colour_of, number_of, tokens
from gomoku_app.records.reader import Reader, excerpt

# This matches a mistyped move rather than a word. Some Cyrillic letters look like Latin ones.
_SLIP = re.compile(r"[a-zа-я]{1,2}[0-9]{1,3}[!?.]*|[0-9]{1,2}[a-z]|[a-z]{1,2}", re.IGNORECASE)


class LinesProblem(Problem):
    KEPT_AS_NOTE = N_('"{text}" was kept as a note, and not read as moves.')
    READ_AS_WINNER = N_('"{text}" before the moves was read as the winner.')
    LINES_JOINED = N_('The lines were read as one game. If they are several, start each with "1.".')


@dataclass
class TypedLine:
    """A line of moves, with the lines of notes and headers that go with it."""

    tokens: list[Token] = field(default_factory=list)
    after_gap: bool = False  # A blank line or a title comes before it.
    starts_game: bool = False

    def of(self, kind: str) -> list[str]:
        """Return the texts of this line's tokens of one kind."""
        return [token.text for token in self.tokens if token.kind == kind]


def games(reader: Reader) -> list[list[Token]]:
    """Return the tokens of each game in the text.

    A game ends after a result, and where the numbers start again.
    """
    runs: list[list[TypedLine]] = []
    for line in _lines(reader):
        if not runs or line.starts_game or _has_ended(runs[-1][-1], line):
            reader.expect(len(runs) + 1)
            runs.append([])
        runs[-1].append(line)
    found = (game for run in runs for game in _split(run, reader))
    return [[token for line in game for token in line.tokens] for game in found]


def _lines(reader: Reader) -> Iterator[TypedLine]:
    """Yield each line of moves, with the notes and headers that belong to it.

    A line without moves goes with the moves just above it, unless it leads into the next ones.
    """
    last, waiting = TypedLine(), TypedLine()
    adjacent = results_lead = False
    for typed in _rows(reader):
        row, is_prose = _prose_as_notes(typed, reader)
        kinds = {token.kind for token in row}
        if kinds & {"move", "word", "off_board"}:
            if last.tokens:
                yield last
            last, waiting, adjacent = _joined(waiting, row, is_prose, reader), TypedLine(), True
        elif not row:
            if adjacent and not waiting.of("header"):
                last.tokens += waiting.tokens
                waiting = TypedLine()
            waiting.after_gap, adjacent = True, False
        else:
            if any(map(_is_result, row)):
                results_lead |= not last.tokens
                ends_last = not (results_lead or any(map(_is_result, reversed(last.tokens))))
            else:
                ends_last = adjacent and not is_prose and kinds <= {"note", "side_line", "mark"}
            (last if ends_last and not waiting.tokens else waiting).tokens += row
            waiting.after_gap |= is_prose
    if last.tokens:
        last.tokens += waiting.tokens
        yield last


def _is_result(token: Token) -> bool:
    """Tell whether a token states a result, as `1-0` or a `Result:` header does."""
    return token.kind == "result" or (token.kind, token.text[:6].lower()) == ("header", "result")


def _has_ended(line: TypedLine, following: TypedLine) -> bool:
    """Tell whether a game ends with `line`, so that `following` starts another.

    It does after a result, and where a gap separates numbered moves from unnumbered ones.
    """
    last = next((token for token in reversed(line.tokens) if token.kind != "note"), None)
    if last and _is_result(last):
        return True
    is_apart = following.after_gap and len(following.of("move")) > 2
    return is_apart and bool(line.of("number")) and not following.of("number")


def _joined(line: TypedLine, row: list[Token], is_labelled: bool, reader: Reader) -> TypedLine:
    """Add a row of moves to the headers and notes before it, and decide if it starts a game."""
    first, labels = row[0], sum(token.kind == "colour" for token in row)
    is_long = sum(token.kind == "move" for token in row) > 1
    if first.kind == "colour" and labels == 1 and is_long and ":" not in first.text:
        reader.warn(GomokuError(LinesProblem.READ_AS_WINNER, text=first.text.strip()), first.line)
        row[0] = first._replace(kind="result", text=f"{colour_of(first.text)} wins")
    line.tokens += row
    opening = next(token for token in line.tokens if token.kind != "note")
    is_first = opening.kind == "number" and number_of(opening.text) == 1
    line.starts_game = is_labelled or opening.kind in ("header", "link", "result")
    line.starts_game |= is_first and not opening.text.endswith(("..", "…"))
    return line


def _rows(reader: Reader) -> Iterator[list[Token]]:
    """Yield the tokens of each line. A line with several games is split after each result."""
    row: list[Token] = []
    has_bare_moves = has_moves = has_ended = False
    for token in tokens(reader.text):
        if token.kind == "newline" or (has_ended and token.kind in ("move", "number", "colour")):
            yield row
            row, has_moves, has_ended = [], False, False
        if token.kind == "offsets":
            row += _from_offsets(token, reader.board())
        elif token.kind == "side_line" and not has_bare_moves:  # As in ["h8", "i9"].
            row += token.inside
        elif token.kind != "newline":
            row.append(token)
        has_moves |= token.kind == "move"
        has_bare_moves |= has_moves and row[0].kind != "word"
        has_ended |= has_moves and token.kind == "result"
    yield row


def _from_offsets(line: Token, rules: Rules) -> Iterator[Token]:
    """Turn a Gomocup opening, whose points count from the centre, into move tokens."""
    yield line._replace(kind="link")
    for across, down in re.findall(r"(-?[0-9]+),(-?[0-9]+)", line.text):
        if (point := from_centre(int(across), int(down), rules)) in rules:
            yield line._replace(kind="move", text=str(point))
        else:
            yield line._replace(kind="off_board", text=f"{across},{down}")


def _prose_as_notes(row: list[Token], reader: Reader) -> tuple[list[Token], bool]:
    """Return the row with its ordinary words made into notes, and whether it starts with one."""
    words = [index for index, token in enumerate(row) if token.kind == "word"]
    if not words:
        return row, False
    moves = [index for index, token in enumerate(row) if token.kind == "move"]
    word = row[words[0]]
    is_slip = len(words) == 1 and _SLIP.fullmatch(word.text)
    if moves and words[0] > moves[-1]:
        is_apart = reader.text[word.start - 1].isspace() or not word.text.isascii()
        if is_apart and not is_slip:
            end = len(row) - (row[-1].kind == "result")
            return [*row[: words[0]], _note(row[words[0] : end], reader), *row[end:]], False
    elif not moves or words[0] < moves[0]:
        colons = [index for index, token in enumerate(row) if token.text.endswith((":", "："))]
        rest = colons[-1] + 1 if colons else 0
        # As in "Round 1: h8 i9".
        if rest > words[-1] and sum(index >= rest for index in moves) > 1:
            return [_note(row[:rest], reader), *row[rest:]], True
        if len(words) > len(moves) and not is_slip:
            return [_note(row, reader)], True
    return row, False


def _note(prose: list[Token], reader: Reader) -> Token:
    """Return a note token for a run of words, and warn that they were not read as moves."""
    text = reader.text[prose[0].start : prose[-1].end]
    reader.warn(GomokuError(LinesProblem.KEPT_AS_NOTE, text=excerpt(text)), prose[0].line)
    return Token("note", text, prose[0].line)


def _split(run: list[TypedLine], reader: Reader) -> list[list[TypedLine]]:
    """Split lines that have no marked boundary into games.

    They stay one game if they can be one. Otherwise each paragraph is a game, or else each line.
    """
    by_paragraph = len({line.after_gap for line in run[1:]}) == 2
    is_long = [len(line.of("move")) > 2 for line in run]
    numbers = [line.of("number") for line in run]
    if len(run) < 2 or any(len(some) > 1 for some in numbers) or run[0].of("colour"):
        return [run]
    if all(numbers) and not (all(is_long) and number_of(numbers[1][0]) == 2):
        return [run]
    if not any(is_long) and not by_paragraph:
        return [run]
    if not all(numbers) and _can_be_one_game(run, reader.board()):
        if not numbers[0] and any(is_long):
            reader.warn(GomokuError(LinesProblem.LINES_JOINED), run[0].tokens[0].line)
        return [run]
    parts: list[list[TypedLine]] = []
    for line in run:
        if not parts or line.after_gap or not by_paragraph:
            parts.append([])
        parts[-1].append(line)
    return [game for part in parts for game in _split(part, reader)]


def _can_be_one_game(lines: list[TypedLine], rules: Rules) -> bool:
    """Tell whether no point comes twice in the lines, and none but the last ends in a win."""
    points = [word for line in lines for word in line.of("move") if word != "pass"]
    if len(set(points)) < len(points):
        return False
    position = Position.empty(rules)
    for line in lines[:-1]:
        before = position.outcome
        try:
            for word in line.of("move"):
                before = position.outcome
                position = position.place(parse_move(word, rules), position.to_move)
        except GomokuError:
            return True  # It is reported, with its place, when the game is read.
        won = position.outcome if not before else None
        if won and len(won.line) == rules.connect:
            return False
    return True
