"""Check what the levels, the coach and the review say against the board and the solver.

The positions come from games between mixed levels, under every rule and on several boards.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from threading import Event

from gomoku_app.ai import Decision, Limits, Reason, make_bot
from gomoku_app.ai.analysis import Analyst
from gomoku_app.coach.adviser import Adviser, turned_moves
from gomoku_app.coach.patterns import Pattern, threats
from gomoku_app.coach.plans import passed
from gomoku_app.coach.reasons import reason_for
from gomoku_app.coach.review import Review, Story
from gomoku_app.coach.reviewer import complete
from gomoku_app.game import Colour, Point, Position, Record, Rule, Rules
from gomoku_app.game.symmetry import symmetries
from gomoku_app.text import coach, reasons
from gomoku_app.text.ai import move_phrase

BOARDS = [
    *(Rules(rule=rule) for rule in Rule),
    Rules(9, 9),
    Rules(3, 3, 3),
    Rules(7, 6, 4),
    Rules(19, 19, 6),
]
_LONGEST_GAME = 44
_TO_EXPLAIN, _TO_REVIEW = 20_000, 10_000  # Nodes.
_TO_REFUTE = 300_000  # Nodes, which is 30 times as many as found a mistake.

Claim = tuple[str, object]  # Its kind, and whether it holds.
Game = list[tuple[Position, Decision]]


def games(rng: Random) -> Iterator[Game]:
    """Yield games as each position with the level's decision in it."""
    while True:
        level, position = rng.randint(3, 13), Position.empty(rng.choice(BOARDS))
        bots = {c: make_bot(level + rng.randint(-2, 2), rng.getrandbits(32)) for c in Colour}
        game: Game = []
        while not position.outcome and len(game) < _LONGEST_GAME:
            game.append((position, bots[position.to_move].decide(position, Limits(), Event())))
            position = position.play(game[-1][1].move)
        yield game


def fives(position: Position, colour: Colour) -> list[Point]:
    """Return the points where a side would win at once, by the win test alone."""
    return [point for point in position.stones.of(None) if position.stones.wins(point, colour)]


def level_claims(position: Position, decision: Decision) -> Iterator[Claim]:
    """Yield the claims in the reason that a level gives for its move."""
    us, after = position.to_move, position.play(decision.move)
    if after.outcome:
        yield (
            "a winning move is told so",
            bool(after.outcome.winner) == (decision.reason is Reason.MAKE_FIVE),
        )
        return
    before, left = ({t.pattern for t in threats(p.stones, us.other)} for p in (position, after))
    crossings = {Pattern.DOUBLE_FOUR, Pattern.FOUR_THREE}
    match decision.reason:
        case Reason.BLOCK_FIVE:
            yield "blocks the four", fives(position, us.other) and not fives(after, us.other)
        case Reason.BLOCK_OPEN_THREE:
            yield "blocks the three", before and Pattern.OPEN_FOUR not in left
        case Reason.BLOCK_FOUR_CROSSING:
            yield "stops the fork", before and not left & crossings
        case Reason.MAKE_OPEN_FOUR | Reason.MAKE_DOUBLE_FOUR:
            yield "makes a fork", len(fives(after, us)) > 1
        case (
            Reason.MAKE_FOUR
            | Reason.MAKE_FOUR_TWO
            | Reason.MAKE_FOUR_THREE
            | Reason.DELAY_WITH_FOUR
        ):
            yield "makes a four", fives(after, us)
        case Reason.MAKE_OPEN_THREE | Reason.MAKE_DOUBLE_THREE:
            yield "makes a three", threats(after.stones, us)
    if set(fives(after, us)) - set(fives(position, us)):
        told = (
            move_phrase(decision, position).replace("your four", "").replace("double four", "four")
        )
        yield (
            "a new four is told",
            any(
                words in told
                for words in ("a four", "open four", "two fours", "to win", "makes a fork")
            ),
        )
    for threat in threats(after.stones, after.to_move)[:1]:
        yield (
            "nobody threatens on their own turn",
            "threatens" not in coach.threatens([threat], after),
        )


