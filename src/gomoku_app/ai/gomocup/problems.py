"""How another engine can fail."""

from gomoku_app.game.problems import Problem
from gomoku_app.language import N_


class EngineProblem(Problem):
    BAD_COMMAND = N_('The engine command "{command}" is empty or has a quote that is not closed.')
    NOT_FOUND = N_('The engine\'s program "{program}" was not found.')
    CANNOT_START = N_("The engine {engine} could not be started: {reason}.")
    ONLY_FIVE = N_("The engine {engine} plays five in a row, not {connect}.")
    CRASHED = N_("The engine {engine} quit without answering ({status}).")
    CRASHED_SAYING = N_(
        'The engine {engine} quit without answering ({status}). Its last words: "{text}"'
    )
    SILENT = N_("The engine {engine} did not answer within {seconds} s.")
    ENDLESS_OUTPUT = N_("The engine {engine} keeps writing and does not answer.")
    REFUSED_BOARD = N_('The engine {engine} refused a {size} board: "{text}"')
    REFUSED = N_('The engine {engine} refused to move: "{text}"')
    ILLEGAL_MOVE = N_("The engine {engine} chose an illegal move. {cause}")
    OFF_BOARD = N_('The engine {engine} answered "{text}", which is off the board.')
    STOPPED = N_("The engine {engine} was stopped before it had a move.")
