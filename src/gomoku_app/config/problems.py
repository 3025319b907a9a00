"""What can be wrong with what is kept between runs."""

from gomoku_app.game.errors import Problem
from gomoku_app.language import N_


class HomeProblem(Problem):
    SETTINGS_UNREADABLE = N_(
        "{path} cannot be read ({cause}). It is left as it is, and the usual settings apply."
    )
    BAD_SETTING = N_("{path}: {key} = {value} is not valid, so the usual one applies.")
    UNKNOWN_SETTING = N_("{path}: there is no setting called {key}.")
    SETTINGS_NOT_SAVED = N_("{path} cannot be written ({cause}). Your choices last until you quit.")
    BAD_ENGINE = N_('"{name}" cannot be the name of an engine.')
    NO_SUCH_BOT = N_('There is no level or engine called "{name}".')
    NO_SUCH_PROGRAM = N_('"{command}" does not name a program that can be run.')
