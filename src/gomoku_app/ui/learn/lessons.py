"""The course, as a list of its lessons."""

from itertools import groupby

from gomoku_app.learning.course import Lesson, course
from gomoku_app.learning.learner import Learner
from gomoku_app.text import _
from gomoku_app.ui.learn.listing import ListingScreen, ListRow
from gomoku_app.ui.routes import TakeLesson
from gomoku_app.ui.widgets.caption import titled


class LessonsScreen(ListingScreen):
    def about(self) -> list[str]:
        return [_("Each lesson shows one idea on the board, and then gives you a few to solve.")]

    async def show(self, learner: Learner, unread: int) -> None:
        rows, first = list[ListRow](), 1
        for part, lessons in groupby(course().values(), lambda lesson: lesson.part):
            rows.append(ListRow(part.label))
            for lesson in lessons:
                first = len(rows) if lesson.idea is learner.next_lesson else first
                rows.append(self._row(lesson, learner))
        count = sum(idea in learner.lessons for idea in course())
        done = _("{done} of {total} done").format(done=count, total=len(course()))
        self.heading.text = titled(_("Lessons"), done)
        self.show_rows(rows, first)

    def _row(self, lesson: Lesson, learner: Learner) -> ListRow:
        idea = lesson.idea
        return ListRow(
            idea.label,
            lambda: self.go(TakeLesson(idea)),
            idea.sentence,
            _("next") if idea is learner.next_lesson else "",
            idea in learner.lessons,
            lambda: lesson.example.position,
        )
