from textual.geometry import Size

from gomoku_app.ui.terminal.images import ENOUGH, Images


class Names:
    def show(self, parts):
        return "".join(f"<{part.number}:{part.cells.start}-{part.cells.stop}>" for part in parts)


def make(on_full=None):
    return Images(Names(), Size(10, 20), on_full)


def test_images_are_cut_like_text_and_sent_only_where_they_are_missing():
    images = make()
    first, second = images.stand_in("first", 4), images.stand_in("second", 4)
    frame = f"\x1b[2;1H五{first}{second[1:]}"
    assert images.reveal(frame) == "\x1b[2;1H五<0:0-4><1:1-4>"
    assert images.reveal(frame) == "\x1b[2;1H五\x1b[7C"
    images.reveal("\x1b[2;6H\x1b[1mx\x1b[0m")
    assert images.reveal(frame) == "\x1b[2;1H五<0:0-4>\x1b[3C"


def test_such_characters_in_a_name_are_blank():
    assert make().reveal("a\U00050000b") == "a b"


def test_a_long_session_is_told_to_start_afresh():
    calls = []
    images = make(lambda: calls.append("full"))
    assert len({images.stand_in(n, 1) for n in range(ENOUGH + 5)}) == ENOUGH + 5
    assert calls == ["full"]
