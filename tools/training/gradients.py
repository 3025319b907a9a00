"""Compiles and loads `gradients.c`. It takes GCC or clang."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from gomoku_app.ai.search import constants as c

MOVES_WEIGHT = 0.25  # Of their loss, beside the value's.


@cache
def compiled() -> ctypes.CDLL:
    names = {name: value for name, value in vars(c).items() if name.isupper()}
    names["MOVES_WEIGHT"] = f"{MOVES_WEIGHT}f"
    options = ["-O3", "-march=native", "-ffast-math", "-fPIC"]
    options += [f"-D{name}={value}" for name, value in names.items()]
    compiler, source = shlex.split(os.environ.get("CC", "cc")), Path(__file__).with_suffix(".c")
    with tempfile.TemporaryDirectory() as folder:
        # Linked apart, as -ffast-math there would change the arithmetic of the whole process.
        subprocess.run([*compiler, *options, "-c", source], cwd=folder, check=True)
        link = "-shared", "gradients.o", "-o", "gradients.so", "-lm"
        subprocess.run([*compiler, *link], cwd=folder, check=True)
        library = ctypes.CDLL(f"{folder}/gradients.so")
    address, whole = ctypes.c_void_p, ctypes.c_int
    library.learn.argtypes = address, address, address, whole, address
    library.write_sample.argtypes = (
        *(address, address, address, whole, whole, address),
        *(whole, whole, whole, ctypes.c_float),
    )
    return library
