import os
from collections import Counter

import pytest

from gomoku_app.ai.analysis import Verdict, is_compiled
from gomoku_app.coach import progress
from gomoku_app.coach.chapters import Chapter
from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.puzzles import Puzzle, Theme, shipped, with_motif
from gomoku_app.coach.solving import Ruling, known_answer, prepared, searched_answer
from gomoku_app.game import GomokuError, Point, Position
from gomoku_app.game.position import play_all
from gomoku_app.library.library import Library
from tests.support.boards import moves, played, point
from tests.support.judging import Sceptic, adviser

slow = pytest.mark.skipif(not is_compiled(), reason="takes minutes without the compiled search")
OPEN_THREE = Puzzle.of(played("h8 a1 i8 a3 j8 a5"), moves("k8 g8 l8"))
WINS = [puzzle for puzzle in shipped() if not puzzle.is_defence]
DEFENCES = [puzzle for puzzle in shipped() if puzzle.is_defence]


def sample(puzzles, every):
    return puzzles if os.environ.get("ALL_PUZZLES") else puzzles[::every]


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path / "library.db")
    yield library
    library.close()


def test_there_are_enough_of_each_theme_and_motif_easiest_first():
    themes = Counter(puzzle.theme for puzzle in shipped())
    assert len(shipped()) >= 600
    assert all(themes[theme] >= 30 for theme in Theme)
    assert all(len(with_motif(motif)) >= 5 for motif in Motif)
    assert all(len(chapter.puzzles) == 3 for chapter in Chapter)
    ratings = [puzzle.rating for puzzle in shipped()]
    assert ratings == sorted(ratings)
    assert ratings[0] < 600 and ratings[-1] > 2500


def test_none_is_a_rotation_or_mirror_of_another():
    seen = set()
    for puzzle in shipped():
        stones, images = (puzzle.black, puzzle.white), set()
        for step in range(8):
            stones = [[Point(p.row, 14 - p.column) for p in side] for side in stones]
            if step == 4:
                stones = [[Point(p.row, p.column) for p in side] for side in stones]
            images.add(tuple(map(frozenset, stones)))
            image = Puzzle(puzzle.rules, *stones, puzzle.to_move, puzzle.line)
            assert image.key == puzzle.key
        assert not images & seen
        seen |= images
    assert len({puzzle.key for puzzle in shipped()}) == len(shipped())


def test_each_line_ends_in_five():
    assert all(puzzle.plays_out() for puzzle in WINS)
    assert all(play_all(p.plan.position, p.threat).outcome.winner != p.to_move for p in DEFENCES)


@slow
def test_no_win_is_quicker_than_stated():
    for puzzle in sample(WINS, 5):
        proof = adviser(200_000).win(puzzle.position)
        assert proof.verdict is Verdict.WIN, puzzle.dump()
        assert proof.win_in >= len(puzzle.line), puzzle.dump()


@slow
def test_the_first_move_beats_every_legal_defence():
    sceptic = Sceptic()
    for puzzle in sample([puzzle for puzzle in WINS if puzzle.moves <= 5], 25):
        after = puzzle.position.play(puzzle.line[0])
        assert sceptic.loses(after, len(puzzle.line) - 1), puzzle.dump()


@slow
def test_in_a_defence_only_the_stated_points_hold():
    for puzzle in sample(DEFENCES, 30):
        asked = adviser(100_000)
        for move in puzzle.position.legal_points():
            share = 1 if move in puzzle.line else 30  # It ends as soon as it has a proof.
            is_lost = asked.plan(puzzle.position.play(move), share) is not None
            assert is_lost == (move not in puzzle.line), (move, puzzle.dump())


def test_the_sceptic_rejects_what_does_not_win():
    sceptic, position = Sceptic(), OPEN_THREE.position
    assert sceptic.loses(position.play(point("k8")), 2)
    assert not sceptic.loses(position.play(point("l8")), 20)
    assert not sceptic.loses(played("h8 a1 i8 a3 j8"), 6)


def test_the_known_line_needs_no_search():
    position, line = OPEN_THREE.position, OPEN_THREE.line
    assert known_answer(OPEN_THREE, position, line[0], line) == (Ruling.WINS, line[1:], 2)
    assert known_answer(OPEN_THREE, position, point("g8"), line) is None
    with pytest.raises(GomokuError):
        known_answer(OPEN_THREE, position, point("h8"), line)


def test_another_way_to_win_is_accepted():
    answer = searched_answer(adviser(), OPEN_THREE, OPEN_THREE.position, point("g8"))
    assert answer.ruling is Ruling.WINS
    assert Puzzle.of(OPEN_THREE.position, [point("g8"), *answer.line]).plays_out()


def test_a_wrong_move_is_shown_its_refutation():
    answer = searched_answer(adviser(), OPEN_THREE, played("h8 h9 i8 j7 j8 f5"), point("l8"))
    assert answer.line[0] == point("k8")
    assert answer.ruling in (Ruling.REFUTED, Ruling.UNPROVED)
    answer = searched_answer(adviser(), OPEN_THREE, played("h8 c3 i8 c4 j8 c5"), point("o15"))
    assert (answer.ruling, answer.plies) == (Ruling.LOSES, 3)


@slow
def test_rulings_on_other_first_moves_are_true():
    sceptic, asked, seen = Sceptic(), adviser(5_000), Counter()
    for puzzle in [puzzle for puzzle in WINS if puzzle.moves in (3, 4)][:48:6]:
        position = puzzle.position
        near = sorted(position.legal_points(), key=puzzle.line[0].distance)
        for move in near[:4]:
            answer, after = searched_answer(asked, puzzle, position, move), position.play(move)
            seen[answer.ruling] += 1
            if answer.ruling is Ruling.WINS and answer.plies <= 8:
                assert sceptic.loses(after, answer.plies)
            elif answer.ruling is Ruling.LOSES and answer.plies <= 9:
                assert sceptic.wins(after, answer.plies)
            elif answer.ruling is Ruling.REFUTED:
                assert not sceptic.wins(after.play(*answer.line), 15)
    assert seen[Ruling.WINS]
    assert seen[Ruling.REFUTED]


def test_a_position_of_ones_own_is_to_be_won_or_else_held():
    assert prepared(adviser(), OPEN_THREE.position).plays_out()
    position = played("h8 h9 i8 i9 j8")
    puzzle = prepared(adviser(), position)
    assert puzzle.is_defence
    assert searched_answer(adviser(), puzzle, position, puzzle.line[0]).ruling is Ruling.SOLVED
    assert searched_answer(adviser(), puzzle, position, point("a1")).ruling is Ruling.LOSES


def test_a_puzzle_is_kept_once_and_damage_is_passed_over(library):
    assert progress.keep_own(library, [OPEN_THREE, OPEN_THREE]) == 1
    assert progress.keep_own(library, [OPEN_THREE]) == 0
    unsound = Puzzle.of(Position.empty(OPEN_THREE.rules), moves("h8")).dump()
    for key, text in enumerate(["", "[]", '{"rules": 1}', unsound]):
        library.note_progress("own-puzzles", str(key), text)
    assert progress.own_puzzles(library) == [OPEN_THREE]


def test_the_stored_form_and_key_never_change():
    text = (
        '{"rules":[15,15,5,"freestyle"],"to_move":"black","line":"k8 g8 l8",'
        '"black":"h8 i8 j8","white":"a1 a3 a5"}'
    )
    assert OPEN_THREE.dump() == text
    assert Puzzle.load(text) == OPEN_THREE
    assert OPEN_THREE.key == "8b6f5e5a64eb33a7"
