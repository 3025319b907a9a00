"""A cache that spares the tests from parsing the same style sheets in hundreds of apps."""

from textual.css.stylesheet import Stylesheet


def share_parsed_css():
    """Remember the result of a pure function, so an app behaves as it does without this."""
    parse, parsed = Stylesheet._parse_rules, {}

    def parse_once(stylesheet, css, **how):
        key = css, *sorted(how.items()), frozenset(stylesheet._variables.items())
        if key not in parsed:
            parsed[key] = parse(stylesheet, css, **how)
        return parsed[key]

    Stylesheet._parse_rules = parse_once
