"""What can be wrong with a manager's command."""

from gomoku_app.game.problems import Problem
from gomoku_app.language import N_


class BrainProblem(Problem):
    NOT_STARTED = N_("There is no board yet. Send START first.")
    BAD_NUMBERS = N_('Expected numbers such as {example}, not "{text}".')
    OFF_BOARD = N_("{point} is off the board.")
    OCCUPIED = N_("{point} is already taken.")
    NO_STONE = N_("There is no stone on {point}.")
    CONTINUOUS_GAME = N_("The continuous game is not supported.")
    UNKNOWN_RULE = N_('Rule "{rule}" is not supported. Use 0, 1, 4, 8 or 9.')
    BAD_SWAP2 = N_("SWAP2BOARD takes no stones, three or five, not {count}.")
