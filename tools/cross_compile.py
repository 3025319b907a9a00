"""Compiles the search for other systems: `python -m tools.cross_compile TARGET=FOLDER...`.

It needs Cython and ziglang. Each argument is a target and the folder of a Python for it, of this
one's version, as in aarch64-linux-gnu=FOLDER. The modules are left in build/cross.
"""

import runpy
import sys
from pathlib import Path

from tools.installing import zig


def main() -> None:
    build = runpy.run_path("setup.py")
    source = build["translate"]()
    for target, _sign, prefix in (argument.partition("=") for argument in sys.argv[1:]):
        headers = next(Path(prefix, "include").rglob("Python.h")).parent
        module = Path("build/cross", target, "core.pyd" if "windows" in target else "core.so")
        zig.compile_module(source, module, [build["SEARCH"], headers], target, prefix)
        print(f"{module}: {module.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
