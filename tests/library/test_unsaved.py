from contextlib import closing

import pytest

from gomoku_app.library.entries import Slot
from gomoku_app.library.unsaved import UnsavedFolder
from gomoku_app.library.working_copy import WorkingCopy


@pytest.fixture
def unsaved(tmp_path):
    with closing(UnsavedFolder(tmp_path)) as folder:
        yield folder


def recovered(unsaved):
    games = []
    UnsavedFolder(unsaved.folder).recover(lambda row, slot: games.append((row["sgf"], slot)))
    return games


def test_the_files_of_a_running_app_are_left_to_it(unsaved):
    unsaved.put(WorkingCopy(), 0, {"sgf": b"a draft"})
    assert recovered(unsaved) == []
    unsaved.close()
    assert (recovered(unsaved), list(unsaved.folder.iterdir())) == ([(b"a draft", None)], [])


def test_a_thread_that_was_overtaken_changes_nothing(unsaved):
    saved, edited = WorkingCopy(), WorkingCopy()
    unsaved.remove(saved, 0)
    unsaved.put(saved, 0, {"sgf": b"saved already"})
    unsaved.put(edited, 2, {"sgf": b"new"})
    unsaved.put(edited, 1, {"sgf": b"old"})
    edited.slot = Slot(7, 2)
    unsaved.remove(edited, 1)
    unsaved.close()
    assert recovered(unsaved) == [(b"new", Slot(7, 2))]
