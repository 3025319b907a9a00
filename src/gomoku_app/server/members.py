"""The club's members, their invitations, and the keys and passwords that they log in with."""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.library.migrations import transaction
from gomoku_app.server import names

INVITATION_DAYS = 7
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # Without those that are mistaken for each other.
_MEMBERS = "SELECT number, id, name, is_organiser FROM members"


class MemberProblem(Problem):
    BAD_NAME = N_(
        '"{name}" cannot be a member\'s name. Use up to 11 letters from A to Z, digits and -_.'
    )
    LOOKALIKE = N_('"{name}" looks too much like "{other}". Choose another name.')
    NO_SUCH_MEMBER = N_('There is no member called "{name}".')


class Member(NamedTuple):
    number: int
    id: str | None  # It names their home folder, and is None until they first log in.
    name: str
    is_organiser: bool


def new_secret() -> str:
    """Return a random code or password of 59 bits, such as "k7fq-2mxa-9rtd"."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))


def digest(secret: str) -> str:
    """Return the hash under which a code or password is stored. Case and dashes do not count."""
    return hashlib.sha256("".join(filter(str.isalnum, secret.lower())).encode()).hexdigest()


def password_id(password: str) -> str:
    """Return the credential that stands for a password. No key's id can be the same."""
    return f"password {digest(password)}"


class Members:
    """The members in `host.db`. A credential is a key's id, or what `password_id` returns."""

    def __init__(self, database: sqlite3.Connection, now: Callable[[], float] = time.time) -> None:
        self._database, self._now = database, now

    def all(self) -> list[Member]:
        """Return the members by name, with those who are invited and have not come yet."""
        return self._select("NOT is_removed ORDER BY name COLLATE NOCASE")

    def named(self, name: str) -> Member | None:
        """Return the member with this name, in any case."""
        return self._first("NOT is_removed AND name = ? COLLATE NOCASE", name)

    def with_id(self, member_id: str) -> Member | None:
        return self._first("NOT is_removed AND id = ?", member_id)

    def holder_of(self, credential: str) -> Member | None:
        """Return the member who may log in with a credential."""
        holders = "SELECT member FROM credentials WHERE id = ? AND NOT is_revoked"
        return self._first(f"number IN ({holders})", credential)

    def is_revoked(self, credential: str) -> bool:
        """Return whether a credential was reported lost, or was a removed member's."""
        query = "SELECT 1 FROM credentials WHERE id = ? AND is_revoked"
        return bool(self._database.execute(query, [credential]).fetchall())

    def credentials_of(self, member: Member) -> list[str]:
        query = "SELECT id FROM credentials WHERE member = ? AND NOT is_revoked"
        return [row[0] for row in self._database.execute(query, [member.number])]

    def invited_until(self, member: Member) -> float | None:
        """Return when a member's open invitation expires, or None if they have none."""
        query = "SELECT max(expires) FROM invitations WHERE member = ? AND expires > ?"
        [(expires,)] = self._database.execute(query, [member.number, self._now()])
        return None if expires is None else float(expires)

    def invited_by(self, code: str) -> Member | None:
        """Return the member whom a code invites, unless it is used or has expired."""
        invited = "SELECT member FROM invitations WHERE digest = ? AND expires > ?"
        return self._first(f"number IN ({invited})", digest(code), self._now())

    def invite(self, name: str, is_organiser: bool | None = None, is_lost: bool = False) -> str:
        """Return a new code for a member, in place of any unused one. A new name adds a member.

        `is_organiser` changes their rights, unless it is None. `is_lost` revokes all their keys
        and passwords.
        """
        if names.tidy(name) != name or not (likeness := names.likeness(name)):
            raise GomokuError(MemberProblem.BAD_NAME, name=name)
        code, run = new_secret(), self._database.execute
        with transaction(self._database):
            if is_lost:
                self._revoke(self._existing(name))
            run("INSERT OR IGNORE INTO members (name, likeness) VALUES (?, ?)", [name, likeness])
            [member] = self._select("likeness = ?", likeness)
            if member.name.lower() != name.lower():
                raise GomokuError(MemberProblem.LOOKALIKE, name=name, other=member.name)
            run(
                "UPDATE members SET is_removed = 0, is_organiser = coalesce(?, is_organiser)"
                " WHERE number = ?",
                [is_organiser, member.number],
            )
            # No key has this id, so other visitors who ask for the name get a tag.
            run("REPLACE INTO names (likeness, owner) VALUES (?, 'club')", [likeness])
            expires = self._now() + INVITATION_DAYS * 24 * 60 * 60
            run(
                "REPLACE INTO invitations (member, digest, expires) VALUES (?, ?, ?)",
                [member.number, digest(code), expires],
            )
        return code

    def redeem(self, code: str, credential: str) -> Member | None:
        """Use a code up, and give its member this credential. Return None if the code is void."""
        run = self._database.execute
        with transaction(self._database):
            if not (member := self.invited_by(code)):
                return None
            # A key that has visited before brings its home folder along.
            has_visited = run("SELECT 1 FROM keys WHERE id = ?", [credential]).fetchall()
            is_free = has_visited and not self._first("id = ?", credential)
            home = member.id or (credential if is_free else secrets.token_hex(32))
            run("UPDATE members SET id = ? WHERE number = ?", [home, member.number])
            run("DELETE FROM invitations WHERE member = ?", [member.number])
            run("REPLACE INTO credentials (id, member) VALUES (?, ?)", [credential, member.number])
        return member._replace(id=home)

    def remove(self, name: str) -> Member:
        """Shut a member out. Their games stay, and are theirs again if they are invited back."""
        with transaction(self._database):
            member = self._existing(name)
            self._revoke(member)
            update = "UPDATE members SET is_removed = 1, is_organiser = 0 WHERE number = ?"
            self._database.execute(update, [member.number])
        return member

    def _revoke(self, member: Member) -> None:
        """Make a member's keys, passwords and invitation void."""
        run = self._database.execute
        run("UPDATE credentials SET is_revoked = 1 WHERE member = ?", [member.number])
        run("DELETE FROM invitations WHERE member = ?", [member.number])

    def _existing(self, name: str) -> Member:
        if not (member := self.named(name)):
            raise GomokuError(MemberProblem.NO_SUCH_MEMBER, name=name)
        return member

    def _first(self, condition: str, *values: object) -> Member | None:
        return next(iter(self._select(condition, *values)), None)

    def _select(self, condition: str, *values: object) -> list[Member]:
        rows = self._database.execute(f"{_MEMBERS} WHERE {condition}", values)
        return [Member(number, id, name, bool(rights)) for number, id, name, rights in rows]
