import pytest

from tests.support.scenes import SCENES

# One state of each screen is also seen in a larger window, and in Chinese.
MAIN = """menu set-up opponents custom game tic-tac-toe help resign result renju swap2 hint library
opening-offers progress filter study explorer comment review puzzles puzzle chapter
lesson settings lobby lobby-offer"""


def compare(snap_compare, name, size):
    scene = SCENES[name]
    return snap_compare(scene.app(), terminal_size=size, run_before=scene.reach)


@pytest.mark.parametrize("name", SCENES)
def test_small(snap_compare, name):
    assert compare(snap_compare, name, (80, 24))


@pytest.mark.parametrize("name", MAIN.split())
def test_large(snap_compare, name):
    assert compare(snap_compare, name, (120, 30))


@pytest.mark.parametrize("name", MAIN.split())
def test_chinese(snap_compare, name, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert compare(snap_compare, name, (80, 24))
