"""Screens and their workers end when they should, and no sooner."""

import ast
import gc
import weakref
from pathlib import Path
from threading import Event

import gomoku_app.ui
from gomoku_app.ui import routes
from gomoku_app.ui.jobs import JobRunner
from gomoku_app.ui.machine import Files
from gomoku_app.ui.menu.screen import MenuScreen
from gomoku_app.ui.screen import BaseScreen, FullScreen
from tests.support.club import Club
from tests.support.driving import app_at, using

SOURCES = [ast.parse(p.read_bytes()) for p in Path(gomoku_app.ui.__file__).parent.rglob("*.py")]


def ungrouped_exclusive_calls(tree):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [
        ast.unparse(call)
        for call in calls
        if {"exclusive", "group"} & {each.arg for each in call.keywords} == {"exclusive"}
    ]


def test_every_exclusive_worker_names_its_group():
    """Without a group, it would cancel every other worker of its screen that has none."""
    assert ungrouped_exclusive_calls(ast.parse("@work(exclusive=True)\ndef load(): ..."))
    assert [call for tree in SOURCES for call in ungrouped_exclusive_calls(tree)] == []


async def test_a_covered_screen_stops_its_jobs_and_starts_none():
    async with using(app := app_at()) as user:
        menu, started, jobs = user.screen, Event(), []

        def work(job):
            jobs.append(job)
            started.set()
            job.stop.wait(30)

        (runner := JobRunner(menu, app.services)).start(work)
        await user.until(started.is_set)
        await user.press("6 3")
        assert not jobs[0].is_wanted
        runner.start(work)
        await user.rest()
        assert len(jobs) == 1
        await user.press("escape")
        runner.start(work)
        await user.until(lambda: len(jobs) == 2)
    assert not jobs[1].is_wanted


def full_screens(base=FullScreen):
    """The classes of the app's screens that no other is derived from."""
    own = [each for each in base.__subclasses__() if each.__module__.startswith("gomoku_app")]
    return {leaf for each in own for leaf in full_screens(each) or [each]}


# Keys that lead from the menu, after a short game has been lost.
TOURS = [
    "s enter",
    "?",
    "6 1 enter s",
    "6 1 v",
    "6 1 d",
    "5 3",
    "4 enter",
    "5 2 enter",
    "5 1",
    "6 3",
    "3 enter",
    "3 2 enter",
    "3 3",
    "3 1",
]


async def test_every_screen_is_freed_once_it_is_closed(monkeypatch, settings_file):
    settings_file.write_text('size = "9x9"')
    made, initialise = [], BaseScreen.__init__

    def note(screen):
        initialise(screen)
        made.append((type(screen), weakref.ref(screen)))

    monkeypatch.setattr(BaseScreen, "__init__", note)
    app = Club(members="ann").app("ann")
    app.services.most = app_at().services.most
    async with using(app) as user:
        for keys in ["1 enter", "2 x y", *TOURS, "?"]:
            await user.press(keys)
            await user.rest()
            while not isinstance(user.screen, MenuScreen):
                await user.press("escape")
        app.services.files = Files()  # A visitor has no books.
        await user.post(routes.OpenBooks())
        for key in ("enter", "escape", "escape"):
            await user.rest()
            await user.press(key)
        await user.rest()
        gc.collect()
        alive = [kind.__name__ for kind, screen in made[:-1] if screen()]
    assert full_screens() <= {kind for kind, _screen in made}
    assert alive == ["MenuScreen", "GameScreen"]  # The game's is made once, and used again.
