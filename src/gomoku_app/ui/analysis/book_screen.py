"""The analysis board with a book open. It shows the book's moves, and saves every edit at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from textual import work

from gomoku_app.ai import Limits
from gomoku_app.books.book import Book, BookLine, BookMove, Change, Edit
from gomoku_app.books.growing import Growth, grow
from gomoku_app.books.keys import Frame
from gomoku_app.books.notes import Notes
from gomoku_app.books.page import Page, page_at
from gomoku_app.books.repertoire import mark_line
from gomoku_app.books.results import back_up, store_search
from gomoku_app.books.shelf import Shelf, open_shelf
from gomoku_app.config.folders import books_path
from gomoku_app.game import GomokuError, Move, Node, Position, Record
from gomoku_app.game.study import Study, playable
from gomoku_app.records.replay import under
from gomoku_app.text import _, plain
from gomoku_app.text.books import growth_summary
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.ui import book_files, routes
from gomoku_app.ui.analysis import book_dialogs
from gomoku_app.ui.analysis.book_pane import BookPane
from gomoku_app.ui.analysis.engine import EnginePane
from gomoku_app.ui.analysis.keys import BOOK_KEYS
from gomoku_app.ui.analysis.pane import Pane
from gomoku_app.ui.analysis.screen import AnalysisScreen
from gomoku_app.ui.board.drawing.look import Mark, Picture
from gomoku_app.ui.book_files import with_shelf
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.dialogs.waiting import News, WaitingScreen
from gomoku_app.ui.jobs import HOLDS_INPUT, Job
from gomoku_app.ui.services import Services

T = TypeVar("T")

_LONGEST_LINE = 500


class BookScreen(AnalysisScreen):
    """The study holds only the lines that were visited. Each step fills its node from the book."""

    BINDINGS = BOOK_KEYS

    def __init__(self, services: Services, name: str, line: BookLine, edits: list[Edit]) -> None:
        """Open a book at the end of a line. `edits` are those that can still be undone."""
        self._name_of_book, self._book_pane = name, BookPane()
        self._edits = edits
        self._filled: Study | None = None  # This study has the alternatives to its moves.
        super().__init__(services, Record.of_moves(*line), None, None)
        self.set_reactive(AnalysisScreen.pane, "tree")

    def resume(self) -> None:
        self._book_pane.page = None  # Another screen may have changed the book.
        super().resume()

    def about(self) -> list[str]:
        how = _(
            "A stone that you place is added to the book, and every edit is saved at once."
            " Backspace undoes it. The book's moves have letters, or the mover's chances once the"
            " engine has searched them. ~ is a move into a position that the book has by other"
            " moves."
        )
        return [how, *super().about()[1:]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "save" | "turn" | "add_to_book":
                return False
            case "mine" | "mine_all":
                return bool(self.study.node.parent) or None
            case "undo":
                return bool(self._edits) or None
            case "grow":
                return not self.study.position.outcome or None
        return super().check_action(action, parameters)

    def watch_study(self) -> None:
        """Show the present move, once its page of the book has been read."""
        page = self._book_pane.page
        if page and page.position == self.study.position:
            super().watch_study()
        else:
            self._read_page()

    def on_book_pane_chosen(self, event: BookPane.Chosen) -> None:
        self.try_to_place(event.move)

    def on_engine_pane_searched(self, event: EnginePane.Searched) -> None:
        frame = Frame.of(event.position)

        def keep(book: Book) -> None:
            if book.has(frame.key):
                store_search(book, frame, event.search)

        self._write(keep)

    def place(self, move: Move) -> None:
        """Follow a move of the book, or add one."""
        before = self._line
        is_known = any(child.move == move for child in self.study.node.children)
        super().place(move)
        if not is_known:
            self._save_edit(lambda book: None, before)

    @work(group=HOLDS_INPUT)
    async def _step_forward(self, steps: int) -> None:
        """Go forward along the line that was last visited, and then along the book's main line."""
        study = self.study
        visited = min(steps, len(study.ahead))
        study.forward(visited)
        position = study.position
        with self.reporting():
            line = await self._read(lambda book: book.main_line(position, steps - visited))
            if study.position == position:
                for move in line:
                    study.go_to(study.node.add(move, study.position.to_move))
        self._change(lambda: None)

    def action_step(self, by: int) -> None:
        if by > 1:
            self._step_forward(by)
        else:
            super().action_step(by)

    def action_to_end(self) -> None:
        self._step_forward(_LONGEST_LINE)

    def action_promote(self) -> None:
        line = self._line

        def promote(book: Book) -> None:
            frame = Frame.of(line.start)
            for move in line.moves:
                book.promote(frame, move)
                frame = frame.after(move)

        super().action_promote()
        self._save_edit(promote)

    def action_delete(self) -> None:
        """Delete this move, and what only it leads to, after asking if the book goes on."""
        before, (frame, move) = self._line, self._last_move

        def remove(book: Book) -> None:
            book.remove_move(frame, move)
            back_up(book, frame.key)

        def delete() -> None:
            self._change(self.study.delete)
            self._save_edit(remove, before, _("Deleted. Backspace brings it back."))

        if self.study.node.children:
            dialog = ConfirmScreen(_("Delete this move and all after it?"), _("Delete"), _("Keep"))
            self.confirm(dialog, delete)
        else:
            delete()

    def action_add_line(self) -> None:
        before, line = self._line, self.engine.line
        whole = BookLine(before.start, (*before.moves, *line))
        super().action_add_line()
        self._save_edit(lambda book: book.add_line(whole), before)

    def action_comment(self) -> None:
        from gomoku_app.ui.analysis.comment import CommentScreen

        def write(comment: str) -> None:
            self.study.node.comment = comment
            self._save_notes(kind=editor)

        editor = CommentScreen(self.study.node.comment, write)
        self.ask(editor, lambda _done: self._change(lambda: None))

    def action_mine(self) -> None:
        """Put the last move into the repertoire, or take it out."""
        frame, move = self._last_move

        def toggle(book: Book) -> str:
            child = frame.after(move).key
            is_mine = not any(each.is_mine and each.child == child for each in book.moves(frame))
            book.set_mine(frame, move, is_mine)
            words = _("{move} is now in your repertoire as {colour}.")
            words = words if is_mine else _("{move} is no longer in your repertoire.")
            return words.format(move=move_name(move), colour=colour_name(frame.to_move))

        self._save_edit(toggle)

    def action_mine_all(self) -> None:
        """Put all the moves in this line of the side that moved last into the repertoire."""
        line, colour = self._line, self.study.position.to_move.other
        words = _("{colour}'s moves up to here are in your repertoire.")
        edit = partial(mark_line, line=line, colour=colour)
        self._save_edit(edit, words=words.format(colour=colour_name(colour)))

    @work(group=HOLDS_INPUT)
    async def action_undo(self) -> None:
        """Take back the last edit, and go to where it was made."""
        if not self._edits:
            return
        edit = self._edits.pop()

        def undo(shelf: Shelf) -> None:
            book = shelf.book(self._name_of_book)
            book.undo(edit.changes)
            for key in {change.keys[0] for change in edit.changes if change.table == "moves"}:
                back_up(book, key)

        try:
            await with_shelf(self.services, undo, writes=True)
        except GomokuError as trouble:
            self._edits.append(edit)
            self.warn(trouble)
        else:
            self._go_along(edit.line)
            self.say(_("The last edit was undone."))

    def action_search(self) -> None:
        question = _(
            "Words to find in the comments. With none, all comments and set-ups are listed."
        )
        self.ask(PromptScreen(_("Search"), question, may_be_empty=True), self._search)

    def action_grow(self) -> None:
        """Have the engine extend the book from here, until the player stops it."""
        line, name, nodes = self._line, self._name_of_book, self.services.limits.nodes

        def run(job: Job) -> str:
            def report(growth: Growth) -> None:
                summary = growth_summary(growth, line.position)
                advice = _("Esc stops it, and keeps what it has found.")
                job.send(News(f"{summary}\n\n{advice}"))

            with open_shelf(books_path()) as shelf:
                growth = grow(shelf, shelf.book(name), line, Limits(nodes=nodes), job.stop, report)
            return growth_summary(growth, line.position)

        self.pane = "tree"  # The engine's pane would search too.
        self.ask(WaitingScreen(self.services, _("Grow"), run), lambda _done: self.resume())

    def action_drill(self) -> None:
        self.go(routes.Drill(self._name_of_book))

    def action_export(self) -> None:
        book_files.export(self, self._name_of_book)

    def action_play_on(self) -> None:
        """Ask for a side and an opening rule, and start a practice game from here."""
        start, moves = playable(self.study.record.start, self.study.line)
        way_back = partial(routes.OpenBook, self._name_of_book, self._line, self._edits)
        book_dialogs.ask_practice(self, routes.PlayOn(start, moves, way_back=way_back))

    def _middle_pane(self) -> tuple[str, Pane]:
        return _("Book"), self._book_pane

    def _title(self) -> str:
        return plain(self._name_of_book)

    def _mark_names(self) -> Mapping[Mark, str]:
        if self.pane != "tree":
            return super()._mark_names()
        return {Mark.GOOD: _("your move"), Mark.KEY: _("transposes")}

    def _lettered(self, picture: Picture) -> Picture:
        return picture

    def _show_in_panes(self) -> None:
        """Give the panes the position. The engine waits for the page, which may have its search."""
        page, position = self._book_pane.page, self.study.position
        self.engine.known = page.search if page else None
        self.engine.position = position if self.pane == "engine" and page else None
        self.explorer.position = position if self.pane == "games" else None

    def _edit(self, edit: Callable[[], None]) -> None:
        edit()
        self._save_notes()

    def _study_position(self, position: Position) -> None:
        before = self._line
        self.set_reactive(AnalysisScreen.study, Study(Record(position)))
        self._save_edit(lambda book: None, before)

    @property
    def _is_edited(self) -> bool:
        return False

    def _keep_draft(self) -> None:
        """Keep none, since every edit is in the book already."""

    @property
    def _line(self) -> BookLine:
        return BookLine(self.study.record.start, tuple(self.study.moves))

    @property
    def _last_move(self) -> tuple[Frame, Move]:
        """The frame of the position before this one, and the move that was made in it."""
        start, moves = self._line
        return Frame.of(BookLine(start, moves[:-1]).position), moves[-1]

    def _go_along(self, line: BookLine) -> None:
        study = Study(Record.of_moves(*line))
        study.to_end()
        self._book_pane.page = None
        self.study = study

    async def _read(self, read: Callable[[Book], T]) -> T:
        return await with_shelf(self.services, lambda shelf: read(shelf.book(self._name_of_book)))

    @work(group=HOLDS_INPUT)
    async def _read_page(self) -> None:
        """Read the present position's page, and for a new study the alternatives to its moves."""
        study, position = self.study, self.study.position
        path = [] if study is self._filled else study.path[:-1]

        def read(book: Book) -> tuple[Page, list[list[BookMove]]]:
            return page_at(book, position), [book.moves(Frame.of(each)) for _node, each in path]

        try:
            page, earlier = await self._read(read)
        except GomokuError as trouble:
            self._book_pane.page = None
            super().watch_study()
            self.warn(trouble)
            return
        for (node, before), moves in zip(path, earlier, strict=True):
            _fill(study, node, before, moves, keeps_visited=True)
        self._filled = study
        self._show_page(page)

    def _show_page(self, page: Page) -> None:
        """Give the present node the page's notes and moves, unless the board has moved on."""
        node, position = self.study.node, self.study.position
        if page.position != position:
            return
        moves = [each.listed for each in page.moves if not each.listed.is_transposition]
        _fill(self.study, node, position, moves)
        page.notes.write_on(node, position.rules)
        self._book_pane.page = page
        self.mutate_reactive(AnalysisScreen.study)

    def _save_notes(self, kind: object = None) -> None:
        position = self.study.position
        notes = Notes.on(self.study.node, position.rules)
        self._save_edit(lambda book: book.set_notes(Frame.of(position), notes), kind=kind)

    def _save_edit(
        self,
        edit: Callable[[Book], str | None],
        before: BookLine | None = None,
        words: str = "",
        kind: object = None,
    ) -> None:
        """Add the present line to the book and apply an edit, as one step that can be undone.

        Undoing it goes to the line `before`, or else to this one. The status line then shows
        `words`, or any that the edit returns.
        """
        line = self._line

        def whole(book: Book) -> str:
            book.add_line(line)
            if any(change.table == "moves" for change in book.changes):
                back_up(book, book.changes[-1].keys[0])  # It may lead to a position with a value.
            return edit(book) or words

        self._write(whole, Edit([], before or line, kind))

    @work(group=HOLDS_INPUT)
    async def _write(self, write: Callable[[Book], object], edit: Edit | None = None) -> None:
        """Change the book, and show the present page again. With an `edit` it can be undone."""
        position = self.study.position

        def run(shelf: Shelf) -> tuple[object, list[Change], Page]:
            book = shelf.book(self._name_of_book)
            return write(book), book.changes, page_at(book, position)

        try:
            words, changes, page = await with_shelf(self.services, run, writes=True)
        except GomokuError as trouble:
            self.warn(trouble)
            return
        if edit and changes:
            if not (edit.kind and self._edits and self._edits[-1].kind is edit.kind):
                self._edits.append(edit)
            self._edits[-1].changes.extend(changes)
        self._show_page(page)
        if edit and words:
            self.say(str(words))

    @work(group=HOLDS_INPUT)
    async def _search(self, words: str) -> None:
        with self.reporting():
            if items := await self._read(partial(book_dialogs.found, words)):
                self.ask(book_dialogs.found_picker(items), lambda item: self._go_along(item.value))
            else:
                self.say(_("No comment has those words."))


def _fill(
    study: Study, node: Node, position: Position, moves: list[BookMove], keeps_visited: bool = False
) -> None:
    """Make a book's moves the children of a node, reusing those nodes that it has already.

    A move that was visited and is not in the book is dropped, unless it `keeps_visited`.
    """
    frame = Frame.of(position)
    visited = {frame.after(child.move).key: child for child in node.children if child.move}
    children = [
        visited.pop(each.child, Node(each.move, position.to_move, parent=node)) for each in moves
    ]
    study.set_children(node, [*children, *visited.values()] if keeps_visited else children)


async def book_screen(services: Services, route: routes.OpenBook) -> BookScreen:
    """Return the screen that a route asks for, with its line put under the book's own rule."""
    book = await with_shelf(services, lambda shelf: shelf.book(route.name))
    start, moves = route.line or BookLine(Position.empty(book.rules))
    line = BookLine(under(book.rules.rule, start), moves)
    return BookScreen(services, book.name, line, route.edits or [])
