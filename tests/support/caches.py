"""Caches that spare the tests from repeating Textual's set-up work in each of hundreds of apps.

Each remembers the result of a pure function, so an app behaves as it does without them.
"""

from textual import _callback
from textual.css.stylesheet import Stylesheet


def install_caches():
    _share_parsed_css()
    _remember_parameter_counts()


def _share_parsed_css():
    parse, parsed = Stylesheet._parse_rules, {}

    def parse_once(stylesheet, css, **how):
        key = css, *sorted(how.items()), frozenset(stylesheet._variables.items())
        if key not in parsed:
            parsed[key] = parse(stylesheet, css, **how)
        return parsed[key]

    Stylesheet._parse_rules = parse_once


def _remember_parameter_counts():
    """Textual inspects a callback's signature on every `call_later`."""
    count, counts = _callback._count_parameters, {}

    def count_once(function):
        # The key must not refer to the function itself, which could keep a screen alive.
        code = getattr(function, "__code__", None) or getattr(function, "__text_signature__", None)
        if code is None or hasattr(function, "__wrapped__"):
            return count(function)
        if (key := (type(function), code)) not in counts:
            counts[key] = count(function)
        return counts[key]

    _callback._count_parameters = count_once
