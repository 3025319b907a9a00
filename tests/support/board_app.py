"""The least app that shows a board. `python -m tests.support.board_app MOVES` runs it."""

import sys

from textual.containers import Container
from textual.screen import ModalScreen
from textual.widgets import Static

from gomoku_app.config.settings import Settings
from gomoku_app.game import Point, Position, Rules
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.terminal.app import TerminalApp
from gomoku_app.ui.terminal.internals import TerminalScreen

GOMOKU = Rules()


def point(name):
    return Point(ord(name[0]) - ord("a"), int(name[1:]) - 1)


def picture(moves="", rules=GOMOKU, **marks):
    position, last = Position.empty(rules), None
    for last in map(point, moves.split()):
        position = position.play(last)
    return Picture(position, last, None if position.outcome else position.to_move, **marks)


class Dialog(TerminalScreen, ModalScreen):
    BINDINGS = (("escape", "dismiss"),)

    def compose(self):
        yield Static("A dialog")


class BoardScreen(TerminalScreen):
    BINDINGS = (
        ("left", "step(-1, 0)"),
        ("right", "step(1, 0)"),
        ("up", "step(0, 1)"),
        ("down", "step(0, -1)"),
        ("enter", "place"),
        ("d", "dialog"),
    )

    def __init__(self, make):
        super().__init__()
        self.make, self.clicks = make, []

    def compose(self):
        self.shown = self.make()
        yield Container(self.shown)
        yield Static("Ready", id="status")

    def say(self, text):
        self.query_one(Static).update(text, layout=False)

    def action_step(self, right, up):
        self.shown.move_cursor(right, up)
        self.say(f"At {self.shown.cursor}")

    def action_place(self):
        position = self.shown.picture.position.play(self.shown.cursor)
        placing = None if position.outcome else position.to_move
        self.shown.picture = Picture(position, self.shown.cursor, placing)
        self.say(f"Placed {self.shown.cursor}")

    def action_dialog(self):
        self.app.push_screen(Dialog())

    def on_board_clicked(self, clicked):
        self.clicks.append((str(clicked.point), clicked.chain))


class BoardApp(TerminalApp):
    CSS = """
    Container { align: center middle; }
    Dialog { background: black 60%; align: center middle; }
    Dialog Static { width: 13; height: 3; background: #005f00; }
    """

    def __init__(self, shown, **settings):
        """`shown` is a Picture for a Board, or makes some other widget."""
        super().__init__()
        self.make = (lambda: Board(shown)) if isinstance(shown, Picture) else shown
        self.apply_theme(Settings(**settings))

    def get_default_screen(self):
        self.main = BoardScreen(self.make)
        return self.main


if __name__ == "__main__":
    from gomoku_app.config.folders import settings_path
    from gomoku_app.config.settings_file import load_settings

    app = BoardApp(picture(*sys.argv[1:]))
    app.apply_theme(load_settings(settings_path())[0])
    app.run()
