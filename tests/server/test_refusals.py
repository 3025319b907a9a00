"""A visitor gets the game and nothing else, and no more of it than the limits allow."""

import asyncio
import json
import os
import re
import sys
import weakref
from pathlib import Path

import asyncssh
import pytest

from gomoku_app.game import Rules
from gomoku_app.lobby.views import Proposal
from gomoku_app.play.seat import Seat
from gomoku_app.server.keys import AuthorizedKeys
from tests.support.hosting import KEYS, home_of, until, with_settings

FORKING = """
import sys
from gomoku_app.server.fork_server import fork_visitors
sys.argv[1] = str(fork_visitors(int(sys.argv[1])))
"""
# Stands in for the app where only the host is on trial: it says what it was given, and waits.
REPORTER = """
import fcntl, json, os, struct, sys, termios, time
print(json.dumps(dict(os.environ)), "ready")
for key in iter(lambda: sys.stdin.read(1), ""):
    if key == "s": print(struct.unpack("4H", fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))))
    if key == "w": print("x" * 5_000_000)
    if key == "p": print("pids", os.getpid(), os.getppid(), len(os.listdir("/dev/fd")))
    if key == "h": time.sleep(600)
    if key == "k": os.kill(os.getpid(), 9)
    if key == "n": os.write(int(sys.argv[1]), b"nonsense\\n")
    print("got", key)
"""


@pytest.fixture
def child_runs(monkeypatch):
    def use(program):
        command = (sys.executable, "-c", FORKING + program)
        monkeypatch.setattr("gomoku_app.server.child._COMMAND", command)

    return use


@pytest.fixture
def reporter(child_runs, monkeypatch):
    child_runs(REPORTER)
    monkeypatch.setattr("gomoku_app.server.visit._PATIENCE", 0.1)


async def report_of(visitor):
    await until(lambda: b"ready" in visitor.output)
    return json.loads(visitor.output.partition(b" ready")[0])


async def test_no_command_runs_and_a_terminal_is_needed(hosting, tmp_path):
    door = await hosting()
    ran = await (await door.connect("alice")).run(f"touch {tmp_path}/ran", term_type="xterm")
    assert (ran.exit_status, ran.stdout) == (1, "")
    assert "only plays gomoku" in ran.stderr
    assert not (tmp_path / "ran").exists()
    assert "ssh -t" in (await (await door.connect("alice")).run()).stderr


async def test_no_sftp_and_no_forwarding(hosting, tmp_path):
    door = await hosting()
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await door.connect("alice")).start_sftp_client()
    connection, socket_path = await door.connect("alice"), str(tmp_path / "socket")
    async with await asyncio.start_unix_server(lambda *_: None, socket_path):
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(socket_path)
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", door.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_server(None, "127.0.0.1", 0)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_unix_server(None, str(tmp_path / "listener"))


async def test_no_agent_no_x11_and_one_session_a_connection(hosting, reporter, tmp_path):
    door = await hosting()
    with pytest.raises(asyncssh.ChannelOpenError, match="X11"):
        x11 = {"x11_display": "127.0.0.1:99", "x11_auth_path": str(tmp_path / "xauth")}
        await door.enter("alice", x11_forwarding=True, **x11)
    agent = {"agent_forwarding": True, "agent_path": str(tmp_path / "agent")}
    connection = await door.connect("bob", **agent)
    session = await connection.create_process(term_type="xterm")
    assert "SSH_AUTH_SOCK" not in await session.stdout.readuntil("ready")
    assert not any(each.get_agent_path() for each in door.host.connections)
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.create_process(term_type="xterm")


