"""Each level as a table of links, most urgent first."""

from gomoku_app.ai.chain import links, quiet
from gomoku_app.ai.chain.bot import Chain
from gomoku_app.ai.reasons import Reason

_WIN_OR_BLOCK: Chain = (
    (Reason.MAKE_FIVE, links.make_five),
    (Reason.BLOCK_FIVE, links.block_five),
)
_ANY_FREE_POINT: Chain = (
    (Reason.NEAR_CENTRE, quiet.near_centre),
    (Reason.ANYWHERE, quiet.anywhere),
)

BEGINNER: Chain = (
    *_WIN_OR_BLOCK,
    (Reason.NEXT_TO_OPPONENT, quiet.next_to_opponent),
    *_ANY_FREE_POINT,
)
_PLAIN_THREES: Chain = (
    (Reason.MAKE_OPEN_FOUR, links.make_open_four),
    (Reason.BLOCK_OPEN_THREE, links.block_unbroken_three),
)
LEARNER: Chain = (
    *_WIN_OR_BLOCK,
    *_PLAIN_THREES,
    (Reason.NEXT_TO_OPPONENT, quiet.next_to_opponent),
    *_ANY_FREE_POINT,
)
CASUAL: Chain = (
    *_WIN_OR_BLOCK,
    *_PLAIN_THREES,
    (Reason.NEAR_STONES, quiet.near_stones),
    *_ANY_FREE_POINT,
)
CLASSIC: Chain = (
    *_WIN_OR_BLOCK,
    # Win by force.
    (Reason.MAKE_OPEN_FOUR, links.make_open_four),
    (Reason.MAKE_DOUBLE_FOUR, links.make_double_four),
    (Reason.MAKE_FOUR_THREE, links.make_four_three),
    # Stop the opponent from doing so.
    (Reason.BLOCK_OPEN_THREE, links.block_open_three),
    (Reason.BLOCK_FOUR_CROSSING, links.block_four_crossing),
    # These two apply only when no reply stops every threat, and then all below is too slow.
    (Reason.DELAY_WITH_FOUR, links.delay_with_four),
    (Reason.BLOCK_ONE_THREAT, links.block_one_threat),
    # Build.
    (Reason.MAKE_DOUBLE_THREE, links.make_double_three),
    (Reason.BLOCK_DOUBLE_THREE, links.block_double_three),
    (Reason.MAKE_FOUR_TWO, links.make_four_two),
    (Reason.MAKE_OPEN_THREE, links.make_open_three),
    (Reason.MAKE_OPEN_TWO, links.make_open_two),
    (Reason.SPOIL_OPEN_TWO, links.spoil_open_two),
    (Reason.OPENING, quiet.opening),
    (Reason.NEAR_STONES, quiet.near_stones),
    *_ANY_FREE_POINT,
)
