"""Many visitors at one `gomoku serve` on loopback, on Linux: python -m tools.benchmarks.host

A third play the computer and the rest each other. Each steps its cursor about once a second and
places a stone on about every third step of its turn. One in three drops its link now and then.
Afterwards every stone that was placed is looked for in what the host has stored.
Any other flags go to `gomoku serve`.
"""

import argparse
import asyncio
import gc
import os
import random
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from gomoku_app.play import saved
from tests.support.hosting import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Door,
    Visitor,
    home_of,
    serving,
    sit_down,
    until,
    with_settings,
)

_LEVELS = ("classic", "master", "club", "casual", "expert")
_STEPS = {UP: (0, 1), DOWN: (0, -1), RIGHT: (1, 0), LEFT: (-1, 0)}
_DROPS = 0.12  # The chance at each move, for those who drop at all.


class Client:
    """A simulated visitor, who notes the stones that it places and the cursor's delays."""

    def __init__(self, door: Door, number: int, has_bot: bool) -> None:
        self.name, self.has_bot, self.drops = f"p{number}", has_bot, 0
        self.placed: list[str] = []
        self.latencies: list[float] = []
        self.login = 0.0  # The seconds from connecting to the menu, the first time.
        self._door, self._rng, self._is_shaky = door, random.Random(number), number % 3 == 0

    async def enter(self) -> Visitor:
        """Connect to the host."""
        start = time.monotonic()
        self.visitor = await self._door.enter(self.name)
        if not self.login:
            while "3  Lobby" not in self.visitor.text:
                self.visitor.changed.clear()
                await asyncio.wait_for(self.visitor.changed.wait(), 60)
            self.login = time.monotonic() - start
        return self.visitor

    async def play(self, end: float) -> None:
        """Step the cursor, place stones and start new games, until the monotonic time `end`."""
        while time.monotonic() < end:
            await asyncio.sleep(self._rng.uniform(0.5, 1.5))
            # A finished game loses its cursor a moment before the result is drawn.
            await until(
                lambda: self.visitor.point or self.visitor.is_at_result, lambda: self.visitor.text
            )
            if self.visitor.is_at_result:
                self.visitor.play_again()
                while self.visitor.is_at_result and time.monotonic() < end:
                    await asyncio.sleep(0.2)
                continue
            await self._step()
            if self.visitor.has_turn and self._rng.random() < 1 / 3:
                if self._is_shaky and self._rng.random() < _DROPS:
                    await self._drop()
                else:
                    await self._place()

    async def _step(self) -> None:
        """Move the cursor one point, and note how long the screen takes to show that."""
        before = self.visitor.point
        column, row = ord(before[0]) - ord("A"), int(before[1:]) - 1
        keys = [k for k, (x, y) in _STEPS.items() if 0 <= column + x < 15 and 0 <= row + y < 15]
        start = time.monotonic()
        self.visitor.send(self._rng.choice(keys))
        while self.visitor.point == before and not self.visitor.is_at_result:
            self.visitor.changed.clear()
            await asyncio.wait_for(self.visitor.changed.wait(), 60)
        if not self.visitor.is_at_result:
            self.latencies.append(1000 * (time.monotonic() - start))

    async def _place(self) -> None:
        """Try to play at the cursor, and note the point if it was free."""
        point, visitor = self.visitor.point, self.visitor
        number = visitor.move_number
        visitor.send("\r")
        taken = f"{point} is already taken"
        await until(
            lambda: visitor.move_number != number or taken in visitor.text or visitor.is_at_result
        )
        if taken not in visitor.text:
            self.placed.append(point.lower())

    async def _drop(self) -> None:
        """Cut the connection, wait a few seconds, and return to the game."""
        self.drops += 1
        self.visitor.drop()
        await asyncio.sleep(self._rng.uniform(1, 8))
        visitor = await self.enter()
        await (visitor.to_computer() if self.has_bot else visitor.see_board())


def _stored_moves(home: Path, player: Client) -> list[str]:
    """Return the moves of this visitor that their library and the host's database hold."""
    matches = []
    for path, condition in (
        (home_of(home, player.name) / "games.db", "true"),
        (home / "server" / "host.db", ":name IN (first_name, second_name)"),
    ):
        if path.exists():
            with closing(sqlite3.connect(path)) as database:
                query = f"SELECT match FROM games WHERE {condition} ORDER BY id"
                matches += [row[0] for row in database.execute(query, {"name": player.name})]
    return [
        str(turn.step)
        for state in map(saved.load, matches)
        for before, turn in zip(state.turns, state.turns[1:], strict=False)
        if (mover := state.terms.players[before.seat]).name in ("", player.name) and not mover.bot
    ]


