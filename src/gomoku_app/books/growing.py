"""Extends a book with our engine, along the lines that good play is likeliest to take."""

import time
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from threading import Event
from typing import NamedTuple

from gomoku_app.ai import Limits
from gomoku_app.ai.analyser import Analysis, OwnAnalyser
from gomoku_app.ai.analysis import Analyst
from gomoku_app.books.book import Book, BookLine
from gomoku_app.books.keys import Frame
from gomoku_app.books.results import (
    Search,
    Value,
    back_up,
    move_values,
    store_search,
    stored_search,
    value_of,
)
from gomoku_app.books.shelf import Shelf
from gomoku_app.game import GomokuError, Position
from gomoku_app.game.position import MoveProblem

USUAL_NODES = 250_000
_BEST_MOVES = 4
_MARGIN = 0.08  # A move is added if its chances are within this of the best move's.
_PLIES_FOR_CHANCE = 25  # Giving up 4% of chances puts a line off as much as one more move does.


class Growth(NamedTuple):
    """How far a book has grown."""

    searched: int = 0  # This counts positions.
    added: int = 0  # This counts moves.
    value: Value | None = None  # This is the value of the position that it grows from.


def grow(
    shelf: Shelf,
    book: Book,
    line: BookLine,
    limits: Limits,
    stop: Event,
    report: Callable[[Growth], object] = lambda growth: None,
    now: Callable[[], float] = time.monotonic,
) -> Growth:
    """Search the position at the end of a line and those that follow, and add their best moves.

    `limits` gives the seconds for it all, and the nodes for each position. The nearest and most
    level lines come first (drop-out expansion), the book's own among them. Each position is saved
    as soon as it is searched, and one that has been searched as hard is not searched again.
    """
    if (root := line.position).outcome:
        raise GomokuError(MoveProblem.GAME_OVER)
    with shelf.writing():
        book.add_line(line)
    deadline, nodes = now() + (limits.seconds or float("inf")), limits.nodes or USUAL_NODES
    analyser, order, root_key = OwnAnalyser(Analyst(0)), count(), Frame.of(root).key
    queue, seen = [(0.0, next(order), root)], set[int]()
    growth = Growth(value=value_of(book, root_key))
    while queue and not stop.is_set() and (left := deadline - now()) > 0:
        cost, _order, position = heappop(queue)
        if (frame := Frame.of(position)).key in seen or position.outcome:
            continue
        seen.add(frame.key)
        search = stored_search(book, frame)
        is_new = not (search and (search.is_proof or search.analysis.nodes >= nodes / 2))
        if is_new:
            found: list[Analysis] = []
            each = Limits(left if limits.seconds else None, nodes)
            analyser.analyse(position, _BEST_MOVES, each, stop, found.append)
            if growth.searched and (stop.is_set() or now() >= deadline):
                break  # The search was cut short, and its moves would be poor ones.
            search = Search(found[-1])
        assert search
        with shelf.writing():
            shelf.book(book.name)  # It raises if the book has been deleted meanwhile.
            added = _keep(book, frame, search)
        growth = Growth(growth.searched + is_new, growth.added + added, value_of(book, root_key))
        report(growth)
        for loss, after in _next_positions(book, frame, position):
            heappush(queue, (cost + 1 + loss * _PLIES_FOR_CHANCE, next(order), after))
    return growth


def _keep(book: Book, frame: Frame, search: Search) -> int:
    """Store a search, add its best moves to the book, and return how many of them are new."""
    store_search(book, frame, search)
    best, *others = search.analysis.candidates
    least = (best.chance or 0) - _MARGIN
    close = [] if search.is_proof else [each for each in others if (each.chance or 0) >= least]
    book.changes.clear()
    for each in best, *close:
        book.add_move(frame, each.line[0])
    added = len(book.changes)
    back_up(book, frame.key)  # A new move may lead to a position that has a value already.
    return added


def _next_positions(book: Book, frame: Frame, position: Position) -> list[tuple[float, Position]]:
    """Return the positions after the book's moves, each with the chances that its move gives up.

    A move that has no value yet counts as a good one, since somebody chose to put it in the book.
    """
    value, values = value_of(book, frame.key), move_values(book, frame.key)
    assert value
    return [
        (max(0, value.chance - worth.chance), position.place(each.move, position.to_move))
        for each in book.moves(frame)
        if not (worth := values.get(each.child, Value(value.chance))).win_in
    ]
