"""Which terminal this is, and which stones it can draw."""

import os
import subprocess
from collections.abc import Mapping
from functools import cache

from gomoku_app.ui.palette import StoneGlyph

_SPILLING = ("vte", "konsole", "kitty", "alacritty", "apple")  # They draw a wide glyph whole.
_WITH_WEDGES = ("vte", "kitty", "ghostty", "wezterm", "foot")
# A terminal inherits the variables of the one that it was started from, so the order matters.
_VARIABLES = {
    "XTERM_VERSION": "xterm",
    "VSCODE_GIT_ASKPASS_MAIN": "xterm.js",
    "VSCODE_IPC_HOOK_CLI": "xterm.js",
    "ALACRITTY_LOG": "alacritty",
    "KONSOLE_VERSION": "konsole",
    "VTE_VERSION": "vte",
}


def name_from_version(model: int, version: int) -> str:
    """Name a terminal from its secondary device attributes, or return "" if they are unknown.

    This is for the terminals, and their older versions, that do not give a name when asked.
    """
    if model in (61, 65) and version >= 6000:
        return "vte"
    if model == 0 and version >= 1000:
        return "alacritty"
    return {(0, 276): "xterm.js", (1, 95): "apple", (1, 115): "konsole", (84, 0): "tmux"}.get(
        (model, version), ""
    )


def stones_of(name: str) -> tuple[StoneGlyph, bool]:
    """Return the best stone that a terminal draws on one line, and whether it draws wedges."""
    if name.startswith("tmux"):
        name = _terminal_around_tmux()
    if name.startswith("xterm.js"):  # It squeezes or clips a disc, and VS Code greys a white dot.
        return StoneGlyph.EMOJI, False
    glyph = StoneGlyph.DISC if name.startswith(_SPILLING) else StoneGlyph.DOT
    return glyph, name.startswith(_WITH_WEDGES)


def name_from_variables(environment: Mapping[str, str]) -> str:
    """Name a terminal from the variables that it sets, or return "" if it set none."""
    if environment.get("__CFBundleIdentifier") == "com.apple.Terminal":
        return "apple"
    return next((name for variable, name in _VARIABLES.items() if variable in environment), "")


@cache
def _terminal_around_tmux() -> str:
    """Return the name of the terminal that shows tmux, or "" if tmux runs on another machine."""
    if "TMUX" not in os.environ:
        return ""
    command = ["tmux", "display-message", "-p", "#{client_termtype}"]
    try:
        name = subprocess.run(command, capture_output=True, text=True, timeout=1).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return name.strip().lower() or name_from_variables(os.environ)
