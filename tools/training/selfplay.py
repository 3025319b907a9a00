"""Plays quick games of the search against itself, from random openings."""

from random import Random

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.searcher import Searcher, index_of
from gomoku_app.ai.search.verifier import ScoredLine
from gomoku_app.game import Point, Position, Rule, Rules
from tools.training.games import Batch, Game, Turn

_FREE, _RENJU, _STANDARD = Rules(), Rules(rule=Rule.RENJU), Rules(rule=Rule.STANDARD)
# The batches of a generation take these rules in turn, and so do the pairs of games in its test.
BOARDS = (
    *(_FREE, _RENJU, _FREE, _STANDARD, _FREE, _RENJU, Rules(20, 20), Rules(rule=Rule.CARO)),
    *(_FREE, _RENJU, _FREE, _STANDARD, _FREE, _RENJU, _FREE, Rules(rule=Rule.CARO_EXACT)),
)
LONGEST_GAME = 110  # In plies. A game that gets this far counts as drawn.

_BALANCE = 250  # The largest score of an opening.
_CENTRAL_SHARE = 0.5  # Of the openings. The others lie anywhere on the board.
_CROWDED_SHARE = 0.2  # Of the games. They start from many stones, rich in tactics and fouls.
# Early in a game, some moves are drawn at random from the likeliest. Most positions in a search
# follow such a move, and a network that has seen only good play takes any attack for strength.
# Later moves are all the best ones, so that the game's result says something of its positions.
_RANDOM_SHARE = 0.25
_RANDOM_AMONG = 8
_MOST_RANDOM_PLIES = 40


def play_batch(rules: Rules, weights: bytes, rng: Random, games: int, nodes: int) -> Batch:
    searcher = Searcher(rules, 1, bytearray(weights))
    return Batch(rules, [play_game(searcher, rng, nodes) for _ in range(games)])


def play_game(searcher: Searcher, rng: Random, nodes: int) -> Game:
    """Play from a random opening until a win by fours is left, or the game is too long."""
    if rng.random() < _CROWDED_SHARE:
        stones = _scatter(searcher, rng, rng.randint(8, 24), rng.randint(3, 4))
    else:
        stones = balanced_opening(searcher, rng, nodes, _BALANCE)
    turns = [Turn(stone, c.NO_POINT, 0) for stone in stones]
    random_until = len(turns) + rng.randrange(_MOST_RANDOM_PLIES)
    while len(turns) < LONGEST_GAME and searcher.board.empties:
        is_forced = searcher.judge.pressure() == c.FORCED
        score, (best, *_) = think(searcher, nodes // 8 if is_forced else nodes)
        if best == c.NO_POINT:
            break
        played = best
        if len(turns) < random_until and abs(score) < c.DECISIVE and rng.random() < _RANDOM_SHARE:
            played = rng.choice(searcher.candidates()[:_RANDOM_AMONG] or [best])
        turns.append(Turn(played, best, score))
        if score >= c.PROVED and has_win_by_fours(searcher):
            break
        searcher.board.play(played)
    return turns


def think(searcher: Searcher, nodes: int) -> ScoredLine:
    """Search the position on the searcher's board for this many nodes, or until it is proved."""
    searcher.table.new_search()
    searcher.budget.allow(nodes)
    for (best,) in searcher.deepen():
        if abs(best.score) >= c.PROVED:
            break
    return best


def has_win_by_fours(searcher: Searcher) -> bool:
    """Tell whether the side to move wins in a way that the search sees without the network."""
    searcher.budget.allow(10_000)
    return searcher.judge.plies_to_five(True) > 0 or searcher.alphabeta.fours.win(c.MOST_PLIES) > 0


def balanced_opening(searcher: Searcher, rng: Random, nodes: int, within: int) -> list[int]:
    """Put two to seven stones on the board so that the score is `within` zero, and return them."""
    while True:
        stones = _scatter(searcher, rng, rng.randint(2, 7), rng.randint(2, 4))
        if (
            searcher.judge.pressure() == c.CALM
            and abs(searcher.network.value(c.CALM)) < within + 100  # This spares most searches.
            and abs(think(searcher, nodes).score) < within
        ):
            return stones


def _scatter(searcher: Searcher, rng: Random, count: int, spread: int) -> list[int]:
    """Clear the board, put stones close together with no open three, and return them."""
    rules, board = searcher.rules, searcher.board
    searcher.load(Position.empty(rules))
    middle = rules.centre
    if rng.random() >= _CENTRAL_SHARE:
        middle = Point(rng.randrange(1, rules.width - 1), rng.randrange(1, rules.height - 1))
    columns = range(max(middle.column - spread, 0), min(middle.column + spread + 1, rules.width))
    rows = range(max(middle.row - spread, 0), min(middle.row + spread + 1, rules.height))
    near = [index_of(Point(column, row)) for column in columns for row in rows]
    stones: list[int] = []
    for point in rng.sample(near, len(near)):
        if board.threat(board.side, point) < c.MAKES_THREE:
            board.play(point)
            stones.append(point)
            if len(stones) == count:
                break
    return stones
