"""The computer's seats in one game. `think` runs in a worker thread."""

import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from textual.message import Message

from gomoku_app.ai import Decision, Limits, make_bot
from gomoku_app.ai.bot import Estimator, LevelBot, Ponderer
from gomoku_app.ai.levels import BY_ID, searches
from gomoku_app.config.settings import SettingsProblem
from gomoku_app.game import GomokuError, Point, Position
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState, Request
from gomoku_app.text.ai import move_phrase
from gomoku_app.ui.advice import Advisers
from gomoku_app.ui.jobs import Job
from gomoku_app.ui.services import Services

if TYPE_CHECKING:
    from gomoku_app.ai.gomocup.engine import Engine

_LONGEST_THOUGHT = 10.0  # Seconds, however long the clock: a person is waiting.
_SHORT_OF_TIME = 10.0  # With fewer seconds left, it answers as soon as it can.
_NEARLY = 0.9  # A search that took this share of its time was stopped by the clock.
_HURRIED = 0.1  # Seconds.
_SECONDS_TO_EXPLAIN = 0.15
_MEMORY_TO_EXPLAIN = 2  # MB.


def bot_to_act(state: MatchState) -> Seat | None:
    """Return the seat of the bot that must move or answer an offer, if there is one."""
    seat = state.offer.seat.other if state.offer else state.to_act
    return seat if seat is not None and state.terms.players[seat].bot else None


class Explanation(NamedTuple):
    """Why the computer made a move."""

    position: Position  # After the move.
    phrase: str  # Follows "which".
    stones: frozenset[Point] = frozenset()


