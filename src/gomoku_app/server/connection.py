"""One SSH connection: who it is, how fast it may talk, and how long it may take to log in."""

import asyncio
import ipaddress
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, cast

import asyncssh

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.lobby.notices import HostProblem
from gomoku_app.server.gate import Gate, Ticket, split_login
from gomoku_app.server.limits import HostLimits, TokenBucket
from gomoku_app.server.members import new_secret, password_id
from gomoku_app.text import _, explain

_LINGER_SECONDS = 2  # A client has this long to read the last words and hang up by itself.
_SECONDS_TO_NOTE_PASSWORD = 300

# A title, an instruction, a language, and each question with whether its answer is shown.
_Challenge = tuple[str, str, str, list[tuple[str, bool]]]


class LoginProblem(Problem):
    SLOW_LOGIN = N_("Sorry, logging in took too long. Please try again.")
    INVITATION_USED = N_("That invitation has just been used. Ask the organiser for another.")


class ConnectionHost(Protocol):
    """What a connection needs of the host."""

    limits: HostLimits
    gate: Gate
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
        self.ticket = Ticket()  # It stays empty until the client has logged in.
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
            self.limit_login(self.host.limits.login_time)

    def limit_login(self, seconds: float) -> None:
        """Give the client so long from now to begin its visit."""
        self.stop_timer()
        self._set_timer(seconds, partial(self.turn_away, GomokuError(LoginProblem.SLOW_LOGIN)))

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
    """Leads a client through SSH's ways of logging in.

    Clients try their keys first. One that has none is asked for a member's password, is given
    one if it has an invitation, or passes as a guest at an open host. Each way sets `_ticket` as
    its last step, so the ticket that is there on success is the one that was proved.
    """

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = cast(Connection, conn)
        self._gate = self._connection.host.gate
        self._ticket: Ticket | None = None
        self._codes: dict[str, bool] = {}  # Each is checked once, however many keys are tried.
        self._new_password = ""
        self._may_begin = False

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Return whether a key may log in. asyncssh checks its signature next."""
        address = self._connection.address
        ticket = self._gate.for_key(key, address, "")
        if not (ticket and ticket.member):  # A member's key never waits behind others' guesses.
            ticket = self._gate.for_key(key, address, await self._invitation_in(username))
        self._ticket = ticket
        return ticket is not None

    def kbdint_auth_supported(self) -> bool:
        return self._gate.is_open or bool(self._gate.members.all())

    async def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> bool | _Challenge:
        """Give an invited client a password, let a guest in, or ask for a member's password."""
        if await self._invitation_in(username):
            return self._password_to_note()
        if self._gate.is_open and not self._gate.members.named(split_login(username)[0]):
            self._ticket = Ticket()
            return True
        words = _(
            "Type the password that this club gave you. If you have none, or your invitation\n"
            "is used or has expired, ask the organiser for a new invitation."
        )
        return "", words, "", [(_("Password: "), False)]

    async def validate_kbdint_response(
        self, username: str, responses: Sequence[str]
    ) -> bool | _Challenge:
        """Check a member's password, or that an invited client has noted its new one."""
        typed = "".join(responses)
        if code := await self._invitation_in(username):
            if not self._new_password or password_id(typed) != password_id(self._new_password):
                return self._password_to_note()
            self._ticket = Ticket(password_id(typed), code=code)
        else:
            self._ticket = await self._gate.for_password(split_login(username)[0], typed)
        return self._ticket is not None

    def auth_completed(self) -> None:
        """Use up the client's invitation, if it came with one, and let it begin a visit."""
        if self._ticket is not None and (ticket := self._gate.redeem(self._ticket)) is not None:
            self._connection.ticket, self._may_begin = ticket, True
        else:
            self._connection.turn_away(GomokuError(LoginProblem.INVITATION_USED))

    def session_requested(self) -> asyncssh.SSHServerSession[bytes] | bool:
        """Return the connection's one session, or False if it has had it."""
        if not self._may_begin:
            return False
        self._may_begin = False
        return self._connection.host.session_for(self._connection)

    async def _invitation_in(self, username: str) -> str:
        """Return the code in a user name if it is a valid one, and otherwise ""."""
        _name, code = split_login(username)
        if code not in self._codes:
            self._codes[code] = await self._gate.is_invitation(code)
        return code if self._codes[code] else ""

    def _password_to_note(self) -> _Challenge:
        """Return the challenge that shows a new password, and asks for it back."""
        if not self._new_password:
            self._new_password = new_secret()
            self._connection.limit_login(_SECONDS_TO_NOTE_PASSWORD)
        words = _("Welcome! You have no SSH key, so you get a password for each time you come.")
        # The password is in the question, since a client that is set to be quiet shows only that.
        question = _("\nYour password is {password}. Write it down, then type it here: ")
        return "", words, "", [(question.format(password=self._new_password), True)]
