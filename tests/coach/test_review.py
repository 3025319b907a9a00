from contextlib import closing
from threading import Event

import pytest
from hypothesis import given, settings

from gomoku_app.ai import Limits, make_bot
from gomoku_app.ai.analysis import is_compiled
from gomoku_app.coach import stored_reviews, weaknesses
from gomoku_app.coach.mistakes import MistakeKind, Severity
from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.puzzles import shipped
from gomoku_app.coach.review import Review, Story
from gomoku_app.coach.reviewer import complete
from gomoku_app.game import Colour, Ending, Outcome, Position, Record, Rule, Rules
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import record_of as record_of_match
from gomoku_app.play.openings import Opening
from gomoku_app.records import read, write
from gomoku_app.text import review as words
from tests.support.boards import any_game, moves, played, point
from tests.support.driving import state_of
from tests.support.judging import Sceptic, adviser

TIC_TAC_TOE = Rules(3, 3, 3)
# White leaves a four, Black overlooks the five, White leaves it again, and Black takes it.
BLUNDERS = "h8 g8 i8 g9 j8 f9 k8 a1 a15 c1 l8"


def record_of(text, rules=None):
    return Record.of_moves(Position.empty(rules or Rules()), moves(text))


def reviewed(record, nodes=3_000):
    return complete(Review.begin(record), adviser(nodes))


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
    assert words.explanation(allowed).endswith("The same was overlooked at move 10.")
    assert words.explanation(missed) == "Black had a win at L8."
    assert [puzzle.line for puzzle in review.missed_wins(Colour.BLACK)] == [(point("l8"),)]
    assert not [puzzle for puzzle in review.missed_wins(Colour.WHITE) if puzzle.to_move == "black"]


def test_moves_after_a_forced_loss_are_not_piled_up():
    # After X's corner, any reply but the centre loses. O's later moves change nothing.
    review = reviewed(record_of("a1 a2 b2 b3 c3", TIC_TAC_TOE))
    assert decisive(review) == [(2, MistakeKind.ALLOWED_WIN)]
    assert review.mistakes[0].better == point("b2")
    assert review.mistakes[0].proof.win_in == 5  # Against the longest defence, not the one played.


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
    assert words.explanation(mistake).startswith("Black's chances fell from")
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
        library.note_progress("reviews-1", stored_reviews.key_of(other), "[[1], 2]")
        assert stored_reviews.recall(library, other) is other


def test_only_the_players_own_mistakes_count_as_weaknesses(tmp_path):
    with closing(Library(tmp_path / "games.db")) as library:
        library.add([row_for(record_of(BLUNDERS), you=Colour.BLACK), row_for(record_of("h8"))])
        games = weaknesses.own_games(library)
        (waiting,) = weaknesses.survey(library, games).waiting
        weaknesses.note_motifs(library, complete(waiting, adviser(3_000)))
        found = weaknesses.survey(library, games)
    assert (found.weaknesses[0].motif, found.waiting) == (Motif.QUICK_WIN, [])
    assert Motif.OPEN_THREE not in dict(found.weaknesses)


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
            before, proof = mistake.position, mistake.proof
            if not proof or proof.win_in > 9:
                continue
            checked += 1
            if mistake.kind is MistakeKind.MISSED_WIN:
                assert sceptic.loses(before.play(mistake.better), proof.win_in - 1)
                assert not sceptic.loses(before.play(mistake.move), proof.win_in - 1)
            else:
                assert sceptic.wins(before.play(mistake.move), proof.win_in)
                assert not sceptic.wins(before.play(mistake.better), proof.win_in)
    assert checked >= 3


@pytest.mark.skipif(not is_compiled(), reason="takes minutes without the compiled search")
def test_a_hint_that_promises_a_win_or_a_loss_is_right():
    sceptic, asked = Sceptic(), adviser(50_000)
    for puzzle in [p for p in shipped() if p.moves == 3 and not p.is_defence][:4]:
        won = asked.evaluate(puzzle.position)
        after = puzzle.position.play(won.line[0])
        assert sceptic.loses(after, won.win_in - 1)
        assert sceptic.loses(after, -asked.evaluate(after).win_in)


@settings(max_examples=25)
@given(any_game(largest=8, longest=20))
def test_any_game_is_reviewed_and_its_notes_leave_the_moves_alone(game):
    rules, line = game
    record = Record.of_moves(Position.empty(rules), line)
    review = reviewed(record, nodes=200)
    for mistake in review.mistakes:
        assert mistake.better != mistake.move
        assert all(mistake.position.play(mistake.move)[stone] for stone in mistake.stones)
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
