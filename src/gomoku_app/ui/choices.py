"""The menu's choices: what each one offers, and what choosing does to the settings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from gomoku_app.ai import Level
from gomoku_app.game import Rule, Rules
from gomoku_app.home.settings import PERSON, Settings, Starter
from gomoku_app.play.terms import Opening
from gomoku_app.text import N_, _
from gomoku_app.text.ai import level_name, level_suits
from gomoku_app.text.game import game_name
from gomoku_app.ui.widgets.chooser import Option

CUSTOM = "custom"

_GAMES = {
    Rules(15, 15, 5): N_("Five in a row on the usual board"),
    Rules(19, 19, 5): N_("Five in a row on a Go board"),
    Rules(3, 3, 3): N_("Noughts and crosses"),
    Rules(5, 5, 3): N_("Tic-tac-toe with more room"),
}


class Choice(NamedTuple):
    title: str
    options: Callable[[Settings], list[Option]]


def value_of(settings: Settings, name: str) -> object:
    return (
        replace(settings.rules, rule=Rule.FREESTYLE) if name == "game" else getattr(settings, name)
    )


def choose(settings: Settings, name: str, value: Any) -> Settings:
    """Raises GomokuError for a value that does not go with the others."""
    if name != "game":
        return replace(settings, **{name: value}).checked()
    # The game comes first: a rule or an opening that does not suit it gives way.
    return replace(
        settings,
        size=f"{value.width}x{value.height}",
        connect=value.connect,
        rule=Rule.FREESTYLE if value.connect != 5 else settings.rule,
        opening=Opening.FREE if value.connect < 5 else settings.opening,
    )


def _games(settings: Settings) -> list[Option]:
    options = [Option(rules, game_name(rules), _(note)) for rules, note in _GAMES.items()]
    current = replace(settings.rules, rule=Rule.FREESTYLE)
    if current not in _GAMES:
        options.append(Option(current, game_name(current), _("Your own board")))
    return [*options, Option(CUSTOM, _("Custom..."), _("Any board from 3x3 to 22x22"))]


def _opponents(settings: Settings) -> list[Option]:
    levels = [Option(level.value, level_name(level), level_suits(level)) for level in Level]
    return [*levels, Option(PERSON, _("Two people"), _("Take turns at this keyboard"))]


def _starters(settings: Settings) -> list[Option]:
    return [
        Option(Starter.YOU, _("You"), _("Moving first is an advantage")),
        Option(Starter.COMPUTER, _("The computer"), _("A harder game for you")),
        Option(Starter.ALTERNATE, _("Alternate"), _("Change sides after every game")),
    ]


CHOICES = {
    "game": Choice(N_("Game"), _games),
    "opponent": Choice(N_("Opponent"), _opponents),
    "starts": Choice(N_("Who starts"), _starters),
}
