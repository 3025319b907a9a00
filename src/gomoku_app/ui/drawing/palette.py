"""The board's colours."""

from dataclasses import dataclass

from gomoku_app.game import Colour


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
    cursor: str = "#5fafaf"
    cursor_on_last: str = "#af87af"
    last: str = "#d70000"
    last_ground: str = "#d75f5f"
    win: str = "#5faf5f"
    lit: str = "#ff8700"
    hint: str = "#87d787"

    def stone(self, colour: Colour, ghost: bool = False) -> str:
        if colour is Colour.BLACK:
            return self.black_ghost if ghost else self.black
        return self.white_ghost if ghost else self.white


WOOD = Palette()
# The usual wood becomes a light grey in 16 colours, on which white stones vanish.
SIXTEEN = Palette(
    wood="color(3)",
    line="color(0)",
    ink="color(0)",
    black="color(0)",
    white="color(15)",
    black_ghost="color(8)",
    white_ghost="color(7)",
    cursor="color(6)",
    cursor_on_last="color(5)",
    last="color(1)",
    last_ground="color(1)",
    win="color(2)",
    lit="color(5)",
    hint="color(2)",
)
