"""Words for whoever runs `gomoku serve`, and for visitors whom it turns away."""

from gomoku_app.text.language import N_
from gomoku_app.text.server_problems import ServerProblem

PROBLEMS = {
    ServerProblem.NEEDS_EXTRA: N_(
        "Hosting needs the ssh extra. In gomoku's source folder, run pip install '.[ssh]' (or pipx"
        " install --force '.[ssh]'), or use make serve."
    ),
    ServerProblem.NEEDS_UNIX: N_("Hosting needs pseudo-terminals: use Linux, macOS or WSL."),
    ServerProblem.NEEDS_CONSENT: N_(
        'Other machines could reach "{host}". Say who may come: --authorized-keys FILE for the'
        " keys in that file, or --open for anyone."
    ),
    ServerProblem.CANNOT_LISTEN: N_("Cannot listen on {host}, port {port}: {cause}."),
    ServerProblem.BAD_AUTHORIZED_KEYS: N_("No public keys can be read from {path}: {cause}."),
    ServerProblem.BAD_HOST_KEY: N_(
        "The host key {path} cannot be used: {cause}. Move it away to have a new one made."
    ),
    ServerProblem.BAD_FOLDER: N_("The host cannot keep its data in {path}: {cause}."),
    ServerProblem.ALREADY_RUNNING: N_(
        "Another gomoku serve is using {path}. Stop it, or set GOMOKU_HOME to another folder."
    ),
    ServerProblem.FULL: N_("Sorry, this host is full. Please try again later."),
    ServerProblem.ADDRESS_FULL: N_(
        "Sorry, this host takes no more visitors from your address. Please try again later."
    ),
    ServerProblem.SLOW_LOGIN: N_("Sorry, logging in took too long. Please try again."),
    ServerProblem.ONLY_THE_GAME: N_("This host only plays gomoku. Connect without a command."),
    ServerProblem.NEEDS_TERMINAL: N_("The game needs a terminal. Connect with ssh -t."),
}
