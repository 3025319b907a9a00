"""Words for a Gomocup manager's ERROR lines. Points are given as the manager wrote them."""

from gomoku_app.text.brain_problems import BrainProblem
from gomoku_app.text.language import N_

PROBLEMS = {
    BrainProblem.NOT_STARTED: N_("There is no board yet. Send START first."),
    BrainProblem.BAD_NUMBERS: N_('Expected numbers such as {example}, not "{text}".'),
    BrainProblem.OFF_BOARD: N_("{point} is off the board."),
    BrainProblem.OCCUPIED: N_("{point} is already taken."),
    BrainProblem.NO_STONE: N_("There is no stone on {point}."),
    BrainProblem.CONTINUOUS_GAME: N_("The continuous game is not supported."),
    BrainProblem.UNKNOWN_RULE: N_('Rule "{rule}" is not supported. Use 0, 1, 4, 8 or 9.'),
    BrainProblem.BAD_SWAP2: N_("SWAP2BOARD takes no stones, three or five, not {count}."),
}
