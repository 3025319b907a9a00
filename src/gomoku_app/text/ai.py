"""Words for what the computer's moves do."""

from gomoku_app.ai import Decision, Reason
from gomoku_app.game import Point, Position, Rules
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import prospect_at
from gomoku_app.language import N_, _

_FIVE_IN_A_ROW = {
    Reason.BLOCK_FIVE: N_("blocks your four"),
    Reason.MAKE_OPEN_FOUR: N_("makes an open four"),
    Reason.MAKE_DOUBLE_FOUR: N_("makes a double four"),
    Reason.MAKE_FOUR_THREE: N_("makes a four-three"),
    Reason.BLOCK_OPEN_THREE: N_("blocks your open three"),
    Reason.BLOCK_FOUR_CROSSING: N_("stops your four-three or double four"),
    Reason.DELAY_WITH_FOUR: N_("makes a four to gain time"),
    Reason.MAKE_DOUBLE_THREE: N_("makes a double three"),
    Reason.BLOCK_DOUBLE_THREE: N_("stops a double three of yours"),
    Reason.MAKE_FOUR: N_("makes a four"),
    Reason.MAKE_FOUR_TWO: N_("makes a four and an open two"),
    Reason.MAKE_OPEN_THREE: N_("makes an open three"),
    Reason.MAKE_OPEN_TWO: N_("makes an open two"),
    Reason.SPOIL_OPEN_TWO: N_("gets in the way of your open two"),
}

# Fours and threes mean nothing to someone playing three or six in a row.
_ANY_LENGTH = {
    Reason.BLOCK_FIVE: N_("blocks your line"),
    Reason.MAKE_OPEN_FOUR: N_("threatens to win in two places"),
    Reason.MAKE_DOUBLE_FOUR: N_("makes a fork"),
    Reason.MAKE_FOUR_THREE: N_("threatens to win and opens another line"),
    Reason.BLOCK_OPEN_THREE: N_("blocks your open line"),
    Reason.BLOCK_FOUR_CROSSING: N_("stops you making a fork"),
    Reason.DELAY_WITH_FOUR: N_("threatens to win, to gain time"),
    Reason.BLOCK_ONE_THREAT: N_("blocks one of your threats"),
    Reason.MAKE_DOUBLE_THREE: N_("builds two open lines at once"),
    Reason.BLOCK_DOUBLE_THREE: N_("spoils a crossing of your lines"),
    Reason.MAKE_FOUR: N_("threatens to win"),
    Reason.MAKE_FOUR_TWO: N_("threatens to win and starts another line"),
    Reason.MAKE_OPEN_THREE: N_("builds an open line"),
    Reason.MAKE_OPEN_TWO: N_("starts an open line"),
    Reason.SPOIL_OPEN_TWO: N_("gets in the way of your line"),
    Reason.LOOK_AHEAD: N_("comes from looking ahead"),
    Reason.OPENING: N_("gets the game going"),
    Reason.NEXT_TO_OPPONENT: N_("stays next to your stones"),
    Reason.NEAR_STONES: N_("stays close to the play"),
    Reason.NEAR_CENTRE: N_("plays near the centre"),
    Reason.ANYWHERE: N_("takes a free point"),
    Reason.ENGINE: N_("is the engine's choice"),
    Reason.NO_LEGAL_POINT: N_("is the only legal move"),
}

# Where a longer line wins too, the move may have made one: these stay true of it.
_WINS = {
    3: N_("makes three in a row"),
    4: N_("makes four in a row"),
    5: N_("makes five in a row"),
    6: N_("makes six in a row"),
}
_TELL_OF_A_FOUR = {
    Reason.MAKE_FIVE,
    Reason.MAKE_OPEN_FOUR,
    Reason.MAKE_DOUBLE_FOUR,
    Reason.MAKE_FOUR_THREE,
    Reason.DELAY_WITH_FOUR,
    Reason.MAKE_FOUR,
    Reason.MAKE_FOUR_TWO,
}
_AIMLESS = {Reason.NEXT_TO_OPPONENT, Reason.NEAR_STONES, Reason.NEAR_CENTRE, Reason.ANYWHERE}
_TELL_OF_A_THREE = {Reason.MAKE_OPEN_THREE, Reason.MAKE_DOUBLE_THREE}


def reason_phrase(reason: Reason, rules: Rules) -> str:
    """Return what a move does, as words that follow its name: "H8 blocks your four"."""
    if reason is Reason.MAKE_FIVE:
        return _(_WINS[rules.connect])
    if rules.connect == 5 and reason in _FIVE_IN_A_ROW:
        return _(_FIVE_IN_A_ROW[reason])
    return _(_ANY_LENGTH[reason])


def move_phrase(decision: Decision, position: Position) -> str:
    """Return the reason for a move, and any threat of the move that the reason leaves out."""
    phrase, move = reason_phrase(decision.reason, position.rules), decision.move
    if not isinstance(move, Point) or decision.reason in _TELL_OF_A_FOUR:
        return phrase
    shape, theirs = (
        max(prospect_at(position.stones, move, colour).shapes)
        for colour in (position.to_move, position.to_move.other)
    )
    is_named = position.rules.connect == 5
    if is_named and theirs is Shape.OPEN_FOUR and decision.reason in _AIMLESS:
        phrase = _("gets in the way of your three")
    if shape >= Shape.FOUR:
        both = _("{does}, and makes a four") if is_named else _("{does}, and threatens to win")
    elif shape is Shape.OPEN_THREE and is_named and decision.reason not in _TELL_OF_A_THREE:
        both = _("{does}, and makes an open three")
    else:
        return phrase
    return both.format(does=phrase)
