"""The host's own key, and the keys that it lets in."""

import hashlib
import logging
from pathlib import Path

import asyncssh

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.records.atomic import create_atomically
from gomoku_app.text import explain

_log = logging.getLogger(__name__)


class KeyProblem(Problem):
    BAD_AUTHORIZED_KEYS = N_("No public keys can be read from {path}: {cause}.")
    BAD_HOST_KEY = N_(
        "The host key {path} cannot be used: {cause}. Move it away to have a new one made."
    )


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made the first time, in a folder that is already private."""
    try:
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            create_atomically(path, key.export_private_key())
        path.chmod(0o600)
        return asyncssh.import_private_key(path.read_bytes())
    except (OSError, ValueError) as error:
        raise _trouble(KeyProblem.BAD_HOST_KEY, path, error) from error


def id_of(key: asyncssh.SSHKey) -> str:
    """The key's SHA-256 fingerprint, in a form that can name a folder."""
    return hashlib.sha256(key.public_data).hexdigest()


class GuestList:
    """An authorized_keys file. It is read for each login, so that changes need no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._read()

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        try:
            return self._read().validate(key, address, address) is not None
        except GomokuError as trouble:
            _log.warning("%s", explain(trouble))
            return False

    def _read(self) -> asyncssh.SSHAuthorizedKeys:
        try:
            return asyncssh.import_authorized_keys(self._path.read_text("utf-8-sig", "replace"))
        except (OSError, ValueError) as error:
            raise _trouble(KeyProblem.BAD_AUTHORIZED_KEYS, self._path, error) from error


def _trouble(problem: KeyProblem, path: Path, error: Exception) -> GomokuError:
    return GomokuError(problem, path=path, cause=cause_of(error))
