"""Runs the scripted engine, and watches its processes."""

import shlex
import subprocess
import sys
import time
from pathlib import Path

_SCRIPT = Path(__file__).with_name("scripted_engine.py")


def command(folder, fault=""):
    return shlex.join([sys.executable, "-S", str(_SCRIPT), str(folder), fault])


def lines(path):
    return path.read_text().splitlines() if path.exists() else []


def eventually(holds):
    deadline = time.monotonic() + 15
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


def is_hanging(folder):
    return eventually(lambda: "hanging" in lines(folder / "log"))


def all_ended(folder):
    pids = ",".join(lines(folder / "pids"))
    assert pids

    def ended():
        states = subprocess.run(["ps", "-o", "stat=", "-p", pids], capture_output=True).stdout
        return all(state.startswith(b"Z") for state in states.split())

    return eventually(ended)
