"""Settles the language and the characters from the flags, the settings and the environment."""

from dataclasses import dataclass

from gomoku_app.config import environment
from gomoku_app.config.settings import Characters, Graphics, Language, Settings
from gomoku_app.language import language_for, speak


@dataclass(slots=True)
class Overrides:
    """What the command line asked for, or found out about the terminal, for this run."""

    language: str | None = None
    ascii: bool = False
    graphics: Graphics | None = None
    draws_wide: bool = False  # Characters of ambiguous width take two cells.

    def characters(self, settings: Settings) -> Characters:
        """Return the characters to draw with: by the flags, the settings, or else the terminal."""
        if self.ascii:
            return Characters.ASCII
        if settings.characters is not Characters.AUTO:
            return settings.characters
        if environment.needs_ascii():
            return Characters.ASCII
        return Characters.WIDE if self.draws_wide else Characters.UNICODE

    def choose_language(self, settings: Settings) -> None:
        """Switch to the language of the flags, the settings, or else the locale.

        A terminal that has only ASCII always gets English.
        """
        if self.characters(settings) is Characters.ASCII:
            speak("en")
        elif self.language or settings.language is not Language.AUTO:
            speak(self.language or language_for([settings.language]) or "en")
        else:
            speak(language_for(environment.languages()) or "en")


overrides = Overrides()
