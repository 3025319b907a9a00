"""The rows of the settings screen."""

from gomoku_app.ai.bot import cores
from gomoku_app.config.settings import (
    Characters,
    Graphics,
    Language,
    Ruler,
    StoneSize,
    ThemeName,
)
from gomoku_app.language import LANGUAGES
from gomoku_app.text import _
from gomoku_app.ui.dialogs.chooser import Setting
from gomoku_app.ui.dialogs.picker import Item
from gomoku_app.ui.services import Services

_THREADS = 0, 1, 2, 4, 8, 16


def rows_for(services: Services) -> dict[str, Setting]:
    """Return the rows that this player may change, by the name of each setting."""
    settings = services.settings
    themes = [
        Item(ThemeName.WOOD, _("Wood"), _("A wooden board in a dark room")),
        Item(ThemeName.DARK, _("Dark"), _("A slate board")),
        Item(ThemeName.LIGHT, _("Light"), _("For a bright room")),
        Item(ThemeName.CONTRAST, _("High contrast"), _("Safe for colour-blind players")),
    ]
    graphics = [
        Item(Graphics.AUTO, _("Automatic"), _("Pictures where the terminal can show them")),
        Item(Graphics.CHARACTERS, _("Characters"), _("Works in every terminal")),
        Item(Graphics.KITTY, "Kitty", _("Pictures for kitty and Ghostty")),
        Item(Graphics.SIXEL, "Sixel", _("Pictures for terminals with Sixel graphics")),
    ]
    sizes = [
        Item(StoneSize.LARGE, _("Large"), _("As large as the window allows")),
        Item(StoneSize.MEDIUM, _("Medium"), _("At most two lines tall")),
        Item(StoneSize.SMALL, _("Small"), _("One line tall. Try it if the stones show gaps")),
    ]
    rulers = [
        Item(Ruler.LETTERS, _("Letters"), _("Columns are A, B, C")),
        Item(Ruler.NUMBERS, _("Numbers"), _("Columns are 1, 2, 3")),
    ]
    characters = [
        Item(Characters.AUTO, _("Automatic"), _("What the terminal seems able to draw")),
        Item(Characters.UNICODE, "Unicode", _("Round stones and lines")),
        Item(Characters.WIDE, _("Plain board"), _("Try it if the board's lines look crooked")),
        Item(Characters.ASCII, "ASCII", _("Nothing but ASCII, and so only English")),
    ]
    languages = [
        Item(Language.AUTO, _("Automatic"), _("The language of your system")),
        *(Item(Language(code), name) for code, name in LANGUAGES.items()),
    ]
    rows = {
        "theme": (_("Theme"), themes),
        "graphics": (_("Graphics"), graphics),
        "stone_size": (_("Stone size"), sizes),
        "move_numbers": (_("Numbering"), _switch(_("Move numbers on the stones"))),
        "ruler": (_("Columns"), rulers),
        "animations": (_("Animations"), _switch(_("Stones land, and the winning line is drawn"))),
        "confirm_clicks": (_("Two clicks"), _switch(_("A second click confirms a move"))),
        "reasons": (_("Reasons"), _switch(_("The computer says what its move does"))),
        "bell": (_("Bell"), _switch(_("Rings when your opponent moves, and when time is low"))),
        "characters": (_("Characters"), characters),
        "language": (_("Language"), languages),
    }
    if not services.quota:
        counts = sorted({count for count in _THREADS if count <= cores()} | {settings.threads})
        note = _("Cores for Master and the analysis board to think with")
        threads = [Item(count, str(count) if count else _("Automatic"), note) for count in counts]
        rows["threads"] = _("Threads"), threads
        rows["ponder"] = _("Think ahead"), _switch(_("Master thinks while it is your turn too"))
    return {name: Setting(*row, getattr(settings, name)) for name, row in rows.items()}


def _switch(note: str) -> list[Item]:
    """Return the items Off and On, both with this note."""
    return [Item(False, _("Off"), note), Item(True, _("On"), note)]