async def test_only_checked_variables_pass(hosting, reporter, home, monkeypatch):
    monkeypatch.setenv("HOST_SECRET", "1")
    asked = {
        "LANG": "ja_JP.UTF-8",
        "LANGUAGE": "vi:ja",
        "NO_COLOR": "1",
        "LC_ALL": "../../elsewhere",
        "COLORTERM": "truecolor\n",
        "GOMOKU_HOME": "/elsewhere",
        "PYTHONPATH": "/elsewhere",
        "TEXTUAL_LOG": "/elsewhere",
    }
    door = await hosting()
    visitor = await door.enter("../../bob", key="alice", env=asked, term_type="tmux-256color")
    given = await report_of(visitor)
    assert given["GOMOKU_HOME"] == str(home_of(home, "alice"))
    assert given["TERM"] == "tmux-256color"
    assert {name for name in asked if given.get(name) == asked[name]} == set(list(asked)[:3])
    assert not {"HOST_SECRET", "LC_ALL", "COLORTERM", "TEXTUAL_LOG"} & set(given)


async def test_only_listed_keys_get_in_and_the_list_can_change(hosting, tmp_path):
    listed = tmp_path / "friends"
    listed.write_bytes(KEYS["alice"].export_public_key())
    door = await hosting(AuthorizedKeys(listed))
    await door.connect("alice")
    for key in ("bob", None):
        with pytest.raises(asyncssh.PermissionDenied):
            await door.connect("alice", key)
    public = {name: KEYS[name].export_public_key().decode().strip() for name in ("alice", "bob")}
    listed.write_text(f'\ufeff{public["bob"]}\r\nfrom="192.0.2.1" {public["alice"]}\r\n')
    await door.connect("bob")
    with pytest.raises(asyncssh.PermissionDenied):
        await door.connect("alice")


@pytest.mark.parametrize(
    ("options", "is_admitted"),
    [
        ('expiry-time="29990101",from="127.0.0.0/8"', True),
        ("no-port-forwarding,no-X11-forwarding,no-agent-forwarding,no-user-rc", True),
        ("restrict,pty", True),
        ('expiry-time="20200101"', False),
        ("restrict", False),
        ("no-pty", False),
        ('command="backup"', False),
        ("verify-required", False),
        ('form="192.0.2.1"', False),
        ("cert-authority", False),
    ],
)
def test_a_key_gets_in_only_if_all_its_options_hold(tmp_path, options, is_admitted):
    listed = tmp_path / "friends"
    listed.write_bytes(options.encode() + b" " + KEYS["alice"].export_public_key())
    public = KEYS["alice"].convert_to_public()
    assert AuthorizedKeys(listed).admits(public, "127.0.0.1") is is_admitted


async def test_a_bad_line_is_logged_and_locks_nobody_else_out(hosting, tmp_path, caplog):
    alice, bob = (KEYS[name].export_public_key().decode() for name in ("alice", "bob"))
    bad = f'from="192.0.2.1 {bob}expiry-time="soon" {bob}{bob[:40]}\nno-pty {bob}'
    (tmp_path / "friends").write_text(f"# Friends\n\n{bad}{alice}")
    door = await hosting(AuthorizedKeys(tmp_path / "friends"))
    await door.connect("alice")
    with pytest.raises(asyncssh.PermissionDenied):
        await door.connect("bob")
    assert re.findall(r"line (\d) is ignored", caplog.text) == ["3", "4", "5"]
    assert "line 6 lets nobody in: this host cannot honour no-pty" in caplog.text


async def test_the_windows_pixels_reach_the_terminal_and_a_cell_keeps_its_size(hosting, reporter):
    door = await hosting(max_columns=100, max_rows=40)
    visitor = await door.enter("alice", term_size=(80, 24, 800, 480))
    await report_of(visitor)
    await visitor.press("s", "(24, 80, 800, 480)")
    for asked, given in {
        (80, 24, 960, 576): (24, 80, 960, 576),
        (200, 50, 2000, 1000): (40, 100, 1000, 800),
        (0, 30, 700, 2**31): (30, 80, 0, 0),
    }.items():
        visitor.channel.change_terminal_size(*asked)
        await visitor.press("s", str(given))


