"""`gomoku serve`: hosting the game over SSH."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gomoku_app.cli import visit
from gomoku_app.cli.options import Commands, add_command, seconds, whole_number
from gomoku_app.config.folders import library_path
from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.server.limits import USUAL_PORT, HostLimits
from gomoku_app.text import _, plain

if TYPE_CHECKING:
    from gomoku_app.server.host import Host

_EXAMPLES = """\
gomoku serve --host 0.0.0.0                             for those whom gomoku club invites
gomoku serve --host 0.0.0.0 --authorized-keys friends   also for the keys in that file
gomoku serve --host 0.0.0.0 --open                      for anyone"""
_LIMITS = {
    "max_visitors": N_("visitors at once"),
    "max_per_address": N_("visitors at once from one address, unless they are members or listed"),
    "max_keys": N_("keys remembered; later ones are guests"),
    "login_time": N_("seconds to log in"),
    "idle_time": N_("seconds without input before a visitor is let go, unless they wait on a game"),
    "return_time": N_("seconds to come back to a game after dropping out"),
    "max_columns": N_("columns drawn"),
    "max_rows": N_("rows drawn"),
    "input_rate": N_("KB of input a second, and ten times that at once"),
    "max_games": N_("games in a visitor's library"),
    "library_mb": N_("MB in a visitor's library"),
    "think_time": N_("seconds for a move, at most"),
    "max_searches": N_("searches at once; others wait their turn"),
}
_LARGEST = 65535  # Of a port, and of a terminal's side.


class ServeProblem(Problem):
    NEEDS_EXTRA = N_(
        "Hosting needs the ssh extra. In gomoku's source folder, run pip install '.[ssh]' (or pipx"
        " install --force '.[ssh]'), or use make serve."
    )
    NEEDS_UNIX = N_("Hosting needs pseudo-terminals: use Linux, macOS or WSL.")
    NEEDS_CONSENT = N_(
        'Other machines could reach "{host}". Say who may come: gomoku club invite NAME for a'
        " member, --authorized-keys FILE for the keys in that file, or --open for anyone."
    )


def add_to(commands: Commands) -> None:
    """Add the command `serve`, with a flag for each of the host's limits."""
    parser = add_command(commands, "serve", run, _("host the game over SSH"), _EXAMPLES)
    parser.add_argument(
        "--host", default="127.0.0.1", help=_with_default(_("the address to listen on"))
    )
    parser.add_argument(
        "--port",
        type=whole_number(0, _LARGEST),
        default=USUAL_PORT,
        metavar="N",
        help=_with_default(_("0 picks a free one")),
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--authorized-keys", type=Path, metavar="FILE", help=_("let in these public keys too")
    )
    who.add_argument("--open", action="store_true", help=_("let in anyone, with a key or without"))
    limits, usual = parser.add_argument_group(_("limits")), HostLimits()
    for name, meaning in _LIMITS.items():
        is_time = name.endswith("_time")
        limits.add_argument(
            "--" + name.replace("_", "-"),
            type=seconds if is_time else whole_number(1, _LARGEST),
            default=getattr(usual, name),
            metavar="S" if is_time else "N",
            help=_with_default(_(meaning)),
        )
    visit.add_to(commands)


def run(options: argparse.Namespace) -> int:
    """Check that hosting is possible and wanted, then host until a signal stops it."""
    import asyncio
    import logging

    check_can_host()
    if not (is_loopback(options.host) or options.authorized_keys or options.open or _has_club()):
        raise GomokuError(ServeProblem.NEEDS_CONSENT, host=options.host)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("gomoku_app").setLevel(logging.INFO)
    asyncio.run(_serve(options))
    return 0


async def _serve(options: argparse.Namespace) -> None:
    """Start the host, print how to connect, and close the host on SIGTERM, SIGINT or SIGHUP."""
    import asyncio
    import signal

    from gomoku_app.server.host import Host
    from gomoku_app.server.keys import AuthorizedKeys

    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    authorized_keys = options.authorized_keys and AuthorizedKeys(options.authorized_keys)
    limits = HostLimits(**{name: getattr(options, name) for name in _LIMITS})
    host = Host(host_folder(), limits, authorized_keys, options.open)
    port = await host.listen(options.host, options.port)
    try:
        host.forks.start()  # So that the first visitor need not wait for its imports.
        _announce(host, port, options)
        await stop.wait()
    finally:
        await host.close()


def _announce(host: "Host", port: int, options: argparse.Namespace) -> None:
    """Print how to connect, the host key's fingerprint, and who may come."""
    import socket

    address = socket.gethostname() if options.host in ("", "0.0.0.0", "::") else options.host
    host.store.database.note_address(address, port)
    name = _("NAME")
    command = f"ssh -p {port} {name}@{plain(address)}"
    if options.open:
        who = _("Anyone who can reach this port may come, also through a tunnel.")
    elif options.authorized_keys:
        who = _("Only the club's members and the keys in {path} may come.")
    else:
        who = _("Only the club's members may come. To add one: gomoku club invite NAME")
    print(_("To play: {command}").format(command=command))
    print(_("Host key: {fingerprint}").format(fingerprint=host.key.get_fingerprint()))
    print(who.format(path=plain(str(options.authorized_keys))))
    print(_("Ctrl+C saves all games and stops."))
    sys.stdout.flush()


def host_folder() -> Path:
    """Return the folder in which a host keeps everything."""
    return library_path().absolute().with_name("server")


def check_can_host() -> None:
    """Raise GomokuError if this system or this installation cannot host."""
    import warnings
    from importlib.util import find_spec

    if not hasattr(os, "openpty"):
        raise GomokuError(ServeProblem.NEEDS_UNIX)
    if not all(map(find_spec, ("asyncssh", "caissify_pairings", "msgspec"))):
        raise GomokuError(ServeProblem.NEEDS_EXTRA)
    warnings.filterwarnings("ignore", module="asyncssh")  # Of algorithms that it merely imports.


def _has_club() -> bool:
    """Return whether anyone has been invited to this host, and not removed."""
    from gomoku_app.server.database import shared_database
    from gomoku_app.server.members import Members

    with shared_database(host_folder()) as database:
        return bool(Members(database).all())


def is_loopback(host: str) -> bool:
    """Return whether an address is this machine's own, which others reach only by a tunnel."""
    import ipaddress

    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _with_default(meaning: str) -> str:
    """Return a flag's help with its default value after it."""
    return _("{meaning} (default: {value})").format(meaning=meaning, value="%(default)s")
