"""Who may log in: members, people with an invitation, listed keys, and anyone at an open host."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

import asyncssh

from gomoku_app.server.keys import AuthorizedKeys, id_of
from gomoku_app.server.members import Member, Members, password_id

_SECONDS_AFTER_WRONG_GUESS = 1.0


class Ticket(NamedTuple):
    """The grounds on which a client is let in. A guest's is empty."""

    credential: str | None = None
    member: Member | None = None
    code: str = ""  # An invitation, to be used up once the client has proved its credential.
    is_listed: bool = False

    @property
    def id(self) -> str | None:
        """What identifies the visitor: their id as a member, or else their key's."""
        return self.member.id if self.member else self.credential

    @property
    def is_known(self) -> bool:
        """Whether the host's owner has chosen to let this very person in."""
        return self.is_listed or self.member is not None


def split_login(username: str) -> tuple[str, str]:
    """Return the name and the invitation's code in a user name such as "anna+k7fq-2mxa-9rtd"."""
    name, _plus, code = username.partition("+")
    return name, code


class Gate:
    def __init__(self, members: Members, keys: AuthorizedKeys | None, is_open: bool) -> None:
        self.members, self.is_open, self._keys = members, is_open, keys
        self._next_guess = 0.0

    async def is_invitation(self, code: str) -> bool:
        """Return whether a code can still be used."""
        return bool(code and await self._guess(lambda: self.members.invited_by(code)))

    def for_key(self, key: asyncssh.SSHKey, address: str, code: str) -> Ticket | None:
        """Return a key's ticket, or None to refuse it. `code` is a valid invitation, or empty."""
        key_id = id_of(key)
        if member := self.members.holder_of(key_id):
            return Ticket(key_id, member)
        if code:
            return Ticket(key_id, code=code)
        if self.members.is_revoked(key_id):
            return None
        if self._keys and self._keys.admits(key, address):
            return Ticket(key_id, is_listed=True)
        return Ticket(key_id) if self.is_open else None

    async def for_password(self, name: str, password: str) -> Ticket | None:
        """Return the ticket of the member with this name and password, or None."""
        credential = password_id(password)

        def holder() -> Member | None:
            member = self.members.holder_of(credential)
            return member if member == self.members.named(name) else None

        member = await self._guess(holder)
        return member and Ticket(credential, member)

    def redeem(self, ticket: Ticket) -> Ticket | None:
        """Use up a ticket's invitation, if it has one. Return None if another client was first."""
        if not (ticket.code and ticket.credential):
            return ticket
        member = self.members.redeem(ticket.code, ticket.credential)
        return member and Ticket(ticket.credential, member)

    def is_void(self, ticket: Ticket) -> bool:
        """Return whether a ticket's key or password has been revoked since it was checked."""
        if not ticket.credential:
            return False
        if not ticket.member:
            return self.members.is_revoked(ticket.credential)
        holder = self.members.holder_of(ticket.credential)
        return not holder or holder.number != ticket.member.number

    async def _guess(self, look_up: Callable[[], Member | None]) -> Member | None:
        """Look a secret up, but no sooner than a second after anyone's wrong one.

        The pause is for all addresses, since they are one and the same through a tunnel.
        """
        while (wait := self._next_guess - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        if not (member := look_up()):
            self._next_guess = time.monotonic() + _SECONDS_AFTER_WRONG_GUESS
        return member
