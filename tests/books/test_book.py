from itertools import count
from threading import Event

import pytest

from gomoku_app.ai import Limits
from gomoku_app.ai.analyser import Analysis, Candidate
from gomoku_app.books.book import BookLine
from gomoku_app.books.built_in import RULES, theory_at
from gomoku_app.books.exporting import records_of
from gomoku_app.books.growing import grow
from gomoku_app.books.importing import merge
from gomoku_app.books.keys import Frame
from gomoku_app.books.page import page_at
from gomoku_app.books.results import Search, Value, store_search
from gomoku_app.books.shelf import open_shelf
from gomoku_app.game import Position, Rules
from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.position import play_all
from gomoku_app.game.symmetry import symmetries
from gomoku_app.records import read
from tests.support.boards import moves, played, point

EMPTY = Position.empty(Rules())


@pytest.fixture
def shelf(tmp_path):
    with open_shelf(tmp_path / "none.db") as shelf:
        yield shelf


def book_of(shelf, *texts):
    merge(shelf, "b", [record for text in texts for record in read(text).records])
    return shelf.book("b")


def listed(book, text):
    page = page_at(book, played(text))
    return [f"{'~' * m.listed.is_transposition}{m.listed.move}" for m in page.moves]


def dump(book):
    tables = ("moves", "notes", "results", "starts")
    return [book.read(f"SELECT * FROM {table} WHERE book = ?1") for table in tables]


def search(book, text, depth, *best):
    candidates = [Candidate(tuple(moves(line)), *value) for line, *value in best]
    store_search(book, Frame.of(played(text)), Search(Analysis(candidates, depth)))


def test_stored_keys_never_change():
    frame = Frame.of(played("h8 h9 i9"))
    assert (frame.key, frame.number_of(point("g7"))) == (750606244637910388, 264)


@pytest.mark.parametrize("turn", symmetries(Rules()))
def test_a_position_is_shown_in_the_orientation_that_is_asked(shelf, turn):
    book = book_of(shelf, "(;B[hh];W[hg];B[ig]C[Kagetsu]LB[aa:x]TR[ib];W[fi])")
    page = page_at(book, play_all(EMPTY, map(turn, moves("i9 h9 h8"))))
    assert [each.listed.move for each in page.moves] == [turn(point("f7"))]
    notes = page.notes
    assert (notes.comment, notes.labels) == ("Kagetsu", {turn(point("a15")): "x"})
    assert notes.marks == {turn(point("i14"))}


def test_a_move_into_a_known_position_is_a_transposition(shelf):
    book = book_of(shelf, "h8 h9 i9 g7 j8", "h8 h9 j8 g7")
    assert listed(book, "h8 h9 j8 g7") == ["~i9"]
    assert listed(book, "h8 h9 i9 g7") == ["j8"]


def test_a_long_merge_reports_how_many_moves_it_has_added(shelf, monkeypatch):
    monkeypatch.setattr("gomoku_app.books.importing._BATCH", 2)
    counts = []
    merge(shelf, "b", read("h8 h9 i9 g7 j8").records, report=counts.append)
    assert counts == [2, 4, 5]


def test_merging_keeps_both_texts_and_twice_changes_nothing(shelf):
    first, second = "(;B[hh];W[hg];B[ig]C[Good]LB[aa:x])", "(;B[hh];W[hg];B[gg]C[Bad]LB[oa:y])"
    book = book_of(shelf, first, second)
    notes = page_at(book, played("h8 h9 i9")).notes
    assert (notes.comment, notes.labels, book.size()) == (
        "Good\n\n---\n\nBad",
        {point("a15"): "x/y"},
        3,
    )
    before = dump(book)
    assert merge(shelf, "B", read(first + second).records)[1:3] == (0, 0)
    assert dump(book) == before


