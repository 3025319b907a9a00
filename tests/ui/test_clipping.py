import pytest

from tests.support.clipping import clipped_in_any_window
from tests.support.scenes import SCENES


@pytest.mark.parametrize("locale", ["C.UTF-8", "zh_CN.UTF-8"])
@pytest.mark.parametrize("name", SCENES)
async def test_no_text_is_clipped(name, locale, monkeypatch):
    monkeypatch.setenv("LANG", locale)
    async with SCENES[name].app().run_test(size=(80, 24)) as pilot:
        await SCENES[name].reach(pilot)
        assert not await clipped_in_any_window(pilot)
