"""What each point looks like, without an app."""

from dataclasses import replace

import pytest
from textual.geometry import Size

from gomoku_app.config.settings import Characters, Settings, ThemeName
from gomoku_app.game import Colour, Rule, Rules
from gomoku_app.ui.board.drawing.canvas import Canvas
from gomoku_app.ui.board.drawing.cells import draw
from gomoku_app.ui.board.drawing.look import HERE, Look, Mark, Picture, Scene
from gomoku_app.ui.board.drawing.mark import sample
from gomoku_app.ui.board.drawing.view import Cell, View, cells_for
from gomoku_app.ui.board.pixels.board import paint
from gomoku_app.ui.palette import Paints, Palette, StoneGlyph
from gomoku_app.ui.terminal.images import Images
from gomoku_app.ui.terminal.sixel import Sixel
from gomoku_app.ui.theme import skin_for
from tests.support.board_app import picture, point

FIVE = Rules(5, 5, 4)
BLACK, WHITE = (frozenset([colour]) for colour in Colour)
PLAIN, DISCS, EMOJI = (Palette(stone_glyph=glyph) for glyph in StoneGlyph)
ASCII = Palette(ascii=True)
PIXELS = Palette(images=Images(Sixel(), Size(10, 20), None))


def canvas_of(scene, cell, palette=PLAIN):
    rules = scene.picture.position.rules
    canvas = Canvas(View.fitting(Size(rules.width, rules.height), [cell], Size(400, 400)), palette)
    canvas.paint(scene.look, scene.cursor)
    return canvas


def lines_of(canvas):
    return [canvas.line(y) for y in range(canvas.view.size.height)]


def text_of(*arguments):
    return "\n" + "\n".join(line.text.rstrip() for line in lines_of(canvas_of(*arguments)))


def test_tight_cells_put_the_letters_behind_the_top_rows_stones():
    scene, cell = Scene(picture("b3 a1", Rules(4, 3, 4))), Cell(4, 2, tight=True)
    assert text_of(scene, cell).splitlines()[1:3] == ["     A  ▄▄▄  C   D", "  3  ┌──   ──┬───┐"]
    view = View.fitting(Size(15, 15), cells_for(Rules(), PLAIN), Size(72, 30))
    assert (view.cell, view.is_whole) == (cell, True)


def test_rulers_are_on_the_lines_and_corners_close():
    assert (
        text_of(Scene(picture("b2", Rules(4, 3, 4)), point("d3")), Cell(4, 2))
        == """
     A   B   C   D
               ┏   ┓
  3  ┌───┬───┬───┐
     │  ▄▄▄  │ ┗ │ ┛
  2  ├── ● ──┼───┤
     │   │   │   │
  1  └───┴───┴───┘
"""
    )


@pytest.mark.parametrize(
    ("palette", "row"),
    [(PLAIN, "  2 [●]┼(●)┼─┤"), (DISCS, "  2 ▐⬤ ┼▸⬤ ┼─┤"), (ASCII, "  2 [X].(O). .")],
)
def test_the_smallest_cells_show_the_cursor_and_the_last_move(palette, row):
    scene = Scene(picture("a2 c2", FIVE), point("a2"))
    assert (
        row.replace("2 ▐", "2▐").replace("2 [", "2[")
        in text_of(scene, Cell(2, 1), palette).splitlines()
    )


def test_each_winning_line_is_drawn():
    won = picture("a1 e1 b1 e2 c1 e4 d2 e5 d3 a5 d4 b5 d1", FIVE)
    assert sorted(" ".join(map(str, line)) for line in won.winning_lines) == [
        "a1 b1 c1 d1",
        "d1 d2 d3 d4",
    ]
    text = text_of(Scene(won), Cell(6, 3))
    assert "●━━━━━●━━━━━●━━━━━●" in text
    assert text.count("●") == 7


LOOKS = [
    Look(),
    Look(star=True),
    Look(cursor=HERE),
    Look(lit=True),
    *(Look(mark=mark) for mark in Mark),
    *(Look(threats=threats) for threats in (BLACK, WHITE, BLACK | WHITE)),
    *(
        Look(stone, **marks)
        for stone in Colour
        for marks in (
            {},
            {"ghost": True},
            {"last": HERE},
            {"cursor": HERE},
            {"label": "7"},
            {"label": "7", "shown": True, "lit": True},
            {"label": "7", "shown": True, "mark": Mark.KEY},
            {"lit": True},
            {"mark": Mark.BAD},
        )
    ),
]


@pytest.mark.parametrize("theme", ThemeName)
@pytest.mark.parametrize("glyph", StoneGlyph)
def test_no_two_looks_are_drawn_alike_in_characters(theme, glyph):
    palette = skin_for(Settings(theme=theme), Characters.UNICODE, "256").palette
    palette = replace(palette, stone_glyph=glyph)
    for cell in cells_for(Rules(), palette):
        drawings = {
            tuple(
                tuple(draw(((y, look),), range(cell.width), cell, palette))
                for y in range(cell.height)
            )
            for look in LOOKS
        }
        assert len(drawings) == len(LOOKS), cell


