"""The analysis board, which steps through a record beside the engine, the tree or the explorer."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.reactive import var
from textual.widgets import TabbedContent, TabPane, Tabs

from gomoku_app.game import PASS, Move, Position, Record
from gomoku_app.game.named_openings import named_opening
from gomoku_app.game.study import Study, playable
from gomoku_app.library.entries import Entry, Slot, row_for
from gomoku_app.library.explorer import ply_of
from gomoku_app.library.working_copy import WorkingCopy, record_to_study
from gomoku_app.records import markup
from gomoku_app.text import _
from gomoku_app.text.filter import about_filter
from gomoku_app.text.game import game_title, move_name, opening_title, rules_in_full
from gomoku_app.text.library import named_players
from gomoku_app.ui.analysis import dialogs, questions, words
from gomoku_app.ui.analysis.engine import EnginePane
from gomoku_app.ui.analysis.explorer import ExplorerPane
from gomoku_app.ui.analysis.keys import ANALYSIS_KEYS
from gomoku_app.ui.analysis.pane import Pane
from gomoku_app.ui.analysis.position_editor import PositionEditor
from gomoku_app.ui.analysis.tree import TreePane, Variations, with_letters
from gomoku_app.ui.board.drawing.look import Mark, Picture
from gomoku_app.ui.board.export_dialog import export
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.board.parts import Prose, StepButtons
from gomoku_app.ui.board.screen import PlacingScreen
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.routes import Analyse, Back, Open, PlayOn
from gomoku_app.ui.services import Services
from gomoku_app.ui.setup.card import Setup
from gomoku_app.ui.widgets.caption import Caption, titled

_DRAFT_SECONDS = 1.0


class AnalysisScreen(PlacingScreen):
    BINDINGS = ANALYSIS_KEYS
    DEFAULT_CSS = """
    AnalysisScreen {
        Panel .title { margin-bottom: 0; }
        TabbedContent, ContentSwitcher, TabPane { height: 1fr; }
        Tab { padding: 0 2 0 0; color: $quiet; pointer: pointer; }
        Tab.-active { color: $primary; text-style: bold; }
        Underline > .underline--bar { color: $primary; background: $panel; }
        Panel Pane ActionList { margin: 1 0 0 0; }
        Panel EnginePane ActionList { height: 1fr; background: $surface; }
        &.-low StepButtons { margin: 0; }
        Panel Prose.-short { max-height: 30%; margin-top: 1; }
    }
    """

    study: var[Study] = var(None, init=False)  # type: ignore[arg-type]
    pane = var("engine", init=False)

    def __init__(
        self, services: Services, record: Record, slot: Slot | None, ply: int | None
    ) -> None:
        """Open a record after `ply` moves, or at its end. Edits are saved in `slot`, if given."""
        super().__init__(services, record.start)
        study = Study(record)
        is_book = any(len(node.children) > 1 for node in [record.root, *study.ahead])
        study.forward(-1 if ply is None else ply)
        self.set_reactive(AnalysisScreen.study, study)
        self.set_reactive(AnalysisScreen.pane, "tree" if is_book else "engine")
        self._copy, self._has_draft = WorkingCopy(slot), False
        self.engine, self.explorer = EnginePane(services), ExplorerPane(services)
        self._tree, self._comment = TreePane(), Prose(is_short=True)
        self._panes: dict[str, Pane] = {
            "engine": self.engine,
            "tree": self._middle_pane()[1],
            "games": self.explorer,
        }
        self._where, self._turn = Caption(classes="title"), Caption()

    def compose_panel(self) -> ComposeResult:
        yield from (self._where, self._turn, StepButtons())
        titles = _("Engine"), self._middle_pane()[0], _("Games")
        with TabbedContent(initial=self.pane):
            for title, (name, pane) in zip(titles, self._panes.items(), strict=True):
                yield TabPane(title, pane, id=name)
        yield self._comment

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False  # The arrows move the board's cursor.
        self.set_interval(_DRAFT_SECONDS, self._keep_draft)

    def resume(self) -> None:
        self.watch_study()

    def suspend(self) -> None:
        """Stop the engine and the explorer while another screen covers this one."""
        self.engine.position = self.explorer.position = None

    def keep_edits(self) -> None:
        """Save any edits in the library, without a word."""
        if self._is_edited:
            self._save()

    def leave(self) -> None:
        """Save any edits in the library, and say so."""
        if self._is_edited:
            self._save_and_say()

    def about(self) -> list[str]:
        how = _(
            "Place stones to try variations; letters mark the ones there are. With Engine shown, a"
            " number on a point is the mover's chances there. W5 is a proved win in five moves, L5"
            " a loss, and +5 another engine's claim. With Games shown, it counts the games in your"
            " library that went on there."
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
            case "find_win" | "threat" | "defences" | "most_level" | "play_on":
                return not study.position.outcome or None
            case "delete":
                return bool(study.node.parent) or None
            case "add_line":
                return bool(self.engine.line)
            case "export" | "add_to_book":
                return bool(self.services.files)
            case "pass":
                return study.record.rules.allows_passing
        return True

    def watch_study(self) -> None:
        """Show the present move everywhere: the heading, the comment, the panes and the board."""
        study, record = self.study, self.study.record
        opening = opening_title(named_opening(record.start, study.moves), record.rules)
        edited = _("not saved") if self._is_edited else ""
        about = *game_title(record.rules), edited, named_players(record), opening
        self.heading.text = titled(self._title(), *about)
        self._where.text, self._turn.text = words.where(study), words.whose_turn(study)
        self._comment.caption.text = comment = words.comment(study)
        self._comment.display = bool(comment)
        self._show_in_panes()
        self.on_pane_changed()

    def watch_pane(self, pane: str) -> None:
        self.query_one(TabbedContent).active = pane
        self.watch_study()

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        self.pane = event.tabbed_content.active

    def on_pane_changed(self) -> None:
        """Redraw the board with the record's labels and the marks of the pane that is shown."""
        study, position, pane = self.study, self.study.position, self._panes[self.pane]
        rules = position.rules
        labels, marks = markup.short_labels(study.node, rules), markup.marks_of(study.node, rules)
        picture = Picture(position, study.node.move, position.to_move, labels, marks)
        picture = self._lettered(picture)
        if self.services.settings.move_numbers:
            picture = picture.numbered(study.moves)
        self.legend.names = self._mark_names()
        self.board.picture = pane.marked(picture)
        self.status.summary = f"{words.where(study)} · {words.whose_turn(study)}\n{pane.summary}"
        self.refresh_bindings()

    def on_variations_chosen(self, event: Variations.Chosen) -> None:
        self._change(partial(self.study.go_to, event.node))

    def on_explorer_pane_chosen(self, event: ExplorerPane.Chosen) -> None:
        self.try_to_place(event.move)

    def on_board_wheeled(self, event: Board.Wheeled) -> None:
        self.action_step(event.by)

    def place(self, move: Move) -> None:
        """Follow the variation that has this move, or add one."""
        self._change(partial(self.study.play, move))

    def action_pass(self) -> None:
        self.try_to_place(PASS)

    def action_step(self, by: int) -> None:
        """Go forward by so many moves, or back if the number is negative."""
        self._change(partial(self.study.forward if by > 0 else self.study.back, abs(by)))

    def action_to_start(self) -> None:
        self._change(self.study.to_start)

    def action_to_end(self) -> None:
        self._change(self.study.to_end)

    def action_switch(self) -> None:
        """Go to the next variation at the latest fork."""
        self._change(self.study.switch)

    def action_promote(self) -> None:
        """Make the present line the main line."""
        self._change(self.study.promote)

    def action_delete(self) -> None:
        """Delete this move and all after it, after asking if more than the move would go."""
        node, delete = self.study.node, partial(self._change, self.study.delete)
        if node.children or node.comment:
            dialog = ConfirmScreen(_("Delete this move and all after it?"), _("Delete"), _("Keep"))
            self.confirm(dialog, delete)
        else:
            delete()

    def action_next_pane(self) -> None:
        names = list(self._panes)
        self.pane = names[(names.index(self.pane) + 1) % len(names)]

    def action_find_win(self) -> None:
        self._ask_engine(questions.find_win, _("Looking for a forced win..."))

    def action_threat(self) -> None:
        self._ask_engine(questions.threat, _("Looking for a threat..."))

    def action_defences(self) -> None:
        self._ask_engine(questions.defences, _("Trying every defence..."))

    def action_most_level(self) -> None:
        self._ask_engine(questions.most_level, _("Weighing every point..."))

    def action_engine(self) -> None:
        """Show the engine's pane and start the engine, or toggle it if the pane is in view."""
        if self.pane == "engine" and self.engine.is_resting_on_known:
            self.engine.search_again()
            return
        self.engine.is_on = not self.engine.is_on or self.pane != "engine"
        self.pane = "engine"

    def action_options(self) -> None:
        """Open the engine's options, and restart it with them."""

        def closed(setup: Setup) -> None:
            self.services.remember(setup.settings)
            self.pane = "engine"
            self.engine.restart()

        self.ask(dialogs.options_card(self.services), closed)

    def action_preview(self, by: int) -> None:
        """Show the line of the engine's next or previous best move."""
        self.pane = "engine"
        self.engine.preview(by)

    def action_add_line(self) -> None:
        """Add the engine's line as a variation, and go to its first move."""
        line = self.engine.line
        for move in line:
            self.study.play(move)
        self._change(partial(self.study.back, len(line) - 1))

    def action_filter(self) -> None:
        """Ask for the words that choose which games the explorer counts."""
        self.pane = "games"
        prompt = PromptScreen(_("Filter"), about_filter(), self.explorer.filter, may_be_empty=True)
        self.ask(prompt, partial(setattr, self.explorer, "filter"))

    def action_all_rules(self) -> None:
        self.pane = "games"
        self.explorer.counts_all_rules = not self.explorer.counts_all_rules

    @work(group=HOLDS_INPUT)
    async def action_games(self) -> None:
        """List the library's games that reach this position, and open the chosen one."""
        self.pane = "games"
        with self.reporting():
            if entries := await self.explorer.games():
                self.ask(dialogs.game_picker(entries), lambda item: self._open_game(item.value))

    def action_label(self) -> None:
        """Ask for a label for the point under the cursor."""
        node, rules, point = self.study.node, self.study.record.rules, self.board.cursor
        question = _("A label for {point}. Up to two letters fit on the board; none removes it.")
        text = markup.labels_of(node, rules).get(point, "")
        prompt = PromptScreen(
            _("Label"), question.format(point=move_name(point)), text, may_be_empty=True
        )
        self.ask(
            prompt, lambda text: self._edit(partial(markup.set_label, node, rules, point, text))
        )

    def action_mark(self) -> None:
        """Mark the point under the cursor, or unmark it."""
        study = self.study
        self._edit(partial(markup.toggle_mark, study.node, study.record.rules, self.board.cursor))

    def action_turn(self) -> None:
        """Ask how to reflect, rotate or shift the whole record, and do it."""
        record = self.study.record
        picker = dialogs.turn_picker(record.rules)
        self.ask(picker, lambda item: self._edit(partial(markup.transform, record, item.value)))

    def action_numbers(self) -> None:
        """Show or hide the move numbers on the stones."""
        self.services.remember(move_numbers=not self.services.settings.move_numbers)
        self.mutate_reactive(AnalysisScreen.study)

    def action_comment(self) -> None:
        from gomoku_app.ui.analysis.comment import CommentScreen

        editor = CommentScreen(self.study.node.comment, self.study.write_comment)
        self.ask(editor, lambda _done: self.mutate_reactive(AnalysisScreen.study))

    def action_copy(self) -> None:
        """Copy the moves up to here to the clipboard."""
        self.copy_moves(*playable(self.study.record.start, self.study.line))

    def action_copy_link(self) -> None:
        self.copy_link(self.study.position, self.study.moves)

    def action_export(self) -> None:
        export(self, self.study.record, self.study.node)

    def action_add_to_book(self) -> None:
        from gomoku_app.ui.book_files import add_games

        add_games(self, lambda _library: [self.study.record])

    def action_save(self) -> None:
        self._save_and_say()

    def action_play_on(self) -> None:
        """Start a game from this position, after asking about any unsaved edits."""
        self._ask_to_save(PlayOn(*playable(self.study.record.start, self.study.line)))

    def action_set_up(self) -> None:
        """Open the position editor on this position."""
        self.go(Open(PositionEditor(self.services, self.study.position, self._study_position)))

    def action_back(self) -> None:
        """Put away the engine's line or answer if one is shown, and otherwise leave."""
        if not self.engine.dismiss():
            self._ask_to_save(Back())

    def _middle_pane(self) -> tuple[str, Pane]:
        """Return the title and the pane that stand between the engine and the games."""
        return _("Tree"), self._tree

    def _title(self) -> str:
        return _("Analysis")

    def _mark_names(self) -> Mapping[Mark, str]:
        """Return the legend's words for the marks of the pane that is shown."""
        return {Mark.GOOD: _("most played") if self.pane == "games" else _("best move")}

    def _lettered(self, picture: Picture) -> Picture:
        """Return the picture with a letter on each next move, if there are several."""
        return with_letters(picture, self.study) if len(self.study.node.children) > 1 else picture

    def _show_in_panes(self) -> None:
        """Give the tree the study, and the present position to the pane that is shown."""
        self._tree.variations.study, position = self.study, self.study.position
        self.engine.position = position if self.pane == "engine" else None
        self.explorer.position = position if self.pane == "games" else None

    def _ask_engine(
        self, question: Callable[[questions.Asked], questions.Opinion], wait: str
    ) -> None:
        """Show the engine's pane and put a question to it. `wait` is shown until it answers."""
        self.pane = "engine"
        self.engine.ask(question, wait)

    @work(group=HOLDS_INPUT)
    async def _open_game(self, entry: Entry) -> None:
        """Open a game of the library on a new analysis board, at the present position."""
        with self.reporting():
            record, slot = await self.services.storage.ask(partial(record_to_study, entry))
            self.go(Analyse(record, slot, ply_of(self.study.position, record)))

    def _edit(self, edit: Callable[[], None]) -> None:
        """Apply an edit that changes the record directly rather than through the study."""
        edit()
        self.study.modified = True
        self._change(partial(self.study.go_to, self.study.node))

    def _change(self, change: Callable[[], object]) -> None:
        """Apply a step or an edit to the study, and show the result."""
        change()
        self.say("")
        self.mutate_reactive(AnalysisScreen.study)

    def _study_position(self, position: Position) -> None:
        """Save any edits, and start a new record from a position that has been set up."""
        self.leave()
        study, self._copy = Study(Record(position)), WorkingCopy()
        study.modified = True
        self.set_reactive(AnalysisScreen.study, study)  # It is shown when this screen is again.

    @property
    def _is_edited(self) -> bool:
        """Whether there are edits that the library does not have."""
        return self.study.modified or self._has_draft

    def _keep_draft(self) -> None:
        """Write any new edits to disk, so that a crash cannot lose them."""
        if self.study.modified:
            self.study.modified, self._has_draft = False, True
            self.services.storage.keep_draft(self._copy, row_for(self.study.record))

    def _save(self) -> None:
        """Queue the record to be saved in the library."""
        row = row_for(self.study.record)  # The record may change before the other thread gets it.
        self.study.modified = self._has_draft = False
        self.services.storage.save(self._copy, lambda: row)

    def _save_and_say(self) -> None:
        """Save the record, and show a notice once the library has it."""

        async def say() -> None:
            if await storage.is_saved(copy):
                app.notify(_("Saved in the library."), timeout=3)

        app, storage, copy = self.app, self.services.storage, self._copy
        self._save()
        app.run_worker(say(), group=HOLDS_INPUT)
        if self.is_active:
            self.mutate_reactive(AnalysisScreen.study)

    def _ask_to_save(self, route: Back | PlayOn) -> None:
        """Take the route, after asking whether to save or discard any edits."""

        def answered(saves: bool) -> None:
            if not saves:  # Otherwise leaving saves the edits.
                self.study.modified = self._has_draft = False
                self.services.storage.discard_draft(self._copy)
            self.go(route)

        if self._is_edited:
            question = _("Save your changes in the library?")
            self.ask(ConfirmScreen(question, _("Save"), _("Discard"), True), answered)
        else:
            self.go(route)
