"""The exercise of marking every point of one kind."""

from dataclasses import dataclass, replace
from functools import cached_property

from gomoku_app.coach.patterns import Pattern
from gomoku_app.coach.plans import passed
from gomoku_app.coach.slide import Slide
from gomoku_app.coach.targets import Target
from gomoku_app.game import GomokuError, Move, Point, Position
from gomoku_app.game.position import MoveProblem
from gomoku_app.language import N_, _, ngettext
from gomoku_app.learning.exercise import Judgement, Ruling
from gomoku_app.text.coach import makes
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined

_TASKS = {
    Target.FOUR: N_("Mark every point where {colour} can make a four."),
    Target.OPEN_THREE: N_("Mark every point where {colour} can make an open three."),
    Target.DOUBLE_THREAT: N_("Mark every point where one stone gives {colour} two threats."),
    Target.TWO_TWOS: N_("Mark every point where one stone gives {colour} two open twos."),
    Target.BLOCK: N_("Mark every point that stops {them}'s three from becoming an open four."),
    Target.THEIR_DOUBLE_THREAT: N_(
        "Mark every point where one stone would give {them} two threats."
    ),
    Target.THEIR_OPEN_THREE: N_("Mark every point where {them} could make an open three."),
    Target.THEIR_LINK: N_(
        "Mark every point where {them} could make a threat, and a three on another line too."
    ),
    Target.FOUL: N_("Mark every point that is forbidden to Black."),
}


@dataclass(frozen=True)
class MarkPoints:
    """The exercise of marking every point of a target, of which some may be found already."""

    position: Position
    target: Target
    found: frozenset[Point] = frozenset()

    @property
    def goal(self) -> str:
        count = len(self._answers)
        return ngettext("Mark {count} point", "Mark {count} points", count).format(count=count)

    def prompt(self) -> Slide:
        us, rules = self.position.to_move, self.position.rules
        task = _(_TASKS[self.target])
        task = task.format(colour=colour_name(us, rules), them=colour_name(us.other, rules))
        # With Black to move, the board would show the fouls that are to be found.
        shown = passed(self.position) if self.target is Target.FOUL else self.position
        return Slide(shown, task, chosen=self.found)

    def judge(self, move: Move) -> Judgement:
        if not isinstance(move, Point) or self.position[move]:
            raise GomokuError(MoveProblem.OCCUPIED, point=move)
        if move not in self._answers:
            wrong = self._showing(move, _("Not {move}.").format(move=move_name(move)))
            words = f"{wrong.words}\n\n{self.prompt().words}"
            return Judgement(Ruling.WRONG, [replace(wrong, words=words, bad=frozenset([move]))])
        rest = replace(self, found=self.found | {move})
        if not (left := len(self._answers - rest.found)):
            return Judgement(Ruling.SOLVED, [rest._showing(move, "")])
        more = ngettext("{count} more to find.", "{count} more to find.", left).format(count=left)
        right = rest._showing(move, _("Right."))
        words = f"{joined(right.words, more)}\n\n{self.prompt().words}"
        return Judgement(Ruling.RIGHT, [replace(right, words=words)], rest)

    def hints(self) -> list[Slide]:
        point = min(self._answers - self.found)
        shown = self._showing(point, _("Mark {move}.").format(move=move_name(point)))
        clue = replace(shown, words=joined(self.prompt().words, _("Look at the marked stones.")))
        return [*([clue] if shown.stones else []), replace(shown, good=frozenset([point]))]

    def solution(self) -> list[Slide]:
        points = sorted(self._answers)
        steps = (self._showing(p, _("Mark {move}.").format(move=move_name(p))) for p in points)
        return [replace(step, chosen=frozenset(points[:n])) for n, step in enumerate(steps, 1)]

    @cached_property
    def _answers(self) -> frozenset[Point]:
        return self.target.points(self.position)

    def _showing(self, point: Point, lead: str) -> Slide:
        """Return the slide that says and draws what a stone on this point would do."""
        made, position = self.target.formation(self.position, point), self.position
        if self.target is Target.FOUL:
            foul = position.foul(point)
            detail = (
                _(foul.value).format(point=move_name(point)) if foul else _("Black may play there.")
            )
        elif self.target is Target.BLOCK:
            is_block = point in self._answers
            detail = _("The three is stopped.") if is_block else _("The three is still open.")
        elif point in self._answers and self.target in (Target.TWO_TWOS, Target.THEIR_LINK):
            detail = _("Two lines meet there.")
        else:
            who = _("Imagine a stone of {colour}'s there.").format(colour=colour_name(made.colour))
            result = makes(made, position.rules) or _("It makes no open line.")
            if self.target.is_double and made.pattern in (Pattern.OPEN_THREE, Pattern.FOUR):
                result = joined(result, _("That is only one threat."))
            elif made.pattern <= Pattern.OPEN_TWO and self.target is not Target.TWO_TWOS:
                result = _("It makes no four, and no three with room to become an open four.")
            detail = joined(who if made.colour is not position.to_move else "", result)
        return replace(self.prompt(), words=joined(lead, detail), stones=made.stones)
