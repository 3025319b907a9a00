"""The lesson's chapters: first the shapes, and then what to do with them."""

from gomoku_app.coach.chapters import Chapter
from gomoku_app.coach.lesson import exercises
from gomoku_app.coach.progress import lesson_page, lesson_pages_done
from gomoku_app.library.library import Library
from gomoku_app.text import _
from gomoku_app.ui.learn.lesson import LessonScreen
from gomoku_app.ui.learn.set_list import Line, Listing, SetListScreen
from gomoku_app.ui.learn.sets import chapter_set
from gomoku_app.ui.widgets.caption import titled


class ChaptersScreen(SetListScreen):
    def about(self) -> list[str]:
        return [_("Each chapter teaches one idea, with a few positions to solve.")]

    def read(self, library: Library | None) -> Listing:
        practice, pages = self.practice_in(library), exercises()
        page = min(lesson_page(library) if library else 0, len(pages))
        shapes = Line(
            _("The rules and shapes"),
            _("Start here: five in a row, fours and threes, and how to make two threats at once."),
            pages[page % len(pages)].position,
            lambda: LessonScreen(self.services),
            min(lesson_pages_done(library) if library else 0, len(pages)),
            len(pages),
        )
        lines = shapes, *(self.line_of(chapter_set(chapter), practice) for chapter in Chapter)
        first = next((index for index, line in enumerate(lines) if line.done < line.total), 0)
        return Listing(titled(_("Learn")), lines, first)
