"""A place in a reviewed game, or in a variation beside it, and what is shown there."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from textual.geometry import clamp

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.mistakes import Mistake, MistakeKind
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.coach.review import Review
from gomoku_app.game import Colour, Move, Point, Position, Record
from gomoku_app.game.study import playable
from gomoku_app.play.opening_record import opening_of
from gomoku_app.text import _, reasons
from gomoku_app.text import review as words
from gomoku_app.text.game import move_name
from gomoku_app.text.plans import step_of
from gomoku_app.text.prose import joined
from gomoku_app.ui.advice import ADVISED
from gomoku_app.ui.board.drawing.look import Picture


class Variation(NamedTuple):
    """A line that was not played, and how much of it is on the board."""

    number: int  # Of the game's moves before it.
    evaluation: Evaluation
    shown: int = 1

    @property
    def line(self) -> tuple[Move, ...]:
        return words.shown_line(self.evaluation)


class Page(NamedTuple):
    picture: Picture
    title: str
    note: str


@dataclass(frozen=True, eq=False)
class ReviewCursor:
    record: Record
    review: Review
    number: int
    variation: Variation | None = None
    has_moved: bool = False

    @classmethod
    def begin(cls, record: Record) -> "ReviewCursor":
        review = Review.begin(record)
        return cls(record, review, len(review.moves))

    @property
    def mistake(self) -> Mistake | None:
        return next((m for m in self.review.mistakes if m.number == self.number), None)

    @property
    def better_line(self) -> Variation | None:
        return Variation(self.number - 1, self.mistake.before) if self.mistake else None

    @property
    def telling_line(self) -> Variation | None:
        """What should have been played here, or else what can follow."""
        if self.mistake and self.mistake.kind is not MistakeKind.ALLOWED_WIN:
            return self.better_line
        evaluation = self.review.evaluations[self.number]
        return Variation(self.number, evaluation) if evaluation and evaluation.line else None

    def knowing(self, review: Review) -> "ReviewCursor":
        """Unless the player has gone elsewhere, it ends on the move where the game turned."""
        cursor = replace(self, review=review)
        if not self.has_moved and review.is_complete and review.turning_point:
            return cursor.at(review.turning_point)
        return cursor

    def at(self, number: int) -> "ReviewCursor":
        return replace(self, number=clamp(number, 0, len(self.review.moves))).showing(None)

    def showing(self, variation: Variation | None) -> "ReviewCursor":
        return replace(self, variation=variation, has_moved=True)

    def stepped(self, by: int) -> "ReviewCursor":
        if not (variation := self.variation):
            return self.at(self.number + by)
        shown = clamp(variation.shown + by, 1, len(variation.line))
        return self.showing(variation._replace(shown=shown))

    def at_mistake(self, way: int) -> "ReviewCursor":
        """After the last comes the first."""
        numbers = [mistake.number for mistake in self.review.mistakes][::way]
        return self.at(next((n for n in numbers if (n - self.number) * way > 0), numbers[0]))

    def at_point(self, point: Point) -> "ReviewCursor":
        """The better move opens its line, and a stone leads to the move that placed it."""
        if self.variation:
            return self
        if self.mistake and point == self.mistake.better:
            return self.showing(self.better_line)
        if point in self.review.moves[: self.number]:
            return self.at(self.review.moves.index(point) + 1)
        return self

    def to_play_on(self) -> tuple[Position, list[Move]] | None:
        """At a mistake, from just before it. None where the game is over."""
        variation = self.variation
        number = variation.number if variation else self.number - bool(self.mistake)
        beyond = variation.line[: variation.shown] if variation else ()
        if Picture.of_line(self.review.positions[number], beyond).position.outcome:
            return None
        nodes = list(self.record.root.main_line())[: self.depth(number)]
        start, moves = playable(self.record.start, nodes)
        return start, [*moves, *beyond]

    def to_try_again(self, yours: Colour | None) -> list[Puzzle]:
        """The player's mistakes, or both sides', beginning with the one that is shown."""
        colour = self.mistake.colour if self.mistake and yours else yours
        mistakes = [m for m in self.review.mistakes if colour in (None, m.colour)]
        mistakes.sort(key=lambda mistake: mistake is not self.mistake)
        return [mistake.puzzle() for mistake in mistakes]

    def depth(self, number: int) -> int:
        """How many nodes lead to a move. A file may have some that hold none."""
        nodes = enumerate(self.record.root.main_line(), 1)
        return [0, *(depth for depth, node in nodes if node.move is not None)][number]

    def page(self) -> Page:
        review, number = self.review, self.number
        if self.variation:
            return _variation_page(review.positions[self.variation.number], self.variation)
        position = review.positions[number]
        note = words.how_it_stands(position, review.evaluations[number])
        if not number:
            return Page(Picture(position), _("Start"), note)
        move = review.moves[number - 1]
        picture, title = (
            Picture(position, move),
            words.move_title(number, position.to_move.other, move, position.rules),
        )
        if offers := self._offers_refused():
            said = _("White kept it, and refused {points}.")
            points = _(", ").join(map(move_name, offers))
            return Page(
                replace(picture, lit=frozenset(offers)),
                title,
                joined(said.format(points=points), note),
            )
        if good := review.good_moves.get(number):
            picture = replace(picture, lit=good.stones)
            return Page(picture, f"{title} {words.GOOD_MARK}", reasons.why(good))
        if not (mistake := self.mistake):
            return Page(picture, title, words.balance(review, number) or self._aside() or note)
        picture = replace(picture, lit=mistake.stones)
        if isinstance(better := mistake.better, Point):
            picture = replace(picture, labels={better: ADVISED}, hint=better)
        return Page(picture, f"{title} {words.mark(mistake)}", words.explanation(mistake))

    def _offers_refused(self) -> list[Point]:
        """At the fifth stone of an opening rule that has Black offer several."""
        move = self.review.moves[self.number - 1]
        offers = opening_of(self.record).offers if self.number == self.review.opening_length else ()
        return [point for point in offers if point != move]

    def _aside(self) -> str:
        """For a move that is no mistake of its own, but matters."""
        review = self.review
        if first := next((m for m in review.mistakes if self.number in m.repeats), None):
            return _("The same oversight as at move {number}.").format(number=first.number)
        is_turning = review.is_complete and self.number == review.turning_point
        return words.story(review) if is_turning else ""


def _variation_page(start: Position, variation: Variation) -> Page:
    line = variation.line[: variation.shown]
    note, purpose = step_of(start, line)
    picture = replace(Picture.of_line(start, line), last=line[-1], lit=purpose.stones)
    is_proof = variation.evaluation.win_in
    title = _("The win: {step} of {steps}") if is_proof else _("Best play: {step} of {steps}")
    return Page(picture, title.format(step=variation.shown, steps=len(variation.line)), note)
