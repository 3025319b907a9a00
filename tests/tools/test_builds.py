"""What an install does on systems other than this one."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from gomoku_app.ai.search.tables import WEIGHTS_FILE
from tools.installing import zig

HEADER = WEIGHTS_FILE.with_name("vectors.h")
PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]

needs_a_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="it needs a C compiler")


def test_zig_builds_for_the_oldest_processor_of_its_kind(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, check: commands.append(command))
    zig.compile_module("core.c", tmp_path / "core.so", [])
    assert "-mcpu=baseline" in commands[0]


@needs_a_compiler
@pytest.mark.parametrize(
    ("processor", "prefetch", "loops"),
    [
        ("_M_X64", "_mm_prefetch", "avx2_dense_layer"),
        ("_M_ARM64", "__prefetch", "plain_dense_layer"),
    ],
)
def test_microsofts_compiler_gets_prefetching_and_avx2(tmp_path, processor, prefetch, loops):
    """The header is preprocessed with that compiler's macros in place of this one's."""
    for name in "stddef.h", "intrin.h", "immintrin.h":
        (tmp_path / name).touch()
    source = f'#include "{HEADER}"\nUSED prefetch(table, 0); FASTEST(dense_layer)'
    options = "-E", "-P", "-undef", "-nostdinc", f"-I{tmp_path}", "-D_MSC_VER", f"-D{processor}"
    text = subprocess.check_output(["cc", *options, "-"], input=source, text=True)
    assert {prefetch, loops} <= set(re.findall(r"\w+", text.partition("USED")[2]))
    assert not re.search("__attribute__|__asm__|__builtin", text)


@pytest.mark.parametrize(
    ("system", "machine", "takes_newest"),
    [
        ("darwin", "x86_64", False),
        ("win32", "x86", False),
        ("darwin", "arm64", True),
        ("linux", "x86_64", True),
    ],
)
def test_the_ssh_extra_asks_for_a_cryptography_that_has_wheels(system, machine, takes_newest):
    here = {"sys_platform": system, "platform_machine": machine}
    asked = map(Requirement, PROJECT["optional-dependencies"]["ssh"])
    limits = [r.specifier for r in asked if r.name == "cryptography" and r.marker.evaluate(here)]
    assert all("48.0.1" in limit for limit in limits)
    assert all("49.0.0" in limit for limit in limits) == takes_newest


def test_only_training_installs_pytorch():
    lists = {"always": PROJECT["dependencies"], **PROJECT["optional-dependencies"]}
    assert [name for name, asked in lists.items() if "torch" in str(asked)] == ["train"]
