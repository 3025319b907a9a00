import pytest

from tests.support.driving import SlowBot


@pytest.fixture
def slow_bot(monkeypatch):
    bot = SlowBot()
    monkeypatch.setattr("gomoku_app.ui.game.computer.make_bot", lambda *_, **__: bot)
    yield bot
    bot.go.set()


@pytest.fixture
def settings_file(home):
    home.mkdir()
    return home / "settings.toml"
