"""The SSH server. It lets visitors in while there is room, keeps time, and shuts down cleanly."""

import asyncio
import ctypes
import gc
import os
import random
import time
from collections.abc import Collection
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.lobby.lobby import Lobby
from gomoku_app.lobby.notices import HostProblem
from gomoku_app.server.child import ForkServer
from gomoku_app.server.club import Club
from gomoku_app.server.connection import Connection, options_for
from gomoku_app.server.dispatcher import Dispatcher
from gomoku_app.server.gate import Gate
from gomoku_app.server.keys import AuthorizedKeys, host_key
from gomoku_app.server.limits import HostLimits
from gomoku_app.server.members import Members
from gomoku_app.server.store import Store
from gomoku_app.server.visit import Visit

_TICK_SECONDS = 0.2
# Clients may log in up to twice a limit and this many more, so that their terminal shows why
# they are refused.
_SPARE_CONNECTIONS = 4
_TICKS_FOR_LAST_WORDS = 10


class ServerProblem(Problem):
    CANNOT_LISTEN = N_("Cannot listen on {host}, port {port}: {cause}.")
    # These two are sent before there is a process that speaks the visitor's language.
    FULL = N_("Sorry, this host is full. Please try again later.")
    ADDRESS_FULL = N_(
        "Sorry, this host takes no more visitors from your address. Please try again later."
    )


class Host:
    def __init__(
        self,
        folder: Path,
        limits: HostLimits,
        authorized_keys: AuthorizedKeys | None = None,
        is_open: bool = False,
    ) -> None:
        """Open the host's folder, and take up its saved games.

        The club's members get in, and so do `authorized_keys`. If it `is_open`, anyone does.
        """
        self.limits = limits
        self.connections: set[Connection] = set()
        self.store = Store(folder, limits, lambda *notice: self.dispatcher.notify(*notice))
        self.gate = Gate(Members(self.store.database.connection), authorized_keys, is_open)
        self._seen_changes = self.store.database.outside_changes()
        self.key = host_key(folder / "host_key")
        lobby = Lobby(self.store, limits.return_time, time.monotonic, random.Random())
        club = Club(self.store.database.connection, lobby)
        for game in self.store.games():
            lobby.restore(game, club.director.has_game(game.state.token))
        self.dispatcher: Dispatcher = Dispatcher(lobby, club, limits.max_searches)
        self._visits: dict[Visit, asyncio.Task[None]] = {}
        self.forks = ForkServer()
        self._is_closing = False

    async def listen(self, address: str, port: int) -> int:
        """Start to accept connections, and return the port. For port 0 the system chooses one."""
        loop, options = asyncio.get_running_loop(), options_for(self.key)
        try:
            self._server = await loop.create_server(
                lambda: Connection(self, options), address, port
            )
        except (OSError, ValueError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else cause_of(error)
            fields = {"host": address, "port": port, "cause": cause}
            raise GomokuError(ServerProblem.CANNOT_LISTEN, **fields) from error
        self._timer = loop.call_later(_TICK_SECONDS, self._tick)
        return int(self._server.sockets[0].getsockname()[1])

    async def close(self) -> None:
        """Adjourn every game, say goodbye to every visitor, and wait until all is saved."""
        self._is_closing = True
        self._server.close()
        self._timer.cancel()
        self.dispatcher.close()
        for visit in self._visits:
            visit.end(GomokuError(HostProblem.SHUTDOWN))
        for connection in self.connections - {visit.connection for visit in self._visits}:
            connection.turn_away(GomokuError(HostProblem.SHUTDOWN))
        await asyncio.gather(*self._visits.values(), return_exceptions=True)
        self.forks.close()
        await self.store.close()
        for _ in range(_TICKS_FOR_LAST_WORDS):
            if self.connections:
                await asyncio.sleep(_TICK_SECONDS)
        for connection in list(self.connections):
            connection.abort()

    def register(self, connection: Connection) -> None:
        """Count a new connection, or raise GomokuError if there are too many, logged in or not."""
        limits = (self.limits.max_visitors, self.limits.max_per_address)
        most, most_strangers = (2 * each + _SPARE_CONNECTIONS for each in limits)
        # A club's room or tunnel gives everyone one address, and none is known before logging in.
        neighbours = (other for other in self.connections if other.network == connection.network)
        is_shared = any(other.ticket.is_known for other in neighbours)
        _check_room(connection, self.connections, most, most if is_shared else most_strangers)
        self.connections.add(connection)

    def session_for(self, connection: Connection) -> Visit:
        return Visit(connection, self.store, self.dispatcher, self.forks, self._admit)

    def _admit(self, visit: Visit) -> None:
        """Start a visit, or raise GomokuError if there is no room.

        Someone who is here already takes over from their earlier visit. That is how they return
        before the host has noticed that their link is dead.
        """
        if self._is_closing:
            raise GomokuError(HostProblem.SHUTDOWN)
        if self.gate.is_void(visit.connection.ticket):
            raise GomokuError(HostProblem.REVOKED)
        who = visit.connection.ticket.id
        earlier = [other for other in self._visits if who and other.connection.ticket.id == who]
        others = [other.connection for other in self._visits if other not in earlier]
        _check_room(visit.connection, others, self.limits.max_visitors, self.limits.max_per_address)
        for other in earlier:
            other.end(GomokuError(HostProblem.REPLACED))
        leaving = [self._visits[other] for other in earlier]
        self._visits[visit] = asyncio.create_task(self._run(visit, leaving))

    async def _run(self, visit: Visit, leaving: list[asyncio.Task[None]]) -> None:
        """Run a visit, once the visits that it replaces have ended."""
        try:
            await asyncio.gather(*leaving, return_exceptions=True)
            await visit.run()
        finally:
            del self._visits[visit]
            if not self._visits:
                asyncio.get_running_loop().call_later(1, _give_memory_back)

    def _tick(self) -> None:
        """Check the games' clocks and the visitors' limits, and schedule the next check."""
        self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)
        self.dispatcher.check_time()
        for visit in self._visits:
            visit.check_limits()
        if (changes := self.store.database.outside_changes()) != self._seen_changes:
            self._seen_changes = changes
            self._apply_club_commands()

    def _apply_club_commands(self) -> None:
        """Take up what `gomoku club` has just changed, and drop whoever it has shut out."""
        self.dispatcher.club.read_members()
        for visit in self._visits:
            if self.gate.is_void(visit.connection.ticket):
                visit.end(GomokuError(HostProblem.REVOKED))


def _give_memory_back() -> None:
    """Return unused memory to the system.

    An idle host makes too few objects to start a collection, and glibc keeps what is freed.
    """
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _check_room(
    new: Connection, others: Collection[Connection], most: int, most_per_address: int
) -> None:
    """Raise GomokuError if the host, or the new connection's address, has reached its limit.

    Members and listed keys do not count towards an address's limit, nor does it hold for them.
    """
    if len(others) >= most:
        raise GomokuError(ServerProblem.FULL)
    strangers = sum(other.network == new.network and not other.ticket.is_known for other in others)
    if strangers >= most_per_address and not new.ticket.is_known:
        raise GomokuError(ServerProblem.ADDRESS_FULL)
