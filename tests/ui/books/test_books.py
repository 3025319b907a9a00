from pathlib import Path

from gomoku_app.game import Colour, Record
from gomoku_app.learning.learner import Experience, note_experience
from gomoku_app.learning.tries import Grade, tries_in
from gomoku_app.play.openings import Opening
from gomoku_app.records import read_file
from gomoku_app.ui import routes
from gomoku_app.ui.analysis.book_screen import BookScreen
from gomoku_app.ui.books.screen import BooksScreen
from gomoku_app.ui.game.screen import GameScreen
from gomoku_app.ui.learn.exercise import ExerciseScreen
from gomoku_app.ui.learn.today import TodayScreen
from tests.support.boards import point
from tests.support.books import STUDY, book_moves, line, make_book, page
from tests.support.driving import app_at, using


def book_at(text):
    return app_at(routes.OpenBook("Mine", line(text)))


async def test_a_book_is_imported_and_exported_from_the_list(tmp_path):
    Path(source := tmp_path / "d4.sgf").write_text(STUDY)
    async with using(app_at()) as user:
        await user.press("6 4")
        await user.at(BooksScreen)
        await user.paste(str(source))
        await user.see("The book's name")
        await user.press("enter")
        await user.see('Added 11 moves to "d4"')
        await user.press("enter")
        await user.see("11 positions")
        await user.press("e enter ctrl+u")
        await user.type(f"{tmp_path / 'out.lib'}\r")
        await user.see("Saved as")
        await user.press("enter d y")
        await user.until(lambda: "11 positions" not in user.text)
    assert len(list(read_file(tmp_path / "out.lib").records[0].root.walk())) > 11


async def test_every_edit_is_saved_at_once_and_can_be_undone():
    make_book()
    async with using(book_at("h8 h9 g9")) as user:
        await user.see("Black is far ahead", "I7", "G8")
        await user.play("a1")
        await user.press("ctrl+y")
        await user.type(";Odd\x1b")
        await user.rest()
        assert book_moves("h8 h9 i9") == ["g7", "i8", "j10", "o1!"]
        assert page("h8 h9 i9 o1").notes.comment == "Odd"
        await user.press("backspace")
        await user.rest()
        assert page("h8 h9 i9 o1").notes.comment == ""
        await user.press("backspace backspace delete y")
        await user.rest()
        assert book_moves("h8 h9") == ["j8"]
        await user.press("backspace end")
        await user.see("Move 6: J10")
    assert book_moves("h8 h9 i9") == ["g7", "i8", "j10"]


async def test_transpositions_are_marked_and_comments_are_found():
    make_book()
    async with using(book_at("h8 h9 j8 g7")) as user:
        await user.see("transposes")
        assert user.screen.board.picture.labels == {point("i9"): "~"}
        await user.press("ctrl+f")
        await user.type("AHEAD\r")
        await user.see("H8 H9 I9")
        await user.press("enter")
        await user.see("Move 3: I9")


async def test_a_position_is_not_analysed_twice():
    make_book()
    async with using(book_at("h8 h9 i9")) as user:
        await user.at(BookScreen)
        await user.press("%")
        await user.until(lambda: (search := page("h8 h9 i9").search) and search.is_complete)
    async with using(book_at("h8 h9 g9")) as user:
        await user.see("Engine, for White")
        await user.press("%")
        await user.see("From the book")


async def test_a_practice_game_starts_under_an_opening_rule():
    make_book()
    async with using(book_at("h8 h9 i9")) as user:
        await user.at(BookScreen)
        await user.press("ctrl+y > enter")
        await user.click("Taraguchi-10")
        await user.at(GameScreen)
        state = user.screen.session.state
        assert (state.terms.opening, state.terms.is_practice) == (Opening.TARAGUCHI_10, True)
        assert state.position.stones.placed == 3
        await user.press("escape")
        await user.see("Move 3: I9 (1/2)")
        await user.press("backspace escape")
        await user.at(BooksScreen)
    assert book_moves("h8 h9") == ["i9", "j8"]


async def test_today_drills_a_repertoire_only_for_those_who_have_one():
    async with using(app_at()) as user:
        await user.library(lambda library: note_experience(library, Experience.NEW))
        await user.press("4")
        await user.see("A game")
        assert "repertoire" not in user.text
        make_book("h8 h9 i9 g7 j8")
        await user.press("escape 4")
        await user.click("Your repertoire")
        await user.at(ExerciseScreen)
        await user.play("a1")
        await user.see("A1 is not in your repertoire")
        await user.press("enter")
        for _ in range(3):
            await user.play(str(next(iter(user.screen.attempt.exercise.card.answers))))
            if user.screen.attempt.is_finished:
                await user.press("enter")
        await user.told("Solved 2 of 3")
        await user.at(TodayScreen)
        await user.see("✓ Your repertoire")
        grades = [each.grade for each in await user.library(tries_in)]
    assert grades == [Grade.FAILED, Grade.HELPED, Grade.SOLVED, Grade.SOLVED]


async def test_a_review_says_where_the_book_was_left_and_adds_the_move():
    make_book()
    game = Record.of_moves(*line("h8 h9 g9 a1 a2"))
    async with using(app_at(routes.ReviewGame(game, Colour.BLACK, 4), nodes=200)) as user:
        await user.see('White left "Mine" with move 4')
        await user.press("+")
        await user.at(BookScreen)
    assert book_moves("h8 h9 i9")[-1] == "o1"


async def test_a_game_on_the_analysis_board_becomes_a_book():
    async with using(app_at(routes.Analyse(Record.of_moves(*line("h8 h9 i9"))))) as user:
        await user.press("<")
        await user.see("The book's name")
        await user.type("Mine\r")
        await user.see("Added 3 moves")
    assert book_moves("h8 h9") == ["i9"]


async def test_a_whole_line_is_marked_for_the_side_that_moved_last():
    make_book()
    async with using(book_at("h8 h9 i9 g7")) as user:
        await user.at(BookScreen)
        await user.press("ctrl+u")
        await user.see("White's moves up to here")
    assert [book_moves(text)[0] for text in ("h8", "h8 h9", "h8 h9 i9")] == ["h9!", "i9", "g7!"]
