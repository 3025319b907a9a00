"""The repertoire: the moves that a player has marked as their own, and where a game left them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gomoku_app.books.book import Book, BookLine
from gomoku_app.books.keys import Frame
from gomoku_app.game import Colour, Move, Rules

_LEAST_MOVES = 2  # A game that shares only its first stone with a book was never in it.
_OWN_KEYS = "SELECT DISTINCT key FROM moves INDEXED BY own_moves WHERE book = ?1 AND is_mine = 1"


class Card(NamedTuple):
    """A position in which the player has a move of their own, in the orientation of `line`."""

    key: str  # Progress is filed under this. It depends on the position alone, so edits keep it.
    line: BookLine
    answers: dict[Move, str]  # These are the player's own moves, each with its comment.
    others: tuple[Move, ...]  # The book has these too.


class Departure(NamedTuple):
    """The move with which a game left a book, or the player's repertoire in it."""

    book: str
    line: BookLine  # This is the game up to and with that move.
    expected: tuple[Move, ...]  # There are none if the book ends there.
    left_repertoire: bool = False


def card_key(rules: Rules, key: int) -> str:
    """Return the name under which progress in a position is filed."""
    return f"book {rules.rule} {key:016x}"


def card_keys(books: Iterable[Book]) -> set[str]:
    """Return the keys of the books' cards, without the work of making them."""
    return {card_key(book.rules, key) for book in books for (key,) in book.read(_OWN_KEYS)}


def cards_in(books: Sequence[Book]) -> dict[str, Card]:
    """Return the books' cards by key. A position that several have accepts the own moves of all."""
    cards: dict[str, Card] = {}
    for book in books:
        starts = book.starts()
        for (key,) in book.read(_OWN_KEYS):
            known = cards.get(name := card_key(book.rules, key))
            if line := known.line if known else book.line_to(key, starts):
                frame = Frame.of(line.position)
                moves = book.moves(frame)
                answers = {
                    each.move: book.notes(frame.after(each.move)).comment
                    for each in moves
                    if each.is_mine
                }
                others = tuple(each.move for each in moves if not each.is_mine)
                cards[name] = Card(name, line, (known.answers if known else {}) | answers, others)
    return cards


def mark_line(book: Book, line: BookLine, colour: Colour) -> None:
    """Put all of one side's moves in a line of the book into the repertoire."""
    frame = Frame.of(line.start)
    for move in line.moves:
        if frame.to_move is colour:
            book.set_mine(frame, move, True)
        frame = frame.after(move)


def departure_of(books: Iterable[Book], game: BookLine, yours: Colour | None) -> Departure | None:
    """Return where a game left the book that follows it furthest, or None if it left none.

    A book in which the player left their repertoire comes first, and then one of the game's rule.
    """
    rules, found = game.start.rules, []
    for book in books:
        if departure := _departure(book, game, yours):
            order = departure.left_repertoire, book.rules == rules, len(departure.line.moves)
            found.append((order, departure))
    return max(found, key=lambda each: each[0])[1] if found else None


def _departure(book: Book, game: BookLine, yours: Colour | None) -> Departure | None:
    """Return the player's first move off their repertoire, or else the move out of the book."""
    frame, departure = Frame.of(game.start), None
    for number, move in enumerate(game.moves, 1):
        after, moves = frame.after(move), book.moves(frame)
        line = BookLine(game.start, game.moves[:number])
        own = {each.child: each.move for each in moves if each.is_mine}
        if frame.to_move is yours and own and after.key not in own and number > 1:
            return Departure(book.name, line, tuple(own.values()), left_repertoire=True)
        if book.has(after.key):
            departure = None
        elif number > _LEAST_MOVES and book.has(frame.key):
            departure = Departure(book.name, line, tuple(each.move for each in moves))
        frame = after
    return departure
