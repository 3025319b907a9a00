"""The links that go by where the stones are, not by what they threaten."""

from gomoku_app.ai.chain.bot import Candidate, best
from gomoku_app.ai.chain.weights import neighbourhood_weights, neighbours, promise
from gomoku_app.game import Point
from gomoku_app.game.threats import Outlook

_CENTRAL_REACH = 3  # The central 7x7.


def opening(outlook: Outlook) -> list[Candidate]:
    """Offer the centre for a first stone, or a point beside it if it is taken."""
    if not outlook.is_opening:
        return []
    centre = outlook.board.rules.centre
    if centre in outlook.own:
        return [Candidate(centre)]
    beside = (point for point in neighbours(centre) if point in outlook.own)
    return [Candidate(point) for point in best(beside, lambda point: (promise(outlook, point),))]


def next_to_opponent(outlook: Outlook) -> list[Candidate]:
    stones = outlook.board.of(outlook.colour.other)
    beside = {point for stone in stones for point in neighbours(stone)}
    return [Candidate(point) for point in outlook.own if point in beside]


def near_stones(outlook: Outlook) -> list[Candidate]:
    """Offer the points where the stones are thickest, and of those the ones with most room."""
    weights = neighbourhood_weights(outlook)

    def room(point: Point) -> tuple[int]:
        return (sum(neighbour in outlook.theirs for neighbour in neighbours(point)),)

    heaviest = best((p for p in outlook.own if weights[p]), lambda point: (weights[point],))
    return [Candidate(point) for point in best(heaviest, room)]


def near_centre(outlook: Outlook) -> list[Candidate]:
    centre = outlook.board.rules.centre
    return [Candidate(point) for point in outlook.own if point.distance(centre) <= _CENTRAL_REACH]


def anywhere(outlook: Outlook) -> list[Candidate]:
    return [Candidate(point) for point in outlook.own]
