"""The rows of the set-up card, and what each offers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from gomoku_app.ai.levels import AUTO, LADDER
from gomoku_app.config.settings import BOTS, NO_CLOCK, PERSON, Settings, Starter
from gomoku_app.game import GomokuError, Rule, Rules
from gomoku_app.game.named_openings import NAMED_OPENINGS
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.play.openings import Opening
from gomoku_app.play.terms import TimeControl
from gomoku_app.text import N_, _, plain
from gomoku_app.text.game import game_name, move_name, rule_name, rule_summary
from gomoku_app.text.levels import level_title
from gomoku_app.ui.dialogs.picker import Item

_GAMES = {
    Rules(15, 15, 5): N_("Five in a row on the usual board"),
    Rules(19, 19, 5): N_("Five in a row on a Go board"),
    Rules(3, 3, 3): N_("Noughts and crosses"),
    Rules(5, 5, 3): N_("Tic-tac-toe with more room"),
}
_CLOCKS = ["1+0", "3+2", "5+0", "5+3", "10+5", "30+0"]


class Question(Enum):
    """Items that lead to a question before there is a value."""

    BOARD = auto()
    CLOCK = auto()
    ENGINE = auto()


class Field(NamedTuple):
    """A row of the card. With fewer than two items it does not apply, and is not shown."""

    title: str
    items: Callable[[Settings], list[Item]]


def value_of(settings: Settings, name: str) -> Any:
    """Return the value that the row with this name has under these settings."""
    if name == "game":
        return replace(settings.rules, rule=Rule.FREESTYLE)
    value = getattr(settings, name)
    return settings.bot_called(value) if name in ("opponent", "black_bot", "white_bot") else value


def with_choices(settings: Settings, choices: dict[str, Any]) -> Settings:
    """Return the settings with the card's choices applied.

    A choice that does not suit the game is left out, and comes back with a game that it suits.
    """
    wanted = {name: value_of(settings, name) for name in FIELDS} | choices
    game = wanted.pop("game")
    settings = replace(
        settings,
        size=f"{game.width}x{game.height}" if "game" in choices else settings.size,
        connect=game.connect,
        rule=Rule.FREESTYLE,
        opening=Opening.FREE,
    )
    for name, value in wanted.items():
        if _suits(settings, name, value):
            settings = replace(settings, **{name: value})
    return settings


def own_item(name: str, value: Any) -> Item:
    """Return an item for a value that its row does not list, such as a custom clock."""
    if name == "game":
        return Item(value, game_name(value), _("Your own board"))
    return _clock(value) if name == "clock" else Item(value, plain(str(value)))


def add_an_engine() -> Item:
    """Return the item that asks for the command of a new engine."""
    return Item(Question.ENGINE, _("Add an engine..."), _("Any Gomocup engine"), listed_only=True)


def _suits(settings: Settings, name: str, value: Any) -> bool:
    """Return whether a setting may have this value, given the other settings."""
    if name == "rule" and is_tic_tac_toe(settings.rules):
        return value is Rule.FREESTYLE
    with suppress(GomokuError):
        return bool(replace(settings, **{name: value}).checked())
    return False


def _games(settings: Settings) -> list[Item]:
    """Return the boards to choose from."""
    return [
        *(Item(rules, game_name(rules), _(note)) for rules, note in _GAMES.items()),
        Item(Question.BOARD, _("Custom..."), _("Any board from 3x3 to 22x22"), listed_only=True),
    ]


def _bots(settings: Settings) -> list[Item]:
    """Return the levels, and the added engines if they can play this game."""
    engines = settings.engines if settings.connect == 5 else {}
    return [
        *(Item(level.id, level_title(level), _(level.sees)) for level in LADDER),
        *(Item(name, plain(name), _("Your engine")) for name in engines),
    ]


def _opponents(settings: Settings) -> list[Item]:
    """Return everything that can be played against, with another person and watching too."""
    auto = Item(AUTO, _("Auto"), _("The level that suits your rating"))
    return [
        *([] if AUTO in settings.engines else [auto]),
        *_bots(settings),
        Item(PERSON, _("Another person"), _("Take turns at this keyboard")),
        Item(BOTS, _("Just watch"), _("The computer plays itself")),
        *([add_an_engine()] if settings.connect == 5 else []),
    ]


def _watched_bots(settings: Settings) -> list[Item]:
    """Return the bots for one side of a game that the player only watches, or else nothing."""
    return _bots(settings) if settings.opponent == BOTS else []


def _starters(settings: Settings) -> list[Item]:
    """Return the choices of who starts against the computer, or nothing for any other game."""
    starters = [
        Item(Starter.YOU, _("You"), _("Moving first is an advantage")),
        Item(Starter.COMPUTER, _("The computer"), _("A harder game for you")),
        Item(Starter.ALTERNATE, _("Take turns"), _("Change sides after every game")),
    ]
    return [] if settings.opponent in (PERSON, BOTS) else starters


def _rules(settings: Settings) -> list[Item]:
    """Return the rules, such as Freestyle and Renju, that suit the board."""
    free = replace(settings, opening=Opening.FREE)  # Renju's own would leave no other rule.
    rules = (rule for rule in Rule if _suits(free, "rule", rule))
    return [Item(rule, rule_name(rule), rule_summary(rule, settings.connect)) for rule in rules]


def _openings(settings: Settings) -> list[Item]:
    """Return the opening rules that suit the game."""
    openings = (opening for opening in Opening if _suits(settings, "opening", opening))
    return [Item(opening, _(opening.rule.title), _(opening.rule.summary)) for opening in openings]


def _named_openings(settings: Settings) -> list[Item]:
    """Return the named openings to start from, or nothing if the game has none."""
    if not settings.may_name_opening:
        return []
    items = [Item("", _("An empty board"), _("Or practise one of the 26 named openings"))]
    for code, opening in NAMED_OPENINGS.items():
        stones = " ".join(map(move_name, opening.stones(settings.rules)))
        items.append(Item(code, f"{code} {_(opening.name)}", stones))
    return items


def _clocks(settings: Settings) -> list[Item]:
    """Return the time controls to choose from."""
    return [
        Item(NO_CLOCK, _("No clock"), _("Take your time")),
        *map(_clock, _CLOCKS),
        Item(Question.CLOCK, _("Custom..."), _("Any other time"), listed_only=True),
    ]


def _clock(text: str) -> Item:
    """Return the item for a time control such as "5+3"."""
    control = TimeControl.parse(text)
    note = _("{minutes} min each for the whole game")
    if control.increment:
        note = _("{minutes} min each, and {seconds} s more a move")
    minutes, seconds = f"{control.minutes:g}", f"{control.increment:g}"
    return Item(text, text, note.format(minutes=minutes, seconds=seconds))


# Each row has the name of its setting, except "game", which sets the size and the line length.
FIELDS = {
    "game": Field(N_("Game"), _games),
    "opponent": Field(N_("Opponent"), _opponents),
    "starts": Field(N_("Who starts"), _starters),
    "black_bot": Field(N_("Moves first"), _watched_bots),
    "white_bot": Field(N_("Moves second"), _watched_bots),
    "rule": Field(N_("Rule"), _rules),
    "opening": Field(N_("Opening"), _openings),
    "start_from": Field(N_("Start from"), _named_openings),
    "clock": Field(N_("Clock"), _clocks),
}
