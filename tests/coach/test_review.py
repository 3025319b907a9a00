import re
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest
from hypothesis import given, settings

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.analysis import is_compiled
from gomoku_app.coach import stored_reviews
from gomoku_app.coach.adviser import Adviser, Evaluation, turned_moves
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.mistakes import Mistake, MistakeKind, Severity
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.review import Review, Story
from gomoku_app.coach.reviewer import complete
from gomoku_app.coach.takeaway import find_takeaway
from gomoku_app.game import Colour, Ending, Outcome, Position, Record, Rule, Rules
from gomoku_app.game.symmetry import symmetries
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import record_of as record_of_match
from gomoku_app.play.openings import Opening
from gomoku_app.records import read, write
from gomoku_app.text import review as words
from gomoku_app.text.mistakes import explanation, mistake_slide
from gomoku_app.text.plans import plan_phrase
from tests.support.boards import any_game, moves, played, point
from tests.support.driving import state_of
from tests.support.judging import Sceptic, adviser

TIC_TAC_TOE = Rules(3, 3, 3)
# White leaves a four, Black overlooks the five, White leaves it again, and Black takes it.
BLUNDERS = "h8 g8 i8 g9 j8 f9 k8 a1 a15 c1 l8"


def record_of(text, rules=None):
    return Record.of_moves(Position.empty(rules or Rules()), moves(text))


def reviewed(record, nodes=3_000):
    return complete(Review.begin(record), nodes, Event())


def decisive(review):
    return [(m.number, m.kind) for m in review.mistakes if m.kind is not MistakeKind.INACCURACY]


def test_a_missed_five_and_the_moves_that_allowed_it():
    review = reviewed(record_of(BLUNDERS))
    allowed, missed = review.mistakes[-2:]
    assert [(m.number, m.kind, str(m.better), m.repeats) for m in (allowed, missed)] == [
        (8, MistakeKind.ALLOWED_WIN, "l8", (10,)),
        (9, MistakeKind.MISSED_WIN, "l8", ()),
    ]
    assert review.turning_point == 8
    assert allowed.severity is missed.severity is Severity.BLUNDER
    assert explanation(allowed).endswith("The same was overlooked at move 10.")
    assert explanation(missed) == "Black had a win at L8."
    assert (allowed.idea, missed.idea, missed.puzzle().line) == (
        Idea.FOUR,
        Idea.FIVE,
        (point("l8"),),
    )


def test_a_side_that_missed_a_five_is_never_fully_accurate():
    """Black's win is never in doubt, so its chances do not fall."""
    review = given_chances("h8 a1 i8 a3 j8 a5 k8 g8 a15", [0.9] + [1] * 9, mistaken={9})
    assert review.accuracy(Colour.BLACK) < 0.9


def given_chances(text, blacks_chances, mistaken=(), winner=None):
    review = Review.begin(record_of(text))
    chances = (1 - chance if n % 2 else chance for n, chance in enumerate(blacks_chances))
    evaluations = tuple(Evaluation(chance, (point("o1"),)) for chance in chances)
    outcome = winner and Outcome(Ending.RESIGNATION, winner)
    return replace(review, evaluations=evaluations, mistaken=frozenset(mistaken), outcome=outcome)


@pytest.mark.parametrize(
    ("chances", "mistaken", "story", "turning_point"),
    [
        # A blunder throws the game away, and an inaccuracy only finishes it.
        ([0.5, 0.5, 0.4, 0.4, 0.83, 0.83, 0.99], {4, 6}, Story.TURNED, 4),
        # The first blunder is given back, and the second is not.
        ([0.5, 0.5, 0.99, 0.55, 0.55, 0.55, 0.99], {2, 3, 6}, Story.TURNED, 6),
        # White is behind from the first move, as in freestyle, and still has a move to regret.
        ([0.8, 0.87, 0.87, 0.87, 0.87, 0.87, 1], {6}, Story.TURNED, 6),
        ([0.9, 0.95, 0.96, 0.96, 0.98, 0.98, 0.99], set(), Story.OPENING, None),
    ],
)
def test_the_turning_point_is_the_move_to_want_back(chances, mistaken, story, turning_point):
    review = given_chances("h8 i9 i8 g8 j7 a1", chances, mistaken, Colour.BLACK)
    assert (review.story, review.turning_point) == (story, turning_point)


