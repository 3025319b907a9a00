"""The dialogs of an open book: what a search found, and the terms of a practice game."""

from contextlib import suppress
from dataclasses import replace

from gomoku_app.books.book import Book, BookLine
from gomoku_app.game import Colour, GomokuError
from gomoku_app.play.given_moves import begin_with_moves
from gomoku_app.play.openings import Opening
from gomoku_app.play.terms import Player, Terms
from gomoku_app.text import _, plain
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.play import opening_name
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.routes import PlayOn
from gomoku_app.ui.screen import FullScreen

_MOST_FOUND = 200
_MOVES_SHOWN = 6


def found(words: str, book: Book) -> list[Item]:
    """Return an item for each comment that has the words, and without words for each set-up too."""
    starts = [] if words else list(book.starts().values())[1:]
    set_ups = [
        Item(BookLine(start), _("Set-up {number}").format(number=number))
        for number, start in enumerate(starts, 1)
    ]
    return set_ups + [
        Item(line, _line_name(line), _excerpt(comment, words))
        for line, comment in book.search(words, _MOST_FOUND)
    ]


def found_picker(items: list[Item]) -> PickerScreen:
    is_cut = sum(bool(item.note) for item in items) == _MOST_FOUND
    title = _("The first {count} found") if is_cut else _("Found: {count}")
    return PickerScreen(title.format(count=len(items)), items)


def ask_practice(screen: FullScreen, game: PlayOn) -> None:
    """Ask which side the player takes and under which opening rule, and start the game."""
    rules, mover = game.start.rules, BookLine(game.start, tuple(game.moves)).position.to_move
    sides = [Item(colour, colour_name(colour, rules)) for colour in (mover, mover.other)]
    openings = [
        Item(each, opening_name(each), _("You may end up on the other side"))
        if each.rule.first
        else Item(each, _("No opening rule"), _("You keep your side"))
        for each in _openings(game)
    ]

    def side_chosen(side: Colour) -> None:
        if len(openings) > 1:
            picker = PickerScreen(_("Under which opening rule?"), openings)
            screen.ask(
                picker, lambda item: screen.go(replace(game, yours=side, opening=item.value))
            )
        else:
            screen.go(replace(game, yours=side))

    screen.ask(PickerScreen(_("Which side do you play?"), sides), lambda i: side_chosen(i.value))


def _openings(game: PlayOn) -> list[Opening]:
    """Return the free opening, and the rules that allow the game's moves and are not over yet."""
    openings = [Opening.FREE]
    for opening in Opening:
        with suppress(GomokuError):
            state = begin_with_moves(Terms(game.start, (Player(), Player()), opening), game.moves)
            if state.turns[-1].phase:
                openings.append(opening)
    return openings


def _line_name(line: BookLine) -> str:
    """Return a line's first moves, and the number of its last if there are more."""
    names = " ".join(map(move_name, line.moves[:_MOVES_SHOWN])) or _("Start")
    return f"{names} ..{len(line.moves)}" if len(line.moves) > _MOVES_SHOWN else names


def _excerpt(comment: str, words: str) -> str:
    """Return the first line of a comment that has the first of the words."""
    first = "".join(words.casefold().split()[:1])
    return plain(
        next((line for line in comment.split("\n") if first in line.casefold()), comment)[:200]
    )
