"""Make screenshots/ anew from the real app: `make screenshots`.

pixels.png is left alone: it is a capture of a real kitty window, 96x35.
"""

import asyncio
import os
import tempfile
from pathlib import Path

from tests.support.scenes import ANALYSIS, SCENES, Scene
from tools.pictures import picture_of

FOLDER = Path(__file__).parent.parent / "screenshots"
_SHOWN = """menu set-up game game-19x19 tic-tac-toe result renju swap2 library
opening-offers explorer hint review progress puzzles puzzle lesson lobby settings"""
_LARGE = {"game", "result", "analysis", "review"}


def take(scene: Scene, size: tuple[int, int], locale: str = "C.UTF-8") -> str:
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
