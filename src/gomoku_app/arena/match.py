"""A match: each opening played with both colours, several at a time."""

import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from queue import Empty, SimpleQueue
from random import Random
from threading import Event

from gomoku_app.ai import Limits
from gomoku_app.arena.games import Game, play_game
from gomoku_app.arena.players import Entrant
from gomoku_app.game import Colour, Move, Rules
from gomoku_app.play.terms import TimeControl

# By nodes, so that a seed repeats it. The seconds only cut short a search that is not compiled.
_FOR_AN_OPENING = Limits(seconds=20, nodes=300_000)


@dataclass(frozen=True, slots=True)
class Played:
    """A finished game, with its place in the match."""

    number: int  # From 0. Games 0 and 1 share an opening, and so on.
    opening_length: int
    game: Game

    def colour(self, side: int) -> Colour:
        """Return the colour that a side had in this game. Side 0 is the first player."""
        return Colour.BLACK if self.number % 2 == side else Colour.WHITE


@dataclass(frozen=True, slots=True)
class Series:
    """The games that a match is to play: who, under which rules and limits, from which openings."""

    players: tuple[Entrant, Entrant]
    rules: Rules
    games: int
    limits: Limits
    seed: int
    openings: Sequence[Sequence[Move]] = ()  # Without any, balanced ones are found.
    clock: TimeControl | None = None
    draw_after: int | None = None  # Moves.

    def play(self, jobs: int) -> Generator[Played, None, None]:
        """Play `jobs` games at a time, and yield each as it ends.

        Closing the generator stops those that have not. Threads are enough, since the search
        releases the GIL and an engine is a process.
        """
        stop = Event()
        news: SimpleQueue[Played | Future[None]] = SimpleQueue()
        waiting = iter(range((self.games + 1) // 2))

        def begin(count: int) -> int:
            pairs = list(islice(waiting, count))
            for pair in pairs:
                pool.submit(self._play_pair, pair, news.put, stop).add_done_callback(news.put)
            return len(pairs)

        with ThreadPoolExecutor(jobs) as pool:
            try:
                running = begin(jobs)
                while running:
                    if isinstance(item := _next_of(news), Played):
                        yield item
                    else:
                        item.result()
                        running += begin(1) - 1
            finally:
                stop.set()

    def _play_pair(self, pair: int, report: Callable[[Played], None], stop: Event) -> None:
        """Play one opening with both colours, and `report` each game."""
        rng = Random(f"{self.seed} {pair}")
        opening = self._opening(pair, rng, stop)
        for number in range(2 * pair, min(2 * pair + 2, self.games)):
            first, second = self.players[number % 2], self.players[1 - number % 2]
            with first.bot(rng.getrandbits(32)) as black, second.bot(rng.getrandbits(32)) as white:
                bots = {Colour.BLACK: black, Colour.WHITE: white}
                game = play_game(
                    bots,
                    self.rules,
                    opening,
                    self.limits,
                    stop,
                    time.monotonic,
                    self.clock,
                    self.draw_after,
                )
            if game is None:
                return
            report(Played(number, len(opening), game))

    def _opening(self, pair: int, rng: Random, stop: Event) -> Sequence[Move]:
        """Return a pair's opening: one of those given, else a shipped one, else a new one."""
        if self.openings:
            return self.openings[pair % len(self.openings)]
        from gomoku_app.ai import openings

        shipped = openings.shipped(self.rules)
        Random(self.seed).shuffle(shipped)
        if pair < len(shipped):
            return shipped[pair]
        return openings.match_opening(self.rules, rng, _FOR_AN_OPENING, stop)


def _next_of(news: SimpleQueue[Played | Future[None]]) -> Played | Future[None]:
    """Wait for the queue's next item, in short waits, since on Windows Ctrl+C ends no long one."""
    while True:
        with suppress(Empty):
            return news.get(timeout=0.2)
