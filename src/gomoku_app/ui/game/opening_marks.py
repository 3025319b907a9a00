"""What the board and the panel show of an opening rule."""

from dataclasses import replace
from string import ascii_uppercase

from textual import events
from textual.content import Content
from textual.widget import Widget

from gomoku_app.play.phases import COUNTS
from gomoku_app.play.turn import Turn
from gomoku_app.ui.board.drawing.look import Picture


def with_opening(picture: Picture, turn: Turn) -> Picture:
    """The zone's square is marked, and each offer has a letter."""
    position, zone = turn.position, turn.phase and turn.phase.zone
    if zone:
        square = zone._replace(outside=False)
        inside = frozenset(p for p in position.rules.points() if square.allows(p, position.rules))
        return replace(picture, zone=inside, is_zone_barred=zone.outside)
    if not turn.offers:
        return picture
    letters = dict(zip(turn.offers, ascii_uppercase, strict=False))
    return replace(picture, labels=letters, lit=frozenset(turn.offers))


class CountButtons(Widget):
    """For the mouse, in one line, since a list of eight would not fit."""

    DEFAULT_CSS = "CountButtons { display: none; height: 1; margin-bottom: 1; pointer: pointer; }"

    def render(self) -> Content:
        faces = (Content.styled(f"{count.offers} ", "bold $primary on $panel") for count in COUNTS)
        return Content(" ").join(faces)

    def on_click(self, event: events.Click) -> None:
        for count in COUNTS[event.x // 3 :][:1]:
            self.app.call_later(self.app.run_action, f"announce({count.offers})", self.screen)
