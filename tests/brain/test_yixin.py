"""The exchanges of Yixin-Board, as its source sends and reads them."""

import re

import pytest

from gomoku_app.ai import Level
from gomoku_app.brain.answers import Brain
from gomoku_app.brain.reader import read_commands

_PAIR = r"(\d+) (\d+)"
_FOUR = "7,7;7,6;8,8;6,8"
_BLACK_AHEAD, _WHITE_AHEAD = "7,7 0,0 8,7 14,0 9,7", "0,0 7,7 14,0 8,7 0,14"


def talk(script, level=Level.MASTER):
    """Return the lines that answer the commands, but for the OK."""
    brain = Brain(level, 5, 1, lambda: 0)
    lines = f"start 15 15;INFO max_node 3000;{script}".split(";")
    answers = [brain.answer(command) or "" for command in read_commands(lines, lambda: 0)]
    return [line for line in "\n".join(answers).splitlines() if line not in ("", "OK")]


def yxboard(stones):
    points = stones.split()
    owned = [f"{point},{1 + (len(points) - index) % 2}" for index, point in enumerate(points)]
    return ";".join(["yxboard", *owned, "done"])


def points_in(lines, *patterns):
    found = [re.fullmatch(f"MESSAGE {p}", line) for p, line in zip(patterns, lines, strict=True)]
    return [(int(each[1]), int(each[2])) for each in found if each.groups()]


def test_swap2_opens_with_three_stones_whatever_the_last_game_left():
    lines = talk(f"{yxboard('1,1 2,2')};yxswap2step1")
    assert len(set(points_in(lines, *(f"SWAP2 MOVE{n} {_PAIR}" for n in (1, 2, 3))))) == 3


@pytest.mark.parametrize(
    ("stones", "step", "answer"),
    [
        ("7,7 0,0 8,7", 2, "SWAP1 YES"),
        ("0,0 7,7 14,0", 2, "SWAP1 NO"),
        (_BLACK_AHEAD, 3, "SWAP2 YES"),
        (_WHITE_AHEAD, 3, "SWAP2 NO"),
    ],
)
def test_swap2_says_yes_to_black(stones, step, answer):
    assert talk(f"{yxboard(stones)};yxswap2step{step}") == [f"MESSAGE SWAP2 {answer}"]


def test_swap2_adds_two_stones_to_an_even_position(monkeypatch):
    monkeypatch.setattr("gomoku_app.ai.opening_play._TOO_CLOSE", 1)
    lines = talk(f"{yxboard('7,7 7,8 2,2')};yxswap2step2")
    assert len(set(points_in(lines, f"SWAP2 MOVE4 {_PAIR}", f"SWAP2 MOVE5 {_PAIR}"))) == 2


def test_having_taken_black_it_answers_a_bare_turn_with_blacks_stones():
    lines = talk(f"{yxboard(_BLACK_AHEAD)};yxswap2step3;turn 0,14;turn 14,14;turn 5,0")
    assert lines[-1].startswith("ERROR") and "over" in lines[-1]  # It made five in two moves.


@pytest.mark.parametrize("level", [Level.CLASSIC, Level.MASTER])
def test_soosyrv_opens_with_a_named_opening(level):
    lines = talk("INFO rule 2;yxsoosorvstep1", level)
    points = points_in(lines, *(f"SOOSORV MOVE{n} {_PAIR}" for n in (1, 2, 3)))
    first, second, third = (max(abs(x - 7), abs(y - 7)) for x, y in points)
    assert (first, second) == (0, 1) and third in (1, 2)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("yxsoosorvstep2;7,7;0,0;8,7", "SWAP1 YES"),
        ("yxsoosorvstep2;0,0;7,7;14,0", "SWAP1 NO"),
        ("yxsoosorvstep3;7,7;7,6;8,8", rf"MOVE4 {_PAIR} [1-8]"),
        ("yxsoosorvstep4 2;7,7;0,0;8,7;14,0", "SWAP2 NO"),
        ("yxsoosorvstep4 2;0,0;7,7;14,0;8,7", "SWAP2 YES"),
        (f"yxsoosorvstep6;{_FOUR};8,7;0,0;8,6", "MOVE5C 0 0"),
        (f"yxsoosorvstep6;{_FOUR};8,7", "MOVE5C 8 7"),
    ],
)
def test_soosyrv_steps_with_one_answer(command, answer):
    [line] = talk(f"INFO rule 2;{command};done")
    assert re.fullmatch(f"MESSAGE SOOSORV {answer}", line)


@pytest.mark.parametrize("count", [1, 8])
def test_soosyrv_offers_the_fifth_stones(count):
    lines = talk(f"INFO rule 2;yxsoosorvstep5 {count};{_FOUR};done")
    texts = "REFRESH", *[_PAIR] * count, "DONE"
    assert len(set(points_in(lines, *(f"SOOSORV MOVE5 {text}" for text in texts)))) == count


@pytest.mark.parametrize("level", [Level.CLASSIC, Level.MASTER])
def test_nbest_lists_moves_and_plays_the_first(level):
    *listed, move = talk(f"{yxboard('7,7 7,8 8,8')};yxnbest 3", level)
    firsts = [re.match(r"MESSAGE \(\d\) \d+% (\S+)", line)[1] for line in listed]
    assert len(set(firsts)) == 3 and firsts[0] == move


def test_a_rectangles_points_have_the_row_first():
    assert talk("start 20 10;play 9,19;play 19,9") == ["9,19", "ERROR 19,9 is off the board."]
