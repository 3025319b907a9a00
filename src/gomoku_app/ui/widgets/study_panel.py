"""The side panel of the analysis board."""

from string import ascii_uppercase

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gomoku_app.game import Node, Point
from gomoku_app.play.study import Study
from gomoku_app.text import _, plain
from gomoku_app.text.game import colour_name, move_name, verdict
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.line import Line

_LONGEST_COMMENT = 4000  # As shown. The editor has all of it.


class StudyPanel(Vertical):
    DEFAULT_CSS = """
    StudyPanel Line { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    StudyPanel KeyBar { margin: 1 0; padding: 0; }
    StudyPanel #engine { height: 3; margin: 1 0; }
    StudyPanel #engine.prose { text-wrap: wrap; }
    StudyPanel VerticalScroll { height: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.steps = KeyBar()
        self.engine = Line(id="engine")
        self._played, self._turn, self._next = Line(), Line(), Line()
        self._comment = Static(markup=False)
        self._comment_text = ""

    def compose(self) -> ComposeResult:
        yield from (self._played, self._turn, self.steps, self._next, self.engine)
        yield VerticalScroll(self._comment, can_focus=False)

    def show(self, study: Study) -> None:
        self._played.show(Content.styled(where(study), "bold"))
        self._turn.show(Content.styled(whose_turn(study), "$primary"))
        branches = [f"{letter} {_name(node)}" for letter, node in _lettered(study)]
        following = "  ".join(branches) or " ".join(map(_name, study.node.children))
        self._next.show(_("Next: {moves}").format(moves=following) if following else "")
        comment = plain(study.node.comment[:_LONGEST_COMMENT], lines=True)
        if comment != self._comment_text:
            self._comment_text = comment
            self._comment.update(Content(comment))


def where(study: Study) -> str:
    if study.node.parent is None:
        return _("Start")
    text = _("Move {number}: {move}").format(number=len(study.moves), move=_name(study.node))
    others = study.alternatives
    return f"{text} ({others.index(study.node) + 1}/{len(others)})" if len(others) > 1 else text


def whose_turn(study: Study) -> str:
    if study.position.outcome:
        return verdict(study.position.outcome)
    return _("{colour} to play").format(colour=colour_name(study.position.to_move))


def variation_labels(study: Study) -> dict[Point, str]:
    return {node.move: letter for letter, node in _lettered(study) if isinstance(node.move, Point)}


def _lettered(study: Study) -> list[tuple[str, Node]]:
    children = study.node.children
    letters = ascii_uppercase.ljust(len(children), "+")
    return list(zip(letters, children, strict=False)) if len(children) > 1 else []


def _name(node: Node) -> str:
    return "-" if node.move is None else move_name(node.move)
