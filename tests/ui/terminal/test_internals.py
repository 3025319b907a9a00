"""The private parts of Textual, Rich and asyncssh that we use are there, and used in one place.

A private name that is imported fails by itself once it is gone. One that is overridden or
assigned would just stop having any effect, so those are checked here.
"""

import ast
import inspect
import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import asyncssh
import pytest
from rich import _wrap
from textual import _callback
from textual._compositor import Compositor
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers import linux_driver
from textual.screen import Screen
from textual.widgets import OptionList

import gomoku_app
from gomoku_app.server.connection import Connection
from gomoku_app.ui.terminal import internals

SOURCE = Path(gomoku_app.__file__).parent
OVERRIDDEN = {
    internals.HookedApp: "_post_message _display _handle_exception _print_error_renderables",
    internals._SpanCompositor: "render_partial_update _render_chops",
    internals._StripsUpdate: "render_segments",
    Connection: "connection_made data_received connection_lost",
}
ATTRIBUTES = {
    App: "_driver _context _exception _exit_renderables",
    Screen: "_compositor _layout_required",
    Compositor: "_dirty_regions _regions_to_spans",
    OptionList: "_move_page",
    XTermParser: "_timeout_time",
}


def attributes_of(kind):
    """The names that a class and its bases define, or set on their instances."""
    sources = (inspect.getsource(base) for base in kind.__mro__ if base.__module__ != "builtins")
    return {*dir(kind), *re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", "".join(sources))}


@pytest.mark.parametrize("kind", OVERRIDDEN)
def test_each_overridden_method_exists_with_as_many_parameters(kind):
    for name in OVERRIDDEN[kind].split():
        ours, theirs = vars(kind)[name], getattr(kind.__base__, name)
        assert ours.__code__.co_argcount == theirs.__code__.co_argcount, name


@pytest.mark.parametrize("kind", ATTRIBUTES)
def test_each_private_attribute_exists(kind):
    assert set(ATTRIBUTES[kind].split()) <= attributes_of(kind)


@pytest.mark.parametrize(
    ("module", "use"),
    [
        (_callback, "_count_parameters("),
        (_wrap, "re_word.match("),
        (linux_driver, "XTermParser("),
        (linux_driver, "getincrementaldecoder("),
    ],
)
def test_each_replaced_global_is_still_used(module, use):
    assert use in inspect.getsource(module)


def test_our_connection_overwrites_nothing_of_asyncssh():
    ours = set(re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(Connection)))
    assert ours
    assert not ours & attributes_of(asyncssh.SSHServerConnection)


def private_uses(path):
    """The private names of the libraries that a module imports, or reads from another object."""
    private = {name for names in ATTRIBUTES.values() for name in names.split()}
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (f"{getattr(node, 'module', '')}.{each.name}" for each in node.names)
            yield from (n for n in names if re.match(r"\.?(textual|rich|asyncssh)\b.*\._", n))
        elif isinstance(node, ast.Attribute) and node.attr in private and "ui" in path.parts:
            yield node.attr


def test_no_other_module_uses_private_parts():
    users = [path.name for path in SOURCE.rglob("*.py") if any(private_uses(path))]
    assert users == ["internals.py"]


@pytest.mark.parametrize("name", ["textual", "rich", "asyncssh"])
def test_the_installed_release_is_the_pinned_one(name):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert (
        f"{name}=={version(name)}"
        in project["dependencies"] + project["optional-dependencies"]["ssh"]
    )