def test_a_move_is_never_bettered_by_its_own_mirror_image():
    game = record_of("h8 g8 g9 i9 i7 f10 h6 h7 j6 k5 i6", Rules(rule=Rule.RENJU))
    second = [mistake for mistake in reviewed(game).mistakes if mistake.number == 2]
    assert not {mistake.better for mistake in second} & set(moves("h7 h9 i8"))
    assert adviser().alternative(played("h8"), point("g9")).line[0] not in moves("g7 i7 i9")


def test_turning_a_game_changes_only_its_points():
    line = moves("h8 i9 i8 g8 j7 g9 h9 h7 a3 f9 g10 f11 k6")
    review = reviewed(Record.of_moves(Position.empty(Rules()), line), 500)
    assert len(review.mistakes) > 1
    for turn in symmetries(Rules())[1::3]:
        other = reviewed(Record.of_moves(Position.empty(Rules()), turned_moves(line, turn)), 500)
        # The empty board and the first stone look the same every way up, so their lines may differ.
        assert other.evaluations[2:] == tuple(e.turned(turn) for e in review.evaluations[2:])
        assert [(m.number, m.idea) for m in other.mistakes] == [
            (m.number, m.idea) for m in review.mistakes
        ]


@pytest.mark.parametrize(
    ("game", "colour", "number", "idea", "is_mistake"),
    [
        ("h8 e5 i9 f5 h9 h5 o15 g5 d5 i5", Colour.BLACK, 7, Idea.BROKEN_THREE, True),
        # To the search White is lost from its first move, but what beat it was the open three.
        ("h8 a1 i8 a3 j8 c12 k8 l8 g8", Colour.WHITE, 6, Idea.OPEN_THREE, True),
        ("h8 g8 i8 g9 j8 f9 k8 a1 a15 l8", Colour.BLACK, 9, Idea.FIVE, True),
        ("h8 e5 i9 f5 h9 h5 o15 g5 d5 i5", Colour.WHITE, 8, Idea.OPEN_FOUR, False),
    ],
)
def test_the_takeaway_is_the_costliest_mistake_or_else_the_best_move(
    game, colour, number, idea, is_mistake
):
    _review, found = find_takeaway(Review.begin(record_of(game)), colour, adviser())
    assert (found.move.number, found.idea, found.is_mistake) == (number, idea, is_mistake)


def test_moves_after_a_forced_loss_are_not_piled_up():
    # After X's corner, any reply but the centre loses. O's later moves change nothing.
    review = reviewed(record_of("a1 a2 b2 b3 c3", TIC_TAC_TOE))
    assert decisive(review) == [(2, MistakeKind.ALLOWED_WIN)]
    assert review.mistakes[0].better == point("b2")
    assert review.mistakes[0].plan.plies == 5  # Against the longest defence, not the one played.


def test_perfect_play_has_no_mistakes():
    review = reviewed(record_of("b2 a1 c3 a3 a2 c2 b1 b3 c1", TIC_TAC_TOE))
    assert (review.mistakes, review.turning_point) == ([], None)
    assert words.summary(review) == "No mistakes found."
    assert review.accuracy(Colour.BLACK) > 0.6


def test_a_slower_win_is_no_mistake():
    start = played("h8 a1 i8 a3 j8 a5 c12 b12 d12 o1 e12 o3")
    assert decisive(reviewed(Record.of_moves(start, moves("f12 g12 k8 l8 g8")))) == []


