"""The root node: the board, the rule, the players and the result.

SGF has no place for three things, so they have properties of our own: LINE is the line length,
END is how the game ended, and RULE is the rule where RU names something else.
RU, DT and RE keep a file's own wording for as long as it means what the record says.
"""

from collections.abc import Sequence

from gomoku_app.game import Ending, Outcome, Record, Rule, Rules
from gomoku_app.game.notation import narrow, parse_size
from gomoku_app.game.rules import usual_connect
from gomoku_app.records.formats.sgf.values import (
    ON_THE_BOARD,
    Properties,
    bad_value,
    move_text,
    points_of,
    result_of,
    result_text,
)
from gomoku_app.records.reader import Reader
from gomoku_app.records.replay import outcome_on_board
from gomoku_app.records.wording import iso_date, possible_rules

_FORMAT = {"FF": "4", "GM": "4", "CA": "UTF-8"}
_WORDED = ("DT", "RE", "RU")
_FACTS = ("PB", "PW", "BR", "WR", "EV", "RO", "PC", *_WORDED)
_RULE_NAMES = [rule.capitalize() for rule in Rule]


def read_board(properties: Properties, reader: Reader) -> Rules:
    """Remove SZ and LINE from a node's properties, and return the rules that they give."""
    size, connect = narrow(_take(properties, "SZ")), narrow(_take(properties, "LINE"))
    sides, length = (15, 15), None
    with reader.ignoring_bad_value():
        if size and not reader.choices.size:
            sides = parse_size(size.replace(":", "x"))
    with reader.ignoring_bad_value():
        if connect and not (connect.isdecimal() and len(connect) < 4):
            raise bad_value("LINE", connect)
        length = int(connect) if connect else None
    return reader.board(sides, length)


def read_header(record: Record, reader: Reader) -> Sequence[Rule]:
    """Move the names, date and result from the root's properties into the record's fields.

    Return the rules that the game may have been played under.
    """
    properties = record.root.properties
    for node in record.root.main_line():  # SGF allows the facts of a game in any one node.
        for key in _FACTS if node.properties else ():
            if key in node.properties and key not in properties:
                properties[key] = node.properties.pop(key)
    for key in _FORMAT:
        properties.pop(key, None)
    names = (", ".join(properties.pop(key, [])) for key in ("PB", "PW"))
    record.black, record.white = (name if name.strip() else "" for name in names)
    for key in properties.keys() & _WORDED:  # Each has one value, though a file may repeat it.
        properties[key] = [", ".join(dict.fromkeys(properties[key]))]
    date, result, rule = (properties.get(key, [""])[0] for key in _WORDED)
    record.date, stated = iso_date(date), result_of(result)
    record.result = stated
    with reader.ignoring_bad_value():
        record.result = _with_ending(stated, properties, record.rules)
    if date == record.date:
        properties.pop("DT", None)
    if result == (result_text(stated) if stated else ""):
        properties.pop("RE", None)
    if not rule or rule in _RULE_NAMES:
        properties.pop("RU", None)
    return possible_rules(_take(properties, "RULE") or rule)


def header_of(record: Record) -> Properties:
    """Return the root properties to write for a record."""
    rules, kept = record.rules, dict(record.root.properties)
    square = rules.width == rules.height
    header = _FORMAT | {"SZ": f"{rules.width}" if square else f"{rules.width}:{rules.height}"}
    if rules.connect != usual_connect(rules.width, rules.height):
        header["LINE"] = str(rules.connect)
    header["RU"] = _take(kept, "RU") or rules.rule.capitalize()
    if possible_rules(header["RU"]) != (rules.rule,):
        header["RULE"] = rules.rule
    header |= {"PB": record.black, "PW": record.white}
    date, result = _take(kept, "DT"), _take(kept, "RE")
    header["DT"] = date if iso_date(date) == record.date else record.date
    has_other_words = "END" in kept or (result and not result_of(result))  # Such as RE[Void].
    outcome = record.result or (None if has_other_words else outcome_on_board(record))
    usual = result_text(outcome) if outcome else ""
    header["RE"] = result if result and result_of(result) == result_of(usual) else usual
    written = {key: [value] for key, value in header.items() if value}
    if outcome and not record.result:
        written["END"] = [ON_THE_BOARD]
    elif outcome and outcome != result_of(usual):
        written["END"] = [outcome.ending, *(move_text(p, rules.height) for p in outcome.line)]
    return written | {key: values for key, values in kept.items() if key not in written}


def _take(properties: Properties, key: str) -> str:
    """Remove a property and return its first value, or "" if it has none."""
    return next(iter(properties.pop(key, [])), "")


def _with_ending(stated: Outcome | None, properties: Properties, rules: Rules) -> Outcome | None:
    """Return the stated result, refined by our END property, which is then removed.

    END[board] gives None, since the result then only repeats what the stones show.
    """
    ending, *stones = properties.get("END", [""])
    if not stated or ending not in (ON_THE_BOARD, *Ending):
        return stated
    del properties["END"]
    if ending == ON_THE_BOARD:
        return None
    line = tuple(sorted(points_of("END", stones, rules)))
    if ending == Ending.LINE and not line:
        return stated
    return Outcome(Ending(ending), stated.winner, line)