class Computer:
    @dataclass
    class Decided(Message):
        state: MatchState  # That it thought about.
        seat: Seat
        actions: Sequence[Action]
        explanation: Explanation | None = None
        was_cut_short: bool = False  # Whether a level had less thought than it usually takes.

    @dataclass
    class Failed(Message):
        error: GomokuError

    def __init__(self, services: Services, state: MatchState) -> None:
        self._services, self._advice = services, Advisers(services, _MEMORY_TO_EXPLAIN)
        self._rng = Random(services.rng.getrandbits(32))
        self._levels: dict[Seat, LevelBot] = {}
        self._engines: dict[Seat, Engine] = {}
        for seat, player in zip(Seat, state.terms.players, strict=True):
            if services.engines and (command := services.settings.engines.get(player.bot or "")):
                self._engines[seat] = services.engines.opponent(command)

    def close(self) -> None:
        for engine in self._engines.values():
            engine.close()

    def think(self, state: MatchState, seat: Seat, job: Job) -> Message:
        """Decide a seat's next action, but answer no sooner than a person could follow."""
        earliest = time.monotonic() + self._services.reply_seconds
        needs_slot = searches(state.terms.players[seat].bot)
        try:
            with job.searching() if needs_slot else nullcontext():
                answer = self._decide(state, seat, self._limits(state, seat), job)
        except GomokuError as error:
            return self.Failed(error)
        if not self._is_short_of_time(state, seat):
            job.stop.wait(earliest - time.monotonic())
        return answer

    def is_off_strength(self, state: MatchState) -> bool:
        """Return whether it is clear from the start that a level will not play as measured."""
        for seat, player in zip(Seat, state.terms.players, strict=True):
            if (level := BY_ID.get(player.bot or "")) and level.searches:
                # A game clock, pondering and a slow search all change a timed level too.
                is_timed_otherwise = state.clock or self._may_ponder or not _is_compiled()
                limits = self._services.limits if state.clock else self._limits(state, seat)
                if not level.keeps_strength(limits) or (level.seconds and is_timed_otherwise):
                    return True
        return False

    def ponders(self, state: MatchState) -> bool:
        """Return whether to think while the player does."""
        return self._may_ponder and bool(self._levels) and state.to_act is not None

    def ponder(self, state: MatchState, job: Job) -> None:
        for bot in self._levels.values():
            if isinstance(bot, Ponderer):
                bot.ponder(state.position, self._services.limits.threads, job.stop)

    @property
    def _may_ponder(self) -> bool:
        """Whether the player has asked for it. A host never ponders, since its cores are shared."""
        return self._services.settings.ponder and not self._services.quota

    def _limits(self, state: MatchState, seat: Seat) -> Limits:
        """Return the limits for a seat's next search. A game clock sets its time."""
        limits, clock, control = self._services.limits, state.clock, state.terms.time_control
        if not (clock and control):
            level = BY_ID.get(state.terms.players[seat].bot or "")
            if self._services.quota and limits.seconds and level and level.seconds:
                return replace(limits, seconds=min(limits.seconds, level.seconds))
            return limits
        from gomoku_app.ai.timing import time_for_move

        seconds = time_for_move(
            clock.left(seat, self._services.now()), control.increment, state.position
        )
        return replace(limits, seconds=min(seconds, limits.seconds or _LONGEST_THOUGHT))

    def _decide(self, state: MatchState, seat: Seat, limits: Limits, job: Job) -> Message:
        """Return the seat's answer to an offer, its opening steps, or its move."""
        if state.offer:
            from gomoku_app.ai.draws import accepts_draw

            question = state.position, state.turn.colour_of(seat), limits, job.stop
            agrees = not state.turn.phase and accepts_draw(self._judge(state, seat), *question)
            return self.Decided(state, seat, [Request.ACCEPT if agrees else Request.DECLINE])
        if state.turn.is_opening:
            from gomoku_app.ai.opener import Opener

            opener = Opener(self._judge(state, seat), self._rng, limits, job.stop)
            return self.Decided(state, seat, opener.steps(state.turn))
        began, level = time.monotonic(), BY_ID.get(state.terms.players[seat].bot or "")
        decision = self._move(state, seat, limits, job)
        ran_out = limits.seconds is not None and time.monotonic() - began > _NEARLY * limits.seconds
        is_cut = level and level.searches and (job.stop.is_set() or (ran_out and not level.seconds))
        explanation = self._explain(state, seat, decision, job)
        return self.Decided(state, seat, [decision.move], explanation, bool(is_cut))

    def _explain(
        self, state: MatchState, seat: Seat, decision: Decision, job: Job
    ) -> Explanation | None:
        """Return why a move was made: by a chain's link, or for a search as the coach finds it."""
        if not self._services.settings.reasons:
            return None
        after = state.position.play(decision.move)
        plain = Explanation(after, move_phrase(decision, state.position))
        bots = [player.bot for player in state.terms.players]
        if not searches(bots[seat]) or all(bots) or self._is_short_of_time(state, seat):
            return plain
        from gomoku_app.coach.adviser import Evaluation
        from gomoku_app.coach.reasons import reason_for
        from gomoku_app.text.reasons import why_in_brief

        known = Evaluation(0.5, decision.line or (decision.move,), decision.win_in)
        reason = reason_for(self._advice.adviser(_SECONDS_TO_EXPLAIN, job), state.position, known)
        phrase = "" if job.stop.is_set() else why_in_brief(reason)  # Cut short, it may be wrong.
        return Explanation(after, phrase, reason.stones) if phrase else plain

    def _is_short_of_time(self, state: MatchState, seat: Seat) -> bool:
        return bool(state.clock and state.clock.left(seat, self._services.now()) <= _SHORT_OF_TIME)

    def _move(self, state: MatchState, seat: Seat, limits: Limits, job: Job) -> Decision:
        """Ask the seat's level or engine for its move."""
        if not (engine := self._engines.get(seat)):
            return self._level(state, seat).decide(state.position, limits, job.stop)
        from gomoku_app.ai.gomocup.process import EngineProblem

        engine.follow(state.terms.start, state.moves)
        try:
            return engine.decide(state.position, limits, job.stop)
        except GomokuError as error:
            was_hurried = error.problem is EngineProblem.STOPPED and job.stop.is_set()
            job.stop.clear()
            if not (was_hurried and job.is_wanted):
                raise
        # An engine that cannot be hurried has been ended, so it is asked anew for a quick move.
        return self._move(state, seat, replace(limits, seconds=_HURRIED), job)

    def _judge(self, state: MatchState, seat: Seat) -> Estimator:
        """Return what judges swaps and draws for a seat. Our search does so for an engine."""
        from gomoku_app.ai.openings import small_analyst

        return small_analyst(self._rng) if seat in self._engines else self._level(state, seat)

    def _level(self, state: MatchState, seat: Seat) -> LevelBot:
        """Return the bot that plays a seat, which is made when it is first needed."""
        if seat not in self._levels:
            if (name := state.terms.players[seat].bot or "") not in BY_ID:
                raise GomokuError(SettingsProblem.NO_SUCH_BOT, name=name)
            seed, memory_mb = self._rng.getrandbits(32), self._services.memory_mb
            self._levels[seat] = make_bot(name, seed, memory_mb=memory_mb)
        return self._levels[seat]


def _is_compiled() -> bool:
    from gomoku_app.ai.analysis import is_compiled  # Games against a chain never load the search.

    return is_compiled()