def test_a_move_far_from_the_fight_costs_chances_and_accuracy():
    review = reviewed(record_of("h8 i9 a1"))
    mistake = review.mistakes[-1]
    assert (mistake.number, mistake.kind) == (3, MistakeKind.INACCURACY)
    assert explanation(mistake).startswith("A1 is out of play. Black's chances fell from")
    assert review.accuracy(Colour.BLACK) < 0.5


def test_stones_before_a_swap_are_judged_by_their_balance_alone():
    state = state_of("h8 a1 i9 white j10", Rules(), opening=Opening.SWAP2)
    review = reviewed(read(write([record_of_match(state, "")], "sgf").data).records[0])
    assert all(mistake.number > 3 for mistake in review.mistakes)
    assert words.balance(review, 3).startswith("Too uneven to offer")


def test_a_resignation_in_a_sound_position_is_called_so():
    record = record_of("b2 a1", TIC_TAC_TOE)
    record.result = Outcome(Ending.RESIGNATION, Colour.BLACK)
    review = reviewed(record)
    assert (review.story, review.turning_point) == (Story.STILL_LEVEL, None)


@pytest.mark.parametrize("seed", range(3))
def test_a_won_game_has_a_turning_point_and_no_better_move_loses(seed):
    bots = {Colour.BLACK: make_bot(7 + seed, seed), Colour.WHITE: make_bot(12, seed)}
    position, game = Position.empty(Rules()), []
    while not position.outcome:
        game.append(bots[position.to_move].decide(position, Limits(), Event()).move)
        position = position.play(game[-1])
    review = reviewed(Record.of_moves(Position.empty(position.rules), game))
    assert review.positions[review.turning_point - 1].to_move is position.outcome.winner.other
    for mistake in review.mistakes:
        assert not adviser(500).plan(mistake.position.play(mistake.better))
    for position, known in zip(review.positions, review.evaluations, strict=True):
        if known.is_lost and known.win_in >= -6:
            assert Sceptic().loses(position, -known.win_in)


def test_a_kept_review_comes_back_whole_but_not_for_another_game(tmp_path):
    review, other = reviewed(record_of(BLUNDERS)), Review.begin(record_of(BLUNDERS[:-3]))
    with closing(Library(tmp_path / "games.db")) as library:
        stored_reviews.keep(library, review)
        assert stored_reviews.recall(library, Review.begin(record_of(BLUNDERS))) == review
        assert stored_reviews.recall(library, other) is other
        library.note_progress("reviews-2", stored_reviews.key_of(other), "[[1], 2]")
        assert stored_reviews.recall(library, other) is other


@pytest.mark.skipif(not is_compiled(), reason="takes minutes without the compiled search")
@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.RENJU])
def test_each_claimed_win_beats_every_defence(rule):
    sceptic, checked = Sceptic(), 0
    for seed in range(3):
        bot, position, game = make_bot("casual", seed), Position.empty(Rules(rule=rule)), []
        while not position.outcome and len(game) < 30:
            game.append(bot.decide(position, Limits(), Event()).move)
            position = position.play(game[-1])
        for mistake in reviewed(Record.of_moves(Position.empty(position.rules), game)).mistakes:
            before, proof = mistake.position, mistake.plan
            if not proof or proof.plies > 9:
                continue
            checked += 1
            if mistake.kind is MistakeKind.MISSED_WIN:
                assert sceptic.loses(before.play(mistake.better), proof.plies - 1)
                assert not sceptic.loses(before.play(mistake.move), proof.plies - 1)
            else:
                assert sceptic.wins(before.play(mistake.move), proof.plies)
                assert not sceptic.wins(before.play(mistake.better), proof.plies)
    assert checked >= 3


