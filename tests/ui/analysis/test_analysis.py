import shlex
import sys
from contextlib import closing
from pathlib import Path
from threading import Event

from textual import events

from gomoku_app.game import Colour, Position, Record, Rules
from gomoku_app.library import indexing
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.records import read
from gomoku_app.ui import routes
from gomoku_app.ui.analysis.position_editor import PositionEditor
from gomoku_app.ui.analysis.screen import AnalysisScreen
from gomoku_app.ui.menu.screen import MenuScreen
from tests.support.boards import moves, point
from tests.support.driving import SMALL, app_at, using


def opened(text, rules=SMALL):
    return app_at(routes.Analyse(Record.of_moves(Position.empty(rules), moves(text))), nodes=20_000)


def saved(home):
    with closing(Library(home / "games.db")) as library:
        return [library.record(entry.id)[0] for entry in library.entries()]


async def test_variations_and_comments_are_saved_when_asked_on_leaving(home):
    async with using(opened("e5 f6 g7")) as user:
        await user.press(", u")
        await user.click_points("a1")
        await user.see("Move 2: A1 (2/2)")
        await user.type(";[b]qQ\x1b")
        await user.see("[b]qQ")
        await user.press("m ,")
        await user.click("Tree")  # The engine would put its chances in place of the letters.
        await user.until(lambda: user.screen.board.picture.labels.get(point("f6")) == "B")
        await user.press("q escape")
        await user.at(AnalysisScreen)
        await user.press("q")
        await user.click("y  Save")
        await user.at(MenuScreen)
    [record] = saved(home)
    assert record.moves() == moves("e5 a1")
    assert [node.comment for node in record.root.children[0].children] == ["[b]qQ", ""]


async def test_the_save_key_and_quitting_save_edits(home):
    for keys, count in [("ctrl+s q", 1), ("; x ctrl+q", 2)]:
        async with using(opened("e5")) as user:
            await user.play("a1")
            await user.press(keys)
        assert len(saved(home)) == count
    assert list(saved(home)[0].root.main_line())[-1].comment == "x"


async def test_a_paste_keeps_the_edits_that_it_replaces(home):
    async with using(opened("e5")) as user:
        await user.play("a1")
        await user.paste("h8i9")
        await user.see("Move 2: I9")
        await user.told("Saved in the library.")
    assert [record.moves() for record in saved(home)] == [moves("e5 a1")]


async def test_the_engine_lists_its_moves_and_proves_a_win():
    async with using(opened("d5 a1 e5 a11 f5 i1")) as user:
        await user.see("wins in 2")
        await user.press("t")
        await user.see("Black can force a win in 2 moves.")
        await user.click("Add this line")
        await user.press("end")
        await user.see("Black wins")
        assert len(user.screen.study.moves) == 9
        await user.press("home t")
        await user.see("Black has no win by fours and threes.")


async def test_move_numbers_deleting_and_playing_on():
    async with using(opened("a1 b1 c1 d1")) as user:
        await user.press("% # delete")
        await user.rest()
        assert list(user.screen.board.picture.labels.values()) == ["1", "2", "3"]
        await user.press(", > n")
        await user.see("Your turn")
        assert user.played == "a1 b1"


async def test_setting_up_a_position_with_white_to_move():
    async with using(opened("e5 f6")) as user:
        await user.press("s")
        await user.at(PositionEditor)
        await user.click_points("a1 b1 f6")
        await user.press("tab")
        await user.play("i1")
        await user.press("- ctrl+s")
        await user.at(AnalysisScreen)
        black, white = moves("a1 b1 e5"), [point("i1")]
        assert user.screen.board.picture.position == Position.set_up(
            SMALL, black, white, Colour.WHITE
        )


async def test_the_wheel_and_each_step_button_go_through_the_game():
    async with using(opened("e5 f6 g7", Rules(19, 19))) as user:
        place = await user.place_of("a1")
        await user.mouse(place, events.MouseMove, events.MouseScrollUp)
        await user.see("Move 2: F6")
        await user.mouse(place, events.MouseScrollDown)
        await user.see("Move 3: G7")
        for button, shown in [
            (" ‹ ", "Move 2"),
            ("|‹", "Start"),
            (" › ", "Move 1"),
            ("›|", "Move 3"),
        ]:
            await user.click(button)
            await user.see(shown)


async def test_candidates_are_on_the_board_and_their_lines_can_be_seen():
    async with using(opened("e5 e6 f6")) as user:
        await user.press("* right right 1")
        await user.rest()
        labels, best = user.screen.board.picture.labels, user.screen.engine.opinion.analysis
        assert list(labels.values()) == [f"{100 * c.chance:.0f}" for c in best.candidates]
        assert len(labels) == 5
        await user.see("Depth", "nodes", "% White")
        await user.press("] ]")
        await user.until(lambda: user.screen.board.picture.labels.get(list(labels)[1]) == "1")
        await user.press("escape")
        await user.until(lambda: user.screen.board.picture.labels == labels)


