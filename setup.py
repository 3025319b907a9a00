"""Compiles the search. If that cannot be done, it runs interpreted."""

import os
import re
import runpy
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from subprocess import CalledProcessError

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE = "gomoku_app.ai.search"
SEARCH = Path("src", *PACKAGE.split("."))
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy; the C types are in the .pxd files.
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}
zig = runpy.run_path("tools/installing/zig.py")


def declare_constants() -> None:
    """Write constants.pxd, which declares the search's constants as a C enum."""
    names = runpy.run_path(str(SEARCH / "constants.py"))
    lines = [f"    {name} = {value}\n" for name, value in names.items() if name.isupper()]
    text = "# Made by setup.py from constants.py.\ncdef enum:\n" + "".join(lines)
    (SEARCH / "constants.pxd").write_text(text)


def join_modules() -> Path:
    """Write the modules that `core` imports as one, and their C types as one."""
    names = re.findall(rf"from {PACKAGE}\.(\w+) import", (SEARCH / "core.py").read_text())
    among_them = re.compile(rf"from {PACKAGE}\.({'|'.join(names)}) c?import .*")
    joined = Path("build", "joined", *PACKAGE.split("."), "core.py")
    joined.parent.mkdir(parents=True, exist_ok=True)
    for suffix in (".py", ".pxd"):
        text = "".join((SEARCH / name).with_suffix(suffix).read_text() for name in names)
        joined.with_suffix(suffix).write_text(among_them.sub("", text))
    return joined


def translate() -> str:
    """Translate the search to C with Cython, and return the path of the C file."""
    declare_constants()
    core = Extension(f"{PACKAGE}.core", [join_modules().as_posix()])
    # Forced, since Cython does not see every header that a module depends on.
    options = {"include_path": ["src", "build/joined"], "force": True, "quiet": True}
    return cythonize([core], compiler_directives=DIRECTIVES, **options)[0].sources[0]


class BuildSearch(build_ext):
    def build_extensions(self) -> None:
        """Compile the search with the system's compiler or zig, or else leave it interpreted.

        The C is made only now, since pip runs this file several times for one install.
        """
        self.force = True
        if os.environ.get("GOMOKU_INTERPRETED"):
            self._discard()
            return
        self.extensions[0].sources = [translate()]
        if not (self._compile() or self._compile_with_zig()):
            print("warning: the search will run interpreted, and slowly", file=sys.stderr)
            self._discard()

    def copy_file(self, source, target, *arguments, **options):
        """Copy a file into place by a rename, as a running game may have the old module mapped."""
        shutil.copy(source, f"{target}.new")
        Path(f"{target}.new").replace(target)
        return target, True

    def _compile(self) -> bool:
        """Compile with the system's compiler, and return whether that worked."""
        if self.compiler.compiler_type == "unix":
            self.extensions[0].extra_compile_args = zig["OPTIONS"]
        try:
            super().build_extensions()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"warning: {error}", file=sys.stderr)
            return False
        return True

    def _compile_with_zig(self) -> bool:
        """Compile with zig if the build backend has fetched it, and return whether that worked."""
        [core] = self.extensions
        if not find_spec("ziglang"):
            return False
        try:
            module = self.get_ext_fullpath(core.name)
            zig["compile_module"](core.sources[0], module, [SEARCH, *self.include_dirs])
        except CalledProcessError:
            return False
        return True

    def _discard(self) -> None:
        """Delete any compiled search, so that the interpreted one is used."""
        for extension in self.extensions:
            built = Path(self.get_ext_fullpath(extension.name))
            built.unlink(missing_ok=True)
            (SEARCH / built.name).unlink(missing_ok=True)
        self.extensions = []


if __name__ == "__main__":
    core = Extension(f"{PACKAGE}.core", [], include_dirs=[str(SEARCH)])
    setup(ext_modules=[core], cmdclass={"build_ext": BuildSearch})
