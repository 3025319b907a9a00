"""All that a book knows of one position, for showing it."""

from typing import NamedTuple

from gomoku_app.books.book import Book, BookMove
from gomoku_app.books.keys import Frame
from gomoku_app.books.notes import Notes
from gomoku_app.books.results import Search, Value, move_values, stored_search, value_of
from gomoku_app.game import Position


class PageMove(NamedTuple):
    """A move of a page, with its value for the side to move and the comment that follows it."""

    listed: BookMove
    value: Value | None
    comment: str


class Page(NamedTuple):
    """One position of a book, in the player's orientation."""

    position: Position
    is_in_book: bool
    notes: Notes
    moves: list[PageMove]  # The book's own come first, and then those known by transposition.
    value: Value | None
    search: Search | None


def page_at(book: Book, position: Position) -> Page:
    """Look a position up, however it was reached and whichever way round the board is."""
    frame = Frame.of(position)
    values, moves = move_values(book, frame.key), []
    for listed in book.moves(frame) + book.transpositions(position):
        after = value_of(book, listed.child) if listed.is_transposition else None
        value = after.before() if after else values.get(listed.child)
        moves.append(PageMove(listed, value, book.notes(frame.after(listed.move)).comment))
    value, search = value_of(book, frame.key), stored_search(book, frame)
    return Page(position, book.has(frame.key), book.notes(frame), moves, value, search)
