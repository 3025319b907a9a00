"""Words for the library and its games."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gomoku_app.game import Colour, Ending, Outcome, Record
from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.language import N_, _, ngettext
from gomoku_app.library.entries import Entry
from gomoku_app.text.errors import explain
from gomoku_app.text.game import colour_name, game_title, opening_title, rule_name, verdict, versus
from gomoku_app.text.play import bot_name, move_count
from gomoku_app.text.safety import plain

if TYPE_CHECKING:
    from gomoku_app.library.importing import ImportReport


def players(entry: Entry) -> str:
    """Return a game's two players, as in "You v Classic"."""
    return versus(*(_name(entry, colour) for colour in Colour))


def game_count(count: int) -> str:
    """Return a number of games in words, as in "3 games"."""
    return ngettext("{count} game", "{count} games", count).format(count=count)


def named_players(record: Record, yours: Colour | None = None) -> str:
    """Return a record's two players, as in "Ann v White", or "" if it names nobody."""
    if not (record.black or record.white):
        return ""
    unnamed = (_("You") if c is yours else colour_name(c, record.rules) for c in Colour)
    names = zip((record.black, record.white), unnamed, strict=True)
    return versus(*(bot_name(name) or otherwise for name, otherwise in names))


def summary(record: Record) -> str:
    """Return one line about a record: its players, its length and its result."""
    outcome = record.outcome()
    parts = [
        named_players(record),
        move_count(len(record.moves())),
        verdict(outcome) if outcome else "",
    ]
    return " · ".join(filter(None, parts))


def result(entry: Entry) -> str:
    """Return how a game ended for the list, as in "You won" or "Unfinished"."""
    if entry.winner is None:
        return _("Unfinished") if entry.unfinished else _("No result")
    if entry.winner == "draw":
        return verdict(Outcome(Ending.STATED))
    if entry.you:
        return _("You won") if entry.winner == entry.you else _("You lost")
    return verdict(Outcome(Ending.STATED, Colour(entry.winner)))


def details(entry: Entry) -> str:
    """Return one line with a game's date, rule, board, length and opening."""
    opening = opening_title(NAMED_OPENINGS.get(entry.opening or ""), entry.rules)
    parts = [plain(entry.date), _game(entry), move_count(entry.moves), opening]
    return " · ".join(filter(None, parts))


def event(entry: Entry) -> str:
    """Return a game's event and round, as in "Club Open, round 3", or "" if it has neither."""
    number = entry.round and _("round {number}").format(number=plain(entry.round))
    return _(", ").join(filter(None, [plain(entry.event), number]))


def aids(entry: Entry) -> str:
    """Return the words for the hints and undos that a game had, or "" if it had none."""
    used = entry.aids.split()
    if len(used) > 1:
        return _("with help and undo")
    return {"hint": _("with help"), "undo": _("with undo")}.get(entry.aids, "")


def import_summary(report: "ImportReport") -> str:
    """Return the sentences that say how many games an import added, had already and skipped."""
    added, had, skipped = report.added, report.duplicates, report.skipped
    sentences = [
        _("The import was stopped.") if report.stopped else "",
        ngettext("Imported {count} game.", "Imported {count} games.", added).format(count=added),
    ]
    if had:
        words = ngettext(
            "{count} was already in the library.", "{count} were already in the library.", had
        )
        sentences.append(words.format(count=had))
    if skipped:
        words = ngettext(
            "Skipped {count} game or file that could not be read.",
            "Skipped {count} games or files that could not be read.",
            skipped,
        )
        sentences.append(words.format(count=skipped))
    if report.has_standing:
        sentences.append(_("The rating and the learning progress in the file came in too."))
    if report.error:
        sentences.append(explain(report.error))
    return " ".join(filter(None, sentences))


def _name(entry: Entry, colour: Colour) -> str:
    """Return the name to show for one side: the player's, a bot's, "You", or else the colour."""
    name = entry.black if colour is Colour.BLACK else entry.white
    if entry.bot:
        return plain(name) or _("You") if entry.you == colour else bot_name(entry.bot)
    return plain(name) or colour_name(colour)


def _game(entry: Entry) -> str:
    """Return a game's rule and board, as in "Renju 15x15"."""
    rules = entry.rules
    if rules.connect != 5:
        return " ".join(reversed(game_title(rules)))
    return f"{rule_name(rules.rule)} {rules.width}x{rules.height}"


class Column(NamedTuple):
    """A column of the list of games."""

    heading: str  # This is translated where it is shown.
    text: Callable[[Entry], str]
    fields: tuple[str, ...]  # Its text depends on these fields of `Entry` alone.
    order: tuple[str, ...]  # It sorts by these SQL terms.


def _name_column(heading: str, colour: Colour) -> Column:
    name = (
        f"CASE WHEN you != '{colour}' THEN ifnull(bot, {colour}) ELSE {colour} END COLLATE NOCASE"
    )
    return Column(heading, lambda entry: _name(entry, colour), (colour, "bot", "you"), (name,))


_RESULT, _BOARD = ("winner", "unfinished", "you"), ("rule", "width", "height", "connect")
_RESULT_ORDER = (
    "nullif(winner, 'draw') = you",
    "CASE WHEN you IS NULL OR winner = 'draw' THEN winner END",
    "unfinished",
)
_EVENT_ORDER = ("event = ''", "event COLLATE NOCASE", "CAST(round AS INTEGER)", "round")
COLUMNS = {
    "date": Column(N_("Date"), lambda entry: plain(entry.date), ("date",), ("date",)),
    "black": _name_column(N_("Black"), Colour.BLACK),
    "white": _name_column(N_("White"), Colour.WHITE),
    "result": Column(N_("Result"), result, _RESULT, _RESULT_ORDER),
    "moves": Column(N_("Moves"), lambda entry: str(entry.moves), ("moves",), ("moves",)),
    "event": Column(N_("Event"), lambda entry: plain(entry.event), ("event",), _EVENT_ORDER),
    "game": Column(N_("Game"), _game, _BOARD, _BOARD),
}
