"""The dialogs of the analysis board."""

from collections.abc import Sequence

from gomoku_app.config.settings import MOST_BEST_MOVES, Settings
from gomoku_app.game import Rules
from gomoku_app.game.symmetry import Transform
from gomoku_app.library.entries import Entry
from gomoku_app.text import N_, _, plain
from gomoku_app.text import library as words
from gomoku_app.ui.analysis.engine import USUAL_SECONDS
from gomoku_app.ui.analysis.explorer import MOST_GAMES
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.setup.card import SetupCard
from gomoku_app.ui.setup.fields import Field, add_an_engine

_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, MOST_BEST_MOVES)


class _TurnPicker(PickerScreen):
    ABOUT_THE_BOARD = True


def options_card(services: Services) -> SetupCard:
    """Return the dialog for the engine's options, with only those that this player may set."""
    fields = {"best_moves": Field(N_("Best moves"), _counts)}
    if not services.quota:
        fields["endless_analysis"] = Field(N_("Thinks for"), _times)
    if services.engines:
        fields["analyser"] = Field(N_("Engine"), _analysers)
    return SetupCard(_("Options"), _("Done"), services.settings, fields, services.engines)


def turn_picker(rules: Rules) -> PickerScreen:
    """Return the dialog for choosing a way to reflect, rotate or shift the stones."""
    right, top = rules.width - 1, rules.height - 1
    items = [
        Item(Transform(across=-1, right=right), _("Flip sideways")),
        Item(Transform(up=-1, higher=top), _("Flip upside down")),
        *(
            [Item(Transform(True, up=-1, higher=top), _("Rotate clockwise"))]
            if right == top
            else []
        ),
        Item(Transform(right=-1), _("Shift left")),
        Item(Transform(right=1), _("Shift right")),
        Item(Transform(higher=1), _("Shift up")),
        Item(Transform(higher=-1), _("Shift down")),
    ]
    return _TurnPicker(_("Turn"), items)


def game_picker(entries: Sequence[Entry]) -> PickerScreen:
    """Return the dialog for choosing one of these games."""

    def note(entry: Entry) -> str:
        """Return a game's result and players, to stand beside its date."""
        return " · ".join(filter(None, [words.result(entry), words.players(entry)]))

    title = _("The last {count} that came in") if len(entries) == MOST_GAMES else _("Which game?")
    items = [Item(entry, plain(entry.date[:10]), note(entry)) for entry in entries]
    return PickerScreen(title.format(count=MOST_GAMES), items)


def _counts(settings: Settings) -> list[Item]:
    """Return the choices for how many best moves to list."""
    return [Item(count, str(count), _("The fewer, the deeper it looks")) for count in _COUNTS]


def _times(settings: Settings) -> list[Item]:
    """Return the choices for how long the engine thinks about a position."""
    seconds = _("{seconds} s").format(seconds=USUAL_SECONDS)
    return [
        Item(False, seconds, _("Then it rests")),
        Item(True, _("Until stopped"), _("% stops it")),
    ]


def _analysers(settings: Settings) -> list[Item]:
    """Return the choices of engine: our own, those that were added, and adding another."""
    own = Item("", _("Built in"), _("Its wins are proved"))
    others = (Item(name, plain(name), _("Its wins are claims")) for name in settings.engines)
    return [own, *others, add_an_engine()]
