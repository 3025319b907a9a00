"""A review in words, and as notes in a game record."""

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.mistakes import Mistake, MistakeKind, Severity
from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.reasons import Idea, Reasoning
from gomoku_app.coach.review import Review, Story
from gomoku_app.game import Colour, Move, Node, Position, Record, Rules
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text import coach, reasons
from gomoku_app.text.game import colour_name, move_name, verdict
from gomoku_app.text.plans import length_of, plan_phrase
from gomoku_app.text.prose import joined

_KINDS = {MistakeKind.MISSED_WIN: N_("missed a win"), MistakeKind.ALLOWED_WIN: N_("allowed a win")}
# A name, a mark, and the SGF property for it.
_SEVERITIES = {
    Severity.INACCURACY: (N_("inaccuracy"), "?!", {"DO": [""]}),
    Severity.MISTAKE: (N_("mistake"), "?", {"BM": ["1"]}),
    Severity.BLUNDER: (N_("blunder"), "??", {"BM": ["2"]}),
}
GOOD_MARK = "!"
_PLIES_OF_A_GUESS = 5  # Past these, a line that is not a proof says little.
_MERE_DEFENCES = Idea.BLOCK, Idea.DEFENCE
_UNEVEN = 0.3  # From an even chance.


def kind_name(mistake: Mistake) -> str:
    return _(_KINDS.get(mistake.kind) or _SEVERITIES[mistake.severity][0])


def mark(mistake: Mistake) -> str:
    return _SEVERITIES[mistake.severity][1]


def praise_name(reason: Reasoning) -> str:
    if reason.idea is Idea.WIN:
        return _("found the win")
    return _("only move") if reason.is_only else _("good move")


def move_title(number: int, colour: Colour, move: Move, rules: Rules | None = None) -> str:
    return _("Move {number}: {colour} {move}").format(
        number=number, colour=colour_name(colour, rules), move=move_name(move)
    )


def shown_line(evaluation: Evaluation) -> tuple[Move, ...]:
    return evaluation.line if evaluation.win_in else evaluation.line[:_PLIES_OF_A_GUESS]


def explanation(mistake: Mistake) -> str:
    return joined(_what_went_wrong(mistake), _what_was_better(mistake), _repeats(mistake))


def _what_went_wrong(mistake: Mistake) -> str:
    colour, plan = colour_name(mistake.colour, mistake.position.rules), mistake.plan
    move = move_name(mistake.move)
    wasted = _("{move} wastes a four.").format(move=move) if mistake.wastes_a_four else ""
    if plan and mistake.kind is MistakeKind.MISSED_WIN:
        had = _("{colour} had {plan}.").format(colour=colour, plan=plan_phrase(plan))
        return joined(had, length_of(plan), wasted)
    if plan:
        is_wrong_end = mistake.motif is Motif.WRONG_END
        lead = _("That is the wrong place to block.") if is_wrong_end else ""
        return joined(lead, reasons.loses(mistake.move, plan))
    before, after = _percent(mistake.before.chance), _percent(1 - mistake.after.chance)
    fell = _("{colour}'s chances fell from {before}% to {after}%.")
    return joined(wasted, fell.format(colour=colour, before=before, after=after))


def _what_was_better(mistake: Mistake) -> str:
    reason, better = mistake.reason, move_name(mistake.better)
    if mistake.kind is MistakeKind.MISSED_WIN:
        return ""
    if reason.is_only:
        return _("Only {move} holds.").format(move=better)
    lead = _("Better was {move}.").format(move=better)
    is_evident = mistake.kind is MistakeKind.ALLOWED_WIN and reason.idea in _MERE_DEFENCES
    if is_evident:
        return lead
    if does := reasons.why_in_brief(reason):
        return _("Better was {move}, which {does}.").format(move=better, does=does)
    return joined(lead, coach.does(reason.purpose, reason.position.rules))


def _repeats(mistake: Mistake) -> str:
    count = len(mistake.repeats)
    sentence = ngettext(
        "The same was overlooked at move {moves}.",
        "The same was overlooked at moves {moves}.",
        count,
    )
    return sentence.format(moves=_(", ").join(map(str, mistake.repeats))) if count else ""


def balance(review: Review, number: int) -> str:
    """Of the stones before a swap."""
    if number not in review.swaps or (black := review.blacks_chance(number)) is None:
        return ""
    if abs(black - 0.5) < _UNEVEN:
        sentence = _("A fair position to offer: Black's chances are {percent}%.")
    else:
        sentence = _(
            "Too uneven to offer: Black's chances are {percent}%, and the other player chooses."
        )
    return sentence.format(percent=_percent(black))


def accuracy(review: Review) -> str:
    rules, shares = review.positions[0].rules, {c: review.accuracy(c) for c in Colour}
    parts = [f"{colour_name(c, rules)} {s:.0%}" for c, s in shares.items() if s is not None]
    return _("Accuracy: {sides}.").format(sides=_(", ").join(parts)) if parts else ""


def accuracy_in_brief(review: Review) -> str:
    """Black's, and then White's."""
    shares = (review.accuracy(colour) for colour in Colour)
    first, second = ("-" if share is None else f"{share:.0%}" for share in shares)
    return _("Accuracy ▲{first} ▼{second}").format(first=first, second=second)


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
    count = len(review.mistakes)
    found = ngettext("{count} mistake found.", "{count} mistakes found.", count).format(count=count)
    return joined(found if count else _("No mistakes found."), story(review))


def story(review: Review) -> str:
    loser = review.loser and colour_name(review.loser, review.positions[0].rules)
    if review.story is Story.STILL_LEVEL:
        return _("{loser} lost off the board, in a position that was not lost.").format(loser=loser)
    if review.story is Story.OPENING:
        sentence = _("{loser} was lost from the opening, after move {number}.")
    elif review.story:
        sentence = _("The game turned at move {number}.")
    else:
        sentence = _("Move {number} cost the most.")
    if review.turning_point:
        return sentence.format(loser=loser, number=review.turning_point)
    return _("{loser} was lost from the start.").format(loser=loser) if review.story else ""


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
        _note(copy.root, joined(summary(review), accuracy(review)))
    for number, reason in review.good_moves.items():
        _note(nodes[number - 1], reasons.why(reason))
        _mark(nodes[number - 1], {"TE": ["1"]})
    for mistake in review.mistakes:
        node = nodes[mistake.number - 1]
        _note(node, explanation(mistake))
        _mark(node, _SEVERITIES[mistake.severity][2])
        assert node.parent
        _branch(node.parent, shown_line(mistake.before), mistake.colour, nodes[-1])
        if mistake.kind is MistakeKind.ALLOWED_WIN:
            _branch(node, mistake.after.line, mistake.colour.other, nodes[-1])
    return copy


def _percent(chance: float) -> int:
    """Without a proof, nothing is certain."""
    return min(max(round(100 * chance), 1), 99)


def _mark(node: Node, mark: dict[str, list[str]]) -> None:
    """SGF allows a move only one of these."""
    if not node.properties.keys() & {"BM", "DO", "IT", "TE"}:
        node.properties |= {key: list(values) for key, values in mark.items()}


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