async def test_the_threat_every_defence_and_the_most_level_move():
    async with using(opened("d5 a1 e5 a11 f5")) as user:
        await user.press("w")
        await user.see("Black has an open three.")
        await user.press("home ~")
        await user.see("most level")
        await user.rest()
        assert next(iter(user.screen.board.picture.marks)).distance(SMALL.centre) > 2
    async with using(opened("d5 d6 e5 e6 f5 c5 g5")) as user:
        await user.press("$")
        await user.see("No loss was found after H5.", "unmarked points lose in 1.")
        assert user.screen.board.picture.labels == {point("h5"): "ok"}


async def test_the_tree_is_clicked_and_takes_labels_marks_and_turns(home):
    record = read("(;B[hh](;W[hg];B[ig])(;W[ig];B[ii]))").records[0]
    async with using(app_at(routes.Analyse(record, ply=1))) as user:
        await user.click("B I9")
        await user.see("Move 2: I9 (2/2)", "A I7")
        await user.type("'ok\r^|\r")
        await user.see("Move 2: G9")
        picture = user.screen.board.picture
        assert (picture.labels[point("h8")], picture.lit) == ("ok", {point("h8")})
        await user.press("& ctrl+s")
        assert user.app.clipboard == "https://www.gomocalc.com/#/h8g9"
    assert saved(home)[0].moves() == moves("h8 h9 g9")


async def test_the_explorer_narrows_plays_a_move_and_opens_a_game(home):
    games = ["Black: heron\nh8 h9 j8 i9 g9", "Black: otter\nh8 g8 h10 g9 g7", "h8 h9 j8 a1"]
    with closing(Library(home / "games.db")) as library:
        library.add(row_for(read(game).records[0]) for game in games)
    async with using(opened("h8 h9 j8", Rules())) as user:
        await user.click("Games")
        await user.see("3 games")
        assert user.screen.board.picture.labels == {point("i9"): "2", point("a1"): "1"}
        await user.type("/otter\r")
        await user.see("1 game · otter")
        await user.click("I9  ")
        await user.see("Move 4: I9")
        await user.press("@ enter")
        await user.see("otter v White", "Move 4: G9")


async def test_the_explorer_says_there_is_no_game_only_once_it_knows(home, monkeypatch):
    with closing(Library(home / "games.db")) as library:
        library.add([row_for(read("h8 h9 j8").records[0])])
    may_index, may_answer, update = Event(), Event(), indexing.update_index
    monkeypatch.setattr(indexing, "update_index", lambda *a: may_index.wait(30) and update(*a))
    async with using(opened("h8 h9", Rules())) as user:
        await user.click("Games")
        await user.drawn()
        before_the_index = user.prose
        may_index.set()
        await user.see("1 game")
        user.app.services.storage.start(lambda: may_answer.wait(30))
        user.send("u")
        await user.see("Move 1: H8")
        before_the_answer = user.prose
        may_answer.set()
        assert "No game" not in before_the_index
        assert "No game" not in before_the_answer
        await user.play("a1")
        await user.see("No game in your library has this position.")


async def test_another_engine_analyses_under_its_own_name(home):
    script = Path(__file__).parents[2] / "support/scripted_engine.py"
    app = opened("h8", Rules())
    command = shlex.join([sys.executable, str(script), str(home), "analyser"])
    app.services.remember(engines={"peer": command}, analyser="peer")
    async with using(app) as user:
        await user.see("peer · Depth 9", "claims win in 4")
        await user.until(lambda: user.screen.board.picture.labels.get(point("a15")) == "+4")


async def test_a_diagram_shows_the_position_on_the_board(tmp_path):
    async with using(opened("e5 f6 g7")) as user:
        await user.press("u e enter")
        await user.type(f"{tmp_path}/a.svg\r")
        await user.told("Saved as")
    assert (tmp_path / "a.svg").read_text().count('fill="url(#') == 2


async def test_mirror_images_are_listed_once():
    async with using(opened("h8", Rules())) as user:
        await user.rest()
        listed = user.screen.board.picture.labels
        assert len(listed) == len({tuple(sorted(abs(n - 7) for n in p)) for p in listed}) == 3


async def test_the_explorer_counts_the_boards_own_rule_unless_asked_for_all(home):
    with closing(Library(home / "games.db")) as library:
        for rule in ("renju", "renju", "freestyle"):
            library.save(row_for(read("h8 h9", rule=rule).records[0]))
    async with using(opened("h8", Rules())) as user:
        await user.press("tab tab")
        await user.see("1 game · Freestyle")
        await user.press("_")
        await user.see("3 games · any rule")
