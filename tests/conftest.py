import gc
import os
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from gomoku_app.config.preferences import overrides
from gomoku_app.language import speak
from tests.support.caches import share_parsed_css

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# At the usual threshold, a seventh of a screen test's time goes to collecting garbage.
gc.set_threshold(50_000)
share_parsed_css()

# xdist's workers inherit COLUMNS and LINES from readline, and they override a terminal's size.
for name in ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "COLUMNS", "LINES"):
    os.environ.pop(name, None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each process would compile the app again.
os.environ.update(LANG="C.UTF-8", TERM="xterm-256color", COLORTERM="truecolor")


def pytest_addoption(parser):
    parser.addoption("--jitter", metavar="SEED", help="delay threads and the event loop at random")


def pytest_collection_finish():
    """As the app does once it has started, so that each collection has less to look at."""
    gc.freeze()


def pytest_runtest_logfinish():
    """Likewise after each test, or a visitor's app would go through all that earlier ones left."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real settings and games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GOMOKU_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english():
    yield
    overrides.language, overrides.ascii, overrides.draws_wide = None, False, False
    overrides.graphics = None
    speak("en")


@pytest.fixture(autouse=True)
def patient_input(monkeypatch):
    """However slow the disk, a key waits for the work of the key before it."""
    monkeypatch.setattr("gomoku_app.ui.input_queue._PATIENCE", 30)


@pytest.fixture(autouse=True)
def jitter(request, monkeypatch):
    if seed := request.config.getoption("jitter"):
        from tests.support.jitter import add_jitter

        add_jitter(monkeypatch, Random(seed + request.node.nodeid))