def test_deleting_keeps_what_another_line_reaches_and_can_be_undone(shelf):
    book = book_of(shelf, "(;B[hh];W[hg];B[ig]C[Gone];W[gi];B[jh]C[Kept];W[aa])", "h8 h9 j8 g7 i9")
    before = dump(book)
    book.remove_move(Frame.of(played("h8 h9")), point("g9"))
    assert not page_at(book, played("h8 h9 i9 g7")).is_in_book
    [(line, comment)] = book.search("", 9)
    assert (line.moves, comment) == (tuple(moves("h8 h9 j8 g7 i9")), "Kept")
    assert listed(book, "h8 h9 j8 g7 i9") == ["a15"]
    book.undo(list(book.changes))
    assert dump(book) == before


def test_an_export_has_set_up_positions_passes_and_transposed_lines(shelf):
    texts = "(;AB[aa][bb]PL[W]C[Puzzle];W[cc];AB[dd];B[ee])", "(;B[hh];W[];B[];W[hg])"
    book = book_of(shelf, *texts, "h8 h9 i9 g7 j8 a1", "h8 h9 j8 g7 i9")
    records = records_of(book)
    assert sum(node.move == point("a1") for node in records[0].root.walk()) == 2
    merge(shelf, "copy", records)
    assert shelf.book("copy").size() == book.size()
    assert merge(shelf, "b", records)[1:3] == (0, 0)
    assert shelf.book("copy").search("PUZZ", 9)[0][0].start.stones.placed == 2


def test_a_proof_beats_an_estimate_and_a_deeper_search_a_shallower(shelf):
    book = book_of(shelf, "h8 h9 i9")
    for depth, best, kept in [
        (9, ("g7", 0.4), "g7"),
        (5, ("a1", 0.6), "g7"),
        (10, ("a2", 0.3), "a2"),
        (3, ("a3", 1.0, 7), "a3"),
        (30, ("a4", 0.9), "a3"),
    ]:
        search(book, "h8 h9 i9", depth, best)
        [found] = page_at(book, played("h8 h9 i9")).search.analysis.candidates
        assert found.line == tuple(moves(kept))


def test_values_are_backed_up_but_a_loss_needs_every_move_tried(shelf):
    book = book_of(shelf, "h8 h9 i9 g7 j8")
    search(book, "h8 h9 i9", 9, ("g7", 0.5), ("g8", 0.25))
    search(book, "h8 h9 i9 g7", 9, ("j8", 0.625))
    assert page_at(book, played("h8 h9 i9")).value == Value(0.375)
    search(book, "h8 h9 i9 g7 j8", 9, ("a1", 0.0, -4))
    assert page_at(book, played("h8 h9 i9 g7")).value == Value(1.0, 5)
    page = page_at(book, played("h8 h9 i9"))
    assert (page.value, page.moves[0].value) == (Value(0.25), Value(0.0, -6))
    assert page_at(book, played("h8 h9")).value is None


def test_growing_goes_on_from_where_it_was_stopped(shelf):
    book, line = shelf.create("b", Rules()), BookLine(EMPTY, tuple(moves("h8 h9 j10")))
    stop = Event()

    def report(growth):
        if growth.searched == 3:
            stop.set()

    first = grow(shelf, book, line, Limits(nodes=500), stop, report)
    assert first.added >= 3
    assert first.value == page_at(book, line.position).value
    stop.clear()
    grow(shelf, book, line, Limits(nodes=500), stop, report)
    assert len(book.read("SELECT key FROM results WHERE book = ?1 AND search IS NOT NULL")) == 6
    assert grow(shelf, book, line, Limits(5, 500), Event(), now=count(0, 9).__next__).searched == 0


@pytest.mark.parametrize("rules", RULES)
def test_the_built_in_book_has_every_opening_up_to_the_fifth_move(rules):
    turn = symmetries(rules)[5]
    for opening in NAMED_OPENINGS.values():
        position = play_all(Position.empty(rules), map(turn, opening.stones(rules)))
        theory = theory_at(position)
        assert theory.opening is opening
        for fourth in theory.analysis.candidates:
            for fifth in theory_at(after := position.play(fourth.line[0])).analysis.candidates:
                play_all(after, fifth.line[:1])
