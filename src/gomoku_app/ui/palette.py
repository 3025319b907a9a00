"""The colours and characters in which boards are drawn, in this terminal and for this player."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from gomoku_app.game import Colour
from gomoku_app.ui.terminal.images import Images


class StoneGlyph(Enum):
    """The largest round character that a terminal draws whole."""

    DOT = auto()  # ●, which fits its column in every font.
    DISC = auto()  # ⬤, which spills into the space after it.
    EMOJI = auto()  # ⚫ and ⚪, which are two columns wide.


class Paints(NamedTuple):
    """The colours of a board in pixels, which need not be among the terminal's own."""

    wood: str = "#dfb267"
    line: str = "#5e4118"
    ink: str = "#5e4118"
    cursor: str = "#0a5fc2"
    last: str = "#e5322d"
    win: str = "#e5322d"
    lit: str = "#009a9a"
    good: str = "#149650"
    bad: str = "#d42020"
    key: str = "#ffe92e"
    chosen: str = "#8a2bb8"
    black_threat: str = "#f2600c"
    white_threat: str = "#5a55d8"

    def threat(self, colour: Colour) -> str:
        return self.black_threat if colour is Colour.BLACK else self.white_threat


@dataclass(frozen=True, slots=True)
class Palette:
    """How boards are drawn. Its colours are among the 256, since other browns turn mauve there.

    VS Code changes the colour of any text whose contrast with its ground is under 4.5.
    """

    wood: str = "#d7af5f"
    line: str = "#875f00"
    faint_line: str = "#af8700"  # The grid among the smallest stones, so that they are seen first.
    ink: str = "#3a3a3a"
    black: str = "#080808"
    white: str = "#ffffff"
    black_ghost: str = "#87875f"
    white_ghost: str = "#ffd7af"
    black_shown: str = "#626262"
    white_shown: str = "#dadada"
    cursor: str = "#0087ff"  # The ground behind a character.
    cursor_line: str = "#005faf"  # The corners that are drawn on the wood.
    last: str = "#d70000"
    last_ground: str = "#d75f5f"
    win: str = "#ff0000"
    lit: str = "#87ffff"  # The tile behind a black stone or a point that is picked out.
    lit_dark: str = "#008787"  # The tile behind a white one.
    good: str = "#87d787"
    bad: str = "#d70000"
    key: str = "#ffff5f"
    chosen: str = "#8700af"
    zone: str = "#ffd787"  # The wood where a hint or an opening rule wants the next stone.
    barred: str = "#af875f"  # The wood where an opening rule forbids it.
    black_threat: str = "#ff875f"
    white_threat: str = "#5f5fd7"
    paints: Paints = Paints()  # noqa: RUF009
    images: Images | None = None  # This is None where the board is drawn in characters.
    colourless: bool = False
    ascii: bool = False
    stone_glyph: StoneGlyph = StoneGlyph.DOT
    wedges: bool = False  # Whether the terminal itself draws sextants and their diagonal kin.
    tallest: int = 100  # The most lines that a cell may have.
    numbered_columns: bool = False
    animated: bool = False

    @property
    def lettered(self) -> bool:
        """Whether stones are X and O, since round ones need both colour and Unicode."""
        return self.colourless or self.ascii

    def stone(self, colour: Colour, ghost: bool = False) -> str:
        """Return the colour of a side's stones, or of the faint one that previews a move."""
        if colour is Colour.BLACK:
            return self.black_ghost if ghost else self.black
        return self.white_ghost if ghost else self.white

    def shown_stone(self, colour: Colour) -> str:
        """Return the colour of a large stone that is only shown, and has not been played."""
        return self.black_shown if colour is Colour.BLACK else self.white_shown

    def threat(self, colour: Colour) -> str:
        return self.black_threat if colour is Colour.BLACK else self.white_threat

    def wood_in(self, zone: bool | None) -> str:
        """Return the wood's colour: in a zone to play in, in a barred one, or (None) in neither."""
        if zone is None or self.colourless:
            return self.wood
        return self.zone if zone else self.barred
