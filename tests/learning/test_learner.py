import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.rating import History
from gomoku_app.game import Colour, Rule
from gomoku_app.learning import sets, today
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.learner import PUZZLE_FLOOR, Experience, Learner
from gomoku_app.learning.own_games import OwnGame
from gomoku_app.learning.schedule import due_days, streak
from gomoku_app.learning.today import ActivityKind
from gomoku_app.learning.tries import Grade, Source, note_try
from gomoku_app.library.library import Library
from gomoku_app.library.migrations import migrate
from gomoku_app.library.results import Result
from gomoku_app.library.schema import MIGRATIONS
from tests.support.learning import day, tried

NEAR_800 = [each.key for each in shipped().values() if 780 <= each.rating <= 820]
FAILED, SOLVED = Grade.FAILED, Grade.SOLVED


def rating(*tries):
    return Learner(day(0), tries=tries).puzzle_rating


def test_the_puzzle_rating_moves_gently_has_a_floor_and_waits_to_be_shown():
    start, won, lost = rating(), rating(tried(NEAR_800[0])), rating(tried(NEAR_800[0], 0, FAILED))
    assert 0 < won.value - start.value < 150 and 0 < start.value - lost.value < 150
    assert not won.is_placed
    hopeless = rating(*(tried(key, 0, FAILED) for key in list(shipped())[:40]))
    assert (hopeless.value, hopeless.is_placed) == (PUZZLE_FLOOR, True)


def test_only_a_first_try_is_rated_and_a_known_idea_counts_for_less():
    key = NEAR_800[0]
    assert rating(tried(key, 0, FAILED), tried(key, 1)) == rating(tried(key, 0, FAILED))
    assert rating(tried(key, source=Source.LESSON), tried(key)) == rating()
    assert rating().value < rating(tried(key, source=Source.IDEA)).value < rating(tried(key)).value


def test_a_failed_puzzle_comes_back_at_growing_gaps_until_it_is_learnt():
    tries, gaps = [tried("a", 0, FAILED), tried("a", 0), tried("b", 0)], []
    while due := due_days(tries):
        gaps.append((due["a"] - tries[-1].day).days)
        tries.append(tried("a", (due["a"] - day(0)).days))
    assert gaps == [1, 2, 6, 17]


def test_a_clock_that_is_set_back_loses_no_repeat():
    assert due_days([tried("a", 5, FAILED), tried("a", 1), tried("a", 2, FAILED)]) == {"a": day(6)}


@pytest.mark.parametrize(
    ("practised", "now", "count"),
    [
        ([], 0, 0),
        ([1, 2, 3], 3, 3),
        ([1, 2, 3], 4, 3),
        ([1, 2, 3], 5, 0),
        ([0, 2, 3], 3, 2),
        ([1, 2, 3], 2, 3),
        ([1, 2, 3], -30, 3),
        ([1, 2, 400], 2, 2),
    ],
)
def test_the_streak_survives_a_wrong_clock(practised, now, count):
    assert streak(set(map(day, practised)), day(now)) == count


def test_an_idea_is_weak_after_three_failures_and_practice_cures_it():
    games = [OwnGame(n, str(day(0)), Colour.BLACK, True, ("crossing",)) for n in range(2)]
    learner = Learner(day(1), games=games)
    assert learner.weak_ideas == []
    learner = replace(learner, tries=[tried("a", 1, FAILED, idea="crossing")])
    assert learner.weak_ideas == [Idea.CROSSING]
    practice = [tried(str(n), 2, idea="crossing") for n in range(5)]
    assert replace(learner, tries=[*learner.tries, *practice]).weak_ideas == []


@pytest.mark.parametrize("rule", Rule)
def test_a_mixed_set_is_varied_near_the_rating_and_in_your_rule(rule):
    learner = Learner(day(0), rule)
    listed = [shipped()[key] for key in sets.mixed_keys(learner, Random(1))]
    assert len({each.ideas[0] for each in listed}) == sets.SET_SIZE
    assert sum(each.facts["task"] == "win" for each in listed) >= 3
    assert all(each.rule == rule and abs(each.rating - 700) < 450 for each in listed)


def test_puzzles_are_turned_at_random():
    rng = Random(1)
    assert len({sets.shipped_item(NEAR_800[0], Source.MIXED, rng).position for _ in range(9)}) > 3


def test_a_beginners_first_day_asks_only_what_it_teaches():
    plan = today.new_day(Learner(day(0), experience=Experience.NEW), Random(1))
    *lessons, puzzles, game = plan.activities
    assert (lessons[0].idea, game.kind) == (Idea.FIVE, ActivityKind.GAME)
    assert {shipped()[key].ideas[0] for key in puzzles.keys} == {each.idea for each in lessons}


