import os
from unittest.mock import patch

import pytest
from textual import constants, events
from textual.geometry import Size

from gomoku_app.config.settings import Graphics
from gomoku_app.ui.palette import StoneGlyph
from gomoku_app.ui.terminal.identity import _terminal_around_tmux
from gomoku_app.ui.terminal.queries import Abilities, Reply, ReplyParser

SIZE = "\x1b[6;18;9t"
XTERM_JS = "\x1b[>0;276;0c"


def named(name):
    return f"\x1bP>|{name}\x1b\\"


def hear(*packets):
    parser, abilities, keys = ReplyParser(), Abilities(), []
    for message in (message for packet in packets for message in parser.feed(packet)):
        if isinstance(message, Reply):
            abilities = abilities.updated(message)
        else:
            keys.append(message.key)
    return abilities, keys


@pytest.mark.parametrize(
    ("answers", "graphics"),
    [
        (named("kitty(0.41.1)") + SIZE + "\x1b[?62;c", Graphics.KITTY),
        (named("kitty(0.26.5)") + SIZE + "\x1b[?62;c", Graphics.CHARACTERS),
        (named("kitty(1.2.0)") + SIZE + "\x1b[?62;c", Graphics.KITTY),
        (named("ghostty 1.1.3") + SIZE + "\x1b[?62;22c", Graphics.KITTY),
        (named("XTerm(379)") + SIZE + "\x1b[?63;1;2;4;6;9;15;16;22;28c", Graphics.SIXEL),
        (
            named("XTerm(379)") + SIZE + "\x1b[?64;1;2;6;9;15;16;17;18;21;22;28c",
            Graphics.CHARACTERS,
        ),
        (SIZE + "\x1b[?61;4;6;7;14;21;22;23;24;28;32;42c", Graphics.SIXEL),
        (named("tmux 3.5a") + SIZE + "\x1b[?1;2;4c", Graphics.CHARACTERS),
        (SIZE + "\x1b[?4;6c", Graphics.CHARACTERS),  # The first number is the model.
        (XTERM_JS + SIZE + "\x1b[?62;4;9;22c", Graphics.CHARACTERS),
        ("\x1b[?62;4c", Graphics.CHARACTERS),
        ("\x1b[6;0;0t\x1b[?62;4c", Graphics.CHARACTERS),
        ("\x1b[6;60000;60000t\x1b[?62;4c", Graphics.CHARACTERS),
        ("", Graphics.CHARACTERS),
    ],
)
def test_the_answers_decide(answers, graphics, capfd):  # With its output caught, no window tells.
    assert hear(answers or "x")[0].choose(Graphics.AUTO)[0] is graphics


def test_answers_among_keys_are_found_wherever_the_packets_are_cut():
    stream = "h" + named("kitty(0.41.1)") + "\x1b[A\x1b[>1;4000;41c" + SIZE + "8\x1b[?62;c\x1b[6~\r"
    for cut in range(1, len(stream)):
        abilities, keys = hear(stream[:cut], stream[cut:])
        assert abilities.choose(Graphics.AUTO) == (Graphics.KITTY, Size(9, 18))
        assert keys == ["h", "up", "8", "pagedown", "enter"]


def test_esc_waits_no_longer_than_in_textual(monkeypatch):
    parser = ReplyParser()
    assert not [*parser.feed("\x1b"), *parser.tick()]
    late = parser._held_until + constants.ESCAPE_DELAY / 10
    monkeypatch.setattr("gomoku_app.ui.terminal.queries.monotonic", lambda: late)
    [key] = parser.tick()
    assert isinstance(key, events.Key) and key.key == "escape"


@pytest.mark.parametrize(
    ("replies", "glyph", "wedges"),
    [
        ("x", StoneGlyph.DOT, False),
        (named("XTerm(379)") + "\x1b[>41;379;0c", StoneGlyph.DOT, False),
        ("\x1b[>65;7006;1c", StoneGlyph.DISC, True),
        (named("VTE(7800)") + "\x1b[>61;7800;1c", StoneGlyph.DISC, True),
        ("\x1b[>0;1700;1c", StoneGlyph.DISC, False),  # Alacritty.
        ("\x1b[>0;10;1c", StoneGlyph.DOT, False),  # Windows Terminal.
        (XTERM_JS + "\x1b[1;3R", StoneGlyph.EMOJI, False),
        (XTERM_JS + "\x1b[1;2R", StoneGlyph.DOT, False),  # Its emoji are one column wide.
    ],
)
def test_each_terminal_gets_the_largest_stones_that_it_draws_whole(replies, glyph, wedges):
    assert hear(replies)[0].stones() == (glyph, wedges)


@pytest.mark.parametrize(
    ("told", "variables", "glyph"),
    [
        ("VTE(7800)", {}, StoneGlyph.DISC),
        ("", {"VTE_VERSION": "7006"}, StoneGlyph.DISC),
        ("XTerm(379)", {"VTE_VERSION": "7006"}, StoneGlyph.DOT),
        ("", {}, StoneGlyph.DOT),
    ],
)
def test_inside_tmux_the_outer_terminal_decides(told, variables, glyph, tmp_path):
    (tmp_path / "tmux").write_text(f"#!/bin/sh\necho '{told}'")
    (tmp_path / "tmux").chmod(0o755)
    _terminal_around_tmux.cache_clear()
    with patch.dict(os.environ, {"PATH": str(tmp_path), "TMUX": "1", **variables}, clear=True):
        assert hear(named("tmux 3.5a"))[0].stones()[0] is glyph
