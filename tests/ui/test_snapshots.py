"""Every scene as a picture. The same run checks that no window clips any of its text."""

import pytest

from gomoku_app.ui.widgets.caption import Caption
from tests.support.clipping import clipped_in_any_window
from tests.support.driving import app_at, using
from tests.support.scenes import SCENES

# One state of each screen also has a picture in a larger window, and one in Chinese.
MAIN = """menu set-up opponents game tic-tac-toe help resign result renju swap2 hint-line library
opening-offers progress study explorer review today puzzles puzzle lessons lesson settings
lobby""".split()  # noqa: SIM905


def unclipped(scene):
    async def reach(pilot):
        await scene.reach(pilot)
        assert not await clipped_in_any_window(pilot)

    return reach


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")


@pytest.mark.parametrize("name", SCENES)
def test_small(snap_compare, name):
    scene = SCENES[name]
    assert snap_compare(scene.app(), terminal_size=(80, 24), run_before=unclipped(scene))


@pytest.mark.parametrize("name", MAIN)
def test_large(snap_compare, name):
    scene = SCENES[name]
    assert snap_compare(scene.app(), terminal_size=(120, 30), run_before=scene.reach)


@pytest.mark.parametrize("name", MAIN)
def test_chinese(snap_compare, name, chinese):
    test_small(snap_compare, name)


@pytest.mark.parametrize("name", [name for name in SCENES if name not in MAIN])
async def test_chinese_is_not_clipped(name, chinese):
    async with SCENES[name].app().run_test(size=(80, 24)) as pilot:
        await unclipped(SCENES[name])(pilot)


@pytest.mark.parametrize(
    "css",
    [
        "text-wrap: nowrap;",
        "text-wrap: nowrap; text-overflow: clip;",
        "height: 1;",
        "height: auto; width: 100;",
    ],
)
async def test_clipped_text_is_found(css):
    async with using(app_at()) as user:
        caption = Caption("word " * 19)
        caption.set_styles(f"dock: top; {css}")
        await user.screen.mount(caption)
        await user.drawn()
        assert list(await clipped_in_any_window(user.pilot)) == [(80, 24)]
