"""A place in a reviewed game, or in a line beside it, and what is shown there."""

from dataclasses import replace
from typing import NamedTuple

from textual.geometry import clamp

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.patterns import purpose_of
from gomoku_app.coach.review import Mistake, MistakeKind, Review
from gomoku_app.game import Move, Point, Position, Record
from gomoku_app.game.study import playable
from gomoku_app.text import _, coach
from gomoku_app.text import review as words
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined
from gomoku_app.ui.advice import ADVISED
from gomoku_app.ui.board.drawing.look import Picture


class Aside(NamedTuple):
    """A line that was not played, and how much of it is on the board."""

    number: int  # Of the game's moves before it.
    evaluation: Evaluation
    shown: int = 1

    @property
    def line(self) -> tuple[Move, ...]:
        return words.shown_line(self.evaluation)


class Sight(NamedTuple):
    picture: Picture
    title: str
    note: str


class Tour:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.review = Review.begin(record)
        self.number = len(self.review.moves)
        self.aside: Aside | None = None
        self._is_untouched = True

    @property
    def mistake(self) -> Mistake | None:
        return next((m for m in self.review.mistakes if m.number == self.number), None)

    @property
    def better_line(self) -> Aside | None:
        return Aside(self.number - 1, self.mistake.before) if self.mistake else None

    @property
    def telling_line(self) -> Aside | None:
        """What should have been played here, or else what can follow."""
        if self.mistake and self.mistake.kind is not MistakeKind.ALLOWED_WIN:
            return self.better_line
        evaluation = self.review.evaluations[self.number]
        return Aside(self.number, evaluation) if evaluation and evaluation.line else None

    def learn(self, review: Review) -> None:
        """Unless the player has gone elsewhere, it ends on the move where the game turned."""
        self.review = review
        if self._is_untouched and review.is_complete and review.turning_point:
            self.go_to(review.turning_point.number)

    def go_to(self, number: int) -> None:
        self.number = clamp(number, 0, len(self.review.moves))
        self.open(None)

    def open(self, aside: Aside | None) -> None:
        self.aside, self._is_untouched = aside, False

    def step(self, by: int) -> None:
        if aside := self.aside:
            self.aside = aside._replace(shown=clamp(aside.shown + by, 1, len(aside.line)))
        else:
            self.go_to(self.number + by)

    def step_or_close(self) -> None:
        if self.aside and self.aside.shown < len(self.aside.line):
            self.step(1)
        else:
            self.open(None)

    def to_mistake(self, way: int) -> None:
        """After the last comes the first."""
        if numbers := [mistake.number for mistake in self.review.mistakes][::way]:
            self.go_to(next((n for n in numbers if (n - self.number) * way > 0), numbers[0]))

    def point_at(self, move: Move) -> None:
        """The better move opens its line, and a stone leads to the move that placed it."""
        if self.aside:
            return
        if self.mistake and move == self.mistake.better:
            self.open(self.better_line)
        elif move in self.review.moves[: self.number]:
            self.go_to(self.review.moves.index(move) + 1)

    def to_play_on(self) -> tuple[Position, list[Move]] | None:
        """At a mistake, from just before it. None where the game is over."""
        aside = self.aside
        number = aside.number if aside else self.number - bool(self.mistake)
        beyond = aside.line[: aside.shown] if aside else ()
        if Picture.of_line(self.review.positions[number], beyond).position.outcome:
            return None
        start, moves = playable(
            self.record.start, list(self.record.root.main_line())[: self.depth(number)]
        )
        return start, [*moves, *beyond]

    def depth(self, number: int) -> int:
        """How many nodes lead to a move. A file may have some that hold none."""
        nodes = enumerate(self.record.root.main_line(), 1)
        return [0, *(depth for depth, node in nodes if node.move is not None)][number]

    def sight(self) -> Sight:
        if self.aside:
            return _line_sight(self.review.positions[self.aside.number], self.aside)
        review, number = self.review, self.number
        position = review.positions[number]
        note = words.how_it_stands(position, review.evaluations[number])
        if not number:
            return Sight(Picture(position), _("Start"), note)
        move = review.moves[number - 1]
        picture = Picture(position, move)
        title = words.move_title(number, position.to_move.other, move)
        if not (mistake := self.mistake):
            return Sight(picture, title, note)
        if isinstance(better := mistake.better, Point):
            picture = replace(picture, labels={better: ADVISED}, hint=better, lit=mistake.stones)
        turned = _("The game turned here.") if mistake is review.turning_point else ""
        note = joined(words.explanation(mistake), turned)
        return Sight(picture, f"{title} {words.mark(mistake.kind)}", note)


def _line_sight(start: Position, aside: Aside) -> Sight:
    *earlier, move = aside.line[: aside.shown]
    before = Picture.of_line(start, earlier).position
    purpose = purpose_of(before, move)
    picture = replace(Picture.of_line(start, [*earlier, move]), last=move, lit=purpose.stones)
    is_proof = aside.evaluation.win_in
    title = _("The win: {step} of {steps}") if is_proof else _("Best play: {step} of {steps}")
    lead = _("{colour} plays {move}.").format(
        colour=colour_name(before.to_move), move=move_name(move)
    )
    note = joined(lead, coach.does(purpose, start.rules))
    return Sight(picture, title.format(step=aside.shown, steps=len(aside.line)), note)
