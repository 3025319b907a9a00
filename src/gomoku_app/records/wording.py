"""Understands dates and names of rules, in the many ways that files write them."""

import datetime
import re
from functools import lru_cache

from gomoku_app.game import Rule
from gomoku_app.game.notation import narrow
from gomoku_app.records.replay import UNSTATED

_YEAR_FIRST = re.compile(r"([0-9]{4})[-./年 ]+([0-9]{1,2})[-./月 ]+([0-9]{1,2})(?![0-9])")
_PACKED = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})(?![0-9])")
_DAY_FIRST = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})(?![0-9])")

# The first that matches counts. The numbers are Gomocup's, and the names after "renju" are
# those of its opening rules.
_RULES = {
    r"^9$|caro.?exact|exact.?caro": Rule.CARO_EXACT,
    r"^8$|caro": Rule.CARO,
    r"^[45]$|renju|\brif\b|soos.rv|yamaguchi|taraguchi|tarannikov|sakata|連珠|连珠": Rule.RENJU,
    r"^1$|standard": Rule.STANDARD,
    r"^0$|free.?style|fastgame": Rule.FREESTYLE,
}


@lru_cache  # The games of a collection share a few.
def iso_date(text: str) -> str:
    """Return a date as YYYY-MM-DD, or unchanged if it is unclear, as 03/04/2020 is."""
    plain = narrow(text)
    if found := _YEAR_FIRST.match(plain) or _PACKED.match(plain):
        year, month, day = map(int, found.groups())
    elif found := _DAY_FIRST.match(plain):
        day, month, year = map(int, found.groups())
    else:
        return text
    try:
        return datetime.date(year, month, day).isoformat()
    except ValueError:
        return text


@lru_cache
def possible_rules(text: str) -> tuple[Rule, ...]:
    """Return the one rule that the text names, or else all the rules that are worth trying."""
    plain = narrow(text).lower()
    return next(((rule,) for words, rule in _RULES.items() if re.search(words, plain)), UNSTATED)
