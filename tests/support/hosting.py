"""A host on loopback, and visitors who reach it with asyncssh's client."""

import asyncio
import os
import re
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager

import asyncssh
import pyte

from gomoku_app.server.keys import id_of
from tests.support.terminal import GOMOKU

UP, DOWN, RIGHT, LEFT, QUIT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x11"
KEYS = defaultdict(lambda: asyncssh.generate_private_key("ssh-ed25519"))  # By their owner's name.


async def until(condition, describe=str):
    deadline = time.monotonic() + float(os.environ.get("PATIENCE", 40))
    while not condition():
        assert time.monotonic() < deadline, describe()
        await asyncio.sleep(0.02)


def home_of(home, name):
    return home / "server" / "visitors" / id_of(KEYS[name])


def with_settings(home, name, text):
    home_of(home, name).mkdir(parents=True)
    (home_of(home, name) / "settings.toml").write_text(text)


@contextmanager
def serving(*arguments, **env):
    """The real command. The process gets `said`, what it printed, and `port`."""
    command = [*GOMOKU, "serve", "--port", "0", *arguments]
    # Linux shares the processor out by session, and a real host is not in its clients'.
    options = {"stdout": subprocess.PIPE, "env": os.environ | env, "start_new_session": True}
    with subprocess.Popen(command, text=True, **options) as host:
        try:
            host.said = "".join(host.stdout.readline() for _ in range(4))
            host.port = int(re.search(r"-p (\d+)", host.said)[1])
            yield host
        finally:
            host.terminate()


class Door:
    def __init__(self, port, host=None):
        self.port, self.host = port, host
        self._connections = []

    async def connect(self, name, key=True, **options):
        """`key` is True for the name's own, another's name for theirs, or None."""
        keys = key and [KEYS[name if key is True else key]]
        usual = {"client_keys": keys, "known_hosts": None, "agent_path": None, "config": None}
        if not key:  # As OpenSSH does, and asyncssh only when it has something to answer with.
            usual["password"] = ""
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, username=name, **usual | options
        )
        self._connections.append(connection)
        return connection

    async def enter(self, name, key=True, size=(80, 24), **options):
        connection = await self.connect(name, key)
        usual = {"term_type": "xterm-256color", "term_size": size, "encoding": None}
        _, visitor = await connection.create_session(
            lambda: Visitor(connection, size), **usual | options
        )
        return visitor

    def drop_all(self):
        for connection in self._connections:
            connection.abort()


class Visitor(asyncssh.SSHClientSession):
    """The benchmark knows the screens only by the end of this class, and by `sit_down`."""

    def __init__(self, connection, size):
        self.connection = connection
        self.screen = pyte.Screen(*size)
        self.output = bytearray()
        self.changed = asyncio.Event()
        self.is_gone = False
        self._lines = {}
        self._stream = pyte.ByteStream(self.screen)

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.output += data
        self._stream.feed(data)
        self.changed.set()

    def connection_lost(self, exc):
        self.is_gone = True

    def line(self, y):
        """It is kept until it changes, or the benchmark's clients would be what is slow."""
        for dirty in self.screen.dirty:
            self._lines.pop(dirty, None)
        self.screen.dirty.clear()
        if y not in self._lines:
            row = self.screen.buffer[y]
            self._lines[y] = "".join([row[x].data for x in range(self.screen.columns)])
        return self._lines[y]

    @property
    def text(self):
        return "\n".join(map(self.line, range(self.screen.lines)))

    def send(self, keys):
        self.channel.write(keys.encode())

    async def see(self, text):
        await until(lambda: text in self.text, lambda: f"no {text!r} in\n{self.text}")

    async def press(self, keys, then):
        self.send(keys)
        await self.see(then)

    async def last_words(self):
        """What is left on the terminal once the visit is over."""
        await until(lambda: self.is_gone, lambda: self.text)
        return re.sub(rb"\x1b\[[^a-zA-Z]*.", b"", self.output.split(b"\x1b[?1049l")[-1]).decode()

    def drop(self):
        self.connection.abort()

    @property
    def point(self):
        """The cursor's, such as H8, or None where the screen shows no cursor."""
        return (found := re.match(r" *([A-Z]\d+) ", self.line(22))) and found[1]

    @property
    def move_number(self):
        return (found := re.search(r"Move (\d+) ", self.text)) and int(found[1])

    @property
    def has_turn(self):
        return "Your turn" in self.text

    @property
    def is_at_result(self):
        return "Play again" in self.text

    def play_again(self):
        self.send("1")

    async def see_board(self):
        await self.see("Enter Place")

    async def to_lobby(self):
        await self.see("3  Lobby")
        await self.press("3", " here")

    async def to_computer(self):
        """From the menu to the unfinished game, or else to a new one."""
        await self.see("3  Lobby")
        self.send("2")
        await until(lambda: "Enter Place" in self.text or "There is no unfinished" in self.text)
        if "Enter Place" not in self.text:
            self.send("1")
        await self.see_board()


async def sit_down(first, second):
    """From the menu to a game in which `first` starts."""
    await first.to_lobby()
    await second.to_lobby()
    await first.press("\r", "By chance")
    await first.press(UP * 3, "A rematch changes sides")
    await first.press(RIGHT, "Moving first is an advantage")
    await first.press("1", "Withdraw")
    await second.see("Play ")
    await second.press(DOWN, "Your opponent starts.")
    await second.press("\r", "Black to play")
    await first.see("Your turn")