async def test_naming_a_public_key_without_holding_it_makes_only_a_guest(hosting, reporter):
    pair = asyncssh.load_keypairs([KEYS["alice"]])[0]
    pair.sign = asyncssh.load_keypairs([KEYS["bob"]])[0].sign
    connection = await (await hosting()).connect("alice", None, client_keys=[pair])
    session = await connection.create_process(term_type="xterm")
    assert "/guests/" in await session.stdout.readuntil("ready")


@pytest.mark.parametrize(
    ("limit", "words"), [("max_visitors", "host is full"), ("max_per_address", "your address")]
)
async def test_too_many_visitors(hosting, reporter, limit, words):
    door = await hosting(**{limit: 1})
    await report_of(await door.enter("alice"))
    assert words in await (await door.enter("bob")).last_words()
    await report_of(await door.enter("alice"))  # She takes her own place.


async def test_listed_keys_may_share_an_address_up_to_the_hosts_own_limit(
    hosting, reporter, tmp_path
):
    members = [f"member{number}" for number in range(9)]
    (tmp_path / "club").write_bytes(b"".join(KEYS[name].export_public_key() for name in members))
    door = await hosting(AuthorizedKeys(tmp_path / "club"), max_per_address=1, max_visitors=8)
    for name in members[:8]:
        await report_of(await door.enter(name))
    assert "host is full" in await (await door.enter(members[8])).last_words()


async def test_a_member_in_a_tunnel_lifts_no_limit_for_its_strangers(hosting, reporter):
    door = await hosting(max_per_address=1)
    code = door.host.gate.members.invite("anna")
    await report_of(await door.enter(f"anna+{code}"))
    await report_of(await door.enter("alice"))
    assert "your address" in await (await door.enter("bob")).last_words()


async def test_the_idle_limit_spares_a_waiting_player_and_a_watcher(hosting, reporter):
    door = await hosting(idle_time=3600)
    visitors = [await door.enter(name) for name in ("alice", "bob", "carol")]
    for visitor in visitors:
        await report_of(visitor)
    alice, bob, carol = (visit._person for visit in door.host._visits)
    lobby = door.host.dispatcher.lobby
    lobby.offer(alice, Proposal(Rules(), seat=Seat.FIRST))
    lobby.accept(bob, lobby.view().offers[0].id)
    lobby.join(carol, lobby.view().games[0].id)
    for visit in door.host._visits:
        visit._last_input -= 3601
    assert "away for a while" in await visitors[0].last_words()
    for visitor in visitors[1:]:
        await visitor.press("a", "got a")


async def test_too_many_at_the_door(hosting):
    door = await hosting(max_per_address=1)
    for _ in range(6):
        await door.connect("alice")
    with pytest.raises(asyncssh.DisconnectError, match="your address"):
        await door.connect("alice")


async def test_a_slow_login(hosting):
    door = await hosting(login_time=0.2)
    reader, writer = await asyncio.open_connection("127.0.0.1", door.port)
    assert b"took too long" in await reader.read()
    writer.close()
    await until(lambda: not door.host.connections)


async def test_an_idle_visitor_is_let_go_by_the_app_itself(hosting):
    visitor = await (await hosting(idle_time=0.2)).enter("alice")
    assert "away for a while" in await visitor.last_words()


async def test_the_window_is_bounded_and_follows_resizing(hosting):
    visitor = await (await hosting(max_columns=90, max_rows=30)).enter("alice", size=(200, 50))
    await visitor.see("at most 90 columns and 30 rows")
    assert "? Help" in visitor.line(29)
    visitor.channel.change_terminal_size(70, 26)
    await until(lambda: "? Help" in visitor.line(25), lambda: visitor.text)


@pytest.mark.parametrize(
    ("keys", "words"),
    [("." * 30_000, "more input than"), ("k", "unexpected error"), ("n", "unexpected error")],
    ids=["floods", "is killed", "talks nonsense"],
)
async def test_others_play_on_when_a_visitor(hosting, reporter, keys, words):
    door = await hosting(input_rate=2)
    alice, bob = await door.enter("alice"), await door.enter("bob")
    await report_of(bob)
    bob.send(keys)
    await until(lambda: words.encode() in bob.output)
    assert b"\x1b[?1049l" in bob.output
    await alice.press("a", "got a")


