"""Make screenshots/ anew from the real app: `make screenshots`."""

import asyncio
import os
import tempfile
from pathlib import Path

from tools.pictures import picture_of
from tools.scenes import SCENES, SIZES, Scene

FOLDER = Path(__file__).parent.parent / "screenshots"
# Small stones are characters, so these come out best at 80x24; the rest show large ones.
_LARGE = {"game", "result"}


async def _take(scene: Scene, size: tuple[int, int]) -> str:
    app = scene.app()
    async with app.run_test(size=size) as pilot:
        await scene.reach(pilot)
        return picture_of(app)


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    os.environ.update(COLORTERM="truecolor", TERM="xterm-256color", LC_ALL="C.UTF-8")
    FOLDER.mkdir(exist_ok=True)
    for name, scene in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["GOMOKU_HOME"] = home
            picture = asyncio.run(_take(scene, SIZES["120x40" if name in _LARGE else "80x24"]))
        (FOLDER / f"{name}.svg").write_text(picture, encoding="utf-8")
        print(name)


if __name__ == "__main__":
    main()
