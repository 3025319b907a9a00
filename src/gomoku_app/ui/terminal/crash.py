"""The log of unexpected errors."""

import platform
import time
import traceback

from gomoku_app import __version__
from gomoku_app.config.folders import crash_log_path
from gomoku_app.text import _, plain


def write_log(error: BaseException) -> str:
    """Append the traceback to the crash log, and return what to tell the player."""
    cause = getattr(error, "error", error)  # A worker's error comes wrapped.
    details = "".join(traceback.format_exception(cause))
    when = time.strftime("%Y-%m-%d %H:%M:%S")
    path = crash_log_path()
    sorry = _("gomoku stopped on an unexpected error. Your game is saved.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            print(when, __version__, platform.python_version(), platform.system(), file=log)
            print(details, file=log)
    except OSError:
        return f"{plain(details, lines=True)}\n{sorry}"
    return sorry + "\n" + _("The details are in {path}").format(path=plain(str(path)))
