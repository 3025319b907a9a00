"""The computer's steps under an opening rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import neg
from random import Random
from threading import Event

from gomoku_app.ai import Limits
from gomoku_app.ai.bot import Estimator
from gomoku_app.ai.opening_play import choose, continue_opening, share_of
from gomoku_app.ai.openings import chance, imbalance, ranked
from gomoku_app.game import Colour, Point, Position
from gomoku_app.game.symmetry import unlike
from gomoku_app.play.phases import COUNTS, Choice, Phase, Task
from gomoku_app.play.turn import Step, Turn

_REACH = 2  # From the other stones, for a stone that is meant to be strong.
_SLACK = 0.05  # For variety, it draws among stones that are within so much of the best.
_CHOICES = 4
_WORTH_TEN = 0.55  # Black's chances with the tenth best stone.
_FOURTH_STONES = 3  # That are tried against Black's offers.
_LEAST_LOOKED_AT = 6


@dataclass(frozen=True)
class Opener:
    """Places stones, chooses sides and offers fifth stones, by asking `judge` for the chances."""

    judge: Estimator
    rng: Random
    limits: Limits
    stop: Event

    def steps(self, turn: Turn) -> Sequence[Step]:
        """Return one or more of the steps that the player whose turn it is must take now."""
        assert turn.phase
        match turn.task:
            case Task.CHOOSE:
                return self._choose(turn)
            case Task.OFFER:
                others = unlike(turn.position, [*turn.offers, *self._near(turn.position)])
                left = turn.count - len(turn.offers)
                return list(self._rank(turn.position, others[len(turn.offers) :], neg, left))
            case Task.KEEP:
                return list(self._rank(turn.position, list(turn.offers), float, 1))
        return self._place(turn, turn.phase)

    def _choose(self, turn: Turn) -> Sequence[Step]:
        """Return the best of the turn's choices, and for "two more" the two stones as well."""
        position = turn.position
        if Choice.TWO_MORE in turn.choices:
            choice = choose(self.judge, position, True, self.rng, self.limits, self.stop)
            if not isinstance(choice, Colour):
                return [Choice.TWO_MORE, *choice]
            return [Choice(choice.value)]
        if turn.choices == COUNTS:
            fifths = self._fifths(position, len(COUNTS))
            return [min(COUNTS, key=lambda count: imbalance(fifths[count.offers - 1]))]
        if Choice.OFFER_10 in turn.choices and self._fifths(position, 10)[-1] >= _WORTH_TEN:
            return [Choice.OFFER_10]
        if count := _offers_ahead(turn):
            for_black = self._fifths(position, count)[-1]
        else:
            for_black = self._for_black(position, share_of(self.limits, 1))
        return [Choice.BLACK if for_black >= 0.5 else Choice.WHITE]

    def _place(self, turn: Turn, phase: Phase) -> Sequence[Step]:
        """Return the stone or stones to place: balanced ones before a swap, else strong ones."""
        position, rules = turn.position, turn.position.rules
        if phase.until:
            means = self.rng, self.limits, self.stop
            return continue_opening(self.judge, position, phase.until, *means)
        if zone := phase.zone:
            points = [point for point in position.legal_points() if zone.allows(point, rules)]
            if zone.outside:
                points = [p for p in points if p.distance(rules.centre) == zone.side // 2 + 1]
        else:
            points = self._near(position) if position.stones.placed else position.legal_points()
        self.rng.shuffle(points)
        points = unlike(position, points)
        if phase.zone and position.stones.placed < 2:  # Two stones decide nothing yet.
            return points[:1]
        if _leads_to_swap(phase):
            # A random half is enough to hold an even one, and varies the opening.
            points = points[: max(_LEAST_LOOKED_AT, len(points) // 2)]
            order: Callable[[float], float] = imbalance
        else:
            order = neg if position.to_move is Colour.BLACK else float
        best = self._rank(position, points, order, _CHOICES)
        least = order(next(iter(best.values())))
        return [self.rng.choice([p for p, value in best.items() if order(value) <= least + _SLACK])]

    def _fifths(self, position: Position, count: int) -> list[float]:
        """Return Black's chances with each of its best `count` fifth stones, best first.

        If White has yet to place the fourth stone, they allow for White's best.
        """
        starts = [position]
        if position.to_move is Colour.WHITE:
            fourths = self._rank(position, self._near(position), float, _FOURTH_STONES, parts=4)
            starts = list(map(position.play, fourths))
        parts = 4 if len(starts) > 1 else 1
        fifths = [self._rank(s, self._near(s), neg, count, parts).values() for s in starts]
        return [min(values) for values in zip(*fifths, strict=True)]

    def _rank(
        self,
        position: Position,
        points: list[Point],
        order: Callable[[float], float],
        count: int,
        parts: int = 1,
    ) -> dict[Point, float]:
        """Return the first `count` points by the `order` of Black's chances, with those chances."""

        def value(point: Point, limits: Limits) -> float:
            return self._for_black(position.play(point), limits)

        return ranked(points, value, order, count, share_of(self.limits, parts), self.stop)

    def _for_black(self, position: Position, limits: Limits) -> float:
        """Return Black's expected score in the position."""
        for_mover = chance(self.judge, position, limits, self.stop)
        return for_mover if position.to_move is Colour.BLACK else 1 - for_mover

    def _near(self, position: Position) -> list[Point]:
        """Return the legal points near the stones, without symmetric duplicates.

        The nearest come first, for when there is no time to judge them all.
        """
        stones = [stone for colour in Colour for stone in position.stones.of(colour)]
        near = [p for p in position.legal_points() if min(map(p.distance, stones)) <= _REACH]
        self.rng.shuffle(near)
        return unlike(position, sorted(near, key=lambda point: sum(map(point.distance, stones))))


def _leads_to_swap(phase: Phase) -> bool:
    """Tell whether the opponent may swap colours after the stone of this phase."""
    then = phase.then
    while then and then.actor == phase.actor and Choice.BLACK not in then.choices:
        then = then.then
    return bool(then and Choice.BLACK in then.choices)


def _offers_ahead(turn: Turn) -> int:
    """Return the number of fifth stones to be offered, if this is the last swap before them.

    Otherwise, or if the number is not yet known, return 0.
    """
    phase = turn.phase and turn.phase.then
    while phase and phase.task is Task.PLACE:
        phase = phase.then
    return turn.count or phase.offers if phase and phase.task is Task.OFFER else 0
