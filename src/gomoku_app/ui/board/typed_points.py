"""Which keys spell a point."""

from gomoku_app.game import Rules

STEP_KEYS = ("h", "j", "k", "l")
_LONGEST = 24


def typed_further(typed: str, character: str, rules: Rules, is_command: bool) -> str | None:
    """Return the typed text with `character` added, or None if that is no part of a point.

    A colon makes all that follows part of the point. Without one, a letter begins a point unless
    it moves the cursor, or is a command and no column of this board.
    """
    has_row = typed[:1].isalpha() and len(typed) > 1
    is_number = typed[:1].isdigit()
    if character == ":":
        return character
    if typed[:1] == ":" or (has_row and character != " ") or (is_number and character in " ,"):
        return (typed + character)[:_LONGEST]
    if "0" <= character <= "9":
        return None if is_command and not typed else (typed + character)[:_LONGEST]
    if "a" <= character <= "z" and character not in STEP_KEYS:
        is_column = ord(character) - ord("a") < rules.width
        return character if is_column or not is_command else None
    return None
