"""The base of the screens that show where the player stands as a learner."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from textual import work
from textual.message import Message

from gomoku_app.coach.adviser import Adviser
from gomoku_app.coach.review import Review
from gomoku_app.coach.takeaway import SECONDS_FOR_A_GAME, Takeaway, find_takeaway
from gomoku_app.game import GomokuError
from gomoku_app.learning.learner import Learner
from gomoku_app.learning.own_games import OwnGame, note_game
from gomoku_app.library.library import Library
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services


async def read_learner(services: Services) -> Learner:
    """Return where the player stands, or a newcomer's standing if the library cannot be read."""
    today, rule = services.today(), services.settings.rules.rule
    try:
        return await services.storage.ask(lambda library: Learner.read(library, today, rule))
    except GomokuError:  # Noting a try will say what is wrong.
        return Learner(date.fromisoformat(today), rule)


class LearnerScreen(FullScreen):
    """Reads the learner each time it is shown, and looks through any games that are new."""

    GAMES_TO_READ: ClassVar = 0  # How many of the latest games it wants looked through.

    @dataclass
    class GameRead(Message):
        game: OwnGame
        review: Review
        takeaway: Takeaway | None

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._advice = AdviceRunner(self, services)
        self._attempted: set[int] = set()  # A game that cannot be read or noted is tried only once.

    async def show(self, learner: Learner, unread: int) -> None:
        """Show the learner's standing. `unread` games are still being looked through."""
        raise NotImplementedError

    def resume(self) -> None:
        self._load()

    def on_learner_screen_game_read(self, event: GameRead) -> None:
        self._load(event)

    @work(group=HOLDS_INPUT)
    async def _load(self, read: GameRead | None = None) -> None:
        """Note a game that has just been read, start on the next, and show the learner."""
        ask = self.services.storage.ask
        if read:
            with self.reporting():
                await ask(
                    lambda library: note_game(
                        library, read.game.id, read.review, read.game.colour, read.takeaway
                    )
                )
        learner = await read_learner(self.services)
        games = learner.games[: self.GAMES_TO_READ]
        unread = [game for game in games if not game.is_read and game.id not in self._attempted]
        while unread and not await self._start_reading(unread[0]):
            del unread[0]
        await self.show(learner, len(unread))

    async def _start_reading(self, game: OwnGame) -> bool:
        """Start the search through a game, and return whether its record could be read."""

        def begin(library: Library) -> Review:
            return Review.begin(library.record(game.id)[0])

        def look(adviser: Adviser) -> Message:
            return self.GameRead(game, *find_takeaway(review, game.colour, adviser))

        self._attempted.add(game.id)
        with suppress(GomokuError):
            review = await self.services.storage.ask(begin)
            self._advice.ask(SECONDS_FOR_A_GAME, look)
            return True
        return False

    def suspend(self) -> None:
        self._attempted.clear()
