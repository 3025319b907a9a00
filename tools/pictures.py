"""A screen as SVG. Blocks and lines are drawn as shapes, so the board is whole in any font.

`rsvg-convert picture.svg -o picture.png` makes a PNG of it.
"""

import unicodedata
from html import escape

from rich.cells import cell_len
from rich.terminal_theme import MONOKAI
from textual.app import App

WIDTH, HEIGHT = 10, 20  # The size of a character, in pixels.

Box = tuple[float, float, float, float]  # Left, top, right, bottom, as parts of a character.

_BLOCKS: dict[str, Box] = {
    **{glyph: (0, 1 - n / 8, 1, 1) for n, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{glyph: (0, 0, n / 8, 1) for n, glyph in enumerate("▏▎▍▌▋▊▉", 1)},
    "▀": (0, 0, 1, 0.5),
    "▐": (0.5, 0, 1, 1),
    "▕": (0.875, 0, 1, 1),
    "▖": (0, 0.5, 0.5, 1),
    "▗": (0.5, 0.5, 1, 1),
    "▘": (0, 0, 0.5, 0.5),
    "▝": (0.5, 0, 1, 0.5),
}
_UNDERLINE: Box = (0, 0.94, 1, 1)


def _boxes(glyph: str) -> list[Box]:
    """Return the rectangles that make up a block or line character, or none for any other."""
    if glyph in _BLOCKS:
        return [_BLOCKS[glyph]]
    name = unicodedata.name(glyph, "")
    if not name.startswith("BOX DRAWINGS") or "DIAGONAL" in name:
        return []
    x = 0.15 if "HEAVY" in name else 0.06
    y = x * WIDTH / HEIGHT
    arms = {
        ("LEFT", "HORIZONTAL"): (0, 0.5 - y, 0.5 + x, 0.5 + y),
        ("RIGHT", "HORIZONTAL"): (0.5 - x, 0.5 - y, 1, 0.5 + y),
        ("UP", "VERTICAL"): (0.5 - x, 0, 0.5 + x, 0.5 + y),
        ("DOWN", "VERTICAL"): (0.5 - x, 0.5 - y, 0.5 + x, 1),
    }
    return [box for words, box in arms.items() if set(words) & set(name.split())]


def _outline(column: int, row: int, box: Box) -> str:
    """Return the SVG path of a rectangle within one character of the screen."""
    left, top, right, bottom = box
    x, y = (column + left) * WIDTH, (row + top) * HEIGHT
    return f"M{x:g} {y:g}h{(right - left) * WIDTH:g}V{(row + bottom) * HEIGHT:g}H{x:g}z"


def picture_of(app: App[None]) -> str:
    """Return the app's screen as SVG."""
    grounds: dict[str, list[str]] = {}
    shapes: dict[str, list[str]] = {}
    lines: dict[str, list[str]] = {}
    marks: list[str] = []
    with app._context():
        update = app.screen._compositor.render_update(True, app._background_screens)
    for row, line in enumerate(update.strips):
        column = 0
        for text, style, _ in (segment for strip in line for segment in strip):
            ink = style.color.get_truecolor(MONOKAI).hex if style and style.color else "#e4e4e4"
            ground = style.bgcolor.get_truecolor(MONOKAI).hex if style and style.bgcolor else "#000"
            if style and style.reverse:
                ink, ground = ground, ink
            grounds.setdefault(ground, []).append(_outline(column, row, (0, 0, cell_len(text), 1)))
            for glyph in text:
                boxes = _boxes(glyph)
                x, y = (column + cell_len(glyph) / 2) * WIDTH, (row + 0.5) * HEIGHT
                if glyph == "●":
                    marks.append(f'<circle cx="{x:g}" cy="{y:g}" r="5.5" fill="{ink}"/>')
                elif not boxes and glyph.strip():
                    bold = ' font-weight="bold"' if style and style.bold else ""
                    place = f'x="{x:g}" y="{y + 6:g}"'
                    marks.append(f'<text {place} fill="{ink}"{bold}>{escape(glyph)}</text>')
                for box in [*boxes, _UNDERLINE] if style and style.underline else boxes:
                    layer = lines if min(box[2] - box[0], box[3] - box[1]) < 0.2 else shapes
                    layer.setdefault(ink, []).append(_outline(column, row, box))
                column += cell_len(glyph)
    # Crisp edges keep seams out of areas, and would lose thin lines when the picture is shrunk.
    paths = [
        f'<path fill="{colour}" shape-rendering="{edges}" d="{"".join(outlines)}"/>'
        for layer, edges in ((grounds, "crispEdges"), (shapes, "crispEdges"), (lines, "auto"))
        for colour, outlines in layer.items()
    ]
    size = f'width="{app.size.width * WIDTH}" height="{app.size.height * HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16"'
    box = f'viewBox="0 0 {app.size.width * WIDTH} {app.size.height * HEIGHT}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {box} {font} text-anchor="middle">'
    return "\n".join([head, *paths, *marks, "</svg>\n"])
