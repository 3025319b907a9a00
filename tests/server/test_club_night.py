"""A whole tournament through OpenSSH's client, with a dropped link and a killed host."""

import csv
import re
from contextlib import ExitStack

from gomoku_app.cli import main
from gomoku_app.records import read_file
from tests.support.hosting import DOWN, serving
from tests.support.openssh import ssh
from tests.support.terminal import Terminal

HOME = "\x1b[H"


class Desk(Terminal):
    """Reads the room's other terminals too, since ssh sends no keys while its output waits."""

    def __init__(self, room, command):
        super().__init__(command=command)
        self._room = room
        room.append(self)

    def read(self, seconds=0.05):
        for other in self._room:
            Terminal.read(other, 0)
        return super().read(seconds)


def press(terminal, keys, then):
    terminal.send(keys)
    terminal.see(then)


def boards_of(terminals):
    """Returns each game's two names, with the one who starts first."""
    boards = []
    for name, terminal in terminals.items():
        terminal.see("Move 1")
        terminal.until(lambda: "x Resign" in terminal.text)  # noqa: B023 (the frame's last line)
        if "Your turn" in terminal.text:
            [other] = set(re.findall(r"player\d\d", terminal.text)) - {name}
            boards.append((name, other))
    assert sorted(sum(boards, ())) == sorted(terminals)
    return boards


def test_a_club_night(tmp_path, capsys, players=4, rounds=2):
    names, logins = [f"player{number}" for number in range(10, 10 + players)], {}
    for name in names:
        (tmp_path / name).mkdir()
        assert main(["club", "invite", name, *["--organiser"] * (name == names[0])]) == 0
        logins[name] = re.search(r"(\S+)@", capsys.readouterr().out)[1]

    room = []
    with ExitStack() as opened:

        def connect(name):
            command = ssh(tmp_path / name, host.port, logins[name])
            return opened.enter_context(Desk(room, command))

        host = opened.enter_context(serving())
        at = {name: connect(name) for name in names}
        for terminal in at.values():
            terminal.see("3  Lobby")
            press(terminal, "3", "2 Tournament")
            press(terminal, "2", "No tournament is open")
        press(at[names[0]], "\r", "Swiss, 2 rounds")
        press(at[names[0]], DOWN * (rounds - 1) + "\r", "10+5")
        at[names[0]].send("1")
        for terminal in at.values():
            terminal.see("Enter the tournament")
            press(terminal, HOME + "\r", "Leave the tournament")

        for number in range(1, rounds + 1):
            at[names[0]].see(f"Start round {number}")
            press(at[names[0]], HOME + "\r", "Are you sure?")
            at[names[0]].send("y")
            boards = boards_of(at)
            for first, second in boards:
                press(at[first], ":h8\r", "1 H8")
                at[second].see("Your turn")
                press(at[second], ":h9\r", "2 H9")
            if number == 1:
                first, second = boards[0]
                at[second].process.kill()
                at[first].see("has dropped out")
                at[second] = connect(second)
            if number == 2:
                host.kill()
                host.wait()
                room.clear()  # pyte cannot read half a frame that runs into a message from ssh.
                host = opened.enter_context(serving())
                at = {name: connect(name) for name in names}
            for first, second in boards:
                at[second].see("2 H9")
                press(at[second], "x", "Resign this game?")
                at[second].send("y")
                for name in (second, first):
                    at[name].see("Review")
                    press(at[name], "\x1b", "Tournament ·")

        for terminal in at.values():
            terminal.see("Won by")
        press(at[names[0]], "\x14", "/mute")
        at[names[0]].send("Well played\r")
        at[names[1]].see("Well played")
        for name in ("table.csv", "games.sgf"):
            assert main(["club", "export", str(tmp_path / name)]) == 0
    assert main(["club", "export", str(tmp_path / "ratings.csv"), "--ratings"]) == 0

    games = read_file(tmp_path / "games.sgf").records
    assert len(games) == rounds * players // 2
    table = list(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))
    wins = {name: sum(game.black == name for game in games) for name in names}
    assert {line["name"]: float(line["points"]) for line in table} == wins
    ratings = csv.DictReader((tmp_path / "ratings.csv").read_text().splitlines())
    assert [line["games"] for line in ratings] == [str(rounds)] * players
