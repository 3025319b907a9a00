"""The menu's choices: what each one offers, and what choosing does to the settings."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from gomoku_app.ai import Level
from gomoku_app.config.settings import BOTS, NO_CLOCK, PERSON, Settings, Starter
from gomoku_app.game import Rule, Rules
from gomoku_app.play.openings import Opening
from gomoku_app.play.terms import TimeControl
from gomoku_app.text import N_, _, plain
from gomoku_app.text.ai import level_name, level_suits
from gomoku_app.text.game import game_name, rule_name, rule_summary
from gomoku_app.ui.widgets.chooser import Option


class Question(Enum):
    """Options that lead to a question before there is a value."""

    BOARD = auto()
    CLOCK = auto()
    ENGINE = auto()


_GAMES = {
    Rules(15, 15, 5): N_("Five in a row on the usual board"),
    Rules(19, 19, 5): N_("Five in a row on a Go board"),
    Rules(3, 3, 3): N_("Noughts and crosses"),
    Rules(5, 5, 3): N_("Tic-tac-toe with more room"),
}
_CLOCKS = ["1+0", "3+2", "5+0", "5+3", "10+5", "30+0"]


class MenuLine(NamedTuple):
    title: str
    options: Callable[[Settings], list[Option]]


def value_of(settings: Settings, name: str) -> object:
    return _board(settings) if name == "game" else getattr(settings, name)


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


def bot_options(settings: Settings) -> list[Option]:
    levels = [Option(level.value, level_name(level), level_suits(level)) for level in Level]
    engines = [Option(name, plain(name), _("Your engine")) for name in settings.engines]
    return levels + engines


def _board(settings: Settings) -> Rules:
    return replace(settings.rules, rule=Rule.FREESTYLE)


def _games(settings: Settings) -> list[Option]:
    options = [Option(rules, game_name(rules), _(note)) for rules, note in _GAMES.items()]
    if (current := _board(settings)) not in _GAMES:
        options.append(Option(current, game_name(current), _("Your own board")))
    return [*options, Option(Question.BOARD, _("Custom..."), _("Any board from 3x3 to 22x22"))]


def _opponents(settings: Settings) -> list[Option]:
    return [
        *bot_options(settings),
        Option(PERSON, _("Two people"), _("Take turns at this keyboard")),
        Option(BOTS, _("Two bots"), _("Watch the computer play itself")),
        Option(Question.ENGINE, _("Add an engine..."), _("Any Gomocup engine"), listed_only=True),
    ]


def _starters(settings: Settings) -> list[Option]:
    return [
        Option(Starter.YOU, _("You"), _("Moving first is an advantage")),
        Option(Starter.COMPUTER, _("The computer"), _("A harder game for you")),
        Option(Starter.ALTERNATE, _("Alternate"), _("Change sides after every game")),
    ]


def _rules(settings: Settings) -> list[Option]:
    return [Option(rule, rule_name(rule), rule_summary(rule, settings.connect)) for rule in Rule]


def _openings(settings: Settings) -> list[Option]:
    return [
        Option(Opening.FREE, _("Free"), _("Black starts anywhere")),
        Option(Opening.SWAP2, "Swap2", _("One places three stones, the other picks a side")),
    ]


def _clocks(settings: Settings) -> list[Option]:
    own = [] if settings.clock in (NO_CLOCK, *_CLOCKS) else [settings.clock]
    return [
        Option(NO_CLOCK, _("No clock"), _("Take your time")),
        *(Option(text, text, _clock_note(TimeControl.parse(text))) for text in _CLOCKS + own),
        Option(Question.CLOCK, _("Custom..."), _("Any other time"), listed_only=True),
    ]


def _clock_note(control: TimeControl) -> str:
    sudden_death = _("{minutes} min each for the whole game")
    note = (
        _("{minutes} min each, and {seconds} s more a move") if control.increment else sudden_death
    )
    return note.format(minutes=f"{control.minutes:g}", seconds=f"{control.increment:g}")


CHOICES = {
    "game": MenuLine(N_("Game"), _games),
    "opponent": MenuLine(N_("Opponent"), _opponents),
    "starts": MenuLine(N_("Who starts"), _starters),
    "rule": MenuLine(N_("Rule"), _rules),
    "opening": MenuLine(N_("Opening"), _openings),
    "clock": MenuLine(N_("Clock"), _clocks),
}
