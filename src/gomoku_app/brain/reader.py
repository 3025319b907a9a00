"""A manager's lines as whole commands, read ahead so that one can stop the search of another."""

from collections.abc import Callable, Iterable, Iterator
from queue import Queue
from threading import Event, Thread
from typing import NamedTuple

from gomoku_app.game.rules import SIZES

_WITH_STONES = ("BOARD", "YXBOARD", "SWAP2BOARD", *(f"YXSOOSORVSTEP{n}" for n in range(2, 7)))
_STOPS = ("YXSTOP", "STOP")
_MOST_STONES = 2 * SIZES[-1] ** 2  # More than any board holds, passes included.
_READ_AHEAD = 1000


class Command(NamedTuple):
    name: str  # In upper case.
    text: str  # The rest of its line.
    stones: list[str]  # The lines up to DONE.
    received: float
    stop: Event


def read_commands(lines: Iterable[str], now: Callable[[], float]) -> Iterator[Command]:
    """Return the commands in these lines, up to END. A thread reads them ahead."""
    queue: Queue[Command | None] = Queue(_READ_AHEAD)

    def listen() -> None:
        try:
            for command in _parse(lines, now):
                queue.put(command)
        finally:
            queue.put(None)

    Thread(target=listen, daemon=True).start()
    return iter(queue.get, None)


def _parse(lines: Iterable[str], now: Callable[[], float]) -> Iterator[Command]:
    """Yield the commands in these lines. A stop command sets the `stop` of those before it."""
    stop, filled = Event(), filter(None, map(str.strip, lines))
    for line in filled:
        word, *rest = line.split(maxsplit=1)
        name, stones = _with_stones(word.upper(), filled)
        if name == "END":
            stop.set()
            return
        if name in _STOPS:
            stop.set()
            stop = Event()
        else:
            yield Command(name, "".join(rest), stones, now(), stop)


def _with_stones(name: str, lines: Iterator[str]) -> tuple[str, list[str]]:
    """Read a command's stones up to DONE, if it has any, and return its name and those lines.

    If the input ends first, the name is END.
    """
    stones: list[str] = []
    if name not in _WITH_STONES:
        return name, stones
    for line in lines:
        if line.upper() == "DONE":
            return name, stones
        if line.upper() == "END":
            break
        if len(stones) < _MOST_STONES:
            stones.append(line)
    return "END", []
