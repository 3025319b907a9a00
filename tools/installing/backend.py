"""The setuptools backend, which also fetches a C compiler for a machine that has none."""

import os
import sysconfig
import tempfile
from contextlib import chdir
from pathlib import Path

import zig
from setuptools import Distribution, Extension, build_meta
from setuptools.build_meta import *  # noqa: F403
from setuptools.errors import BaseError, CCompilerError


def get_requires_for_build_wheel(config_settings=None):
    return build_meta.get_requires_for_build_wheel(config_settings) + _compiler()


def get_requires_for_build_editable(config_settings=None):
    return build_meta.get_requires_for_build_editable(config_settings) + _compiler()


def _compiler() -> list[str]:
    """Return zig as a build requirement if the search is to be compiled and nothing else can."""
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    is_wanted = has_headers and not os.environ.get("GOMOKU_INTERPRETED")
    return [zig.REQUIREMENT] if is_wanted and not _has_compiler() else []


def _has_compiler() -> bool:
    """Tell whether setuptools can compile an extension on this machine."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("probe.c").write_text("#include <Python.h>\nvoid *PyInit_probe(void) { return 0; }\n")
        try:
            Distribution({"ext_modules": [Extension("probe", ["probe.c"])]}).run_command(
                "build_ext"
            )
        except (BaseError, CCompilerError, OSError):
            return False
    return True
