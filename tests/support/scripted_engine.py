"""A Gomocup engine that plays the first free point, or misbehaves as its argument says.

    scripted_engine.py FOLDER [FAULT]

It logs what it reads to FOLDER/log and its process ids to FOLDER/pids. Only the first process to
use a folder has the fault, unless its name ends in `!`.
"""

import itertools
import os
import signal
import subprocess
import sys
import time

folder, fault = sys.argv[1], "".join(sys.argv[2:])
if os.path.exists(f"{folder}/pids") and not fault.endswith("!"):  # noqa: PTH110
    fault = ""
fault = fault.rstrip("!")


def note(name, text):
    with open(f"{folder}/{name}", "a") as file:  # noqa: PTH123
        print(text, file=file)


def say(text):
    os.write(1, f"{text}\r".encode())


def move():
    point = next(f"{x},{y}" for y in range(size) for x in range(size) if f"{x},{y}" not in taken)
    match fault:
        case "crash":
            sys.exit("out of stones")
        case "signal":
            os.kill(os.getpid(), signal.SIGKILL)
        case "hang":
            note("pids", subprocess.Popen(["sleep", "60"]).pid)
            note("log", "hanging")
            time.sleep(60)
        case "flood" | "one-line":
            for _ in itertools.count():
                os.write(1, b"MESSAGE hmm\n" * 500 if fault == "flood" else b"x" * 65536)
        case "error":
            return say("ERROR no \x1b[2Jidea")
        case "taken":
            return say(min(taken))
        case "far":
            return say("99,3")
        case "pass":
            return say("-1,-1")
        case "suggest":
            return say(f"SUGGEST {point}")
        case "chatty":
            os.write(1, b"MESSAGE 1,1\nDEBUG \xff\xfe\n\nUNKNOWN key\n")
            os.write(2, b"ERROR only a log\n")
        case "until-stopped":
            note("log", "hanging")
            while "YXSTOP" not in input():
                pass
    taken.add(point)
    return say(point)


def analyse(count):
    """As Rapfi does: it claims a win with the first free point, and thinks until it is stopped."""
    free = [f"{x},0" for x in range(size) if f"{x},0" not in taken]
    for index, point in enumerate(free[:count]):
        value, rate = ("+M7", 1) if index == 0 else (-120, 0.25)
        facts = f"PV {index}|NUMPV {count}|DEPTH 9|TOTALNODES 12345|EVAL {value}|WINRATE {rate}"
        for fact in f"{facts}|BESTLINE {point} 1,1 1,1|PV DONE".split("|"):
            say(f"INFO {fact}")
    while "YXSTOP" not in input():
        pass
    say(free[0])


note("pids", os.getpid())
size, taken = 0, set()
for line in sys.stdin:
    note("log", line.strip())
    command, _, rest = line.strip().partition(" ")
    if command == "START" and fault != "mute":
        size, taken = int(rest), set()
        say("ERROR only 20" if fault == "size" else "OK")
    elif command == "RECTSTART":
        say("UNKNOWN")
    elif command == "PLAY":
        taken.add(rest)
        say(rest)
    elif command == "END" and fault != "stay":
        break
    elif command == "TURN" or command.count(",") == 2:
        taken.add(rest or command.rpartition(",")[0])
    elif command == "YXSHOWINFO":
        say("MESSAGE INFO MAX_THREAD_NUM 1" if fault == "analyser" else "UNKNOWN")
    elif command == "YXNBEST":
        analyse(int(rest))
    if command in ("BEGIN", "TURN", "DONE") and fault != "analyser":
        move()
