import pytest

from gomoku_app.coach.lesson import Topic, exercises
from gomoku_app.coach.patterns import threats
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.game.fouls import Foul
from gomoku_app.text.lesson import page
from tests.support.boards import moves
from tests.support.judging import Sceptic, all_fives

BY_TOPIC = {exercise.topic: exercise for exercise in exercises()}


def test_every_topic_has_an_exercise_and_a_page():
    assert list(BY_TOPIC) == list(Topic)
    assert all(all(page(topic)) for topic in Topic)


@pytest.mark.parametrize("exercise", [e for e in exercises() if e.make], ids=lambda e: e.topic)
def test_what_is_taught_as_a_win_beats_every_defence(exercise):
    (answer,) = exercise.answers()
    assert Puzzle.of(exercise.position, [answer, *exercise.sequel]).plays_out()
    assert Sceptic().loses(exercise.position.play(answer), len(exercise.sequel))


@pytest.mark.parametrize(
    ("topic", "blocks"),
    [(Topic.FOUR, "e5"), (Topic.OPEN_THREE, "c3 g7"), (Topic.BROKEN_THREE, "e2 e4 e7")],
)
def test_the_blocks_hold_and_all_else_loses(topic, blocks):
    position, sceptic = BY_TOPIC[topic].position, Sceptic()
    holding = [p for p in position.legal_points() if not sceptic.wins(position.play(p), 3)]
    assert holding == BY_TOPIC[topic].answers() == moves(blocks)


def test_there_is_one_foul_of_each_kind_and_nothing_else_to_see():
    position = BY_TOPIC[Topic.FOULS].position
    assert sorted(position.forbidden().values(), key=list(Foul).index) == list(Foul)
    assert not threats(position.stones, position.to_move.other)


def test_the_trap_is_a_double_three():
    trap = BY_TOPIC[Topic.TRAP]
    after = trap.position.play(*trap.answers())
    (five,) = all_fives(after.stones, trap.position.to_move)
    assert after.foul(five) is Foul.DOUBLE_THREE
