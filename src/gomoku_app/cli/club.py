"""`gomoku club`: the organiser's commands. They work whether or not the host runs."""

import argparse
import re
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gomoku_app.cli import serve, streams
from gomoku_app.cli.options import Commands, UsageError, add_command, add_force, whole_number
from gomoku_app.cli.sources import print_warnings
from gomoku_app.text import _, ngettext, plain

if TYPE_CHECKING:
    import sqlite3

_EXAMPLES = {
    "invite": "gomoku club invite anna --host club.example.org\ngomoku club invite anna --lost",
    "members": "gomoku club members",
    "remove": "gomoku club remove anna",
    "export": "gomoku club export games.sgf\ngomoku club export standings.csv",
}


def add_to(commands: Commands) -> None:
    """Add `gomoku club` and its own commands."""
    about, examples = _("run a club on your host"), "\n".join(_EXAMPLES.values())
    club = commands.add_parser("club", help=about, description=about, examples=examples)
    own = club.add_subparsers(title=_("commands"), metavar="COMMAND", required=True)

    about = _("print an invitation for a new member, or for a member's other device")
    parser = add_command(own, "invite", run_invite, about, _EXAMPLES["invite"])
    parser.add_argument("name", metavar="NAME")
    about = _("the address at which members reach the host; it is remembered")
    parser.add_argument("--host", type=_host_name, help=about)
    about = _("the port at which members reach the host; it is remembered")
    parser.add_argument("--port", type=whole_number(1, 65535), metavar="N", help=about)
    about = _("first shut out every key and password that the member has")
    parser.add_argument("--lost", action="store_true", help=about)
    about = _("give the right to run tournaments, or take it away")
    parser.add_argument("--organiser", action=argparse.BooleanOptionalAction, help=about)

    add_command(own, "members", run_members, _("list the members"), _EXAMPLES["members"])

    parser = add_command(own, "remove", run_remove, _("shut a member out"), _EXAMPLES["remove"])
    parser.add_argument("name", metavar="NAME")

    about = _("write the club's games, or the latest tournament's standings")
    parser = add_command(own, "export", run_export, about, _EXAMPLES["export"])
    about = _("a file ending in .sgf for the games, or in .csv for the standings")
    parser.add_argument("target", type=_export_name, metavar="OUT", help=about)
    about = _("write the ratings in place of a tournament's standings")
    parser.add_argument("--ratings", action="store_true", help=about)
    add_force(parser)


def run_invite(options: argparse.Namespace) -> int:
    """Make an invitation, and print the message to pass on."""
    with _host_database() as database:
        from gomoku_app.server.database import address_for_members
        from gomoku_app.server.keys import host_key
        from gomoku_app.server.members import INVITATION_DAYS, Members

        fingerprint = host_key(serve.host_folder() / "host_key").get_fingerprint()
        code = Members(database).invite(options.name, options.organiser, options.lost)
        host, port = address_for_members(database, options.host, options.port)
    message = _(
        "{name}, you are invited to play Gomoku. Paste this into Terminal or PowerShell:\n\n"
        "    {command}\n\n"
        "If ssh asks whether to connect, answer yes only if it shows this fingerprint:\n\n"
        "    {fingerprint}\n\n"
        "The invitation is for one device, within {days} days. Use the same command to come back."
    )
    command = f"ssh -p {port} {options.name}+{code}@{plain(host)}"
    fields = {"command": command, "fingerprint": fingerprint, "days": INVITATION_DAYS}
    print(message.format(name=options.name, **fields))
    if serve.is_loopback(host):
        streams.note(_("This address works only on this machine. Give another with --host."))
    elif host == socket.gethostname():
        words = _("{host} is this machine's own name. If others know it by another, use --host.")
        streams.note(words.format(host=plain(host)))
    return 0


def run_members(options: argparse.Namespace) -> int:
    """Print a line for each member: their rights, their devices, and any open invitation."""
    with _host_database() as database:
        from gomoku_app.server.members import Members

        members = Members(database)
        for member in members.all():
            count = len(members.credentials_of(member))
            facts = [ngettext("{count} device", "{count} devices", count).format(count=count)]
            if member.is_organiser:
                facts.append(_("organiser"))
            if expires := members.invited_until(member):
                date = time.strftime("%Y-%m-%d %H:%M", time.localtime(expires))
                facts.append(_("invited until {date}").format(date=date))
            print(f"{member.name:<13}{', '.join(facts)}")
        if not members.all():
            print(_("There are no members yet. Invite one with gomoku club invite NAME."))
    return 0


def run_remove(options: argparse.Namespace) -> int:
    """Remove a member. A running host notices that, and drops them."""
    with _host_database() as database:
        from gomoku_app.server.members import Members

        member = Members(database).remove(options.name)
    print(_("{name} is no longer a member. Their games are kept.").format(name=member.name))
    return 0


def run_export(options: argparse.Namespace) -> int:
    """Write the archive as SGF, or the standings as CSV."""
    from gomoku_app.records import write_file
    from gomoku_app.records.disk import check_writable, save

    is_table = options.target.lower().endswith(".csv")
    if options.ratings and not is_table:
        raise UsageError(_("--ratings needs a file that ends in .csv."))
    check_writable(options.target, options.force)
    with _host_database() as database:
        from gomoku_app.server.archive import Archive
        from gomoku_app.server.exporting import table_as_csv

        if is_table:
            save(options.target, table_as_csv(database, options.ratings), options.force)
        elif records := list(Archive(database).records()):
            print_warnings(write_file(records, options.target, force=options.force))
        else:
            streams.note(_("The club has no finished games yet."))
            return 1
    print(_("Wrote {path}.").format(path=plain(options.target)))
    return 0


@contextmanager
def _host_database() -> Iterator["sqlite3.Connection"]:
    """Open `host.db`, or raise GomokuError if this installation cannot host."""
    serve.check_can_host()
    from gomoku_app.server.database import shared_database

    with shared_database(serve.host_folder()) as database:
        yield database


def _export_name(text: str) -> str:
    if not text.lower().endswith((".sgf", ".csv")):
        message = _('"{text}" does not end in {suffix}').format(text=text, suffix=".sgf, .csv")
        raise argparse.ArgumentTypeError(message)
    return text


def _host_name(text: str) -> str:
    """Check that an address is safe in a command that others will paste into a shell."""
    if not re.fullmatch(r"[A-Za-z0-9:][A-Za-z0-9.:_-]*", text) or text.count(":") == 1:
        raise argparse.ArgumentTypeError(_("give a host's name or an IP address, without a port"))
    return text