def coach_claims(position: Position) -> Iterator[Claim]:
    """Yield the claims in a hint, each put to a fresh and longer search."""
    adviser, sceptic = _adviser(_TO_EXPLAIN), _adviser(5 * _TO_EXPLAIN)
    reason = reason_for(adviser, position, adviser.evaluate(position, 0.6))
    after = position.play(reason.move)
    for kind in ("wins", "loses", "stops", "threatens"):
        if plan := getattr(reason, kind):
            found = sceptic.plan(plan.position)
            yield f"the win that it {kind} is there", found
    if reason.stops:
        found = sceptic.plan(after)
        yield "the threat is stopped", not found or found.plies > reason.stops.plies
    if reason.is_only:
        # `losses` does not look further at the last point that is left, so that gets a search.
        left = {move for move, plies in sceptic.losses(position).items() if not plies}
        others = (sceptic.after(position, move) for move in left - {reason.move})
        yield "any other move loses", all(each.is_lost for each in others)
    if "whatever you do" in reasons.task(reason):
        yield "every move loses", sceptic.evaluate(position).is_lost
    if "Nothing is urgent" in reasons.task(reason):
        yield (
            "nothing is urgent",
            not any(
                t.pattern >= Pattern.FOUR_THREE
                for t in threats(position.stones, position.to_move.other)
            )
            or not sceptic.plan(passed(position)),
        )


def review_claims(game: Game, rng: Random) -> Iterator[Claim]:
    """Yield the claims in a review, and that it is the same for the game turned round."""
    start, moves = game[0][0], [decision.move for _position, decision in game]
    turn = rng.choice(symmetries(start.rules)[1:])
    review, turned = (
        _review(Record.of_moves(start, m)) for m in (moves, turned_moves(moves, turn))
    )
    yield "a turned game gets the same review", _outline(review) == _outline(turned)
    for mistake in review.mistakes:
        after = mistake.position.play(mistake.better)
        yield "the better move does not lose", not _adviser(_TO_REFUTE).plan(after)
        if plan := mistake.plan:
            found = _adviser(_TO_REFUTE).plan(plan.position)
            yield "the win missed or allowed is there", found
        yield (
            "a side with a mistake is not 100% accurate",
            round(review.accuracy(mistake.colour) or 0, 2) < 1,
        )
    losers = [mistake for mistake in review.mistakes if mistake.colour is review.loser]
    if review.story is Story.OPENING:
        yield "lost from the opening, and by no mistake", not losers


def _adviser(nodes: int) -> Adviser:
    return Adviser(Analyst(0, 8), nodes, Event())


def _review(record: Record) -> Review:
    return complete(Review.begin(record), _TO_REVIEW, Event())


def _outline(review: Review) -> object:
    """Return all that a review says, but for its points."""
    mistakes = [(m.number, m.kind, m.severity, m.idea) for m in review.mistakes]
    return (
        mistakes,
        review.story,
        review.turning_point,
        [e and e.chance for e in review.evaluations],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=130)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--hints", type=float, default=0.1, help="the share of positions to hint at"
    )
    parser.add_argument("--reviews", type=float, default=0.12, help="the share of games to review")
    options = parser.parse_args()
    rng, checked, failed, positions = Random(options.seed), Counter[str](), Counter[str](), 0
    for game in islice(games(Random(options.seed)), options.games):
        claims = [claim for step in game for claim in level_claims(*step)]
        claims += [
            c for p, _decision in game if rng.random() < options.hints for c in coach_claims(p)
        ]
        claims += review_claims(game, rng) if rng.random() < options.reviews else ()
        positions += len(game)
        for kind, holds in claims:
            checked[kind] += 1
            if not holds:
                failed[kind] += 1
                print("False:", kind, game[0][0].rules, *(d.move for _p, d in game), flush=True)
    for kind, count in sorted(checked.items()):
        print(f"{kind:45} {count:5} checked, {failed[kind]:3} false")
    print(f"{positions} positions, {checked.total()} claims, {failed.total()} false")


if __name__ == "__main__":
    main()
