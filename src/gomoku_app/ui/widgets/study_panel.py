"""The side panel of the analysis board."""

from string import ascii_uppercase

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from gomoku_app.game import Node, Point
from gomoku_app.game.study import Study
from gomoku_app.text import _, plain
from gomoku_app.text.game import move_name, to_play, verdict
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.line import Line
from gomoku_app.ui.widgets.prose import Prose

_LONGEST_COMMENT = 4000  # As shown. The editor has all of it.


class StudyPanel(Vertical):
    DEFAULT_CSS = """
    StudyPanel Line { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    StudyPanel KeyBar { margin: 1 0; padding: 0; }
    StudyPanel #engine { height: 3; margin: 1 0; }
    StudyPanel #engine.prose { text-wrap: wrap; }
    """

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.steps = KeyBar()
        self.engine = Line(id="engine")
        self._played, self._turn, self._next = Line(), Line(), Line()
        self._comment = Prose()

    def compose(self) -> ComposeResult:
        yield from (self._played, self._turn, self.steps, self._next, self.engine, self._comment)

    def show(self, study: Study) -> None:
        self._played.show(Content.styled(where(study), "bold"))
        self._turn.show(Content.styled(whose_turn(study), "$primary"))
        branches = [f"{letter} {_name(node)}" for letter, node in _lettered(study)]
        following = "  ".join(branches) or " ".join(map(_name, study.node.children))
        self._next.show(_("Next: {moves}").format(moves=following) if following else "")
        self._comment.show(plain(study.node.comment[:_LONGEST_COMMENT], lines=True))


def where(study: Study) -> str:
    if study.node.parent is None:
        return _("Start")
    text = _("Move {number}: {move}").format(number=len(study.moves), move=_name(study.node))
    others = study.alternatives
    return f"{text} ({others.index(study.node) + 1}/{len(others)})" if len(others) > 1 else text


def whose_turn(study: Study) -> str:
    if study.position.outcome:
        return verdict(study.position.outcome)
    return to_play(study.position.to_move)


def variation_labels(study: Study) -> dict[Point, str]:
    return {node.move: letter for letter, node in _lettered(study) if isinstance(node.move, Point)}


def _lettered(study: Study) -> list[tuple[str, Node]]:
    children = study.node.children
    letters = ascii_uppercase.ljust(len(children), "+")
    return list(zip(letters, children, strict=False)) if len(children) > 1 else []


def _name(node: Node) -> str:
    return "-" if node.move is None else move_name(node.move)
