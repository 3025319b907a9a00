"""The analysis board's words for the place in a record, and for the engine's results."""

from textual.content import Content

from gomoku_app.ai.analyser import Analysis, Candidate
from gomoku_app.ai.bot import own_moves
from gomoku_app.game import Node
from gomoku_app.game.study import Study
from gomoku_app.records.markup import is_short, labels_of
from gomoku_app.text import _, plain
from gomoku_app.text.game import move_name, to_play, verdict

_LONGEST_COMMENT = 4000  # No more of a comment is shown, though the editor has all of it.


def where(study: Study) -> str:
    """Return the present move's number and point, and which of its variations it is."""
    if study.node.parent is None:
        return _("Start")
    text = _("Move {number}: {move}").format(number=len(study.moves), move=name(study.node))
    others = study.alternatives
    return f"{text} ({others.index(study.node) + 1}/{len(others)})" if len(others) > 1 else text


def whose_turn(study: Study) -> str:
    """Return who is to play, or the result if the game is over."""
    position = study.position
    if position.outcome:
        return verdict(position.outcome, position.rules)
    return to_play(position.to_move, position.rules)


def name(node: Node) -> str:
    """Return a node's move, such as H8, or a dash if it has none."""
    return "-" if node.move is None else move_name(node.move)


def comment(study: Study) -> str:
    """Return the present move's comment, followed by the labels that are too long for the board."""
    labels = labels_of(study.node, study.record.rules).items()
    long = [f"{move_name(point)}: {text}" for point, text in labels if not is_short(text)]
    text = "\n".join(filter(None, [study.node.comment, *long]))
    return plain(text[:_LONGEST_COMMENT], lines=True)


def label(candidate: Candidate, analysis: Analysis) -> str:
    """Return the text for a best move's point: its chance in percent, or its moves to the end.

    A proved win or loss is W5 or L5. Another engine's claim is +5 or -5.
    """
    if plies := candidate.win_in:
        win, loss = "+-" if analysis.claimed_by else "WL"
        return f"{win if plies > 0 else loss}{own_moves(plies)}"
    return "*" if candidate.chance is None else str(min(99, round(100 * candidate.chance)))


def row(candidate: Candidate, analysis: Analysis) -> Content:
    """Return a best move's row in the list: its point, its value and the line that follows."""
    if not (plies := candidate.win_in):
        value = "" if candidate.chance is None else f"{candidate.chance:.0%}"
    elif analysis.claimed_by:
        value = _("claims win in {moves}") if plies > 0 else _("claims loss in {moves}")
    else:
        value = _("wins in {moves}") if plies > 0 else _("loses in {moves}")
    return Content.assemble(
        (f"{move_name(candidate.line[0]):4}", "bold"),
        f"{value.format(moves=own_moves(plies or 0))} ",
        (" ".join(map(move_name, candidate.line[1:])), "dim"),
    )


def effort(analysis: Analysis) -> str:
    """Return the search's depth and node count, after the engine's name if it is another's."""
    parts = [plain(analysis.claimed_by)]
    if analysis.depth:
        parts.append(_("Depth {depth}").format(depth=analysis.depth))
    if analysis.depth and analysis.nodes:
        parts.append(_("{count} nodes").format(count=in_brief(analysis.nodes)))
    return " · ".join(filter(None, parts))


def in_brief(count: int) -> str:
    """Return a count in at most four characters, such as 12k."""
    for unit, size in (("G", 10**9), ("M", 10**6), ("k", 10**3)):
        if count >= size:
            return f"{count // size}{unit}"
    return str(count)
