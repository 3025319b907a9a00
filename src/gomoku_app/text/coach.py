"""What the coach says about a move or a threat."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.patterns import Formation, Pattern, Purpose
from gomoku_app.game import Colour, Move, Rules
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined


class _Words(NamedTuple):
    makes: str
    threatens: str = ""
    prevents: str = ""


_FIVE_IN_A_ROW = {
    Pattern.OPEN_TWO: _Words(N_("It makes an open two.")),
    Pattern.OPEN_THREE: _Words(
        N_("It makes an open three."),
        N_("{colour} could make an open three at {point}."),
        N_("It prevents an open three {where}."),
    ),
    Pattern.FOUR: _Words(N_("It makes a four.")),
    Pattern.DOUBLE_THREE: _Words(
        N_("It makes two open threes at once."),
        N_("{colour} threatens a double three at {point}."),
        N_("It prevents a double three {where}."),
    ),
    Pattern.FOUR_THREE: _Words(
        N_("It makes a four and an open three."),
        N_("{colour} threatens a four-three at {point}."),
        N_("It prevents a four-three {where}."),
    ),
    Pattern.TRAP: _Words(
        N_("It makes a four that Black is forbidden to block."),
        N_("{colour} threatens a four at {point} that Black is forbidden to block."),
        N_("It prevents an unblockable four {where}."),
    ),
    Pattern.DOUBLE_FOUR: _Words(
        N_("It makes two fours at once."),
        N_("{colour} threatens a double four at {point}."),
        N_("It prevents a double four {where}."),
    ),
    Pattern.OPEN_FOUR: _Words(
        N_("It makes an open four."),
        N_("{colour} threatens an open four at {point}."),
        N_("It prevents an open four {where}."),
    ),
    Pattern.FIVE: _Words(
        N_("It completes the line and wins."),
        N_("{colour} threatens to win at {point}."),
        N_("It prevents a win {where}."),
    ),
}

# Fours and threes mean nothing to someone playing three or six in a row.
_FORK = _Words(
    N_("It threatens to win in two places."),
    N_("{colour} threatens a fork at {point}."),
    N_("It prevents a fork {where}."),
)
_CROSSING = _Words(
    N_("It builds two lines at once."),
    N_("{colour} could build two lines at once at {point}."),
    N_("It spoils a crossing {where}."),
)
_ANY_LENGTH = _FIVE_IN_A_ROW | {
    Pattern.OPEN_TWO: _Words(N_("It starts an open line.")),
    Pattern.OPEN_THREE: _Words(
        N_("It builds an open line."),
        N_("{colour} could build an open line at {point}."),
        N_("It prevents an open line {where}."),
    ),
    Pattern.FOUR: _Words(N_("That move threatens to win.")),
    Pattern.DOUBLE_THREE: _CROSSING,
    Pattern.FOUR_THREE: _CROSSING,
    Pattern.DOUBLE_FOUR: _FORK,
    Pattern.OPEN_FOUR: _FORK,
}


def makes(made: Formation | None, rules: Rules) -> str:
    """Follows a sentence that names the move."""
    return _(_words(made.pattern, rules).makes) if made and made.pattern else ""


def threatens(alike: Sequence[Formation], rules: Rules) -> str:
    """Of threats that share a colour and a pattern."""
    sentence = _(_words(alike[0].pattern, rules).threatens)
    points = ", ".join(move_name(threat.point) for threat in alike)
    return sentence.format(colour=colour_name(alike[0].colour, rules), point=points)


def does(purpose: Purpose, rules: Rules) -> str:
    """What the move prevents and what it makes. Follows a sentence that names the move."""
    prevents = ""
    if threat := purpose.stops:
        where = _("there") if threat.point == purpose.move else _("at {point}")
        sentence = _(_words(threat.pattern, rules).prevents)
        prevents = sentence.format(where=where.format(point=move_name(threat.point)))
    return joined(prevents, makes(purpose.makes, rules))


def move_names(moves: Iterable[Move]) -> str:
    return " ".join(map(move_name, moves))


def advice(purpose: Purpose, rules: Rules) -> str:
    """Tells the player to make the move, and why."""
    if not purpose.stops:
        threat, order = "", _("Play {move}.")
    else:
        threat = threatens([purpose.stops], rules)
        is_there = purpose.move == purpose.stops.point
        order = _("Play there first.") if is_there else _("{move} stops that.")
    return joined(threat, order.format(move=move_name(purpose.move)), makes(purpose.makes, rules))


def forced_win(winner: Colour, plies: int, rules: Rules) -> str:
    count = own_moves(plies)
    sentence = ngettext(
        "{colour} can force a win in {count} move.",
        "{colour} can force a win in {count} moves.",
        count,
    )
    return sentence.format(colour=colour_name(winner, rules), count=count)


def _words(pattern: Pattern, rules: Rules) -> _Words:
    return (_FIVE_IN_A_ROW if rules.connect == 5 else _ANY_LENGTH)[pattern]
