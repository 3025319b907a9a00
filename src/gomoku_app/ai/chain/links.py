"""The links that make and answer shapes. `chains` puts them in order."""

from collections.abc import Iterable, Sequence

from gomoku_app.ai.chain.bot import Candidate, best
from gomoku_app.ai.chain.weights import promise
from gomoku_app.game import Point
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import Outlook, Prospect, Threat, prospect_at

_WINS_BY_FOURS = (Threat.OPEN_FOUR, Threat.DOUBLE_FOUR, Threat.FOUR_THREE)
_VARIED_STONES = 8
_SLACK = 5


def make_five(outlook: Outlook) -> list[Candidate]:
    return _make(outlook, outlook.own_threats(Threat.FIVE))


def block_five(outlook: Outlook) -> list[Candidate]:
    return _stop_most(outlook, outlook.their_threats(Threat.FIVE), Threat.FIVE)


def make_open_four(outlook: Outlook) -> list[Candidate]:
    return _make(outlook, outlook.own_threats(Threat.OPEN_FOUR))


def make_double_four(outlook: Outlook) -> list[Candidate]:
    return _make(outlook, outlook.own_threats(Threat.DOUBLE_FOUR))


def make_four_three(outlook: Outlook) -> list[Candidate]:
    """Offer a four-three, unless its forced block makes a four in turn."""
    crossings = outlook.own_threats(Threat.FOUR_THREE)
    return _make(outlook, (four for four in crossings if max(_block(four).shapes) < Shape.FOUR))


def block_open_three(outlook: Outlook) -> list[Candidate]:
    """Offer a block of the open threes that leaves no four-three or double four either."""
    threes = outlook.their_threats(Threat.OPEN_FOUR)
    return _stop_all(outlook, threes, outlook.their_threats(*_WINS_BY_FOURS), Threat.FOUR_THREE)


def block_unbroken_three(outlook: Outlook) -> list[Candidate]:
    """Offer a block of any one open three that has no gap, blind to everything else."""
    ends: dict[tuple[Point, ...], list[Prospect]] = {}
    for prospect in outlook.their_threats(Threat.OPEN_FOUR):
        for direction in prospect.directions(Shape.OPEN_FOUR):
            stones = tuple(prospect.stones_along(direction))
            if stones[0].distance(stones[-1]) == len(stones) - 1:
                ends.setdefault(stones, []).append(prospect)
    return [
        candidate
        for three in ends.values()
        for candidate in _stop_all(outlook, three, three, Threat.OPEN_FOUR)
    ]


def block_four_crossing(outlook: Outlook) -> list[Candidate]:
    """Offer a point that stops every four-three and double four."""
    crossings = outlook.their_threats(Threat.DOUBLE_FOUR, Threat.FOUR_THREE)
    return _stop_all(outlook, crossings, outlook.their_threats(*_WINS_BY_FOURS), Threat.FOUR_THREE)


def delay_with_four(outlook: Outlook) -> list[Candidate]:
    """Offer a four when in danger, best one whose block gives little and that breaks a threat."""
    if not (threats := outlook.their_threats(*_WINS_BY_FOURS)):
        return []

    def relief(four: Prospect) -> tuple[int, int]:
        return -_block(four).threat, -len(
            outlook.left_after(four.point, threats, min(_WINS_BY_FOURS))
        )

    return _make(outlook, best(_making(outlook, Shape.FOUR), relief))


def block_one_threat(outlook: Outlook) -> list[Candidate]:
    """Offer the point that stops the most threats, when none stops them all."""
    return _stop_most(outlook, outlook.their_threats(*_WINS_BY_FOURS), Threat.FOUR_THREE)


def make_double_three(outlook: Outlook) -> list[Candidate]:
    return [] if outlook.is_opening else _make(outlook, outlook.own_threats(Threat.DOUBLE_THREE))


def block_double_three(outlook: Outlook) -> list[Candidate]:
    crossings = [] if outlook.is_opening else outlook.their_threats(Threat.DOUBLE_THREE)
    return _stop_most(outlook, crossings, Threat.DOUBLE_THREE)


