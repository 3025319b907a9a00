"""The computer's seat: it follows the match, and acts from a worker thread when it is its turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.widget import Widget

from gomoku_app.ai import Bot, Decision, Limits
from gomoku_app.ai.gomocup.process import EngineProblem
from gomoku_app.game import Colour, GomokuError, Position
from gomoku_app.play.openings import Choice
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState, Request
from gomoku_app.ui.background import Background, Job
from gomoku_app.ui.sitting import Sitting

_PAUSE_FOR_WATCHERS = 0.5  # Seconds, when two bots play without a clock.
_LONGEST_THOUGHT = 10.0  # Seconds, however long the clock: a person is waiting.
_HURRIED = 0.1  # Seconds.

Answer = Decision | Sequence[Action]


class Computer:
    def __init__(self, owner: Widget, failed: Callable[[GomokuError], object]) -> None:
        self._background = Background(owner, failed)
        self._task: object = None

    @property
    def is_thinking(self) -> bool:
        return self._background.busy

    def follow(self, sitting: Sitting) -> None:
        """Think about what the match now asks of a bot, and about nothing earlier."""
        state = sitting.match.state
        if self._task == (state.turn_id, state.offer):
            return
        self.stop()
        self._task = (state.turn_id, state.offer)
        seat = state.offer.seat.other if state.offer else state.to_act
        if seat is not None and seat in sitting.bots:
            work = partial(_think, sitting, state, seat, _limits(sitting, seat))
            self._background.start(work, partial(_act, sitting, seat, state.turn_id))

    def move_now(self, sitting: Sitting) -> None:
        """After a failure, it tries again."""
        if self.is_thinking:
            self._background.hurry()
        else:
            self.stop()
            self.follow(sitting)

    def stop(self) -> None:
        self._background.drop()
        self._task = None


def _limits(sitting: Sitting, seat: Seat) -> Limits:
    match, limits = sitting.match, sitting.limits
    clock, control = match.state.clock, match.state.terms.time_control
    if not (clock and control):
        return limits
    from gomoku_app.ai.timing import budget

    seconds = budget(clock.left(seat, match.now()), control.increment, match.state.position)
    return replace(limits, seconds=min(seconds, limits.seconds or _LONGEST_THOUGHT))


def _think(sitting: Sitting, state: MatchState, seat: Seat, limits: Limits, job: Job) -> Answer:
    if not sitting.seats and not state.clock:
        job.stop.wait(_PAUSE_FOR_WATCHERS)
    if state.offer:
        return [Request.ACCEPT if _takes_draw(state, seat, limits, job) else Request.DECLINE]
    if state.turn.phase is None:
        return _move(sitting.bots[seat], state.position, limits, job)
    return _swap2(sitting, state, limits, job)


def _move(bot: Bot, position: Position, limits: Limits, job: Job) -> Decision:
    """An engine that cannot be hurried has been ended, so it is asked anew for a quick move."""
    try:
        return bot.decide(position, limits, job.stop)
    except GomokuError as error:
        if error.problem is not EngineProblem.STOPPED or not job.stop.is_set() or not job.go_on():
            raise
    return _move(bot, position, replace(limits, seconds=_HURRIED), job)


def _takes_draw(state: MatchState, seat: Seat, limits: Limits, job: Job) -> bool:
    from gomoku_app.ai.draws import accepts_draw

    playing = state.turn.phase is None
    return playing and accepts_draw(state.position, state.turn.colour_of(seat), limits, job.stop)


def _swap2(sitting: Sitting, state: MatchState, limits: Limits, job: Job) -> Sequence[Action]:
    from gomoku_app.ai import opening_play

    turn, rng = state.turn, sitting.rng
    if not state.moves:
        return opening_play.offer(state.rules, rng, limits, job.stop)
    if total := turn.phase and turn.phase.until:
        return opening_play.continue_opening(turn.position, total, rng, limits, job.stop)
    choice = opening_play.choose(
        turn.position, Choice.TWO_MORE in turn.choices, rng, limits, job.stop
    )
    return [Choice(choice.value)] if isinstance(choice, Colour) else [Choice.TWO_MORE, *choice]


def _act(sitting: Sitting, seat: Seat, turn_id: int, answer: Answer) -> None:
    match = sitting.match
    match.check_time()
    if turn_id != match.state.turn_id:
        return
    if isinstance(answer, Decision):
        sitting.decisions[match.state.position.play(answer.move)] = answer
        answer = [answer.move]
    for action in answer:
        try:
            match.submit(seat, action, match.state.turn_id)
        except GomokuError:
            if not match.state.outcome:  # Its flag may fall between two stones.
                raise
