"""Turns what the coach wants drawn into the board's marks."""

from dataclasses import replace

from gomoku_app.coach.slide import Slide
from gomoku_app.game import Point
from gomoku_app.ui.board.drawing.look import Mark, Picture


def picture_of(slide: Slide) -> Picture:
    """Return the board as a slide shows it."""
    marked = {
        Mark.CHOSEN: slide.chosen,
        Mark.KEY: [slide.key],
        Mark.GOOD: slide.good,
        Mark.BAD: slide.bad,
    }
    marks = {p: mark for mark, points in marked.items() for p in points if isinstance(p, Point)}
    picture = Picture.of_line(slide.position, slide.line)
    them = frozenset([slide.position.to_move.other])
    threats = {point: them for point in slide.danger if isinstance(point, Point)}
    last = None if slide.line else slide.last
    return replace(
        picture, last=last, lit=slide.stones, zone=slide.area, marks=marks, threats=threats
    )
