"""Why the referee refuses."""

from gomoku_app.game.errors import Problem
from gomoku_app.language import N_


class PlayProblem(Problem):
    NOT_YOUR_TURN = N_("It is not your turn.")
    TOO_LATE = N_("The position changed before that move arrived.")
    NOTHING_TO_UNDO = N_("There is no move of yours to take back.")
    NOTHING_TO_REDO = N_("There is nothing to redo.")
    NOTHING_OFFERED = N_("There is no offer to answer.")
    CHOOSE_FIRST = N_("Choose first: b takes Black, w takes White.")
    NOTHING_TO_CHOOSE = N_("That choice is not open now.")
    NO_PASS_IN_OPENING = N_("Nobody may pass during the opening.")
    SWAP2_NEEDS_ROOM = N_("Swap2 needs five or six in a row, not {connect}.")
    SWAP2_NEEDS_EMPTY_BOARD = N_("Swap2 starts from an empty board.")
    BAD_CLOCK = N_(
        '"{text}" is not a clock. Give minutes, then seconds added a move: 5+3, or just 10.'
    )
    NOTHING_TO_CONTINUE = N_("There is no unfinished game to continue.")
    DAMAGED_MATCH = N_("That saved game is damaged, and cannot be continued.")
