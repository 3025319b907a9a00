import re
from pathlib import Path

import pytest

import gomoku_app
from gomoku_app.cli import main
from gomoku_app.config.environment import languages
from gomoku_app.language import language_for
from tools.catalogues import TRANSLATED, catalogue, compiled, messages_in_source, po_path


def fields(text):
    return set(re.findall(r"\{[^{}]*\}|%(?:\(\w+\))?[sr]", text))


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_the_same_fields(language):
    translations = catalogue(language)
    wanted = [message for message in messages_in_source() if message.id]
    assert len(wanted) > 300
    for message in wanted:
        english = message.id[-1] if message.pluralizable else message.id
        found = translations.get(message.id)
        assert found and not found.fuzzy, english
        for text in found.string if message.pluralizable else [found.string]:
            assert text, english
            assert fields(text) == fields(english), english


def test_no_message_is_inside_an_f_string_where_babel_would_miss_it():
    for path in Path(gomoku_app.__file__).parent.rglob("*.py"):
        assert not re.search(r"\{(_|N_|ngettext)\(['\"]", path.read_text("utf-8")), path


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_current(language):
    assert po_path(language).with_suffix(".mo").read_bytes() == compiled(catalogue(language))


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh_CN"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:zh:en"}, "zh_CN"),
        ({"LANG": "C", "LANGUAGE": "zh"}, None),
    ],
)
def test_the_locale_picks_the_language(variables, language):
    assert language_for(languages(variables)) == language


def test_the_flag_beats_the_setting_which_beats_the_locale(home, capsys):
    home.mkdir()
    (home / "settings.toml").write_text('language = "zh_cn"')
    main(["show", "h8z9"])
    assert "棋盘" in capsys.readouterr().err
    main(["show", "h8", "--bogus"])
    assert "无法识别" in capsys.readouterr().err
    main(["--lang", "en", "show", "h8z9"])
    assert "off the board" in capsys.readouterr().err
