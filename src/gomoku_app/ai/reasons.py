"""Why a bot chose its move."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """What a move does, named as in five in a row. The values appear in JSON."""

    MAKE_FIVE = auto()
    BLOCK_FIVE = auto()
    MAKE_OPEN_FOUR = auto()
    MAKE_DOUBLE_FOUR = auto()
    MAKE_FOUR_THREE = auto()
    BLOCK_OPEN_THREE = auto()
    BLOCK_FOUR_CROSSING = auto()
    DELAY_WITH_FOUR = auto()
    BLOCK_ONE_THREAT = auto()
    MAKE_DOUBLE_THREE = auto()
    BLOCK_DOUBLE_THREE = auto()
    MAKE_FOUR = auto()
    MAKE_FOUR_TWO = auto()
    MAKE_OPEN_THREE = auto()
    MAKE_OPEN_TWO = auto()
    SPOIL_OPEN_TWO = auto()
    LOOK_AHEAD = auto()
    OPENING = auto()
    NEXT_TO_OPPONENT = auto()
    NEAR_STONES = auto()
    NEAR_CENTRE = auto()
    ANYWHERE = auto()
    NO_LEGAL_POINT = auto()
    ENGINE = auto()  # Another program gives no reason.
