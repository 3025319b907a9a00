"""The colours around the board."""

from textual.theme import Theme

# All from the 256 terminal colours, so that they look the same with and without true colour.
WOOD_THEME = Theme(
    name="wood",
    primary="#d7af5f",
    accent="#5fafaf",
    warning="#ffaf5f",
    error="#ff5f5f",
    success="#87d787",
    foreground="#e4e4e4",
    background="#1c1c1c",
    surface="#262626",
    panel="#3a3a3a",
    variables={"quiet": "#9e9e9e"},
)
