"""The drill of a repertoire: its positions as exercises, in the order of their lines."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from gomoku_app.books.book import BookLine
from gomoku_app.books.keys import Frame
from gomoku_app.books.repertoire import Card, card_key, cards_in
from gomoku_app.books.shelf import open_shelf
from gomoku_app.coach.hints import area_round
from gomoku_app.coach.slide import Slide
from gomoku_app.config.folders import books_path
from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.game.errors import Problem
from gomoku_app.game.symmetry import Transform, symmetries
from gomoku_app.language import N_, _
from gomoku_app.learning.exercise import Judgement, Ruling
from gomoku_app.learning.schedule import due_days
from gomoku_app.learning.sets import ExerciseSet, SetItem
from gomoku_app.learning.tries import Grade, Source, Try
from gomoku_app.text import plain, reasons
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined

DRILL_SIZE = 10
_LONGEST_COMMENT = 300


class DrillProblem(Problem):
    NO_REPERTOIRE = N_("This book has none of your moves yet. Ctrl+Y after a move makes it yours.")


@dataclass(frozen=True)
class RecallMove:
    """The exercise of playing one's own move in a position of the repertoire."""

    card: Card
    goes_on_with: Move | None = None  # The next exercise is further along this move's line.

    @property
    def position(self) -> Position:
        return self.card.line.position

    @property
    def goal(self) -> str:
        return _("Your repertoire")

    def prompt(self) -> Slide:
        position, last = self.position, next(reversed(self.card.line.moves), None)
        played = _("{colour} plays {move}.").format(
            colour=colour_name(position.to_move.other, position.rules),
            move=last and move_name(last),
        )
        return Slide(position, joined(played if last else "", _("Play your move.")), last=last)

    def judge(self, move: Move) -> Judgement:
        position, frame = self.position, Frame.of(self.position)
        after, key = position.place(move, position.to_move), frame.after(move).key
        for answer, comment in self.card.answers.items():
            if frame.after(answer).key == key:  # The mirror image of a move is the same move.
                words = joined(
                    _("{move} is your move.").format(move=move_name(move)), _cut(comment)
                )
                goes_on = answer == move == self.goes_on_with and not comment
                return Judgement(Ruling.SOLVED, [Slide(after, words, last=move)], goes_on=goes_on)
        if any(frame.after(other).key == key for other in self.card.others):
            ruling, words = Ruling.UNCLEAR, _("{move} is in the book, but it is not your move.")
        else:
            ruling, words = Ruling.WRONG, _("{move} is not in your repertoire.")
        bad = frozenset([move] if ruling is Ruling.WRONG else [])
        return Judgement(
            ruling, [Slide(after, words.format(move=move_name(move)), last=move, bad=bad)]
        )

    def hints(self) -> list[Slide]:
        area = area_round(next(iter(self.card.answers)), self.position)
        clue = [replace(self.prompt(), words=reasons.where(area), area=area)] if area else []
        return [*clue, *self.solution()[:1]]

    def solution(self) -> list[Slide]:
        words = _("{move} is your move.")
        return [
            replace(
                self.prompt(),
                words=joined(words.format(move=move_name(move)), _cut(comment)),
                good=frozenset([move]),
            )
            for move, comment in self.card.answers.items()
        ]


def read_cards(book: str | None = None) -> dict[str, Card]:
    """Return the cards of one book, or of all, by key."""
    with open_shelf(books_path()) as shelf:
        return cards_in([shelf.book(book)] if book else shelf.books())


def due_dates(keys: Collection[str], tries: Iterable[Try], today: date) -> dict[str, date]:
    """Return the day on which each of these cards is due. One that is new is due today."""
    days = due_days(tried for tried in tries if tried.key in keys)
    return {key: days.get(key, today) for key in keys}


def most_due(cards: Mapping[str, Card], tries: Iterable[Try], today: date) -> list[str]:
    """Return the keys of as many due cards as a drill takes: the longest overdue, then the new."""
    return [key for key, day in _by_urgency(cards, tries, today) if day <= today][:DRILL_SIZE]


