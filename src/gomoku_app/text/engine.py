"""Words for other engines' failures."""

from gomoku_app.ai.engine_problems import EngineProblem
from gomoku_app.text.language import N_

PROBLEMS = {
    EngineProblem.BAD_COMMAND: N_(
        'The engine command "{command}" is empty or has a quote that is not closed.'
    ),
    EngineProblem.NOT_FOUND: N_('The engine\'s program "{program}" was not found.'),
    EngineProblem.CANNOT_START: N_("The engine {engine} could not be started: {reason}."),
    EngineProblem.ONLY_FIVE: N_("The engine {engine} plays five in a row, not {connect}."),
    EngineProblem.CRASHED: N_("The engine {engine} quit without answering ({status})."),
    EngineProblem.CRASHED_SAYING: N_(
        'The engine {engine} quit without answering ({status}). Its last words: "{text}"'
    ),
    EngineProblem.SILENT: N_("The engine {engine} did not answer within {seconds} s."),
    EngineProblem.ENDLESS_OUTPUT: N_("The engine {engine} keeps writing and does not answer."),
    EngineProblem.REFUSED_BOARD: N_('The engine {engine} refused a {size} board: "{text}"'),
    EngineProblem.REFUSED: N_('The engine {engine} refused to move: "{text}"'),
    EngineProblem.ILLEGAL_MOVE: N_("The engine {engine} chose an illegal move. {cause}"),
    EngineProblem.OFF_BOARD: N_('The engine {engine} answered "{text}", which is off the board.'),
    EngineProblem.STOPPED: N_("The engine {engine} was stopped before it had a move."),
}
