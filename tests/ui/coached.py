"""Driving the coach's screens."""

from threading import Event

from gomoku_app.coach.adviser import Adviser
from tests.ui.driving import on_screen, until


def prose(app):
    """The panel's text, and then the whole window's, with no line breaks."""
    lines, panel = on_screen(app).splitlines(), getattr(app.screen, "panel_region", None)
    beside = [line[panel.x :] for line in lines[panel.y : panel.bottom]] if panel else []
    return " ".join(" ".join(beside + lines).replace("│", " ").split())


async def said(pilot, text):
    await until(pilot, lambda: text in prose(pilot.app))


async def click_point(pilot, point):
    board = pilot.app.screen.board
    await pilot.click(offset=board.region.offset + board.view.region(point).offset + (1, 0))


def hold(monkeypatch, question):
    """Make one of the adviser's questions wait until the second event is set."""
    asked, go, answer = Event(), Event(), getattr(Adviser, question)

    def held(adviser, *arguments):
        asked.set()
        while not go.wait(0.01) and not adviser.stop.is_set():
            pass
        return answer(adviser, *arguments)

    monkeypatch.setattr(Adviser, question, held)
    return asked, go
