import pytest

from tools.scenes import SCENES, SIZES


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    scene = SCENES[name]
    assert snap_compare(scene.app(), terminal_size=SIZES[size], run_before=scene.reach)
