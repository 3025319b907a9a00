"""What has been released stays: names may be added here, and parameters after these."""

import importlib
import inspect

import pytest

RELEASED = {
    "game": "PASS Colour Ending GomokuError Move Node Outcome Point Position Record Rule Rules",
    "records": "Format Reading Writing read read_file write write_file",
    "ai": "Bot Decision Level Limits Reason make_bot",
}
PARAMETERS = {
    "game.Node": "move colour comment parent children setup properties",
    "game.Outcome": "ending winner line",
    "game.Point": "column row",
    "game.Record": "start root black white date result",
    "game.Rules": "width height connect rule",
    "records.Reading": "records warnings",
    "records.Writing": "data warnings",
    "records.read": "data name size connect rule",
    "records.read_file": "path size connect rule",
    "records.write": "records format",
    "records.write_file": "records path force",
    "ai.Decision": "move reason points score line win_in",
    "ai.Limits": "seconds nodes threads",
    "ai.make_bot": "level seed memory_mb",
}


@pytest.mark.parametrize("package", RELEASED)
def test_the_released_names_are_exported(package):
    module = importlib.import_module(f"gomoku_app.{package}")
    assert set(module.__all__) == set(RELEASED[package].split())
    assert set(module.__all__) <= set(vars(module))


@pytest.mark.parametrize("path", PARAMETERS)
def test_the_released_parameters_keep_their_names_and_order(path):
    package, name = path.split(".")
    function = getattr(importlib.import_module(f"gomoku_app.{package}"), name)
    released = PARAMETERS[path].split()
    assert list(inspect.signature(function).parameters)[: len(released)] == released
