from dataclasses import replace

import pytest

from gomoku_app.config.settings import Settings
from gomoku_app.config.settings_file import load_settings, save_settings
from gomoku_app.game import GomokuError, Rule, Rules
from gomoku_app.text import explain


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_a_person_writes_it(path, encoding):
    path.write_bytes('size = 4\r\nconnect = 3  # easy\r\nrule = "Caro"\r\n'.encode(encoding))
    settings, notices = load_settings(path)
    assert (settings.rules, notices) == (Rules(4, 4, 3, Rule.CARO), [])


def test_a_bad_value_is_named_and_the_rest_still_count(path):
    path.write_text('size = "99"\nconnect = true\nrule = "renju"\nsise = 9\nthreads = -1')
    settings, notices = load_settings(path)
    assert settings == Settings(rule=Rule.RENJU)
    assert [notice.fields["key"] for notice in notices] == ["sise", "size", "connect", "threads"]


def test_saving_keeps_comments_and_what_another_copy_changed(path):
    path.write_text('# mine\nrule = "caro"  # why\n')
    save_settings(path, Settings(), Settings(size="19x19"))
    assert path.read_text() == '# mine\nrule = "caro"  # why\nsize = "19x19"\n'


@pytest.mark.parametrize("damage", [b"size = = 3", b"\x80\x81\x00", b"a = 1\na = 2"])
def test_a_damaged_file_is_reported_and_never_overwritten(path, damage):
    path.write_bytes(damage)
    settings, [notice] = load_settings(path)
    assert settings == Settings()
    assert "settings.toml cannot be read" in explain(notice)
    with pytest.raises(GomokuError):
        save_settings(path, settings, replace(settings, connect=4))
    assert path.read_bytes() == damage
