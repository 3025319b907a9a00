"""A side of a match: a level or an engine command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from threading import Event

from gomoku_app.ai import Bot, Level, make_bot
from gomoku_app.ai.gomocup.engine import Engine
from gomoku_app.ai.gomocup.process import EngineProblem
from gomoku_app.ai.levels import find_level
from gomoku_app.game import GomokuError, Position, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_


class EntrantProblem(Problem):
    NO_SUCH_PLAYER = N_('"{program}" is neither a level ({levels}) nor a program that was found.')


@dataclass(frozen=True, slots=True)
class Entrant:
    """One side of a match, as it was typed: a level, or an engine's command."""

    text: str

    @property
    def level(self) -> str | None:
        """The id of the level that it names, or None if it is an engine."""
        return opponent.id if (opponent := find_level(self.text)) else None

    @property
    def name(self) -> str:
        return str(self.level or Engine(self.text).name)

    @contextmanager
    def bot(self, seed: int) -> Iterator[Bot]:
        """Make a bot for one game, so that no game depends on those before it."""
        if self.level:
            yield make_bot(self.level, seed)
        else:
            with closing(Engine(self.text)) as engine:
                yield engine

    def check(self, rules: Rules) -> None:
        """Raise GomokuError if this is an engine that cannot start a game under these rules."""
        if self.level:
            return
        with closing(Engine(self.text)) as engine:
            try:
                engine.get_ready(Position.empty(rules), Event())
            except GomokuError as error:
                if error.problem is EngineProblem.NOT_FOUND:
                    raise GomokuError(
                        EntrantProblem.NO_SUCH_PLAYER,
                        levels=", ".join(["1-20", *Level]),
                        **error.fields,
                    ) from None
                raise
