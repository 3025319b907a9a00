"""The gettext functions that every message goes through."""

import gettext
from collections.abc import Iterable
from pathlib import Path

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
CATALOGUES = Path(__file__).parent / "locale"

_catalogue = gettext.NullTranslations()
_language = "en"


def language_for(locales: Iterable[str]) -> str | None:
    """Return our language for the first of the locales that has one, or None.

    A locale may be written as zh, zh-cn or en_GB.UTF-8.
    """
    codes = {code[:2]: code for code in LANGUAGES}
    names = (locale.lower().replace("-", "_").split(".")[0].split("_")[0] for locale in locales)
    return next((codes[name] for name in names if name in codes), None)


def speak(language: str) -> None:
    """Translate all messages into this language from now on."""
    global _catalogue, _language
    _language = language
    _catalogue = gettext.translation("gomoku", CATALOGUES, [language], fallback=language == "en")


def spoken() -> str:
    """Return the code of the language in use."""
    return _language


def _(message: str) -> str:
    """Return a message in the present language."""
    return message and _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the form of a message that suits `count`, in the present language."""
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Mark a message for the catalogue without translating it. Whoever shows it calls `_`."""
    return message
