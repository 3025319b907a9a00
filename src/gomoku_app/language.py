"""The gettext functions that every message goes through."""

import gettext
from collections.abc import Iterable
from pathlib import Path

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
CATALOGUES = Path(__file__).parent / "locale"

_catalogue = gettext.NullTranslations()
_language = "en"


def language_for(locales: Iterable[str]) -> str | None:
    """The first of `locales`, such as zh, zh-cn or en_GB.UTF-8, that there is a language for."""
    codes = {code[:2]: code for code in LANGUAGES}
    names = (locale.lower().replace("-", "_").split(".")[0].split("_")[0] for locale in locales)
    return next((codes[name] for name in names if name in codes), None)


def speak(language: str) -> None:
    global _catalogue, _language
    _language = language
    _catalogue = gettext.translation("gomoku", CATALOGUES, [language], fallback=language == "en")


def spoken() -> str:
    """Return the code of the language in use."""
    return _language


def _(message: str) -> str:
    return message and _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Mark a message in a table. Whoever takes it out passes it through `_`."""
    return message
