"""What the environment says about the player's language and terminal."""

import os
import sys
from collections.abc import Mapping


def languages(environment: Mapping[str, str] = os.environ) -> list[str]:
    """Return the player's locales, such as zh_CN.UTF-8, in gettext's order of preference."""
    locale = _locale(environment, "LC_MESSAGES")
    if locale in ("C", "POSIX"):
        return []
    return [*filter(None, environment.get("LANGUAGE", "").split(":")), locale]


def needs_ascii(environment: Mapping[str, str] = os.environ) -> bool:
    """Tell whether the terminal or the locale cannot show Unicode stones."""
    # The Linux console speaks UTF-8, but its fonts have no stones.
    if environment.get("TERM") in ("linux", "vt100", "vt220"):
        return True
    locale = _locale(environment, "LC_CTYPE") or "utf-8"
    encoding = getattr(sys.__stdout__, "encoding", "utf-8")
    return "utf" not in locale.lower() or "utf" not in encoding.lower()


def is_east_asian(environment: Mapping[str, str] = os.environ) -> bool:
    """Tell whether the locale is Chinese, Japanese or Korean."""
    return _locale(environment, "LC_CTYPE")[:2] in ("zh", "ja", "ko")


def _locale(environment: Mapping[str, str], category: str) -> str:
    """Return the name of the locale for a category such as LC_CTYPE, or "" if none is set."""
    own = environment.get(category)
    # Python itself sets this when the locale is C or is not installed, so it tells nothing.
    if category == "LC_CTYPE" and own == "C.UTF-8":
        own = None
    locale = environment.get("LC_ALL") or own or environment.get("LANG", "")
    if sys.platform == "win32" and not locale:
        from gomoku_app.windows import user_language

        return f"{user_language()}.UTF-8"
    return locale
