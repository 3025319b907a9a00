"""The host's own key, and the keys that it lets in."""

import hashlib
import logging
from functools import lru_cache
from pathlib import Path

import asyncssh

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.records.atomic import create_atomically
from gomoku_app.text import explain

_log = logging.getLogger(__name__)
# asyncssh checks the first two. The rest hold anyway: a visitor gets a terminal and nothing else.
# `restrict` implies `no-pty`, which is not here, unless `pty` follows it.
_HONOURED = {"from", "expiry-time", "restrict", "pty", "permitopen", "permitlisten"} | {
    prefix + permission
    for permission in ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
    for prefix in ("", "no-")
}


class KeyProblem(Problem):
    BAD_AUTHORIZED_KEYS = N_("No public keys can be read from {path}: {cause}.")
    NO_KEYS = N_("No public keys were found in {path}.")
    BAD_LINE = N_("{path}, line {line} is ignored: {cause}.")
    NOT_HONOURED = N_("{path}, line {line} lets nobody in: this host cannot honour {options}.")
    BAD_HOST_KEY = N_(
        "The host key {path} cannot be used: {cause}. Move it away to have a new one made."
    )


def host_key(path: Path) -> asyncssh.SSHKey:
    """Return the host's private key, which is generated the first time."""
    try:
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            create_atomically(path, key.export_private_key())
        path.chmod(0o600)
        return asyncssh.import_private_key(path.read_bytes())
    except (OSError, ValueError) as error:
        raise _trouble(KeyProblem.BAD_HOST_KEY, path, error) from error


def id_of(key: asyncssh.SSHKey) -> str:
    """Return a key's SHA-256 fingerprint in hexadecimal, so that it can name a folder."""
    return hashlib.sha256(key.public_data).hexdigest()


class AuthorizedKeys:
    """An authorized_keys file. It is read for each login, so that changes need no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not self._read():
            raise GomokuError(KeyProblem.NO_KEYS, path=path)

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        """Return whether the file lists this key, for this address, with options that we honour."""
        try:
            entries = self._read()
        except GomokuError as trouble:
            _warn(trouble)
            return False
        for number, entry in entries.items():
            if (options := entry.validate(key, address, address)) is None:
                continue
            if not (unmet := ", ".join(sorted(options.keys() - _HONOURED))):
                return True
            _warn(GomokuError(KeyProblem.NOT_HONOURED, path=self._path, line=number, options=unmet))
        return False

    def _read(self) -> dict[int, asyncssh.SSHAuthorizedKeys]:
        """Return the file's entries by line number, or raise GomokuError if it cannot be read."""
        try:
            return _entries(self._path, self._path.read_text("utf-8-sig", "replace"))
        except OSError as error:
            raise _trouble(KeyProblem.BAD_AUTHORIZED_KEYS, self._path, error) from error


@lru_cache(maxsize=1)  # So that a bad line is logged once for each version of the file.
def _entries(path: Path, text: str) -> dict[int, asyncssh.SSHAuthorizedKeys]:
    """Parse an authorized_keys file into entries by line number, and log each bad line.

    Given the whole file, asyncssh would refuse it for one bad option.
    """
    entries = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip()[:1] not in ("", "#"):
            try:
                entries[number] = asyncssh.import_authorized_keys(line)
            except ValueError as error:
                _warn(GomokuError(KeyProblem.BAD_LINE, path=path, line=number, cause=error))
    return entries


def _warn(trouble: GomokuError) -> None:
    _log.warning("%s", explain(trouble))


def _trouble(problem: KeyProblem, path: Path, error: Exception) -> GomokuError:
    return GomokuError(problem, path=path, cause=cause_of(error))
