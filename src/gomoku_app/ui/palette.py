"""How boards are drawn in this terminal, for this player."""

from dataclasses import dataclass
from typing import NamedTuple

from gomoku_app.game import Colour
from gomoku_app.ui.terminal.images import Images


class Paints(NamedTuple):
    """The colours of a board in pixels, which need not be among the terminal's own."""

    wood: str = "#dfb267"
    line: str = "#5e4118"
    ink: str = "#5e4118"
    cursor: str = "#0a5fc2"
    last: str = "#e5322d"
    win: str = "#e5322d"
    lit: str = "#f97300"
    hint: str = "#149650"
    black_threat: str = "#f2600c"
    white_threat: str = "#2f7fe0"

    def threat(self, colour: Colour) -> str:
        return self.black_threat if colour is Colour.BLACK else self.white_threat


@dataclass(frozen=True, slots=True)
class Palette:
    """Every default is one of the 256 terminal colours: other browns turn mauve there."""

    wood: str = "#d7af5f"
    line: str = "#875f00"
    ink: str = "#3a3a3a"
    black: str = "#121212"
    white: str = "#ffffff"
    black_ghost: str = "#87875f"
    white_ghost: str = "#ffd7af"
    cursor: str = "#5fafd7"  # Behind a character.
    cursor_line: str = "#005faf"  # As a character on the wood.
    last: str = "#d70000"
    last_ground: str = "#d75f5f"
    win: str = "#5faf5f"
    lit: str = "#ff8700"
    hint: str = "#87d787"
    zone: str = "#ffd787"  # The wood where a hint or an opening rule wants the next stone,
    barred: str = "#af875f"  # and where a rule forbids it.
    black_threat: str = "#ff875f"
    white_threat: str = "#8787d7"
    paints: Paints = Paints()  # noqa: RUF009
    images: Images | None = None  # None where the board is drawn in characters.
    colourless: bool = False
    ascii: bool = False
    large_glyphs: bool = False  # Whether a character may spill into the space after it.
    tallest: int = 100  # Lines to a cell, at most.
    numbered_columns: bool = False
    animated: bool = False

    @property
    def lettered(self) -> bool:
        """Whether stones are X and O, since round ones need both colour and Unicode."""
        return self.colourless or self.ascii

    def stone(self, colour: Colour, ghost: bool = False) -> str:
        if colour is Colour.BLACK:
            return self.black_ghost if ghost else self.black
        return self.white_ghost if ghost else self.white

    def threat(self, colour: Colour) -> str:
        return self.black_threat if colour is Colour.BLACK else self.white_threat
