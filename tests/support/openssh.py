"""OpenSSH's client and server, with their keys and configuration in a folder of their own."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest


def need(program):
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin:/usr/local/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is absent")
    return found


def make_key(path):
    if not path.exists():
        command = [need("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", path]
        subprocess.run(command, check=True)
    return path


def ssh(folder, port, user=None, key=True):
    options = {
        "IdentityFile": make_key(folder / "client") if key else "none",
        "IdentitiesOnly": "yes",
        "IdentityAgent": "none",
        "UserKnownHostsFile": folder / "known_hosts",
        "GlobalKnownHostsFile": os.devnull,
        "StrictHostKeyChecking": "accept-new",
        "LogLevel": "ERROR",
        "SendEnv": "LANG",
    }
    flags = [f"-o{name}={value}" for name, value in options.items()]
    destination = f"{user or getpass.getuser()}@127.0.0.1"
    return [need("ssh"), "-F", os.devnull, *flags, "-p", str(port), destination]


@contextmanager
def sshd(folder, forwards=False):
    """Yields its port on loopback. It lets in the user who runs it, with the key of `ssh`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = folder / "sshd_config"
    config.write_text(
        f"ListenAddress 127.0.0.1:{port}\n"
        f"HostKey {make_key(folder / 'host')}\n"
        f"AuthorizedKeysFile {make_key(folder / 'client')}.pub\n"
        "PidFile none\nStrictModes no\nPermitUserRC no\nAcceptEnv LANG\n"
        "PasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        f"DisableForwarding {'no' if forwards else 'yes'}\n"
    )
    command = [need("sshd"), "-D", "-f", config, "-E", folder / "sshd.log"]
    if os.getuid() == 0 and Path("/run").is_dir() and not Path("/run/sshd").exists():
        # Run by root it needs that folder, so it gets one that only it can see.
        private = 'mount -t tmpfs tmpfs /run && mkdir /run/sshd && exec "$@"'
        command = [need("unshare"), "--mount", "sh", "-c", private, "sh", *command]
    with subprocess.Popen(command) as server:
        try:
            while not _is_listening(port):
                assert server.poll() is None, "sshd did not start"
                time.sleep(0.02)
            yield port
        finally:
            server.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
