"""The setuptools backend, which also fetches a C compiler for a machine that has none."""

import os
import shlex
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403

# Only where it has wheels, and can stand in for a compiler that takes Unix options.
ZIG = "ziglang>=0.13; sys_platform in 'linux darwin' and platform_machine in 'x86_64 aarch64 arm64'"


def get_requires_for_build_wheel(config_settings=None):
    return build_meta.get_requires_for_build_wheel(config_settings) + _compiler()


def get_requires_for_build_editable(config_settings=None):
    return build_meta.get_requires_for_build_editable(config_settings) + _compiler()


def _compiler() -> list[str]:
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    is_wanted = has_headers and not os.environ.get("GOMOKU_INTERPRETED")
    return [ZIG] if is_wanted and not _has_compiler() else []


def _has_compiler() -> bool:
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text("#include <stdlib.h>\nint main(void) { return 0; }\n")
        try:
            subprocess.run([*command, "probe.c"], cwd=folder, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            return False
    return True
