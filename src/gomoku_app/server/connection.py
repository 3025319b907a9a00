"""One SSH connection: who it is, how fast it may talk, and how long it may take to log in."""

import asyncio
import ipaddress
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol, cast

import asyncssh

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.lobby.notices import HostProblem
from gomoku_app.server.keys import AuthorizedKeys, id_of
from gomoku_app.server.limits import HostLimits, TokenBucket
from gomoku_app.text import explain

_LINGER_SECONDS = 2  # A client has this long to read the last words and hang up by itself.


class LoginProblem(Problem):
    SLOW_LOGIN = N_("Sorry, logging in took too long. Please try again.")


class ConnectionHost(Protocol):
    """What a connection needs of the host."""

    limits: HostLimits
    authorized_keys: AuthorizedKeys | None
    connections: set["Connection"]

    def register(self, connection: "Connection") -> None:
        """Count a new connection, or raise GomokuError if there are too many already."""

    def session_for(self, connection: "Connection") -> asyncssh.SSHServerSession[bytes]:
        """Return the session in which a connection's visit will run."""


def options_for(key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
    """Return the SSH options of a host with this key, which allow only a terminal.

    asyncssh's `SSHServer` itself refuses to forward ports and sockets.
    """
    return asyncssh.SSHServerConnectionOptions(
        server_factory=_Login,
        server_host_keys=[key],
        server_version="gomoku",
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        password_auth=False,
        host_based_auth=False,
        gss_host=None,
        kex_algs="-diffie-hellman-*,rsa*",  # These are slow enough to hold up other visitors.
        compression_algs=["none"],  # A small packet could otherwise unpack past the input limit.
        login_timeout=0,  # `Connection` has its own, which says why.
        keepalive_interval=10,
        keepalive_count_max=3,
    )


class Connection(asyncssh.SSHServerConnection):
    """An SSH connection that limits its input and its time to log in.

    This is our one use of asyncssh beyond its documented interface. Only its asyncio protocol
    sees every packet, and not just the keys that are pressed.
    """

    def __init__(self, host: ConnectionHost, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.host = host
        self.address = ""
        self.key_id: str | None = None
        self.is_listed = False  # Whether it has logged in with one of the authorized keys.
        self.on_flood: Callable[[GomokuError], None] = self.turn_away
        self._input = TokenBucket(host.limits.burst, time.monotonic)
        self._timer: asyncio.TimerHandle | None = None

    @property
    def network(self) -> str:
        """The address under which this connection is counted. For IPv6 it is the whole /64."""
        if ":" not in self.address:
            return self.address
        return str(ipaddress.ip_network((self.address.partition("%")[0], 64), strict=False))

    @property
    def unsent(self) -> int:
        """The bytes that wait to be sent to the client."""
        return self._raw_transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Register with the host, and start the time limit for logging in."""
        self._raw_transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        super().connection_made(transport)
        try:
            self.host.register(self)
        except GomokuError as refusal:
            self.turn_away(refusal)
        else:
            slow = GomokuError(LoginProblem.SLOW_LOGIN)
            self._set_timer(self.host.limits.login_time, partial(self.turn_away, slow))

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        """Pass a packet on to asyncssh, or stop reading if the client sends too much."""
        if self._input.allows(len(data)):
            super().data_received(data, datatype)
            return
        self._raw_transport.pause_reading()
        self.on_flood(GomokuError(HostProblem.FLOOD, kilobytes=self.host.limits.burst // 1000))

    def connection_lost(self, exc: Exception | None = None) -> None:
        self.stop_timer()
        self.host.connections.discard(self)
        super().connection_lost(exc)

    def stop_timer(self) -> None:
        """Cancel the pending time limit, such as the one for logging in."""
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def turn_away(self, refusal: GomokuError) -> None:
        """Disconnect the client, and tell it why."""
        self.disconnect(asyncssh.DISC_BY_APPLICATION, explain(refusal))

    def close_soon(self) -> None:
        """Drop the connection in a moment, unless the client hangs up first."""
        self.stop_timer()
        if self in self.host.connections:
            self._set_timer(_LINGER_SECONDS, self.abort)

    def _set_timer(self, seconds: float, then: Callable[[], None]) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, then)


class _Login(asyncssh.SSHServer):
    """Decides who may log in.

    Clients try their keys first. A guest, who has none, passes a challenge with no questions.
    """

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = cast(Connection, conn)
        self._keys = self._connection.host.authorized_keys
        self._has_session = False

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Note a key as the client's, and return whether it may log in.

        asyncssh checks the signature next, so the last key named before success is a proved one.
        """
        self._connection.key_id = id_of(key)
        return not self._keys or self._keys.admits(key, self._connection.address)

    def kbdint_auth_supported(self) -> bool:
        return not self._keys

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Let a client in as a guest, unless the host admits only listed keys."""
        self._connection.key_id = None  # Any key named so far was not proved.
        return not self._keys

    def auth_completed(self) -> None:
        self._connection.is_listed = self._keys is not None

    def session_requested(self) -> asyncssh.SSHServerSession[bytes] | bool:
        """Return the connection's one session, or False if it has had it."""
        if self._has_session:
            return False
        self._has_session = True
        return self._connection.host.session_for(self._connection)
