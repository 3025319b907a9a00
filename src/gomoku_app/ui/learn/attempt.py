"""One try at a puzzle, as a value."""

from dataclasses import dataclass, field, replace

from textual.content import Content

from gomoku_app.coach.hints import area_round
from gomoku_app.coach.patterns import Pattern, purpose_of
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.coach.solving import Answer, Ruling
from gomoku_app.game import Move, Point, Position
from gomoku_app.text import _, coach, reasons
from gomoku_app.text import puzzles as words
from gomoku_app.text.game import move_name
from gomoku_app.text.prose import joined
from gomoku_app.ui.advice import ADVISED
from gomoku_app.ui.board.drawing.look import Picture


@dataclass(frozen=True, eq=False)
class Attempt:
    puzzle: Puzzle
    known: tuple[Move, ...]  # How the solver wins from here, as far as that is known.
    played: tuple[Move, ...] = ()  # The solver's good moves, and the answers to them.
    before: "Attempt | None" = None  # As it was before the last two of those.
    beyond: tuple[Move, ...] = ()  # On the board as well: a try, its refutation, or the end.
    message: Content = field(default_factory=Content)
    hints: int = 0  # For this move.
    was_helped: bool = False
    is_checking: bool = False
    is_solved: bool = False
    is_finished: bool = False

    @property
    def position(self) -> Position:
        return Picture.of_line(self.puzzle.position, self.played).position

    def picture(self) -> Picture:
        moves = self.played + self.beyond
        picture = Picture.of_line(self.puzzle.position, moves)
        placing = None if self.beyond else self.puzzle.to_move
        picture = replace(picture, last=moves[-1] if moves else None, placing=placing)
        if not self.beyond and self.hints and isinstance(point := self.known[0], Point):
            picture = replace(picture, lit=self._clue()[1])
            if self.hints > 1:
                return replace(picture, hint=point, labels={**picture.labels, point: ADVISED})
        return picture

    def checking(self, move: Move) -> "Attempt":
        return replace(self._saying(_("Thinking..."), "$quiet", (move,)), is_checking=True)

    def answered(self, move: Move, answer: Answer) -> "Attempt":
        if answer.ruling is Ruling.SOLVED:
            praise = _("Solved, with help.") if self.was_helped else _("Solved!")
            solved = self._saying(praise, "bold $success", (move,))
            message = (
                Content(" ").join([solved.message, Content(words.moral(self.puzzle))]).rstrip()
            )
            return replace(solved, message=message, is_solved=True, is_finished=True)
        feedback = words.feedback(answer, move, self.position, answer.plies >= len(self.known))
        if answer.ruling is Ruling.WINS:
            played, known = (*self.played, move, answer.line[0]), answer.line[1:]
            return replace(
                self._saying(feedback, "$success"), played=played, known=known, before=self
            )
        was_helped = self.was_helped or answer.ruling is not Ruling.UNPROVED
        refuted = self._saying(feedback, "$warning", (move, *answer.line))
        return replace(refuted, was_helped=was_helped)

    def taken_back(self) -> "Attempt":
        earlier = self if self.beyond else self.before or self
        return replace(earlier._saying(""), was_helped=self.was_helped)

    def hinted(self) -> "Attempt":
        clue, shown = self._clue()
        hints = self.hints + (1 if shown else 2)
        if hints == 1:
            hint = joined(clue, _("Another hint shows the point."))
        else:
            hint = coach.advice(purpose_of(self.position, self.known[0]), self.puzzle.rules)
        return replace(self._saying(hint), hints=hints, was_helped=True)

    def given_up(self) -> "Attempt":
        names, shown = coach.move_names(self.known), self.known
        if self.puzzle.is_defence:
            holds = _("What holds: {moves}.").format(moves=_(", ").join(names.split()))
            solution, shown = joined(holds, words.moral(self.puzzle)), shown[:1]
        else:
            solution = _("The win: {moves}").format(moves=names)
            if (finish := Plan(self.position, shown, len(shown)).finish) and (
                finish.pattern is Pattern.TRAP
            ):
                trap = _("After {move}, Black's only block is a foul.")
                solution += "\n" + trap.format(move=move_name(finish.point))
        return replace(self._saying(solution, "", shown), was_helped=True, is_finished=True)

    def _clue(self) -> tuple[str, frozenset[Point]]:
        """The threat, or the stones that the move builds on, or else its part of the board."""
        if self.puzzle.is_defence and self.puzzle.plan:
            return words.threat(self.puzzle), self.puzzle.plan.stones
        if stones := purpose_of(self.position, self.known[0]).stones:
            return _("Look at {stones}.").format(stones=coach.move_names(sorted(stones))), stones
        area = area_round(self.known[0], self.position)
        return reasons.where(area) if area else "", area

    def _saying(self, text: str, style: str = "", beyond: tuple[Move, ...] = ()) -> "Attempt":
        message = Content.styled(text, style)
        return Attempt(
            self.puzzle, self.known, self.played, self.before, beyond, message, 0, self.was_helped
        )
