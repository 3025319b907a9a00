"""Playing on another machine through sshd, and OpenSSH's client at `gomoku serve`."""

import base64
import shlex
import subprocess

import pytest

from tests.support.hosting import serving
from tests.support.openssh import need, ssh, sshd
from tests.support.terminal import GOMOKU, Terminal


@pytest.fixture
def log_in(tmp_path, home):
    def run(*arguments, through=()):
        program = ["env", f"GOMOKU_HOME={home}", *through, *GOMOKU, *arguments]
        remote = f"echo $$ > {tmp_path / 'pid'}; exec {shlex.join(map(str, program))}"
        return Terminal("-t", remote, command=ssh(tmp_path, port))

    with sshd(tmp_path) as port:
        yield run


def click_resize_and_copy(terminal):
    terminal.until(lambda: "A B C" in terminal.text and "? Help" in terminal.text)
    row = next(y for y, line in enumerate(terminal.screen.display) if " 12 " in line[:14])
    letters = next(line for line in terminal.screen.display if "A B C" in line)
    terminal.click(letters.index("C"), row)
    terminal.see("1 C12")
    terminal.resize(120, 40)
    terminal.see("A   B   C")
    terminal.send("c\r")
    terminal.until(lambda: b";" + base64.b64encode(b"c12") + b"\a" in terminal.output)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def test_a_dropped_link_leaves_no_process_and_the_game_resumes(log_in, tmp_path):
    with log_in("play", "--as", "both") as terminal:
        click_resize_and_copy(terminal)
        pid = int((tmp_path / "pid").read_text())
        assert is_running(pid)
        terminal.process.kill()
        terminal.until(lambda: not is_running(pid))
    with log_in("play", "--resume") as terminal:
        terminal.see("1 C12")
        terminal.send("\x11")
        assert terminal.wait() == 0
        assert terminal.is_restored


def test_inside_tmux(log_in, tmp_path):
    config = tmp_path / "tmux.conf"
    config.write_text("set -g set-clipboard on\nset -g destroy-unattached on\n")
    tmux = [need("tmux"), "-u", "-S", tmp_path / "tmux", "-f", config, "new-session"]
    with log_in("play", "--as", "both", through=tmux) as terminal:
        terminal.screen.report_device_status = lambda *_, **__: None  # pyte lacks tmux's forms.
        click_resize_and_copy(terminal)
        terminal.send("\x11")
        assert terminal.wait() == 0


def test_openssh_lands_in_the_game_with_a_key_and_without(tmp_path, home):
    with serving("--open") as host:
        with Terminal(command=ssh(tmp_path, host.port, "alice")) as terminal:
            terminal.see("3  Lobby")
            terminal.send("3")
            terminal.see("You are alice ")
            terminal.send("\x11")
            assert terminal.wait() == 0
            assert terminal.is_restored
        with Terminal(command=ssh(tmp_path, host.port, "alice", key=False)) as terminal:
            terminal.until(lambda: "you are a guest" in terminal.words)
        seen = [need("ssh-keygen"), "-l", "-f", tmp_path / "known_hosts"]
        assert subprocess.check_output(seen, text=True).split()[1] in host.said
    assert (home / "server" / "host_key").stat().st_mode & 0o777 == 0o600
