"""The wooden frame, with its letters and numbers."""

from rich.segment import Segment
from textual.strip import Strip

from gomoku_app.game import Point
from gomoku_app.ui.board.drawing.cells import Dot, style_of
from gomoku_app.ui.board.drawing.view import View
from gomoku_app.ui.palette import Palette


def frame_line(view: View, cursor: Point | None, palette: Palette, y: int, width: int) -> Strip:
    """One line of the frame. The cursor's letter and number are lit."""
    ink = style_of(Dot("", palette.ink, palette.wood), palette)
    lit = style_of(Dot("", palette.black, palette.cursor, bold=True), palette)
    marks = _letters(view, cursor, palette) if y == 0 else _number(view, cursor, y)
    segments, x = [], 0
    for start, text, is_lit in marks:
        segments += [Segment(" " * (start - x), ink), Segment(text, lit if is_lit else ink)]
        x = start + len(text)
    return Strip(segments).adjust_cell_length(width, ink).simplify()


def _letters(view: View, cursor: Point | None, palette: Palette) -> list[tuple[int, str, bool]]:
    columns, at = view.shown_columns, cursor and cursor.column
    marks = []
    for column in columns:
        name = str(column + 1) if palette.numbered_columns else chr(ord("A") + column)
        name = name[-1] if view.cell.width == 2 else name  # Two digits would run together.
        marks.append((view.letter_region(column).right - len(name), name, column == at))
    # Arrows show where the board goes on beyond the window.
    if columns[0] > 0:
        marks.insert(0, (marks[0][0] - 2, "<", False))
    if columns[-1] < view.rules.width - 1:
        marks.append((marks[-1][0] + 2, ">", False))
    return marks


def _number(view: View, cursor: Point | None, y: int) -> list[tuple[int, str, bool]]:
    rows = view.shown_rows
    for row in rows:
        region = view.number_region(row)
        if region.y == y:
            above, below = row == rows[-1] < view.rules.height - 1, row == rows[0] > 0
            arrow = "^" if above else "v" if below else " "
            return [
                (0, arrow, False),
                (region.x, f"{row + 1:2}", bool(cursor and cursor.row == row)),
            ]
    return []