@pytest.mark.parametrize("squares", [False, True])
def test_no_two_looks_are_drawn_alike_in_pixels(squares):
    cell = Cell(2, 1, squares)
    layers = (
        paint(((0, look),), range(2), cell, Paints(), 0, False, Size(10, 20)) for look in LOOKS
    )
    assert len({layer.indexed(30).convert("RGB").tobytes() for layer in layers}) == len(LOOKS)


@pytest.mark.parametrize("palette", [PLAIN, DISCS, EMOJI, ASCII, PIXELS])
@pytest.mark.parametrize("rules", [FIVE, Rules(4, 4, 3)])
def test_drawing_around_the_cursor_is_as_good_as_drawing_everything(palette, rules):
    shown = picture("a1 b2 b1", rules)
    for cell in cells_for(rules, palette)[:5]:
        old = point("a1")
        canvas = canvas_of(Scene(shown, old), cell, palette)
        for new in map(point, ["b1", "b2", "a2", "d4", "d1"]):
            canvas.paint(Scene(shown, new).look, new, around=[old, new])
            assert lines_of(canvas) == lines_of(canvas_of(Scene(shown, new), cell, palette)), cell
            old = new


def test_every_crossing_is_half_a_line_or_more_inside_its_button():
    for cell in cells_for(Rules(), PIXELS):
        view = View.fitting(Size(15, 15), [cell], Size(400, 400))
        for row in range(15):
            region, crossing = view.region(point(f"a{row + 1}")), view.y(row) + cell.height / 2
            assert region.y + 0.5 <= crossing <= region.bottom - 0.5


def contrast(*colours):
    def linear(part):
        return part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4

    def light(colour):
        red, green, blue = map(linear, colour.get_truecolor().normalized)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("theme", ThemeName)
def test_a_label_can_be_read_on_every_ground(theme):
    palette = skin_for(Settings(theme=theme), Characters.UNICODE, "256").palette
    signs = [Look(mark=mark) for mark in Mark if mark is not Mark.FORBIDDEN]
    signs += [Look(threats=threats) for threats in (BLACK, WHITE, BLACK | WHITE)]
    grounds = [*signs, Look(), Look(cursor=HERE), Look(lit=True)]
    for look in [*signs, *(look._replace(label="A") for look in grounds)]:
        style = next(iter(draw(((0, look),), range(1), Cell(2, 1), palette))).style
        assert contrast(style.color, style.bgcolor) >= 4.5, look


@pytest.mark.parametrize("palette", [PLAIN, DISCS, EMOJI, ASCII])
def test_no_mark_depends_on_colour_alone(palette):
    looks = [Look(), Look(threats=BLACK), *(Look(mark=mark) for mark in Mark)]
    looks.append(Look(Colour.BLACK, label="1", mark=Mark.KEY))
    for marks in ({}, {"last": HERE}, {"label": "1", "shown": True}):
        looks.append(Look(Colour.BLACK, **marks))
    for cell in cells_for(Rules(), palette)[:3]:
        samples = [sample(look, cell, palette) for look in looks]
        assert len({each.plain for each in samples}) == len(looks), cell
        assert {each.cell_len for each in samples} == {3}


@pytest.mark.parametrize(
    ("palette", "row"),
    [(PLAIN, "  2 ●(1)┼(2)┤"), (DISCS, "  2 ⬤ ❶ ┼─② ┤"), (EMOJI, "  2 ⚫❶ ┼─② ┤")],
)
def test_shown_stones_stand_on_their_points_and_differ_from_real_ones(palette, row):
    line = Picture.of_line(picture("a2 a1", FIVE).position, [point("b2"), point("d2")])
    assert row in text_of(Scene(line), Cell(2, 1), palette).splitlines()


def test_the_better_move_is_shown_on_a_forbidden_point():
    foul = point("h8")
    shown = picture("f8 a1 g8 a3 h6 a5 h7 a7", Rules(rule=Rule.RENJU))
    assert Scene(shown).look(foul).mark is Mark.FORBIDDEN
    assert Scene(replace(shown, marks={foul: Mark.GOOD})).look(foul).mark is Mark.GOOD


@pytest.mark.parametrize("cell", [Cell(2, 1), Cell(4, 2, tight=True), Cell(4, 2), Cell(6, 3)])
def test_a_zone_tints_its_whole_cell_and_hides_no_letter(cell):
    plain = picture("", FIVE)
    middle, top = (Scene(replace(plain, zone=frozenset([point(name)]))) for name in ("c3", "c5"))
    segments = [segment for line in lines_of(canvas_of(middle, cell)) for segment in line]
    tinted = "".join(each.text for each in segments if each.style.bgcolor.name == PLAIN.zone)
    assert len(tinted) == cell.width * cell.height
    assert text_of(top, cell) == text_of(Scene(plain), cell)
