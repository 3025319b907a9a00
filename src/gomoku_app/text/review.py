"""A review in words, and as notes in a game record."""

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.mistakes import Mistake, MistakeKind, Severity
from gomoku_app.coach.review import GoodMove, Review, Story
from gomoku_app.game import Colour, Move, Node, Position, Record, Rules
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text import coach
from gomoku_app.text.game import colour_name, move_name, verdict
from gomoku_app.text.mistakes import explanation, percent, praise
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
_UNEVEN = 0.3  # From an even chance.


def kind_name(mistake: Mistake) -> str:
    return _(_KINDS.get(mistake.kind) or _SEVERITIES[mistake.severity][0])


def mark(mistake: Mistake) -> str:
    return _SEVERITIES[mistake.severity][1]


def praise_name(good: GoodMove) -> str:
    return _("found the win") if good.win else _("good move")


def move_title(number: int, colour: Colour, move: Move, rules: Rules | None = None) -> str:
    return _("Move {number}: {colour} {move}").format(
        number=number, colour=colour_name(colour, rules), move=move_name(move)
    )


def shown_line(evaluation: Evaluation) -> tuple[Move, ...]:
    """Return the whole of a proved line, or the start of any other."""
    return evaluation.line if evaluation.win_in else evaluation.line[:_PLIES_OF_A_GUESS]


def balance(review: Review, number: int) -> str:
    """Return a sentence on how fair the stones before a swap are, or nothing at other moves."""
    if number not in review.swaps or (black := review.blacks_chance(number)) is None:
        return ""
    if abs(black - 0.5) < _UNEVEN:
        sentence = _("A fair position to offer: Black's chances are {percent}%.")
    else:
        sentence = _(
            "Too uneven to offer: Black's chances are {percent}%, and the other player chooses."
        )
    return sentence.format(percent=percent(black))


def accuracy(review: Review) -> str:
    rules, shares = review.positions[0].rules, {c: review.accuracy(c) for c in Colour}
    parts = [f"{colour_name(c, rules)} {s:.0%}" for c, s in shares.items() if s is not None]
    return _("Accuracy: {sides}.").format(sides=_(", ").join(parts)) if parts else ""


def accuracy_in_brief(review: Review) -> str:
    """Return Black's accuracy and then White's, in one short line."""
    shares = (review.accuracy(colour) for colour in Colour)
    first, second = ("-" if share is None else f"{share:.0%}" for share in shares)
    return _("Accuracy ▲{first} ▼{second}").format(first=first, second=second)


def how_it_stands(position: Position, evaluation: Evaluation | None) -> str:
    """Return a sentence with the result, the proved win, or each side's chances."""
    if position.outcome:
        return verdict(position.outcome, position.rules)
    if evaluation is None:
        return _("Not reviewed yet.")
    mover = position.to_move
    if evaluation.win_in:
        return coach.forced_win(
            mover if evaluation.is_won else mover.other, evaluation.win_in, position.rules
        )
    black = percent(evaluation.chance if mover is Colour.BLACK else 1 - evaluation.chance)
    first, second = (colour_name(colour, position.rules) for colour in Colour)
    return _("Chances: {first} {ahead}%, {second} {behind}%").format(
        first=first, ahead=black, second=second, behind=100 - black
    )


def summary(review: Review) -> str:
    count = len(review.mistakes)
    found = ngettext("{count} mistake found.", "{count} mistakes found.", count).format(count=count)
    return joined(found if count else _("No mistakes found."), story(review))


def story(review: Review) -> str:
    """Return a sentence on where the game was decided, if that can be said."""
    loser = review.loser and colour_name(review.loser, review.positions[0].rules)
    number = review.turning_point
    if review.story is Story.STILL_LEVEL:
        sentence = _("{loser} lost off the board, in a position that was not lost.")
    elif review.story is Story.OPENING and number:
        sentence = _("{loser} was lost from the opening, after move {number}.")
    elif review.story is Story.OPENING:
        sentence = _("{loser} was far behind from the start.")
    elif review.story and number in review.mistaken:
        sentence = _("The game turned at move {number}.")
    elif review.story:
        sentence = _("{loser} slipped behind by small steps. Move {number} cost the most.")
    else:
        sentence = _("Move {number} cost the most.") if number else ""
    return sentence.format(loser=loser, number=number)


def new_puzzles(count: int) -> str:
    sentence = ngettext(
        "{count} missed win is now a puzzle.", "{count} missed wins are now puzzles.", count
    )
    return sentence.format(count=count)


def annotated(record: Record, review: Review) -> Record:
    """Return a copy of the record with each mistake's note, and its lines as variations."""
    from gomoku_app.records import Format, read, write

    copy = read(write([record], Format.SGF).data).records[0]  # Deep, and without recursion.
    nodes = [node for node in copy.root.main_line() if node.move is not None]
    if review.is_complete:
        _note(copy.root, joined(summary(review), accuracy(review)))
    for number, good in review.good_moves.items():
        _note(nodes[number - 1], praise(good))
        _mark(nodes[number - 1], {"TE": ["1"]})
    for mistake in review.mistakes:
        node = nodes[mistake.number - 1]
        _note(node, explanation(mistake))
        _mark(node, _SEVERITIES[mistake.severity][2])
        assert node.parent
        _branch(node.parent, shown_line(mistake.best), mistake.colour, nodes[-1])
        if mistake.kind is MistakeKind.ALLOWED_WIN:
            _branch(node, mistake.played.line[1:], mistake.colour.other, nodes[-1])
    return copy


def _mark(node: Node, mark: dict[str, list[str]]) -> None:
    """Mark a move as good or bad, unless it has a mark already, since SGF allows only one."""
    if not node.properties.keys() & {"BM", "DO", "IT", "TE"}:
        node.properties |= {key: list(values) for key, values in mark.items()}


def _note(node: Node, text: str) -> None:
    if text not in node.comment:
        node.comment = "\n\n".join(filter(None, [node.comment, text]))


def _branch(node: Node, line: tuple[Move, ...], colour: Colour, last: Node) -> None:
    """Add a line as a variation, sharing the moves that are there already.

    It stops at the game's `last` move, past which it would be taken for more of the game.
    """
    for move in line:
        if node is last:
            return
        alike = (c for c in node.children if (c.move, c.colour, c.setup) == (move, colour, None))
        node, colour = next(alike, None) or node.add(move, colour), colour.other