def make_four_two(outlook: Outlook) -> list[Candidate]:
    """Offer a four that makes an open two too, unless its block makes an open three or better."""
    fours = (four for four in _making(outlook, Shape.FOUR) if Shape.OPEN_TWO in four.shapes)
    return _make(outlook, (four for four in fours if max(_block(four).shapes) < Shape.OPEN_THREE))


def make_open_three(outlook: Outlook) -> list[Candidate]:
    def is_diagonal(candidate: Candidate) -> tuple[bool]:
        return (any(all(way) for way in outlook.own[candidate.point].directions(Shape.OPEN_THREE)),)

    return best(_make(outlook, _making(outlook, Shape.OPEN_THREE)), is_diagonal)


def make_open_two(outlook: Outlook) -> list[Candidate]:
    """Offer an open two, unless spoiling one of the opponent's promises more."""
    candidates = [Candidate(two.point, [two]) for two in _making(outlook, Shape.OPEN_TWO)]
    spoilers = spoil_open_two(outlook)
    return [c for c in _most_promising(outlook, candidates + spoilers) if c not in spoilers]


def spoil_open_two(outlook: Outlook) -> list[Candidate]:
    prospects = [] if outlook.is_opening else [outlook.theirs[point] for point in outlook.own]
    threes = (prospect for prospect in prospects if Shape.OPEN_THREE in prospect.shapes)
    return _most_promising(outlook, (Candidate(three.point, [three]) for three in threes))


def _making(outlook: Outlook, shape: Shape) -> list[Prospect]:
    """Return the prospects whose best shape is this one.

    On short lines a lone stone is a shape already, so the first two moves are left to the opening.
    """
    if outlook.is_opening and shape < Shape.FOUR:
        return []
    return [prospect for prospect in outlook.own.values() if max(prospect.shapes) is shape]


def _block(four: Prospect) -> Prospect:
    """Return what the opponent makes by blocking this four."""
    return prospect_at(four.board.put(four.point, four.colour), four.fives()[0], four.colour.other)


def _make(outlook: Outlook, prospects: Iterable[Prospect]) -> list[Candidate]:
    """Return the most promising of the points that make these prospects."""
    return _most_promising(
        outlook, (Candidate(prospect.point, [prospect]) for prospect in prospects)
    )


def _stop_all(
    outlook: Outlook, shown: Sequence[Prospect], threats: Sequence[Prospect], weakest: Threat
) -> list[Candidate]:
    """Return the best replies to the threats `shown` that leave none of `threats`."""
    stops = (p for p in outlook.replies(shown) if not outlook.left_after(p, threats, weakest))
    return _most_promising(outlook, (Candidate(point, shown) for point in stops))


def _stop_most(outlook: Outlook, threats: Sequence[Prospect], weakest: Threat) -> list[Candidate]:
    """Return the replies that stop something and leave the fewest threats, fast ones first."""
    candidates, left = [], {}
    for point in outlook.replies(threats):
        remaining = outlook.left_after(point, threats, weakest)
        standing = {prospect.point for prospect in remaining}
        if stopped := [threat for threat in threats if threat.point not in standing]:
            candidates.append(Candidate(point, stopped))
            fast = sum(prospect.threat >= Threat.OPEN_FOUR for prospect in remaining)
            left[point] = (-fast, -len(remaining))
    return _most_promising(outlook, best(candidates, lambda candidate: left[candidate.point]))


def _most_promising(outlook: Outlook, candidates: Iterable[Candidate]) -> list[Candidate]:
    """Return the candidates that build and spoil the most.

    In the opening those that come close are kept too, or one line would beat the bot every time.
    """
    promises = [(promise(outlook, candidate.point), candidate) for candidate in candidates]
    is_early = outlook.board.placed < _VARIED_STONES and outlook.board.rules.connect >= 5
    least = max((value for value, _ in promises), default=0) - (_SLACK if is_early else 0)
    return [candidate for value, candidate in promises if value >= least]
