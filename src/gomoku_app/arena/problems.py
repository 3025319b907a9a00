"""What can be wrong with a match's arguments."""

from gomoku_app.game.problems import Problem
from gomoku_app.language import N_


class ArenaProblem(Problem):
    NO_SUCH_PLAYER = N_('"{program}" is neither a level ({levels}) nor a program that was found.')
    NO_OPENINGS = N_("{path} holds no openings.")
    BAD_OPENING = N_("{path}, line {line}: {cause}")
    BAD_OFFSETS = N_(
        '"{text}" is neither moves (h8 i9) nor pairs of offsets from the centre (0,0, 1,-1).'
    )
    OFFSET_OFF_BOARD = N_("The offset {offset} is off the board. Is --size right?")
    CANNOT_READ = N_("{path} cannot be read: {reason}.")
    TOO_LARGE = N_("{path} is too large: openings may take up to {megabytes} MB.")