def _megabytes(pid: int, kind: str = "VmRSS") -> float:
    """Return a process's memory: now (VmRSS), at its peak (VmHWM), or sharing divided (Pss)."""
    try:
        facts = _proc(f"{pid}/smaps_rollup" if kind == "Pss" else f"{pid}/status")
        return int(re.search(rf"{kind}:\s+(\d+)", facts)[1]) / 1024
    except (OSError, TypeError):  # It has just left.
        return 0


def _children(pid: int) -> list[int]:
    """Return the ids of a process's children."""
    return list(map(int, _proc(f"{pid}/task/{pid}/children").split()))


def _visitors(pid: int) -> list[int]:
    """Return the ids of a host's visitors, which are the children of its fork server."""
    return [visitor for server in _children(pid) for visitor in _children(server)]


def _cpu_seconds(pid: int) -> tuple[float, float, float]:
    """Return the CPU time of the machine, of the host with its visitors, and of this process."""
    user, nice, system, _idle, _wait, irq, softirq = map(int, _proc("stat").split()[1:8])
    own = sum(
        sum(map(int, _proc(f"{each}/stat").split()[13:17]))
        for each in [pid, *_children(pid), *_visitors(pid)]
    )
    tick = os.sysconf("SC_CLK_TCK")
    return (user + nice + system + irq + softirq) / tick, own / tick, time.process_time()


def _proc(name: str) -> str:
    """Return the text of a file under /proc."""
    return Path("/proc", name).read_text()


async def _run(home: Path, pid: int, port: int, count: int, seconds: float) -> list[Client]:
    """Have `count` visitors play for a time, print the figures, and return the visitors."""
    door, paired = Door(port), count // 3 * 2
    players = [Client(door, number, number >= paired) for number in range(count)]
    at_start = _megabytes(pid)
    for first, second in zip(players[:paired:2], players[1:paired:2], strict=True):
        await sit_down(await first.enter(), await second.enter())
    for number, player in enumerate(players[paired:]):
        with_settings(home, player.name, f'opponent = "{_LEVELS[number % len(_LEVELS)]}"')
        await (await player.enter()).to_computer()

    gc.freeze()  # A collection would go through every client's screen, and count as the host's lag.
    before, start = _cpu_seconds(pid), time.monotonic()
    playing = asyncio.gather(*(player.play(start + seconds) for player in players))
    largest = {"VmHWM": 0.0, "Pss": 0.0}
    while not (await asyncio.wait([playing], timeout=10))[0]:
        for kind in largest:
            sizes = [await asyncio.to_thread(_megabytes, child, kind) for child in _visitors(pid)]
            largest[kind] = max([largest[kind], *sizes])
    playing.result()
    took = time.monotonic() - start
    machine, host, own = ((b - a) / took for a, b in zip(before, _cpu_seconds(pid), strict=True))
    usual, at_end = statistics.median(map(_megabytes, _visitors(pid))), _megabytes(pid)
    shared = statistics.median(_megabytes(child, "Pss") for child in _visitors(pid))
    door.drop_all()
    await until(lambda: not _visitors(pid))
    await asyncio.sleep(3)

    latencies = [each for player in players for each in player.latencies]
    p50, p95, p99 = (statistics.quantiles(latencies, n=100)[n - 1] for n in (50, 95, 99))
    print(f"{count} visitors for {took:.0f} s, {sum(p.drops for p in players)} dropped links")
    print(f"cursor ms: p50 {p50:.0f}, p95 {p95:.0f}, p99 {p99:.0f}, of {len(latencies)} steps")
    print(f"login to the menu: median {statistics.median(p.login for p in players):.2f} s")
    print(f"visitor MB, resident: median {usual:.0f}, largest {largest['VmHWM']:.0f}")
    print(f"with shared pages divided: median {shared:.1f}, largest {largest['Pss']:.1f}")
    print(f"host MB: {at_start:.1f} before, {at_end:.1f} when full, {_megabytes(pid):.1f} after")
    print(f"cores: host {host:.2f}, clients {own:.2f}, others {machine - host - own:.2f}", end="")
    print(f", of {os.cpu_count()}")
    return players


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=300)
    options, host_flags = parser.parse_known_args()
    room = f"--max-visitors={options.visitors + 8}", f"--max-per-address={options.visitors + 8}"
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        with serving("--open", *room, *host_flags, GOMOKU_HOME=name) as host:
            players = asyncio.run(
                _run(home, host.pid, host.port, options.visitors, options.seconds)
            )
        wrong = [p.name for p in players if _stored_moves(home, p) != p.placed]
    placed = sum(len(player.placed) for player in players)
    print(f"{placed} stones placed; visitors whose stored moves differ: {wrong or 'none'}")
    return bool(wrong)


if __name__ == "__main__":
    raise SystemExit(main())
