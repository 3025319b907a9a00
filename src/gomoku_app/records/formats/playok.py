"""PlayOK's text: tags as in chess, then numbered turns.

Turns alternate between the two seats, and Swap2 can give the second seat the black stones. The
tags Black, White and Result mean seats, so they are turned into colours here.
"""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import unquote

from gomoku_app.game import PASS, Colour, Ending, GomokuError, Move, Outcome, Position, Record, Rule
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import narrow, parse_move, parse_size
from gomoku_app.game.rules import Rules
from gomoku_app.language import N_
from gomoku_app.records.reader import Reader, ReadProblem, excerpt, on_line
from gomoku_app.records.wording import iso_date

_RESULTS = {"1-0": Colour.BLACK, "0-1": Colour.WHITE, "1/2-1/2": None}

# This recognises a game that was copied without its tags.
_SWAP2 = r"^1\. \w+\d \w+ 2\. \w+\d (?:\w+ 3\. \w+ -- 4\. )?(?:black|white)\b"
_LINK = re.compile(r"(?:https?://)?[\w.]{1,40}/p/\?g=gm\.([-A-Za-z0-9+/_%=]++)\S*+")
SIGN = re.compile(rf'^[ \t]*+\[\w++ ++"|{_SWAP2}|{_LINK.pattern}', re.MULTILINE)
_TAG = re.compile(r'\[(\w+) +"(.*)"\]')
_WORD = re.compile(r"[0-9]+\.|[^\s,]+")
_STARTS_WITH_TURN = re.compile(r"[0-9]+\.|[a-z][0-9]|--|(?:black|white)\b|[01][-/]|\*")
_GOMOKU = ("61", "60")  # These game types are gomoku with Swap2, and without.
_UNKNOWN = ("", "?", "-")
_PROPERTIES = {"event": "EV", "site": "PC", "round": "RO", "timecontrol": "TM"}


class PlayOkProblem(Problem):
    ONLY_A_RESULT = N_('It holds only a result. Tables of results put "1. d4 d5" in every game.')


@dataclass
class _Game:
    """The tags and the words of one game, before its moves are read."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    words: list[tuple[int, str]] = field(default_factory=list)  # Each has its line number.

    @property
    def is_over(self) -> bool:
        """Whether the words so far end with a result."""
        return bool(self.words) and self.words[-1][1] in (*_RESULTS, "*")


def read(reader: Reader) -> Iterator[Record]:
    """Yield the games of a PlayOK text, or of the links that carry one."""
    games: list[_Game] = []
    text = reader.text
    if "?g=gm." in text:
        text = _LINK.sub(partial(_text_in_link, reader=reader), text)
    for number, line in enumerate(text.split("\n"), 1):
        plain, game = narrow(line).lower(), games[-1] if games else None
        if tag := _TAG.fullmatch(line.strip().lstrip("\ufeff")):
            if not game or game.words or tag[1].lower() in game.tags:
                games.append(_Game(number))
            games[-1].tags[tag[1].lower()] = tag[2]
        elif _STARTS_WITH_TURN.match(plain) or (game and game.words and not game.is_over):
            if not game or game.is_over:
                games.append(_Game(number))
            games[-1].words += [(number, word) for word in _WORD.findall(plain)]
        elif plain:
            reader.skip(number, line)
    reader.expect(len(games))
    for index, game in enumerate(games, 1):
        with reader.game(index / len(games)):
            yield reader.finish(_record(game, reader), [Rule.STANDARD])


def _text_in_link(link: re.Match[str], reader: Reader) -> str:
    """Return the game that a link carries in Base64, or as much of it as a cut link has."""
    digits = re.sub(r"[^-\w+/]", "", unquote(link[1]), flags=re.ASCII)
    if len(digits) % 4 == 1:  # One digit is less than a byte.
        digits = digits[:-1]
    text = reader.decode(base64.urlsafe_b64decode(digits + "=="), "utf-8")
    return "\n".join(["", *text.splitlines(), ""])


def _record(game: _Game, reader: Reader) -> Record:
    """Return a game's record, with the names and the result turned from seats into colours."""
    tags = {key: value for key, value in game.tags.items() if value not in _UNKNOWN}
    kind, _, size = tags.pop("gametype", _GOMOKU[0]).partition(",")
    with on_line(game.line):
        if kind not in _GOMOKU:
            raise GomokuError(ReadProblem.OTHER_GAME, text=excerpt(kind))
        if "gametype" not in game.tags and game.tags and _is_placeholder(game):
            raise GomokuError(PlayOkProblem.ONLY_A_RESULT)
        sides = (15, 15)
        with reader.ignoring_bad_value(game.line):
            sides = parse_size(size.partition(",")[0] or "15")
        rules = reader.board(sides)
    score = tags.pop("result", "")
    if game.is_over:
        score = game.words.pop()[1]
    elif game.tags:
        reader.warn(GomokuError(ReadProblem.CUT_SHORT), game.line)
    moves, swapped = _moves(game.words, rules)
    record = Record.of_moves(Position.empty(rules), moves)
    seats = ("white", "black") if swapped else ("black", "white")
    record.black, record.white = (tags.pop(seat, "") for seat in seats)
    record.date = iso_date(tags.pop("date", ""))
    if score in _RESULTS:
        winner = _RESULTS[score]
        record.result = Outcome(Ending.STATED, winner.other if winner and swapped else winner)
    names = _PROPERTIES | {f"{seats[0]}elo": "BR", f"{seats[1]}elo": "WR"}
    record.root.properties = {name: [tags.pop(key)] for key, name in names.items() if key in tags}
    if steps := _swap2_steps([word for _, word in game.words]):
        record.root.properties["OPENING"] = ["swap2", *steps]
    if tags:
        record.root.properties["GC"] = ["\n".join(f"{key}: {tags[key]}" for key in tags)]
    return record


def _is_placeholder(game: _Game) -> bool:
    """Tell whether a game has only the two dummy moves that tables of results use."""
    return game.is_over and [word for _, word in game.words[:-1]] == ["1.", "d4", "d5"]


def _moves(words: list[tuple[int, str]], rules: Rules) -> tuple[list[Move], bool]:
    """Return a game's moves, and whether Swap2 gave the second seat the black stones."""
    turns = [(line, word) for line, word in words if not word.rstrip(".").isdecimal()]
    spoken = [word for _, word in turns]
    opening, swapped = 0, False  # In the opening, "--" only hands the turn to the other seat.
    for index, word in enumerate(spoken[:7]):
        if word in list(Colour):
            opening = index + 1 + (word == Colour.WHITE)
            swapped = (index % 2 == 1) == (word == Colour.BLACK)
    moves: list[Move] = []
    for index, (line, word) in enumerate(turns):
        if index < opening and word in ("--", *Colour):
            continue
        with on_line(line):
            moves.append(PASS if word == "--" else parse_move(word, rules))
    return moves, swapped


def _swap2_steps(words: list[str]) -> list[str]:
    """Return the Swap2 steps up to the choice of a colour, or none if there is no choice."""
    spoken = [word for word in words if word != "--" and not word.rstrip(".").isdecimal()]
    if len(spoken) > 3 and spoken[3] in list(Colour):
        return spoken[:4]
    if len(spoken) > 5 and spoken[5] in list(Colour):
        return [*spoken[:3], "two_more", *spoken[3:6]]
    return []
