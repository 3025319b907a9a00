"""What the coach says about a move or a threat."""

from collections.abc import Sequence
from typing import NamedTuple

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.patterns import Formation, Pattern, Purpose
from gomoku_app.game import Colour, Position, Rules
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined


class _Words(NamedTuple):
    """The sentences about one pattern."""

    makes: str
    threatens: str = ""  # Of the side that must wait for its turn.
    prevents: str = ""
    can: str = ""  # Of the side to move.


_FIVE_IN_A_ROW = {
    Pattern.OPEN_TWO: _Words(N_("It makes an open two.")),
    Pattern.OPEN_THREE: _Words(
        N_("It makes an open three."),
        N_("{colour} could make an open three at {point}."),
        N_("It prevents an open three {where}."),
    ),
    Pattern.FOUR: _Words(N_("It makes a four.")),
    Pattern.DOUBLE_THREE: _Words(
        N_("It makes a double three."),
        N_("{colour} threatens a double three at {point}."),
        N_("It prevents a double three {where}."),
        N_("{colour} can make a double three at {point}."),
    ),
    Pattern.FOUR_THREE: _Words(
        N_("It makes a four-three."),
        N_("{colour} threatens a four-three at {point}."),
        N_("It prevents a four-three {where}."),
        N_("{colour} can make a four-three at {point}."),
    ),
    Pattern.TRAP: _Words(
        N_("It makes a four that Black is forbidden to block."),
        N_("{colour} threatens a four at {point} that Black is forbidden to block."),
        N_("It prevents an unblockable four {where}."),
        N_("{colour} can make a four at {point} that Black is forbidden to block."),
    ),
    Pattern.DOUBLE_FOUR: _Words(
        N_("It makes a double four."),
        N_("{colour} threatens a double four at {point}."),
        N_("It prevents a double four {where}."),
        N_("{colour} can make a double four at {point}."),
    ),
    Pattern.OPEN_FOUR: _Words(
        N_("It makes an open four."),
        N_("{colour} threatens an open four at {point}."),
        N_("It prevents an open four {where}."),
        N_("{colour} can make an open four at {point}."),
    ),
    Pattern.FIVE: _Words(
        N_("It completes the line and wins."),
        N_("{colour} threatens to win at {point}."),
        N_("It prevents a win {where}."),
        N_("{colour} can win at {point}."),
    ),
}

# Fours and threes mean nothing to someone playing three or six in a row.
_FORK = _Words(
    N_("It threatens to win in two places."),
    N_("{colour} threatens a fork at {point}."),
    N_("It prevents a fork {where}."),
    N_("{colour} can make a fork at {point}."),
)
_CROSSING = _Words(
    N_("It builds two lines at once."),
    N_("{colour} could build two lines at once at {point}."),
    N_("It spoils a crossing {where}."),
    N_("{colour} can build two lines at once at {point}."),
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
    """Return a sentence on what a stone makes, to follow one that names the move."""
    return _(_words(made.pattern, rules).makes) if made and made.pattern else ""


def threatens(alike: Sequence[Formation], position: Position) -> str:
    """Return a sentence on threats of one colour and pattern, which names two points at most."""
    rules, words = position.rules, _words(alike[0].pattern, position.rules)
    sentence = _(words.can if alike[0].colour is position.to_move else words.threatens)
    points = _(" or ").join(move_name(threat.point) for threat in alike[:2])
    return sentence.format(colour=colour_name(alike[0].colour, rules), point=points)


def does(purpose: Purpose, rules: Rules) -> str:
    """Return what a move prevents and makes, to follow a sentence that names the move."""
    prevents = ""
    if threat := purpose.stops:
        where = _("there") if threat.point == purpose.move else _("at {point}")
        sentence = _(_words(threat.pattern, rules).prevents)
        prevents = sentence.format(where=where.format(point=move_name(threat.point)))
    return joined(prevents, makes(purpose.makes, rules))


def forced_win(winner: Colour, plies: int, rules: Rules) -> str:
    """Return a sentence on who wins and in how many moves, counting the one that makes five."""
    count = own_moves(plies)
    sentence = ngettext(
        "{colour} can force a win in {count} move.",
        "{colour} can force a win in {count} moves.",
        count,
    )
    return sentence.format(colour=colour_name(winner, rules), count=count)


def _words(pattern: Pattern, rules: Rules) -> _Words:
    return (_FIVE_IN_A_ROW if rules.connect == 5 else _ANY_LENGTH)[pattern]
