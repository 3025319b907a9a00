"""Words for the levels."""

import argparse

from gomoku_app.ai import Level
from gomoku_app.ai.levels import LADDER, NAMES, Opponent, find_level
from gomoku_app.language import N_, _

_TITLES = {
    Level.BEGINNER: N_("Beginner"),
    Level.CASUAL: N_("Casual"),
    Level.CLASSIC: N_("Classic"),
    Level.CLUB: N_("Club"),
    Level.EXPERT: N_("Expert"),
    Level.MASTER: N_("Master"),
}


def level_name(level: Opponent) -> str:
    """Its name, or else its number."""
    return _(_TITLES[NAMES[level.number]]) if level.number in NAMES else _numbered(level)


def level_title(level: Opponent) -> str:
    """Its number, and any name, for where it stands among the others."""
    return " · ".join(dict.fromkeys([_numbered(level), level_name(level)]))


def level_argument(text: str) -> str:
    """The id of the level that a flag names."""
    if level := find_level(text):
        return level.id
    complaint = _('"{text}" is not a level. Give 1 to {most}, or one of {names}')
    raise argparse.ArgumentTypeError(
        complaint.format(text=text, most=len(LADDER), names=", ".join(Level))
    )


def _numbered(level: Opponent) -> str:
    return _("Level {number}").format(number=level.number)
