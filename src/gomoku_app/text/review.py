"""A review in words, and as notes in a game record."""

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.review import Mistake, MistakeKind, Review
from gomoku_app.game import Colour, Move, Node, Position, Record, Rules
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text import coach
from gomoku_app.text.game import colour_name, move_name, verdict
from gomoku_app.text.prose import joined

_KINDS = {
    MistakeKind.MISSED_WIN: N_("missed a win"),
    MistakeKind.ALLOWED_WIN: N_("allowed a win"),
    MistakeKind.INACCURACY: N_("inaccuracy"),
}
_PLIES_OF_A_GUESS = 5  # Past these, a line that is not a proof says little.


def kind_name(kind: MistakeKind) -> str:
    return _(_KINDS[kind])


def mark(kind: MistakeKind) -> str:
    return "?" if kind is MistakeKind.INACCURACY else "??"


def move_title(number: int, colour: Colour, move: Move, rules: Rules | None = None) -> str:
    return _("Move {number}: {colour} {move}").format(
        number=number, colour=colour_name(colour, rules), move=move_name(move)
    )


def shown_line(evaluation: Evaluation) -> tuple[Move, ...]:
    return evaluation.line if evaluation.win_in else evaluation.line[:_PLIES_OF_A_GUESS]


def explanation(mistake: Mistake) -> str:
    colour, rules = mistake.colour, mistake.position.rules
    better = _("Better was {move}.").format(move=move_name(mistake.better))
    if mistake.kind is MistakeKind.MISSED_WIN:
        missed = _missed(colour_name(colour, rules), mistake.before.win_in or 0)
        return joined(missed, better, coach.makes(mistake.purpose.makes, rules))
    if mistake.kind is MistakeKind.ALLOWED_WIN:
        plies = mistake.after.win_in or 0
        loses = coach.loses(mistake.move, mistake.punishment, colour.other, plies, rules)
        return joined(loses, better)
    fell = _("{colour}'s chances fell from {before}% to {after}%.").format(
        colour=colour_name(colour, rules),
        before=_percent(mistake.before.chance),
        after=_percent(1 - mistake.after.chance),
    )
    return joined(fell, better, coach.does(mistake.purpose, rules))


def how_it_stands(position: Position, evaluation: Evaluation | None) -> str:
    if position.outcome:
        return verdict(position.outcome, position.rules)
    if evaluation is None:
        return _("Not reviewed yet.")
    mover = position.to_move
    if evaluation.win_in:
        return coach.forced_win(
            mover if evaluation.is_won else mover.other, evaluation.win_in, position.rules
        )
    black = _percent(evaluation.chance if mover is Colour.BLACK else 1 - evaluation.chance)
    first, second = (colour_name(colour, position.rules) for colour in Colour)
    return _("Chances: {first} {ahead}%, {second} {behind}%").format(
        first=first, ahead=black, second=second, behind=100 - black
    )


def summary(review: Review) -> str:
    if not (count := len(review.mistakes)):
        return _("No mistakes found.")
    found = ngettext("{count} mistake found.", "{count} mistakes found.", count).format(count=count)
    if not (turn := review.turning_point):
        return found
    return joined(found, _("The game turned at move {number}.").format(number=turn.number))


def new_puzzles(count: int) -> str:
    sentence = ngettext(
        "{count} missed win is now a puzzle.", "{count} missed wins are now puzzles.", count
    )
    return sentence.format(count=count)


def annotated(record: Record, review: Review) -> Record:
    """A copy with each mistake's note, and its lines as variations."""
    from gomoku_app.records import Format, read, write

    copy = read(write([record], Format.SGF).data).records[0]  # Deep, and without recursion.
    nodes = [node for node in copy.root.main_line() if node.move is not None]
    if review.is_complete:
        _note(copy.root, summary(review))
    for mistake in review.mistakes:
        node = nodes[mistake.number - 1]
        _note(node, explanation(mistake))
        # SGF's marks for a doubtful and a very bad move. A move may have only one of its kind.
        if not node.properties.keys() & {"BM", "DO", "IT", "TE"}:
            node.properties |= (
                {"DO": [""]} if mistake.kind is MistakeKind.INACCURACY else {"BM": ["2"]}
            )
        assert node.parent
        _branch(node.parent, shown_line(mistake.before), mistake.colour, nodes[-1])
        if mistake.kind is MistakeKind.ALLOWED_WIN:
            _branch(node, mistake.after.line, mistake.colour.other, nodes[-1])
    return copy


def _percent(chance: float) -> int:
    """Without a proof, nothing is certain."""
    return min(max(round(100 * chance), 1), 99)


def _missed(colour: str, plies: int) -> str:
    count = own_moves(plies)
    sentence = ngettext(
        "{colour} had a win in {count} move.", "{colour} had a forced win in {count} moves.", count
    )
    return sentence.format(colour=colour, count=count)


def _note(node: Node, text: str) -> None:
    if text not in node.comment:
        node.comment = "\n\n".join(filter(None, [node.comment, text]))


def _branch(node: Node, line: tuple[Move, ...], colour: Colour, last: Node) -> None:
    """Along the moves that are there. Past the `last`, it would be taken for more of the game."""
    for move in line:
        if node is last:
            return
        alike = (c for c in node.children if (c.move, c.colour, c.setup) == (move, colour, None))
        node, colour = next(alike, None) or node.add(move, colour), colour.other
