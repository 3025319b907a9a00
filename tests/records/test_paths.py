from pathlib import Path

import pytest

from gomoku_app.records.paths import dropped_paths, typed_path


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("my game.sgf", "Ann's.sgf", "棋#1.sgf"):
        Path(name).touch()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("my game.sgf", "my game.sgf"),
        ("'{}/my game.sgf' ", "my game.sgf"),
        ('"{}/my game.sgf"\n', "my game.sgf"),
        ("& '{}/my game.sgf'", "my game.sgf"),
        (r"{}/my\ game.sgf ", "my game.sgf"),
        ("~/my game.sgf", "my game.sgf"),
        ("file://{}/my%20game.sgf\r\n", "my game.sgf"),
        ("file://localhost{}/%E6%A3%8B%231.sgf", "棋#1.sgf"),
        ("Ann's.sgf", "Ann's.sgf"),
        ("& '{}/Ann''s.sgf'", "Ann's.sgf"),
        (r"'{}/Ann'\''s.sgf'", "Ann's.sgf"),
    ],
)
def test_a_path_as_terminals_paste_it(tmp_path, text, name):
    assert typed_path(text.format(tmp_path)) == tmp_path / name
    assert dropped_paths(text.format(tmp_path)) == [tmp_path / name]


@pytest.mark.parametrize("text", [r"my\ game.sgf 棋#1.sgf", "my game.sgf\n棋#1.sgf\n"])
def test_several_files_at_once(text):
    assert [path.name for path in dropped_paths(text)] == ["my game.sgf", "棋#1.sgf"]


@pytest.mark.parametrize("text", ["file://", "file:///", "file://a.sgf", r"file://C:\games\a.sgf"])
def test_a_faulty_url_is_not_taken_for_the_whole_disk(text):
    assert dropped_paths(text) == []


@pytest.mark.parametrize("text", ["file:///C:/a%20b/c.sgf", "file://C:/a b/c.sgf"])
def test_a_url_keeps_its_drive(text):
    assert typed_path(text).as_posix().endswith("C:/a b/c.sgf")


@pytest.mark.parametrize("text", ["", "h8 i9", "Ann's.sgf missing.sgf", "'", "a\0b", "x" * 5000])
def test_other_text_names_no_files(text):
    assert dropped_paths(text) == []
