import socket

import pytest

from gomoku_app.cli import main
from tests.support.hosting import serving


@pytest.fixture
def refusal(capsys, monkeypatch):
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)

    def run(*arguments):
        assert main(["serve", *map(str, arguments)]) != 0
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", "192.0.2.1", "example.invalid"])
def test_another_address_needs_consent(refusal, monkeypatch, address):
    monkeypatch.delattr("gomoku_app.cli.serve._serve")  # So that a failure here binds nothing.
    assert "--authorized-keys FILE" in refusal("--host", address)


def test_it_says_how_to_get_the_extra(refusal, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert "pip install '.[ssh]'" in refusal()


def test_bad_flags_and_files_are_named(refusal, tmp_path):
    assert "0 to 65535" in refusal("--port", 70000)
    assert "1 to 65535" in refusal("--max-visitors", 0)
    assert "No such file" in refusal("--authorized-keys", tmp_path / "friends")
    (tmp_path / "friends").write_text("alice\n")
    assert "No public keys" in refusal("--authorized-keys", tmp_path / "friends")


def test_a_port_in_use(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal("--port", taken.getsockname()[1])


def test_a_damaged_host_key_is_left_alone(refusal, home):
    (home / "server").mkdir(parents=True)
    (home / "server" / "host_key").write_text("half a key")
    assert "Move it away" in refusal("--port", 0)
    assert (home / "server" / "host_key").read_text() == "half a key"


def test_one_host_to_a_folder(refusal, home):
    with serving() as host:
        assert "@127.0.0.1" in host.said
        assert (home / "server").stat().st_mode & 0o777 == 0o700
        assert "Another gomoku serve" in refusal("--port", 0)
