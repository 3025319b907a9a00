"""How boards are drawn in this terminal, for this player."""

from dataclasses import dataclass

from gomoku_app.game import Colour


@dataclass(frozen=True, slots=True)
class Palette:
    """Every default is one of the 256 terminal colours: other browns turn mauve there."""

    wood: str = "#d7af5f"
    line: str = "#875f00"
    ink: str = "#3a3a3a"
    star: str = "#3a3a3a"
    black: str = "#121212"
    white: str = "#ffffff"
    black_ghost: str = "#87875f"
    white_ghost: str = "#ffd7af"
    cursor: str = "#5fafaf"
    cursor_on_last: str = "#af87af"
    last: str = "#d70000"
    last_ground: str = "#d75f5f"
    win: str = "#5faf5f"
    lit: str = "#ff8700"
    hint: str = "#87d787"
    colourless: bool = False
    ascii: bool = False
    tallest: int = 100  # Lines to a cell, at most.
    numbered_columns: bool = False

    @property
    def lettered(self) -> bool:
        """Whether stones are X and O, since round ones need both colour and Unicode."""
        return self.colourless or self.ascii

    def stone(self, colour: Colour, ghost: bool = False) -> str:
        if colour is Colour.BLACK:
            return self.black_ghost if ghost else self.black
        return self.white_ghost if ghost else self.white
