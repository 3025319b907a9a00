"""Redraw screenshots/ from the real app: `make screenshots`.

The PNG files are left alone. They are captures of real terminals: pixels.png of kitty, and
characters.png of a terminal built on VTE.
"""

import asyncio
import os
import tempfile
from pathlib import Path

from tests.support.scenes import ANALYSIS, SCENES, Scene
from tools.pictures import picture_of

FOLDER = Path(__file__).parent.parent / "screenshots"
_SHOWN = """menu set-up game game-19x19 tic-tac-toe result renju swap2 library opening-offers
explorer hint-line review progress today puzzles puzzle lesson-four-three lobby settings
takeaway book"""
_LARGE = {"game", "result", "analysis", "review"}


def take(scene: Scene, size: tuple[int, int], locale: str = "C.UTF-8") -> str:
    """Return the SVG of a scene in a window of this size, with a new home folder."""
    os.environ.pop("NO_COLOR", None)
    os.environ.pop("LANGUAGE", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(COLORTERM="truecolor", TERM="xterm", LC_ALL=locale, GOMOKU_HOME=home)
        return asyncio.run(_take(scene, size))


async def _take(scene: Scene, size: tuple[int, int]) -> str:
    app = scene.app()
    async with app.run_test(size=size) as pilot:
        await scene.reach(pilot)
        return picture_of(app)


def main() -> None:
    shown = {name: SCENES[name] for name in _SHOWN.split()} | {"analysis": ANALYSIS}
    pictures = {
        name: take(s, (140, 50) if name in _LARGE else (80, 24)) for name, s in shown.items()
    }
    pictures["game-chinese"] = take(SCENES["game"], (80, 24), "zh_CN.UTF-8")
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    for name, picture in pictures.items():
        (FOLDER / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
