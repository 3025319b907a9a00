"""Home folders as each released version wrote them. They must always open whole."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gomoku_app.cli import main
from gomoku_app.config.settings_file import load_settings
from gomoku_app.learning.tries import Grade, tries_in
from gomoku_app.library.library import Library
from gomoku_app.library.unsaved import UnsavedFolder
from gomoku_app.library.working_copy import unfinished_game
from gomoku_app.play.opening_record import opening_of
from gomoku_app.server.database import HostDatabase
from tests.support.boards import moves


@pytest.fixture(params=[1, 2, 3])
def version(request, home):
    archive = Path(__file__).with_name(f"home-version-{request.param}.tar.gz")
    shutil.unpack_archive(archive, home, filter="data")
    return request.param


def check_library(home, version):
    with closing(Library(home / "games.db")) as library:
        UnsavedFolder(home / "unsaved").recover(library.save)
        won, study, swap2, *set_aside = reversed(library.entries())
        assert (won.bot, won.you, won.winner, won.moves) == ("classic", "black", "black", 9)
        first = library.record(study.id)[0].root.children[0]
        assert (study.black, first.comment, len(first.children)) == ("张三", "The centre", 2)
        assert unfinished_game(library, swap2)[0].moves == moves("h8 i9 j10 g7")
        assert opening_of(library.record(swap2.id)[0]).opening == "swap2"
        # Version 1 had no unsaved/ folder, and kept no result of the lost game that was deleted.
        assert [entry.moves for entry in set_aside] == ([3] if version > 1 else [])
        assert [result.score for result in library.results()] == ([1, 0] if version > 1 else [1])
        assert sorted(tried.grade for tried in tries_in(library)) == [Grade.FAILED, Grade.SOLVED]
        lessons = ["five", "four", "open_four"] if version > 1 else []
        assert sorted(library.progress("lessons")) == lessons


def check_the_rest(home):
    settings, warnings = load_settings(home / "settings.toml")
    assert (settings.size, settings.rule, list(warnings)) == ("19x19", "renju", [])
    with closing(HostDatabase(home / "server")) as database:
        (game,) = database.games()
    assert ([person.name for person in game[1]], game[2].moves) == (["ann", "bob"], moves("h8 i9"))
    with closing(Library(home / "server" / "visitors" / game[1][0].id / "games.db")) as library:
        assert (library.count(), len(library.results())) == (1, 1)


def test_it_opens_whole(home, version):
    check_library(home, version)
    check_the_rest(home)


def test_it_comes_back_whole_from_a_backup(home, version, tmp_path):
    assert main(["backup", backup := str(tmp_path / "all.zip")]) == 0
    shutil.rmtree(home)
    assert main(["restore", backup]) == 0
    check_library(home, version)
    check_the_rest(home)


def test_its_library_comes_back_whole_from_an_export(home, version, tmp_path):
    assert main(["export", export := str(tmp_path / "all.sgf")]) == 0
    shutil.rmtree(home)
    assert main(["import", export]) == 0
    check_library(home, version)
