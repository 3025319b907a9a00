"""Words for trouble with the settings file."""

from gomoku_app.home.problems import HomeProblem
from gomoku_app.text.language import N_

PROBLEMS = {
    HomeProblem.SETTINGS_UNREADABLE: N_(
        "{path} cannot be read ({cause}). It is left as it is, and the usual settings apply."
    ),
    HomeProblem.BAD_SETTING: N_("{path}: {key} = {value} is not valid, so the usual one applies."),
    HomeProblem.BAD_ENGINE: N_('"{name}" cannot be the name of an engine.'),
    HomeProblem.NO_SUCH_BOT: N_('There is no level or engine called "{name}".'),
    HomeProblem.NO_SUCH_PROGRAM: N_('"{command}" does not name a program that can be run.'),
    HomeProblem.UNKNOWN_SETTING: N_("{path}: there is no setting called {key}."),
    HomeProblem.SETTINGS_NOT_SAVED: N_(
        "{path} cannot be written ({cause}). Your choices last until you quit."
    ),
}
