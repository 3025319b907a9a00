import pytest

from tools.scenes import SIZES
from tools.screenshots import SCENES

# Other states of a screen that is already seen at every size and in each language.
VARIANTS = {
    *("game-19x19", "threats", "guard", "review-line", "lesson-four-three"),
    *("lobby-watching", "lobby-dropped"),
}
EACH_SCREEN = [name for name in SCENES if name not in VARIANTS]


def compare(snap_compare, name, size):
    scene = SCENES[name]
    return snap_compare(scene.app(), terminal_size=SIZES[size], run_before=scene.reach)


@pytest.mark.parametrize("name", SCENES)
def test_small(snap_compare, name):
    assert compare(snap_compare, name, "80x24")


@pytest.mark.parametrize("name", EACH_SCREEN)
def test_large(snap_compare, name):
    assert compare(snap_compare, name, "120x40")


@pytest.mark.parametrize("name", EACH_SCREEN)
def test_chinese(snap_compare, name, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert compare(snap_compare, name, "80x24")
