"""Build a wheel from the sdist, install it away from the checkout, and play it: `make wheel`."""

import json
import subprocess
import sys
import tempfile
import venv
from contextlib import chdir
from pathlib import Path

from tests.support.terminal import Terminal

PROJECT = Path(__file__).parent.parent


def play(gomoku: str, home: Path) -> None:
    """Use the installed program in ways that need each kind of packaged file that is not Python."""
    place = {"GOMOKU_HOME": str(home), "LC_ALL": "C.UTF-8", "TERM": "xterm-256color"}
    python = Path(gomoku).with_name("python")
    asks = "from gomoku_app.ai.analysis import is_compiled; print(is_compiled())"
    assert subprocess.check_output([python, "-c", asks], text=True) == "True\n"
    answer = subprocess.check_output([gomoku, "analyze", "h8a1i8a3j8a5", "--json", "--time", "1"])
    assert json.loads(answer)["win_in"] == 3
    match = [gomoku, "match", "casual", "beginner", "--games", "2"]
    subprocess.run(match, check=True, capture_output=True)
    with Terminal("--lang", "zh_CN", command=[gomoku], **place) as terminal:
        terminal.see("五子棋")
    with Terminal("--lang", "en", command=[gomoku], **place) as terminal:
        for keys, text in [
            ("", "Play"),
            ("5", "Lessons"),
            ("1", "0 of 29 done"),
            ("q", "Exit"),
            ("5", "Lessons"),
            ("2", "Next for you"),
            ("q", "Exit"),
            ("1", "Your turn"),
        ]:
            terminal.send(keys)
            terminal.see(text)
        terminal.send("\r")
        terminal.see("Computer played")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chdir(name):
        folder = Path(name)
        build = [sys.executable, "-m", "build", "--outdir", folder, PROJECT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        venv.create(folder / "venv", with_pip=True)
        [wheel] = folder.glob("*.whl")
        install = [folder / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*install, wheel], check=True)
        play(str(folder / "venv/bin/gomoku"), folder / "home")
        print(f"{wheel.name} installs and plays")


if __name__ == "__main__":
    main()
