"""What the analysis board says about the place in a record."""

from string import ascii_uppercase

from gomoku_app.game import Node, Point
from gomoku_app.game.study import Study
from gomoku_app.text import _
from gomoku_app.text.game import move_name, to_play, verdict


def where(study: Study) -> str:
    if study.node.parent is None:
        return _("Start")
    text = _("Move {number}: {move}").format(number=len(study.moves), move=_name(study.node))
    others = study.alternatives
    return f"{text} ({others.index(study.node) + 1}/{len(others)})" if len(others) > 1 else text


def whose_turn(study: Study) -> str:
    position = study.position
    if position.outcome:
        return verdict(position.outcome, position.rules)
    return to_play(position.to_move, position.rules)


def what_follows(study: Study) -> str:
    branches = [f"{letter}={_name(node)}" for letter, node in _lettered(study)]
    following = "  ".join(branches) or " ".join(map(_name, study.node.children))
    return _("Next: {moves}").format(moves=following) if following else ""


def point_labels(study: Study) -> dict[Point, str]:
    return {node.move: letter for letter, node in _lettered(study) if isinstance(node.move, Point)}


def _lettered(study: Study) -> list[tuple[str, Node]]:
    children = study.node.children
    letters = ascii_uppercase.ljust(len(children), "+")
    return list(zip(letters, children, strict=False)) if len(children) > 1 else []


def _name(node: Node) -> str:
    return "-" if node.move is None else move_name(node.move)