def test_a_later_day_has_repeats_the_last_game_and_the_weakest_idea(tmp_path):
    tries = [tried(key, 0, FAILED, idea="open_three") for key in NEAR_800[:5]]
    games = [OwnGame(1, str(day(0)), Colour.BLACK, True, (), "own")]
    learner = Learner(day(1), experience=Experience.EXPERIENCED, tries=tries, games=games)
    with closing(Library(tmp_path / "games.db")) as library:
        plan = today.day_for(library, learner, Random(1))
        assert today.day_for(library, learner, Random(2)) == plan
    kinds = [(each.kind, len(each.keys), each.idea) for each in plan.activities]
    assert kinds == [
        ("repeat", 3, None),
        ("last_game", 1, None),
        ("lesson", 0, Idea.WIN_BY_FOURS),
        ("practice", 3, Idea.OPEN_THREE),
        ("game", 0, None),
    ]


@pytest.mark.parametrize(("score", "level"), [(1, 8), (0, 4)])
def test_until_it_is_placed_the_days_level_moves_by_two_at_most(score, level):
    history = History.of([Result("", "", "level 6", score, 1)])
    learner = Learner(day(0), experience=Experience.CASUAL, history=history)
    assert today.level_for(learner, 1).number == level


def test_the_days_level_is_the_one_that_the_result_offered():
    history = History.of([Result("won", "", "level 2", 1, 1)])
    offered = history.change_by("won").next_level
    assert today.level_for(Learner(day(0), history=history), 1) is offered


@pytest.mark.parametrize("grade", [FAILED, Grade.SKIPPED])
def test_a_lesson_that_went_badly_gets_one_day_of_practice_before_the_next(grade):
    tries = [tried(key, 0, grade, Source.LESSON, "four_three") for key in "ab"]
    lessons = {"four_three": str(day(0))}
    learner = Learner(day(1), experience=Experience.CASUAL, tries=tries, lessons=lessons)
    practice, _game = today.new_day(learner, Random(1)).activities
    assert (practice.kind, practice.idea) == (ActivityKind.PRACTICE, Idea.FOUR_THREE)
    tries.append(tried(practice.keys[0], 1, FAILED, Source.IDEA, "four_three"))
    assert today.lessons_for_a_day(replace(learner, today=day(2))) == [Idea.DOUBLE_THREE]


def test_short_lessons_share_a_day_and_a_long_one_has_its_own():
    learner = Learner(day(0), experience=Experience.NEW)
    assert today.lessons_for_a_day(learner) == [Idea.FIVE, Idea.FOUR, Idea.OPEN_FOUR]
    learner = Learner(day(0), experience=Experience.CASUAL)
    assert today.lessons_for_a_day(learner) == [Idea.FOUR_THREE]


def test_the_optional_part_is_only_for_renju():
    done = dict.fromkeys(list(Idea)[:-3], "")
    assert Learner(day(0), lessons=done).next_lesson is None
    assert Learner(day(0), Rule.RENJU, lessons=done).next_lesson is Idea.FOULS


def test_the_progress_of_version_0_2_is_carried_over(tmp_path):
    clean, failed, repeated, learnt, in_lesson = NEAR_800[:5]
    rows = {
        "puzzles": {
            clean: "solved",
            failed: "tried",
            repeated: "solved",
            learnt: "solved",
            in_lesson: "solved",
        },
        "puzzle-first-tries": {
            clean: "1",
            failed: "-2",
            repeated: "-3",
            learnt: "-4",
            in_lesson: "0",
        },
        "puzzle-repeats": {failed: f"{day(1)} 1", repeated: f"{day(3)} 3", learnt: ""},
        "lesson": {"page": "0", "furthest": "6"},
    }
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as database:
        migrate(database, MIGRATIONS[:3])
        facts = [(topic, *pair) for topic, pairs in rows.items() for pair in pairs.items()]
        database.executemany("INSERT INTO progress VALUES (?, ?, ?)", facts)
    with closing(Library(tmp_path / "games.db")) as library:
        note_try(library, tried(NEAR_800[5]))
        learner = Learner.read(library, str(day(0)), Rule.FREESTYLE)
    assert learner.solved == {clean, repeated, learnt, in_lesson, NEAR_800[5]}
    assert (learner.due, learner.due_by(day(1000))) == ([], [failed, repeated])
    assert (learner.puzzle_rating.results, learner.next_lesson) == (5, Idea.DOUBLE_THREE)
