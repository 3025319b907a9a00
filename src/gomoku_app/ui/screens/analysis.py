"""The analysis board: a cursor over a record, with the engine looking on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from textual import events

from gomoku_app.game import PASS, Move, Position, Record
from gomoku_app.game.study import Study, playable
from gomoku_app.library.entries import Slot, row_for
from gomoku_app.records import read
from gomoku_app.text import _
from gomoku_app.text.game import rules_in_full
from gomoku_app.text.library import named_players
from gomoku_app.ui import commentary, transfer
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.engine_view import EngineView
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.screens.picker import PickerScreen
from gomoku_app.ui.widgets.chooser import Option
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.study_panel import StudyPanel, variation_labels, where, whose_turn

_JUMP = 10


class Subject(NamedTuple):
    record: Record
    back: Callable[[], None]
    slot: Slot | None = None  # Where it is in the library, if saving should replace it.
    ply: int | None = None


class AnalysisScreen(BoardScreen):
    def __init__(self, subject: Subject, palette: Palette) -> None:
        self._panel = StudyPanel()
        super().__init__(Picture(subject.record.start), palette, self._panel)
        self.study = Study(subject.record)
        self.engine = EngineView(self)
        self._subject = subject

    def on_mount(self) -> None:
        if self in self.app.screen_stack:  # Or it was left while it opened.
            self.open(self._subject)

    def open(self, subject: Subject) -> None:
        self._subject, self.study = subject, Study(subject.record)
        self._do(
            self.study.to_end if subject.ply is None else partial(self.study.forward, subject.ply)
        )

    def put_away(self) -> None:
        """Edits that are still here were never asked about: the app is ending."""
        self.engine.follow(None)
        if self.study.modified:
            self._save()

    def about(self) -> list[str]:
        return [
            _(
                "Place stones to try variations; letters mark the ones there are. Numbers on empty"
                " points are the engine's best moves, listed with the mover's chances."
            ),
            rules_in_full(self.study.record.rules)[-1],
        ]

    def place(self, move: Move) -> None:
        self._do(partial(self.study.play, move))

    def take_paste(self, event: events.Paste) -> None:
        if self.status.is_typing:
            super().take_paste(event)
        else:
            self._leave(partial(self.gomoku.open_reading, read(event.text)))

    def step(self, by: int) -> None:
        self._do(self.study.forward if by > 0 else self.study.back)

    def redraw(self) -> None:
        study, engine = self.study, self.engine
        self.show(self._picture())
        edited = _("edited") if study.modified else ""
        self.heading.show(
            commentary.game_heading(study.record.rules, named_players(study.record), edited)
        )
        self._panel.show(study)
        self._panel.engine.set_class(engine.is_prose, "prose").show(engine.text())
        self._panel.steps.show(
            [
                Command("", partial(self._do, study.to_start), "[|<]", " "),
                Command("", partial(self._do, study.back), "[<]", " "),
                Command("", partial(self._do, study.forward), "[>]", " "),
                Command("", partial(self._do, study.to_end), "[>|]", " "),
            ]
        )
        if not self.panel_region:
            best = engine.text().plain.partition("\n")[0]
            self.say(f"{where(study)} · {whose_turn(study)}\n{best}")
        self.offer_commands(self._study_commands())

    def _picture(self) -> Picture:
        study, position = self.study, self.study.position
        if line := self.engine.winning_line:
            return Picture.of_line(position, line)
        labels = self.engine.labels() | variation_labels(study)
        picture = Picture(position, study.node.move, position.to_move, labels)
        return picture.numbered(study.moves) if self.gomoku.settings.move_numbers else picture

    def _study_commands(self) -> list[Command]:
        study, engine, app = self.study, self.engine, self.gomoku

        def key(keys: str, run: Callable[[], object], name: str, meaning: str) -> Command:
            return Command(keys, run, keys[0], name, meaning)

        def doing(action: Callable[..., object], *arguments: object) -> Callable[[], None]:
            return partial(self._do, partial(action, *arguments))

        line = key("i", self._add_winning_line, _("Add line"), _("Add the winning line"))
        export = key("w", self._export, "", _("Write to a file"))
        passing = key("p", lambda: self.try_to_place(PASS), "", _("Pass"))
        return [
            *([line] if engine.winning_line else []),
            Command(
                "comma u",
                doing(study.back),
                ",",
                _("Back"),
                _("A move back, as do u and the wheel"),
            ),
            Command(
                "full_stop r",
                doing(study.forward),
                ".",
                _("Forward"),
                _("A move forward, as does r"),
            ),
            Command("pageup", doing(study.back, _JUMP), "PgUp", help=_("Ten moves back")),
            Command("pagedown", doing(study.forward, _JUMP), "PgDn", help=_("Ten moves forward")),
            Command("home", doing(study.to_start), "Home", help=_("To the start")),
            Command("end", doing(study.to_end), "End", help=_("To the end")),
            key("v", doing(study.switch), _("Variation"), _("Switch to the next variation")),
            key("f t", engine.find_win, _("Find win"), _("Find a forced win")),
            key("s", self._save_and_say, _("Save"), _("Save to the library")),
            key("e", self._edit_comment, _("Comment"), _("Write a comment")),
            key("m", doing(study.promote), "", _("Make this the main line")),
            key("d delete", self._delete, "", _("Delete this move and all after it")),
            key("n", self._toggle_numbers, "", _("Show or hide move numbers")),
            key("a", engine.toggle, "", _("Switch the engine on or off")),
            key("b", lambda: self._leave(self._set_up), "", _("Set up a position")),
            key("g", lambda: self._leave(self._play_on), "", _("Play on from here")),
            key("c", lambda: self.copy_moves(*self._so_far()), "", _("Copy the moves")),
            *([export] if app.owns_machine else []),
            *([passing] if study.record.rules.allows_passing else []),
            *self.board_commands(),
            self.help_command(),
            key("q", lambda: self._leave(self._subject.back), _("Leave"), _("Leave the board")),
        ]

    def _do(self, action: Callable[[], object]) -> None:
        action()
        self.say("")
        self.engine.follow(self.study.position)
        self.redraw()

    def _so_far(self) -> tuple[Position, list[Move]]:
        return playable(self.study.record.start, self.study.line)

    def _toggle_numbers(self) -> None:
        self.gomoku.remember(move_numbers=not self.gomoku.settings.move_numbers)
        self.redraw()

    def _add_winning_line(self) -> None:
        line = self.engine.winning_line
        for move in line:
            self.study.play(move)
        self._do(partial(self.study.back, len(line) - 1))

    def _edit_comment(self) -> None:
        from gomoku_app.ui.screens.comment import CommentScreen

        editor = CommentScreen(self.study.node.comment, self.study.write_comment)
        self.app.push_screen(editor, lambda _: self.redraw())

    def _delete(self) -> None:
        node, delete = self.study.node, partial(self._do, self.study.delete)
        if node.parent and (node.children or node.comment):
            self.confirm(_("Delete this move and all after it?"), _("Delete"), _("Keep"), delete)
        else:
            delete()

    def _export(self) -> None:
        transfer.export(self, self.study.record)

    def _save(self) -> bool:
        app = self.gomoku
        with app.reporting():
            slot = app.library.save(row_for(self.study.record), self._subject.slot)
            if app.library.trouble:  # It is only in memory.
                raise app.library.trouble
            self._subject, self.study.modified = self._subject._replace(slot=slot), False
            return True
        return False

    def _save_and_say(self) -> None:
        if self._save():
            self.redraw()
            self.say(_("Saved in the library."))

    def _leave(self, go: Callable[[], object]) -> None:
        def answered(option: Option) -> None:
            if cast(Callable[[], bool], option.value)():
                self.study.modified = False
                go()

        if not self.study.modified:
            go()
            return
        options = [
            Option(self._save, _("Save"), _("Keep them in the library")),
            Option(lambda: True, _("Discard"), _("Throw them away")),
            Option(lambda: False, _("Stay"), _("Go on editing")),
        ]
        self.gomoku.ask(PickerScreen(_("You have unsaved edits"), options), answered)

    def _play_on(self) -> None:
        with self.gomoku.reporting():
            self.gomoku.games.play_from(*self._so_far())

    def _set_up(self) -> None:
        from gomoku_app.ui.screens.setup import SetupScreen

        app, subject, ply = self.gomoku, self._subject, len(self.study.line)

        def done(position: Position | None) -> None:
            if position is None:
                app.open_record(subject.record, subject.back, subject.slot, ply)
            else:
                app.open_record(Record(position), subject.back)
                self.study.modified = True
                self.redraw()

        app.go_to(SetupScreen(self.study.position, app.palette, done))
