"""Why a host cannot start, or turns someone away. Here, since `text` may not import `server`."""

from gomoku_app.game.problems import Problem
from gomoku_app.language import N_


class ServerProblem(Problem):
    NEEDS_EXTRA = N_(
        "Hosting needs the ssh extra. In gomoku's source folder, run pip install '.[ssh]' (or pipx"
        " install --force '.[ssh]'), or use make serve."
    )
    NEEDS_UNIX = N_("Hosting needs pseudo-terminals: use Linux, macOS or WSL.")
    NEEDS_CONSENT = N_(
        'Other machines could reach "{host}". Say who may come: --authorized-keys FILE for the'
        " keys in that file, or --open for anyone."
    )
    CANNOT_LISTEN = N_("Cannot listen on {host}, port {port}: {cause}.")
    BAD_AUTHORIZED_KEYS = N_("No public keys can be read from {path}: {cause}.")
    BAD_HOST_KEY = N_(
        "The host key {path} cannot be used: {cause}. Move it away to have a new one made."
    )
    BAD_FOLDER = N_("The host cannot keep its data in {path}: {cause}.")
    ALREADY_RUNNING = N_(
        "Another gomoku serve is using {path}. Stop it, or set GOMOKU_HOME to another folder."
    )
    # To a visitor, before there is a process that speaks their language.
    FULL = N_("Sorry, this host is full. Please try again later.")
    ADDRESS_FULL = N_(
        "Sorry, this host takes no more visitors from your address. Please try again later."
    )
    SLOW_LOGIN = N_("Sorry, logging in took too long. Please try again.")
    ONLY_THE_GAME = N_("This host only plays gomoku. Connect without a command.")
    NEEDS_TERMINAL = N_("The game needs a terminal. Connect with ssh -t.")
