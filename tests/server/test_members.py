"""Invitations, and who gets into a club's host."""

import re
import socket
import subprocess
import time

import asyncssh
import pytest

from gomoku_app.cli import main
from gomoku_app.server.database import shared_database
from gomoku_app.server.members import INVITATION_DAYS, Members
from tests.support.hosting import KEYS, serving, until
from tests.support.openssh import ssh, sshd
from tests.support.terminal import Terminal


@pytest.fixture
def club(capsys):
    def run(*arguments, status=0):
        assert main(["club", *map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


@pytest.fixture
def invite(club):
    return lambda *arguments: re.search(r"(\S+)@", club("invite", *arguments))[1]


@pytest.fixture(autouse=True)
def short_pause(monkeypatch):
    monkeypatch.setattr("gomoku_app.server.gate._SECONDS_AFTER_WRONG_GUESS", 0.01)


async def ticket_of(door, login, key, **options):
    connection = await door.connect(login, key, **options)
    port = connection.get_extra_info("sockname")[1]
    [ours] = [each for each in door.host.connections if each.get_extra_info("peername")[1] == port]
    return ours.ticket


async def is_refused(door, login, key, **options):
    try:
        await door.connect(login, key, **options)
    except asyncssh.PermissionDenied:
        return True
    return False


async def test_a_code_works_once_and_nobody_else_gets_in(hosting, invite):
    door = await hosting(is_open=False)
    assert await is_refused(door, "anna", "anna")
    login = invite("anna")
    for name, key in [("anna", "anna"), ("anna", None), ("anna+wrong", "anna"), ("anna+", None)]:
        assert await is_refused(door, name, key)
    anna = await ticket_of(door, login, "anna")
    assert anna.member.name == "anna"
    assert await is_refused(door, login, "thief")
    assert await is_refused(door, login, None)
    assert await ticket_of(door, login, "anna") == await ticket_of(door, "any", "anna") == anna


async def test_naming_a_key_without_holding_it_gives_nothing(hosting, invite):
    door, login = await hosting(is_open=False), invite("anna")
    pair = asyncssh.load_keypairs([KEYS["anna"]])[0]
    pair.sign = asyncssh.load_keypairs([KEYS["ben"]])[0].sign
    assert await is_refused(door, login, None, client_keys=[pair], kbdint_auth=False)
    await door.connect(login, "anna")  # The code is still good.
    assert await is_refused(door, "anna", None, client_keys=[pair])


async def test_a_second_device_and_a_lost_key_keep_the_home_folder(hosting, invite):
    door = await hosting()
    home = door.host.store.admit((await ticket_of(door, "anna", "laptop")).id, "anna").id
    assert (await ticket_of(door, invite("anna"), "laptop")).id == home
    assert (await ticket_of(door, invite("anna"), "phone")).id == home
    login = invite("anna", "--lost")
    assert await is_refused(door, "anna", "laptop")  # Even at an open host.
    assert await is_refused(door, "anna", "phone")
    assert (await ticket_of(door, login, "new laptop")).id == home
    assert (await ticket_of(door, invite("ben"), "laptop")).id != home
    assert door.host.store.admit("a stranger", "Anna").name.startswith("Anna#")


async def test_a_removed_member_is_dropped_and_cannot_begin_a_visit(hosting, invite, club):
    door = await hosting(is_open=False)
    anna = await door.enter(invite("anna"), "anna")
    waiting, unused = await door.connect("anna"), invite("anna")
    await until(lambda: anna.output)
    club("remove", "Anna")
    assert "ended your access" in await anna.last_words()
    assert "ended your access" in (await waiting.run(term_type="xterm")).stderr
    assert await is_refused(door, "anna", "anna")
    assert await is_refused(door, unused, "phone")


async def test_wrong_guesses_wait_for_each_other(hosting, invite, monkeypatch):
    monkeypatch.setattr("gomoku_app.server.gate._SECONDS_AFTER_WRONG_GUESS", 0.2)
    gate, began = (await hosting(is_open=False)).host.gate, time.monotonic()
    assert not await gate.is_invitation("wrong")
    assert not await gate.for_password("anna", "wrong")
    assert not await gate.is_invitation("wrong again")
    assert time.monotonic() - began >= 0.4


def test_a_code_expires_and_is_not_stored(home):
    now = 0
    with shared_database(home / "server") as database:
        members = Members(database, lambda: now)
        replaced, code = members.invite("anna"), members.invite("anna")
        assert members.invited_by(code.upper())
        assert not members.invited_by(replaced)
        assert code[:9] not in "".join(database.iterdump())
        now = INVITATION_DAYS * 24 * 60 * 60
        assert not members.redeem(code, "a key")


def test_the_commands_name_what_is_wrong(club):
    assert "no members yet" in club("members")
    assert "-p 22 anna+" in club("invite", "anna", "--host", "example.org", "--port", 22)
    assert "@example.org" in club("invite", "bill")
    assert re.match(r"anna +0 devices, invited until", club("members"))
    assert 'like "bill"' in club("invite", "b1ll", status=1)
    for name in ("a b", "a;ls", "=1+1", "安娜", "far-too-long-a-name"):
        assert "cannot be a member's name" in club("invite", name, status=1)
    assert "without a port" in club("invite", "anna", "--host", "a;ls", status=2)
    assert "no member" in club("remove", "cleo", status=1)
    assert "no member" in club("invite", "cleo", "--lost", status=1)


def test_openssh_joins_through_a_tunnel_with_a_key_and_without(tmp_path, invite):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving("--max-per-address", "1") as host, sshd(tmp_path, forwards=True) as relay:
        assert "Only the club's members" in host.said
        program, *flags = ssh(tmp_path, relay)
        forward = f"127.0.0.1:{port}:127.0.0.1:{host.port}"
        with Terminal("echo up; cat", command=[program, "-R", forward, *flags]) as tunnel:
            tunnel.see("up")
            stranger = subprocess.run(ssh(tmp_path, port, "anna"), capture_output=True)
            assert b"Permission denied" in stranger.stderr
            anna, ben = invite("anna"), invite("ben")
            with Terminal(command=ssh(tmp_path, port, ben, key=False)) as terminal:
                terminal.see("type it here")
                password = re.search(r"password is (\S{14})", terminal.text)[1]
                terminal.send("a slip\r")
                terminal.until(lambda: terminal.text.count("type it here") == 2)
                terminal.send(password + "\r")
                terminal.see("3  Lobby")
            with Terminal(command=ssh(tmp_path, port, "anna", key=False)) as terminal:
                terminal.see("Password:")
                terminal.send(password + "\r")
                terminal.until(lambda: terminal.text.count("Password:") == 2)
            with (
                Terminal(command=ssh(tmp_path, port, anna)) as with_key,
                Terminal(command=ssh(tmp_path, port, ben, key=False)) as without,
            ):
                without.see("Password:")
                without.send(password + "\r")
                for name, terminal in (("anna", with_key), ("ben", without)):
                    terminal.see("3  Lobby")
                    terminal.send("3")
                    terminal.see(f"You are {name} ")