@settings(max_examples=25)
@given(any_game(largest=8, longest=20))
def test_any_game_is_reviewed_and_its_notes_leave_the_moves_alone(game):
    rules, line = game
    record = Record.of_moves(Position.empty(rules), line)
    review = reviewed(record, nodes=200)
    for mistake in review.mistakes:
        assert mistake.better != mistake.move
        assert all(
            mistake.position.play(mistake.move)[stone] for stone in mistake_slide(mistake).stones
        )
        sentences = explanation(mistake).split(". ")
        assert all(len(re.findall(r"[A-V][0-9]+", sentence)) <= 2 for sentence in sentences)
    for position, evaluation in zip(review.positions, review.evaluations, strict=True):
        assert words.how_it_stands(position, evaluation)
        for move in evaluation.line:
            position = position.play(move)
    noted = read(write([words.annotated(record, review)], "sgf").data).records[0]
    assert noted.moves() == line
    assert not any(node.comment for node in record.root.walk())


def test_notes_keep_comments_and_are_not_written_twice():
    record = record_of(BLUNDERS)
    list(record.root.main_line())[8].comment = "Mine"
    review = reviewed(record)
    once = words.annotated(record, review)
    missed = list(once.root.main_line())[8]
    assert missed.comment.startswith("Mine\n\nBlack had a win")
    assert [str(node.move) for node in missed.parent.children] == ["a15", "l8"]
    assert write([words.annotated(once, review)], "sgf").data == write([once], "sgf").data


def test_moves_out_of_turn_or_past_the_five_are_not_judged():
    record = record_of("a1 b1 a2 b2 a3", TIC_TAC_TOE)
    list(record.root.main_line())[-1].add(point("c3"), Colour.BLACK).add(point("b3"), Colour.WHITE)
    review = reviewed(record)
    assert review.irregular == {6, 7}
    assert all(mistake.number < 6 for mistake in review.mistakes)


def test_the_guard_speaks_only_when_another_move_would_do():
    asked, three = adviser(), played("h8 g9 i8 g10 j8")
    assert asked.refutation(three, point("a1")).plies == 3
    assert asked.refutation(played("h8 g8 i8 g9 j8 f9 k8"), point("l8")) is None
    assert asked.refutation(played("h8 a1 i8 a3 j8 a5 k8"), point("o15")) is None


@pytest.mark.parametrize("seed", range(4))
def test_a_takeaway_never_calls_the_move_played_better_than_itself(seed):
    position, game = Position.empty(Rules()), []
    bots = {Colour.BLACK: make_bot(10, seed), Colour.WHITE: make_bot(8, seed)}
    while not position.outcome and len(game) < 30:
        game.append(bots[position.to_move].decide(position, Limits(), Event()).move)
        position = position.play(game[-1])
    review = Review.begin(Record.of_moves(Position.empty(Rules()), game))
    _review, found = find_takeaway(review, Colour.WHITE, adviser(10_000))
    assert not (found and found.is_mistake and found.move.move in found.puzzle.line)


def test_a_better_move_is_searched_longer_than_it_took_to_find_the_mistake(monkeypatch):
    shares, after = [], Adviser.after

    def noting(self, position, move, share=1):
        if position.stones.placed == 3 and move.distance(point("h8")) < 4:
            shares.append(share)
        return after(self, position, move, share)

    monkeypatch.setattr(Adviser, "after", noting)
    assert [m.number for m in reviewed(record_of("h8 i9 j10 a1")).mistakes][:1] == [4]
    assert max(shares) >= 4


@pytest.mark.parametrize(("plies", "severity"), [(5, Severity.BLUNDER), (7, Severity.MISTAKE)])
def test_to_allow_a_short_win_is_a_blunder_however_little_there_was_to_lose(plies, severity):
    lost, holding = Evaluation(0, moves("a1"), -plies - 1), Evaluation(0.1, moves("g8"))
    assert Mistake(4, played("h8 i9 i8"), lost, holding).severity is severity


def test_a_win_is_not_said_to_start_with_a_block_that_makes_no_four():
    position = played("h8 a1 i8 a2 j8 a3 o15 a4")
    plan = Plan(position, moves("a5 o1 k8 l8 g8"), 5)
    assert plan_phrase(plan).endswith("after the forced block at A5")