async def test_a_visitor_who_stops_reading_is_dropped(hosting, reporter):
    door = await hosting()
    alice, bob = await door.enter("alice"), await door.enter("bob", window=10_000)
    await report_of(bob)
    bob.channel.pause_reading()
    bob.send("w")
    await until(lambda: len(door.host.connections) == 1)
    await alice.press("a", "got a")


async def test_a_traceback_goes_to_the_host_alone(hosting, child_runs, capfd):
    child_runs(
        "import sys; from gomoku_app.ui.app import GomokuApp; from gomoku_app.cli import main;"
        "GomokuApp.on_play = lambda self: 1 / 0; raise SystemExit(main(['visit', sys.argv[1]]))"
    )
    visitor = await (await hosting()).enter("alice")
    await visitor.see("3  Lobby")
    visitor.send("1")
    assert (await visitor.last_words()).count("unexpected error") == 1
    assert b"ZeroDivision" not in visitor.output
    assert "ZeroDivisionError" in capfd.readouterr().err


async def test_no_files_engines_paths_or_suspending(hosting, home, tmp_path):
    engine = f'opponent = "own"\nbad = 1\nsize = "9x11"\n[engines]\nown = "touch {tmp_path}/ran"'
    with_settings(home, "alice", engine)
    (home_of(home, "alice") / "games.db").write_text("not a database, but long enough to look")
    (tmp_path / "game.txt").write_text("h8 i9 j10")
    visitor = await (await hosting()).enter("alice")
    await visitor.press("\x1a\x10", "Start a new game")  # Ctrl+Z, and the command palette.
    assert "Screenshot" not in visitor.text
    await visitor.press("\x1b", "3  Lobby")
    await visitor.press("1", "Your turn")
    await visitor.press(":c3\r", "cannot keep your games")
    await visitor.press("q", "3  Lobby")
    await visitor.press("61", "No games yet")
    await visitor.press(f"\x1b[200~{tmp_path}/game.txt\x1b[201~", "Enter OK")
    await visitor.press("\rie?", "Your rating, and the levels")
    assert "file" not in visitor.text
    await visitor.press("q", "No games yet")
    assert not (tmp_path / "ran").exists()
    assert b"visitors/" not in visitor.output


async def process_of(visitor):
    """Returns the ids of a reporter and its parent, and how many descriptors it has."""
    await visitor.press("p", "got p")
    return tuple(map(int, re.search(rb"pids (\d+) (\d+) (\d+)", visitor.output).groups()))


async def test_a_visitor_inherits_nothing_of_another_and_the_fork_server_may_die(hosting, reporter):
    door = await hosting()
    alice = await door.enter("alice", env={"NO_COLOR": "1"})
    _pid, server, descriptors = await process_of(alice)
    bob = await door.enter("bob")
    assert (await process_of(bob))[1:] == (server, descriptors)
    assert "NO_COLOR" not in await report_of(bob)
    process, _control = door.host.forks._running
    assert process.pid == server
    process.kill()
    process.wait()
    await alice.press("a", "got a")
    assert (await process_of(await door.enter("carol")))[1] != server


async def test_a_visit_leaves_no_process_descriptor_or_object_behind(hosting, reporter):
    door = await hosting()
    door.host.forks.start()
    descriptors = set(Path("/dev/fd").iterdir())
    visitor = await door.enter("alice")
    await report_of(visitor)
    [visit] = [weakref.ref(each) for each in door.host._visits]
    pid, _server, _open = await process_of(visitor)
    visitor.send("h")  # It will have to be killed.
    visitor.drop()
    await until(lambda: visit() is None)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    assert len(set(Path("/dev/fd").iterdir())) <= len(descriptors)
