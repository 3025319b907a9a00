"""The coach's screens. None depends on how the search rates a position."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.game import Colour, Position, Record, Rules
from gomoku_app.game.notation import parse_points
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.review import ReviewScreen
from gomoku_app.ui.tour import Tour
from tools.scenes import Scene

_GAME = "h8 i9 i8 g8 j7 g9 h9 h7 g10 f11 k6"
# For the side to move, after each number of moves: the chance, the best line, the plies to a five.
_STANDINGS = [
    (0.6, "h8", None),
    (0.35, "i9", None),
    (0.65, "i8", None),
    (0.45, "g8", None),
    (0.5, "j7", None),
    (0.55, "h9 k6 g9", None),
    (0.85, "h9", None),
    (0.2, "g10 k6 l5", None),
    (1.0, "g10 f11 k6", 3),
    (0.0, "f11 k6", -2),
    (1.0, "k6", 1),
    (0.0, "", None),
]


@dataclass(frozen=True)
class Opened(Scene):
    begin: Callable[[GomokuApp], object] | None = None

    def app(self) -> GomokuApp:
        return GomokuApp(self.begin, seed=1)


def show_review(app: GomokuApp) -> None:
    rules = Rules()
    record = Record.of_moves(Position.empty(rules), parse_points(_GAME, rules))
    evaluations = tuple(
        Evaluation(chance, parse_points(line, rules), plies) for chance, line, plies in _STANDINGS
    )
    tour = Tour(record)
    tour.learn(replace(tour.review, evaluations=evaluations))
    app.go_to(ReviewScreen(record, app.palette, app.show_menu, Colour.WHITE, tour))


_OPEN_THREE = "k9 h7 k8 i7 a1 j7"

SCENES = {
    "hint": Scene("t", "g7 h7 l9 i7 a1 j7 o1 k7"),
    "threats": Scene("o", _OPEN_THREE),
    "guard": Scene("g enter", "a1 h7 k9 i7 c12 k7"),
    "review": Opened(begin=show_review),
    "review-line": Opened("enter enter enter", begin=show_review),
    "puzzles": Opened(begin=GomokuApp.show_puzzles),
    "puzzle": Opened("g enter t t", begin=GomokuApp.show_puzzles),
    "lesson": Opened(begin=GomokuApp.show_lesson),
    "lesson-four-three": Opened("n n n n n colon f 4 enter", begin=GomokuApp.show_lesson),
}
