"""The themes: the colours around the board, and the board's own.

All are among the 256 terminal colours, so they look the same with and without true colour.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from textual.theme import Theme

from gomoku_app.config.settings import Characters, Ruler, Settings, StoneSize, ThemeName
from gomoku_app.ui.palette import Paints, Palette


class Skin(NamedTuple):
    """A theme for the widgets, and the palette for the board that goes with it."""

    theme: Theme
    palette: Palette


def _theme(name: str, quiet: str, **colours: Any) -> Theme:
    """Make a Textual theme from the wood theme's colours, with some of them replaced."""
    usual: dict[str, Any] = {
        "primary": "#d7af5f",
        "accent": "#5fafaf",
        "warning": "#ffaf5f",
        "error": "#ff5f5f",
        "success": "#87d787",
        "foreground": "#e4e4e4",
        "background": "#1c1c1c",
        "surface": "#262626",
        "panel": "#3a3a3a",
    }
    colours = usual | colours
    variables = {  # Textual would blend these, into colours that 256 cannot show.
        "quiet": quiet,
        "scrollbar": quiet,
        "scrollbar-hover": colours["foreground"],
        "scrollbar-active": colours["primary"],
        **{f"scrollbar-background{state}": colours["panel"] for state in ("", "-hover", "-active")},
    }
    return Theme(name, dark=name != "light", variables=variables, **colours)


_SKINS = {
    ThemeName.WOOD: Skin(_theme("wood", quiet="#9e9e9e"), Palette()),
    ThemeName.DARK: Skin(
        _theme("dark", quiet="#8a8a8a", primary="#87afd7", background="#121212", surface="#1c1c1c"),
        Palette(
            wood="#585858",
            line="#303030",
            faint_line="#303030",
            ink="#d0d0d0",
            black="#000000",
            white="#eeeeee",
            black_ghost="#3a3a3a",
            white_ghost="#9e9e9e",
            last="#ff8787",
            last_ground="#af5f5f",
            black_shown="#3a3a3a",
            white_shown="#b2b2b2",
            lit="#5fd7d7",
            good="#5faf5f",
            white_threat="#5f00d7",
            cursor_line="#87d7ff",
            zone="#808080",
            barred="#444444",
            black_threat="#d7875f",
            paints=Paints(
                wood="#5c6168",
                line="#24272b",
                ink="#d5d9de",
                cursor="#7cd0ff",
                last="#ff5f56",
                win="#ff5f56",
                good="#1faa5f",
                lit="#2fd0d0",
            ),
        ),
    ),
    ThemeName.LIGHT: Skin(
        _theme(
            "light",
            quiet="#626262",
            primary="#875f00",
            accent="#005f87",
            warning="#af0000",
            error="#d70000",
            success="#005f00",
            foreground="#1c1c1c",
            background="#ffffff",
            surface="#eeeeee",
            panel="#d0d0d0",
        ),
        Palette(
            wood="#d7af87",
            line="#875f5f",
            faint_line="#af875f",
            barred="#af8787",
            black_ghost="#878787",
            white_ghost="#ffd7d7",
            paints=Paints(wood="#e9cb9b", line="#7a5c38", ink="#6b4e2c"),
        ),
    ),
    # Blue against yellow and orange, never red against green.
    ThemeName.CONTRAST: Skin(
        _theme(
            "contrast",
            quiet="#d0d0d0",
            primary="#ffff00",
            accent="#87d7ff",
            warning="#ffaf00",
            error="#ffaf00",
            success="#87d7ff",
            foreground="#ffffff",
            background="#000000",
            surface="#121212",
        ),
        Palette(
            wood="#808080",
            line="#3a3a3a",
            faint_line="#3a3a3a",
            ink="#000000",
            black="#000000",
            black_ghost="#4e4e4e",
            white_ghost="#bcbcbc",
            cursor="#0087ff",
            last="#ffff00",
            last_ground="#d7af00",
            win="#d78700",
            black_shown="#4e4e4e",
            white_shown="#d0d0d0",
            lit="#ffd787",
            lit_dark="#875f00",
            good="#00d7ff",
            bad="#5f0087",
            chosen="#0000d7",
            cursor_line="#0000d7",
            black_threat="#ffaf00",
            white_threat="#005fd7",
            paints=Paints(
                wood="#8c8c8c",
                line="#1c1c1c",
                ink="#000000",
                cursor="#0000d7",
                last="#e08a00",
                win="#ffc400",
                lit="#d78700",
                good="#0087af",
                bad="#5f0087",
                black_threat="#ffaf00",
                white_threat="#005fd7",
            ),
        ),
    ),
}

# The usual wood becomes a light grey in 16 colours, on which white stones vanish.
_SIXTEEN = Skin(
    _theme(
        "sixteen",
        quiet="#aaaaaa",
        primary="#00aaaa",
        accent="#55ffff",
        warning="#ffff55",
        error="#ff5555",
        success="#55ff55",
        foreground="#ffffff",
        background="#000000",
        surface="#000000",
        panel="#0000aa",
    ),
    Palette(
        wood="color(3)",
        line="color(0)",
        faint_line="color(0)",
        ink="color(0)",
        black="color(0)",
        white="color(15)",
        black_ghost="color(8)",
        white_ghost="color(7)",
        cursor="color(6)",
        last="color(1)",
        last_ground="color(1)",
        win="color(1)",
        lit="color(13)",
        lit_dark="color(5)",
        good="color(2)",
        bad="color(1)",
        key="color(11)",
        chosen="color(4)",
        black_shown="color(8)",
        white_shown="color(7)",
        cursor_line="color(4)",
        black_threat="color(9)",
        white_threat="color(4)",
    ),
)

_TALLEST = {StoneSize.SMALL: 1, StoneSize.MEDIUM: 2, StoneSize.LARGE: Palette().tallest}


def skin_for(settings: Settings, characters: Characters, colours: str | None) -> Skin:
    """Return the theme and palette for these settings in this terminal.

    `colours` is Rich's name for the terminal's colour system, or None if it has no colour.
    """
    if colours is None:
        theme, palette = _SKINS[ThemeName.WOOD]
    else:
        theme, palette = _SIXTEEN if colours == "standard" else _SKINS[settings.theme]
    palette = replace(
        palette,
        paints=_SKINS[settings.theme].palette.paints,
        animated=settings.animations,
        colourless=colours is None,
        ascii=characters is not Characters.UNICODE,
        tallest=_TALLEST[settings.stone_size],
        numbered_columns=settings.ruler is Ruler.NUMBERS,
    )
    return Skin(theme, palette)
