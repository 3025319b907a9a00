"""Compiling the search with zig, which pip can fetch, for this machine or another."""

import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

# Only where it has wheels.
REQUIREMENT = (
    "ziglang>=0.13; sys_platform in 'linux darwin win32'"
    " and platform_machine in 'x86_64 aarch64 arm64 AMD64 ARM64'"
)
OPTIONS = ["-O3", "-g0", "-fno-wrapv"]  # For any compiler that takes GCC's.
_WINDOWS = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}


def compile_module(
    source: str | Path,
    module: str | Path,
    headers: Iterable[str | Path],
    target: str = "",
    prefix: str | Path = sys.base_prefix,
) -> None:
    """Compile a C file into a Python extension module with zig.

    To build for another system, `target` is zig's name for it and `prefix` the folder of its
    Python.
    """
    if not target and sys.platform == "win32":
        target = f"{_WINDOWS[sysconfig.get_platform()]}-windows-gnu"
    command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-DNDEBUG", "-s", *OPTIONS]
    # Without this, zig uses every instruction of this processor, and an older one cannot run it.
    command += ["-mcpu=baseline"]
    command += [*(["-target", target] if target else []), *(f"-I{each}" for each in headers)]
    if "windows" in target:
        library = Path(prefix, "libs", f"python3{sys.version_info.minor}.lib")
        command += [str(library), *([] if target.startswith("x86-") else ["-DMS_WIN64"])]
    elif "macos" in target or (not target and sys.platform == "darwin"):
        command += ["-undefined", "dynamic_lookup"]
    Path(module).parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*command, str(source), "-o", str(module)], check=True)
