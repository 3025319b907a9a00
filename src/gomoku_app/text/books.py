"""Words for opening books."""

from typing import TYPE_CHECKING

from gomoku_app.ai.bot import own_moves
from gomoku_app.game import Colour, Move, Position, Rules
from gomoku_app.language import _, ngettext
from gomoku_app.text.game import colour_name, move_name, opening_title, rule_name
from gomoku_app.text.prose import joined
from gomoku_app.text.safety import plain

if TYPE_CHECKING:
    from gomoku_app.books.growing import Growth
    from gomoku_app.books.importing import MergeReport
    from gomoku_app.books.page import PageMove
    from gomoku_app.books.repertoire import Departure
    from gomoku_app.books.results import Value

_MOST_NAMED = 4


def about_book(rules: Rules, positions: int) -> str:
    """Return a book's rule, board and size, as in "Renju 15x15 · 1,200 positions"."""
    size = ngettext("{count} position", "{count} positions", positions)
    return f"{board_name(rules)} · {size.format(count=f'{positions:,}')}"


def board_name(rules: Rules) -> str:
    return f"{rule_name(rules.rule)} {rules.width}x{rules.height}"


def due(count: int, total: int) -> str:
    """Return how many positions of a repertoire are due, or "" if it has none at all."""
    return _("{count} of {total} due").format(count=count, total=total) if total else ""


def departure_sentence(departure: "Departure", yours: Colour | None) -> str:
    """Return the sentences that say who left a book with which move, and what it has instead."""
    line, expected = departure.line, departure.expected
    colour = line.position.to_move.other
    if departure.left_repertoire:
        words = _(
            'You left your repertoire in "{name}" with move {number}, {move}: yours is {moves}.'
        )
    elif not expected:
        words = _('"{name}" ends before move {number}, {move}.')
    elif colour is yours:
        words = _('You left "{name}" with move {number}, {move}: it has {moves}.')
    else:
        words = _('{colour} left "{name}" with move {number}, {move}: it has {moves}.')
    return words.format(
        colour=colour_name(colour, line.start.rules),
        name=plain(departure.book),
        number=len(line.moves),
        move=move_name(line.moves[-1]),
        moves=_(", ").join(map(move_name, expected[:_MOST_NAMED]))
        + "..." * (len(expected) > _MOST_NAMED),
    )


def theory_sentences(position: Position, move: Move) -> str:
    """Return what the built-in book says of a position, or of the opening that a move makes."""
    from gomoku_app.books.built_in import theory_at
    from gomoku_app.books.results import Value

    rules, lead = position.rules, _("This is the {opening}.")
    if position.stones.placed == 2:
        position, lead = position.play(move), _("{move} makes the {opening}.")
    if not (theory := theory_at(position)):
        return ""
    best = [
        f"{move_name(each.line[0])} ({value_name(Value(each.chance or 0, each.win_in))})"
        for each in theory.analysis.candidates[:3]
    ]
    replies = _("Our book's best moves for {colour}, with their chances, are {moves}.")
    opening = opening_title(theory.opening, rules) if position.stones.placed == 3 else ""
    return joined(
        lead.format(move=move_name(move), opening=opening) if opening else "",
        replies.format(colour=colour_name(position.to_move, rules), moves=_(", ").join(best)),
    )


def value_name(value: "Value | None") -> str:
    """Return a move's value for its player, such as "61%" or "wins in 5", or "" if it has none."""
    if not (value and value.win_in):
        return f"{value.chance:.0%}" if value else ""
    words = _("wins in {moves}") if value.win_in > 0 else _("loses in {moves}")
    return words.format(moves=own_moves(value.win_in))


def verdict_on(position: Position, value: "Value | None") -> str:
    """Return a sentence on a position's value for the side to move, or "" if it has none."""
    if not value:
        return ""
    colour = colour_name(position.to_move, position.rules)
    return _("Engine, for {colour}: {value}.").format(colour=colour, value=value_name(value))


def about_move(move: "PageMove") -> str:
    """Return a move's value, whether it is the player's own or a transposition, and its comment."""
    parts = [
        value_name(move.value),
        _("yours") if move.listed.is_mine else "",
        _("transposes") if move.listed.is_transposition else "",
        plain(move.comment[:200].partition("\n")[0]),
    ]
    return " · ".join(filter(None, parts))


def merge_summary(report: "MergeReport") -> str:
    """Return the sentences that say what a merge added to a book."""
    name = plain(report.name)
    if not (report.moves or report.notes):
        return _('"{name}" had all of that already.').format(name=name)
    moves = ngettext(
        'Added {count} move to "{name}".', 'Added {count} moves to "{name}".', report.moves
    )
    notes = ngettext(
        "{count} position has new notes.", "{count} positions have new notes.", report.notes
    )
    return joined(
        moves.format(count=f"{report.moves:,}", name=name),
        notes.format(count=f"{report.notes:,}") if report.notes else "",
    )


def growth_summary(growth: "Growth", position: Position) -> str:
    """Return the sentences that say how far a book has grown from a position."""
    done = _("Positions searched: {searched}. Moves added: {added}.")
    return joined(
        done.format(searched=growth.searched, added=growth.added),
        verdict_on(position, growth.value),
    )


def merged_so_far(moves: int) -> str:
    """Return the words for an import that is under way."""
    return _("Moves added so far: {count}").format(count=f"{moves:,}")