def drill_keys(cards: Mapping[str, Card], tries: Sequence[Try], today: date) -> list[str]:
    """Return the keys of the most due cards, or if none is due, of those that will be soonest."""
    soonest = [key for key, _day in _by_urgency(cards, tries, today)[:DRILL_SIZE]]
    return most_due(cards, tries, today) or soonest


def drill_set(
    name: str, cards: Mapping[str, Card], keys: Iterable[str], rng: Random
) -> ExerciseSet:
    """Return a drill that steers to the cards with these keys, asking the own moves on the way.

    Each line is turned or mirrored at random. A position is asked once, so a later line begins
    where it branches off.
    """
    wanted = [cards[key] for key in keys if key in cards]
    items: list[SetItem] = []
    for target in sorted(wanted, key=lambda card: -len(card.line.moves)):
        turn = rng.choice(symmetries(target.line.start.rules))
        asked = {item.key for item in items}
        steps = [
            step for step in _along(_turned(target.line, turn), cards) if step[0].key not in asked
        ]
        for number, (card, move) in enumerate(steps, 1):
            exercise = RecallMove(card, move if number < len(steps) else None)
            items.append(SetItem(exercise.position, exercise, card.key, Source.DRILL))
    return ExerciseSet(name, items, summary=_summary)


def _summary(tries: Sequence[Try]) -> str:
    """Return how a drill went."""
    right, missed = (
        sum(each.grade is grade for each in tries) for grade in (Grade.SOLVED, Grade.FAILED)
    )
    score = _("Solved {count} of {total} at the first try.")
    return joined(
        score.format(count=right, total=len({each.key for each in tries})),
        _("What you missed comes back soon.") if missed else "",
    )


def _by_urgency(
    cards: Mapping[str, Card], tries: Iterable[Try], today: date
) -> list[tuple[str, date]]:
    """Return each card's key and due day, the earliest first, and new ones after the repeats."""
    tries = list(tries)
    days, tried = due_dates(cards, tries, today), {each.key for each in tries}
    order = sorted(days, key=lambda key: (days[key], key not in tried, len(cards[key].line.moves)))
    return [(key, days[key]) for key in order]


def _along(line: BookLine, cards: Mapping[str, Card]) -> list[tuple[Card, Move | None]]:
    """Return the cards on a line in its orientation, each with the move that the line goes on by.

    Only those of the side that is to move at its end count, and none whose own move it leaves.
    """
    steps: list[tuple[Card, Move | None]] = []
    for number in range(len(line.moves) % 2, len(line.moves) + 1, 2):
        part = BookLine(line.start, line.moves[:number])
        frame, move = Frame.of(part.position), next(iter(line.moves[number:]), None)
        if not (card := cards.get(card_key(line.start.rules, frame.key))):
            continue
        stored = Frame.of(card.line.position)
        images = {m: frame.move_at(stored.number_of(m)) for m in (*card.answers, *card.others)}
        # In a symmetric position, the line's own move stands for its mirror images.
        for old, image in images.items():
            if move and frame.after(image).key == frame.after(move).key:
                images[old] = move
        answers = {images[old]: comment for old, comment in card.answers.items()}
        if move is None or move in answers:
            steps.append(
                (Card(card.key, part, answers, tuple(map(images.__getitem__, card.others))), move)
            )
    return steps


def _turned(line: BookLine, turn: Transform) -> BookLine:
    """Return a line with its set-up stones and its moves turned or mirrored."""
    start = line.start
    black, white = (map(turn, start.stones.of(colour)) for colour in Colour)
    moves = tuple(turn(move) if isinstance(move, Point) else move for move in line.moves)
    return BookLine(Position.set_up(start.rules, black, white, start.to_move), moves)


def _cut(comment: str) -> str:
    return plain(comment[:_LONGEST_COMMENT], lines=True) + "..." * (len(comment) > _LONGEST_COMMENT)
