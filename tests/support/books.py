"""Books for tests, in the home folder."""

from gomoku_app.books.book import BookLine
from gomoku_app.books.importing import merge
from gomoku_app.books.page import page_at
from gomoku_app.books.repertoire import mark_line
from gomoku_app.books.shelf import open_shelf
from gomoku_app.config.folders import books_path
from gomoku_app.game import Colour, Position, Rule, Rules
from gomoku_app.records import read
from tests.support.boards import moves

RENJU = Rules(rule=Rule.RENJU)
STUDY = (
    "(;B[hh];W[hg];B[ig]C[Kagetsu. Black is far ahead.]"
    "(;W[gi];B[jh]C[The main line.];W[ff])(;W[ih];B[jf])(;W[jf]))"
    "(;B[hh];W[hg];B[jh];W[gi])"
)


def line(text):
    return BookLine(Position.empty(RENJU), tuple(moves(text)))


def make_book(*own_lines, name="Mine", sgf=STUDY):
    """Make a Renju book, in which Black's moves in these lines are the player's own."""
    with open_shelf(books_path(), create=True) as shelf:
        merge(shelf, name, read(sgf, rule="renju").records)
        with shelf.writing():
            for text in own_lines:
                mark_line(shelf.book(name), line(text), Colour.BLACK)


def page(text, name="Mine"):
    with open_shelf(books_path()) as shelf:
        return page_at(shelf.book(name), line(text).position)


def book_moves(text, name="Mine"):
    listed = (each.listed for each in page(text, name).moves)
    return [f"{each.move}{'!' * each.is_mine}" for each in listed if not each.is_transposition]
