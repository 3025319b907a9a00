"""Our engine's results in a book, and the values that are backed up from them.

A position keeps its best search. Its value is that of its best move, where a move is worth what
the position after it is, if that has a value, and otherwise what the search gave it.
"""

import json
from typing import NamedTuple

from gomoku_app.ai.analyser import Analysis, Candidate
from gomoku_app.books.book import Book
from gomoku_app.books.keys import Frame

_ALMOST = 0.01  # An estimate stays this far from certainty.


class Value(NamedTuple):
    """What a position or a move is worth to the side to move."""

    chance: float
    win_in: int | None = None  # This counts the plies to a proved five, and is negative for a loss.

    def before(self) -> "Value":
        """Return what the move that led to a position of this value is worth to its player."""
        plies = self.win_in and (-self.win_in - 1 if self.win_in > 0 else 1 - self.win_in)
        return Value(1 - self.chance, plies)

    @property
    def order(self) -> tuple[int, float]:
        """A key that sorts a better value higher: a quick win first, and a quick loss last."""
        if self.win_in:
            return (1 if self.win_in > 0 else -1), -self.win_in
        return 0, self.chance


class Search(NamedTuple):
    """A stored search of one position."""

    analysis: Analysis
    is_complete: bool = False  # It had all the time that the analysis board gives a position.

    @property
    def is_proof(self) -> bool:
        return bool(self.analysis.candidates[0].win_in)

    @property
    def order(self) -> tuple[bool, int, int]:
        """A key that sorts a proof above an estimate, and then a deeper search higher."""
        return self.is_proof, self.analysis.depth, self.analysis.nodes


def stored_search(book: Book, frame: Frame) -> Search | None:
    """Return the best search that a position has had, in the player's orientation."""
    row = book.row("results", frame.key)
    if not (row and row[2]):
        return None
    facts = json.loads(row[2])
    candidates = [
        Candidate(tuple(map(frame.move_at, line)), chance, win_in)
        for _child, chance, win_in, line in facts["best"]
    ]
    return Search(Analysis(candidates, facts["depth"], facts["nodes"]), facts["is_complete"])


def store_search(book: Book, frame: Frame, search: Search) -> None:
    """Keep a search unless the position has had a better one, and back its value up."""
    if old := stored_search(book, frame):
        better = search if search.order >= old.order else old
        search = better._replace(is_complete=old.is_complete or search.is_complete)
    analysis = search.analysis
    best = [
        [frame.after(line[0]).key, chance, win_in, list(map(frame.number_of, line))]
        for line, chance, win_in in analysis.candidates
    ]
    facts = {"depth": analysis.depth, "nodes": analysis.nodes, "is_complete": search.is_complete}
    back_up(book, frame.key, json.dumps(facts | {"best": best}, separators=(",", ":")))


def value_of(book: Book, key: int) -> Value | None:
    """Return the backed-up value of a position, or None if it has not been searched."""
    row = book.row("results", key)
    return Value(*row[:2]) if row else None


def move_values(book: Book, key: int, search: str | None = None) -> dict[int, Value]:
    """Return the value of each of a position's moves that has one, by the key that it leads to.

    `search` is the JSON of a search to go by, in place of the stored one.
    """
    search = search or (book.row("results", key) or [None])[-1]
    best = json.loads(search)["best"] if search else []
    values = {child: Value(chance, win_in) for child, chance, win_in, _line in best}
    children = book.read("SELECT child FROM moves WHERE book = ?1 AND key = ?2", key)
    for (child,) in children:
        after, own = value_of(book, child), values.get(child)
        if after and (after.win_in or not (own and own.win_in)):
            values[child] = after.before()
    return values


def back_up(book: Book, key: int, search: str | None = None) -> None:
    """Work out a position's value again, and then the values of those that lead to it.

    `search` is the JSON of a new search of the position. One that has had no search gets a value
    only from a proved win, since a move that the book lacks may be better than all that it has.
    """
    stack, updates = [(key, search)], dict[int, int]()
    while stack:
        key, search = stack.pop()
        old = book.row("results", key)
        search = search or (old[2] if old else None)
        value = _best(move_values(book, key, search), search)
        book.put("results", (key,), value and (*value, search))
        updates[key] = updates.get(key, 0) + 1
        # Passes can lead round in a circle, in which the plies to a win could grow for ever.
        if value != (old and old[:2]) and updates[key] <= 100:
            query = "SELECT key FROM moves INDEXED BY moves_by_child WHERE book = ?1 AND child = ?2"
            stack += [(parent, None) for (parent,) in book.read(query, key)]


def _best(values: dict[int, Value], search: str | None) -> Value | None:
    """Return a position's value, which is that of its best move, or None if too little is known.

    `values` are its moves' values. `search` is the JSON of the engine's search of the position
    itself, if it has had one.
    """
    best = max(values.values(), key=lambda value: value.order, default=None)
    if not best or (best.win_in or 0) > 0:
        return best
    if not search:
        return None
    _child, chance, win_in, _line = json.loads(search)["best"][0]
    if win_in:  # Only the position's own search has tried every move, and so can prove a loss.
        return Value(chance, win_in)
    return Value(min(max(best.chance, _ALMOST), 1 - _ALMOST))
