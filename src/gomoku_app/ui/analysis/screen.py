"""The analysis board: a cursor over a record, with the engine looking on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from gomoku_app.game import PASS, Move, Position, Record
from gomoku_app.game.study import Study, playable
from gomoku_app.library.entries import Slot, row_for
from gomoku_app.library.working_copy import WorkingCopy
from gomoku_app.text import N_, _, plain
from gomoku_app.text.game import game_title, rules_in_full
from gomoku_app.text.library import named_players
from gomoku_app.ui.analysis import words
from gomoku_app.ui.analysis.engine import EnginePanel
from gomoku_app.ui.analysis.position_editor import PositionEditor
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.board.parts import Prose, StepButtons
from gomoku_app.ui.board.screen import COPY, NUMBERS, PASS_TURN, PLAY_ON, STEPS, PlacingScreen
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.export import EXPORT, export
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.routes import Back, Open, PlayOn
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, titled
from gomoku_app.ui.widgets.lists import ActionList

_LONGEST_COMMENT = 4000  # As shown. The editor has all of it.


class AnalysisScreen(PlacingScreen):
    BINDINGS = [
        *STEPS,
        Binding("z", "switch", N_("Variation"), tooltip=N_("Switch to the next variation")),
        Binding("t", "find_win", N_("Find win"), tooltip=N_("Look for a forced win")),
        Binding("plus", "add_line", N_("Add this line"), False, tooltip=N_("Add the winning line")),
        Binding("ctrl+s", "save", N_("Save"), tooltip=N_("Save to the library")),
        Binding("semicolon", "comment", N_("Comment"), tooltip=N_("Write a comment on this move")),
        PLAY_ON,
        Binding("s", "set_up", N_("Position"), tooltip=N_("Set up a position")),
        Binding("percent_sign", "engine", N_("Engine"), tooltip=N_("Switch the engine on or off")),
        Binding("m", "promote", N_("Main line"), False, tooltip=N_("Make this the main line")),
        Binding("delete,d", "delete", N_("Delete"), False, tooltip=N_("Delete from this move on")),
        NUMBERS,
        COPY,
        EXPORT,
        PASS_TURN,
    ]

    DEFAULT_CSS = "AnalysisScreen #turn { height: 3; text-wrap: nowrap; }"

    study: var[Study] = var(None, init=False)  # type: ignore[arg-type]

    def __init__(
        self, services: Services, record: Record, slot: Slot | None, ply: int | None
    ) -> None:
        super().__init__(services, record.start)
        study = Study(record)
        study.forward(-1 if ply is None else ply)
        self.set_reactive(AnalysisScreen.study, study)
        self._copy = WorkingCopy(slot)
        self.engine, self._comment = EnginePanel(services), Prose()
        self._where, self._turn = Caption(classes="title"), Caption(id="turn")

    def compose_panel(self) -> ComposeResult:
        yield from (self._where, StepButtons(), self._turn, self.engine, self._comment)
        yield ActionList("add_line", can_focus=False)

    def resume(self) -> None:
        self.watch_study()

    def suspend(self) -> None:
        self.engine.position = None

    def keep_edits(self) -> None:
        if self.study.modified:
            self._save()

    def leave(self) -> None:
        if self.study.modified:
            self._save_and_say()

    def about(self) -> list[str]:
        how = _(
            "Place stones to try variations; letters mark the ones there are. Numbers on empty"
            " points are the engine's best moves, listed with the chances of the side to move."
        )
        return [how, rules_in_full(self.study.record.rules)[-1]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        study = self.study
        match action:
            case "step":
                is_back = isinstance(parameters[0], int) and parameters[0] < 0
                return bool(study.node.parent if is_back else study.node.children) or None
            case "switch" | "promote":
                return any(len(n.parent.children) > 1 for n in study.line if n.parent) or None
            case "find_win" | "play_on":
                return not study.position.outcome or None
            case "delete":
                return bool(study.node.parent) or None
            case "add_line":
                return bool(self.engine.opinion.winning_line)
            case "export":
                return self.services.owns_machine
            case "pass":
                return study.record.rules.allows_passing
        return True

    def watch_study(self) -> None:
        study, record = self.study, self.study.record
        edited = _("not saved") if study.modified else ""
        about = *game_title(record.rules), named_players(record), edited
        self.heading.text = titled(_("Analysis"), *about)
        self._where.text = words.where(study)
        self._turn.text = f"{words.whose_turn(study)}\n{words.what_follows(study)}"
        self._comment.caption.text = plain(study.node.comment[:_LONGEST_COMMENT], lines=True)
        self.engine.position = study.position
        self.on_engine_panel_changed()

    def on_engine_panel_changed(self) -> None:
        study, position, opinion = self.study, self.study.position, self.engine.opinion
        if opinion.winning_line:
            self.board.picture = Picture.of_line(position, opinion.winning_line)
        else:
            labels = opinion.labels | words.point_labels(study)
            picture = Picture(position, study.node.move, position.to_move, labels)
            is_numbered = self.services.settings.move_numbers
            self.board.picture = picture.numbered(study.moves) if is_numbered else picture
        best = opinion.sentence or "".join(self.engine.render().plain.splitlines()[1:2])
        self.status.summary = f"{words.where(study)} · {words.whose_turn(study)}\n{best}"
        self.refresh_bindings()

    def on_board_wheeled(self, event: Board.Wheeled) -> None:
        self.action_step(event.by)

    def place(self, move: Move) -> None:
        self._change(partial(self.study.play, move))

    def action_pass(self) -> None:
        self.try_to_place(PASS)

    def action_step(self, by: int) -> None:
        self._change(partial(self.study.forward if by > 0 else self.study.back, abs(by)))

    def action_to_start(self) -> None:
        self._change(self.study.to_start)

    def action_to_end(self) -> None:
        self._change(self.study.to_end)

    def action_switch(self) -> None:
        self._change(self.study.switch)

    def action_promote(self) -> None:
        self._change(self.study.promote)

    def action_delete(self) -> None:
        node, delete = self.study.node, partial(self._change, self.study.delete)
        if node.children or node.comment:
            dialog = ConfirmScreen(_("Delete this move and all after it?"), _("Delete"), _("Keep"))
            self.confirm(dialog, delete)
        else:
            delete()

    def action_find_win(self) -> None:
        self.engine.find_win()

    def action_engine(self) -> None:
        self.engine.is_on = not self.engine.is_on

    def action_add_line(self) -> None:
        line = self.engine.opinion.winning_line
        for move in line:
            self.study.play(move)
        self._change(partial(self.study.back, len(line) - 1))

    def action_numbers(self) -> None:
        self.services.remember(move_numbers=not self.services.settings.move_numbers)
        self.mutate_reactive(AnalysisScreen.study)

    def action_comment(self) -> None:
        from gomoku_app.ui.analysis.comment import CommentScreen

        editor = CommentScreen(self.study.node.comment, self.study.write_comment)
        self.ask(editor, lambda _done: self.mutate_reactive(AnalysisScreen.study))

    def action_copy(self) -> None:
        self.copy_moves(*playable(self.study.record.start, self.study.line))

    def action_export(self) -> None:
        export(self, self.study.record)

    def action_save(self) -> None:
        self._save_and_say()

    def action_play_on(self) -> None:
        self._ask_to_save(PlayOn(*playable(self.study.record.start, self.study.line)))

    def action_set_up(self) -> None:
        self.go(Open(PositionEditor(self.services, self.study.position, self._study_position)))

    def action_back(self) -> None:
        self._ask_to_save(Back())

    def _change(self, change: Callable[[], object]) -> None:
        change()
        self.say("")
        self.mutate_reactive(AnalysisScreen.study)

    def _study_position(self, position: Position) -> None:
        self.leave()
        study, self._copy = Study(Record(position)), WorkingCopy()
        study.modified = True
        self.set_reactive(AnalysisScreen.study, study)  # It is shown when this screen is again.

    def _save(self) -> Future[bool]:
        row, self.study.modified = row_for(self.study.record), False  # Before it can change.
        return self.services.storage.save(self._copy, lambda: row)

    def _save_and_say(self) -> None:
        async def say(saving: Future[bool]) -> None:
            if await asyncio.shield(asyncio.wrap_future(saving)):
                app.notify(_("Saved in the library."), timeout=3)

        app = self.app
        app.run_worker(say(self._save()), group=HOLDS_INPUT)
        if self.is_active:
            self.mutate_reactive(AnalysisScreen.study)

    def _ask_to_save(self, route: Back | PlayOn) -> None:
        def answered(saves: bool) -> None:
            self.study.modified = saves  # Leaving saves what is modified.
            self.go(route)

        if self.study.modified:
            question = _("Save your changes in the library?")
            self.ask(ConfirmScreen(question, _("Save"), _("Discard"), True), answered)
        else:
            self.go(route)
