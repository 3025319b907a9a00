import pytest

from tests.ui.driving import SlowBot


@pytest.fixture
def slow_bot(monkeypatch):
    bot = SlowBot()
    monkeypatch.setattr("gomoku_app.ui.sitting.make_bot", lambda *_, **__: bot)
    yield bot
    bot.go.set()
