"""A place in a reviewed game, or in a variation beside it, and what is shown there."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from textual.geometry import clamp

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.mistakes import Mistake, MistakeKind
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.coach.review import Review
from gomoku_app.coach.slide import Slide
from gomoku_app.game import Colour, Move, Point, Position, Record
from gomoku_app.game.position import play_all
from gomoku_app.game.study import playable
from gomoku_app.play.opening_record import opening_of
from gomoku_app.text import _
from gomoku_app.text import review as words
from gomoku_app.text.mistakes import mistake_slide, praise_slide
from gomoku_app.text.plans import line_slides
from gomoku_app.text.prose import joined


class Variation(NamedTuple):
    """A line that was not played, and how much of it is on the board."""

    number: int  # Of the game's moves before it.
    evaluation: Evaluation
    shown: int = 1

    @property
    def line(self) -> tuple[Move, ...]:
        return words.shown_line(self.evaluation)


class ReviewPage(NamedTuple):
    """What the review shows at one place."""

    title: str
    slide: Slide
    idea: Idea | None = None


@dataclass(frozen=True, eq=False)
class ReviewCursor:
    record: Record
    review: Review
    number: int  # Of the move that is shown.
    yours: Colour | None = None  # The player's side, if that is known.
    variation: Variation | None = None
    has_moved: bool = False

    @classmethod
    def begin(
        cls, record: Record, yours: Colour | None = None, number: int | None = None
    ) -> "ReviewCursor":
        """Return a cursor at that move, or at the end until the review finds a better place."""
        review = Review.begin(record)
        cursor = cls(record, review, len(review.moves), yours)
        return cursor if number is None else cursor.at(number)

    @property
    def mistake(self) -> Mistake | None:
        return next((m for m in self.review.mistakes if m.number == self.number), None)

    @property
    def mistakes(self) -> list[Mistake]:
        """All the mistakes, with the player's own first."""
        return sorted(self.review.mistakes, key=lambda m: self.yours not in (None, m.colour))

    @property
    def better_line(self) -> Variation | None:
        """What should have been played in place of a mistake, or of the move that cost most."""
        best = self.review.evaluations[self.number - 1]
        is_turning = self.review.is_complete and self.number == self.review.turning_point
        if (
            (self.mistake or is_turning)
            and best
            and best.line[:1] != self.review.moves[self.number - 1 : self.number]
        ):
            return Variation(self.number - 1, best) if best.line else None
        return None

    @property
    def telling_line(self) -> Variation | None:
        """What should have been played here, or else what can follow."""
        if self.mistake and self.mistake.kind is not MistakeKind.ALLOWED_WIN:
            return self.better_line
        evaluation = self.review.evaluations[self.number]
        return Variation(self.number, evaluation) if evaluation and evaluation.line else None

    def knowing(self, review: Review) -> "ReviewCursor":
        """Return the cursor with more of the review known.

        Unless the player has gone elsewhere, a finished review opens on their costliest mistake,
        or else on the move where the game turned.
        """
        cursor = replace(self, review=review)
        if self.has_moved or not review.is_complete:
            return cursor
        own = [
            m for m in review.mistakes if m.colour is self.yours and review.loser is not self.yours
        ]
        number = max(own, key=lambda m: m.cost).number if own else review.turning_point
        return cursor.at(number) if number else cursor

    def at(self, number: int) -> "ReviewCursor":
        """Return the cursor at a move of the game."""
        return replace(self, number=clamp(number, 0, len(self.review.moves))).showing(None)

    def showing(self, variation: Variation | None) -> "ReviewCursor":
        """Return the cursor in a variation, or with None back in the game."""
        return replace(self, variation=variation, has_moved=True)

    def stepped(self, by: int) -> "ReviewCursor":
        """Return the cursor some moves on or back, in the variation if one is shown."""
        if not (variation := self.variation):
            return self.at(self.number + by)
        shown = clamp(variation.shown + by, 1, len(variation.line))
        return self.showing(variation._replace(shown=shown))

    def at_mistake(self, way: int) -> "ReviewCursor":
        """Return the cursor at the next mistake in the list, or with -1 at the one before."""
        numbers = [mistake.number for mistake in self.mistakes][::way]
        if self.number in numbers:
            return self.at(numbers[(numbers.index(self.number) + 1) % len(numbers)])
        return self.at(next((n for n in numbers if (n - self.number) * way > 0), numbers[0]))

    def at_point(self, point: Point) -> "ReviewCursor":
        """Return the cursor after a click: on the better move's line, or on a stone's move."""
        if self.variation:
            return self
        if self.mistake and point == self.mistake.better:
            return self.showing(self.better_line)
        if point in self.review.moves[: self.number]:
            return self.at(self.review.moves.index(point) + 1)
        return self

    def to_play_on(self) -> tuple[Position, list[Move]] | None:
        """Return a start and moves that lead here or to just before a mistake, if play goes on."""
        variation = self.variation
        number = variation.number if variation else self.number - bool(self.mistake)
        beyond = variation.line[: variation.shown] if variation else ()
        if play_all(self.review.positions[number], beyond).outcome:
            return None
        nodes = list(self.record.root.main_line())[: self.depth(number)]
        start, moves = playable(self.record.start, nodes)
        return start, [*moves, *beyond]

    def to_try_again(self) -> list[Puzzle]:
        """Return the player's mistakes as puzzles, or both sides', beginning with the one shown."""
        colour = self.mistake.colour if self.mistake and self.yours else self.yours
        mistakes = [m for m in self.review.mistakes if colour in (None, m.colour)]
        mistakes.sort(key=lambda mistake: mistake is not self.mistake)
        return [mistake.puzzle() for mistake in mistakes]

    def depth(self, number: int) -> int:
        """Return how many nodes of the record lead to a move. Some nodes of a file hold no move."""
        nodes = enumerate(self.record.root.main_line(), 1)
        return [0, *(depth for depth, node in nodes if node.move is not None)][number]

    def page(self) -> ReviewPage:
        """Return what is shown at this place."""
        review, number = self.review, self.number
        if self.variation:
            return _variation_page(review.positions[self.variation.number], self.variation)
        position = review.positions[number]
        note = words.how_it_stands(position, review.evaluations[number])
        if not number:
            return ReviewPage(_("Start"), Slide(position, note))
        move = review.moves[number - 1]
        title = words.move_title(number, position.to_move.other, move, position.rules)
        if offers := self._offers_refused():
            note = joined(_("White kept it, and refused the marked points."), note)
            return ReviewPage(title, Slide(position, note, last=move, chosen=frozenset(offers)))
        if good := review.good_moves.get(number):
            return ReviewPage(f"{title} {words.GOOD_MARK}", praise_slide(good), good.idea)
        if mistake := self.mistake:
            return ReviewPage(
                f"{title} {words.mark(mistake)}", mistake_slide(mistake), mistake.idea
            )
        return ReviewPage(
            title,
            Slide(position, words.balance(review, number) or self._aside() or note, last=move),
        )

    def _offers_refused(self) -> list[Point]:
        """Return the other fifth stones that Black offered, if this move is the one White kept."""
        move = self.review.moves[self.number - 1]
        offers = opening_of(self.record).offers if self.number == self.review.opening_length else ()
        return [point for point in offers if point != move]

    def _aside(self) -> str:
        """Return a note for a move that is no mistake of its own, but matters."""
        review = self.review
        if first := next((m for m in review.mistakes if self.number in m.repeats), None):
            return _("The same oversight as at move {number}.").format(number=first.number)
        is_turning = review.is_complete and self.number == review.turning_point
        return words.story(review) if is_turning else ""


def _variation_page(start: Position, variation: Variation) -> ReviewPage:
    is_proof = variation.evaluation.win_in
    title = _("The win: {step} of {steps}") if is_proof else _("Best play: {step} of {steps}")
    slide = line_slides(start, variation.line[: variation.shown])[-1]
    return ReviewPage(title.format(step=variation.shown, steps=len(variation.line)), slide)
