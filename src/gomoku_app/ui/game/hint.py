"""A hint in its steps: the area, the idea, the point, and then the line a move at a time."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from gomoku_app.game import Colour, Move, Point
from gomoku_app.text import _
from gomoku_app.ui.advice import ADVISED
from gomoku_app.ui.board.drawing.look import Picture

if TYPE_CHECKING:
    from gomoku_app.coach.plans import Plan
    from gomoku_app.coach.reasons import Reasoning


class Remark(NamedTuple):
    text: Content
    point: Point | None = None
    stones: frozenset[Point] = frozenset()
    danger: Colour | None = None  # Who would win by playing the point. Otherwise it is advice.
    line: Picture | None = None  # Moves that have not been played, shown in place of the game.
    area: frozenset[Point] = frozenset()

    def marked(self, picture: Picture) -> Picture:
        if self.line:
            return self.line
        if not self.point:
            return replace(picture, lit=self.stones, zone=self.area)
        if self.danger:
            danger = {self.point: frozenset([self.danger])}
            return replace(picture, threats=danger, threatening=self.stones)
        return replace(picture, labels={self.point: ADVISED}, hint=self.point, lit=self.stones)


def hint_steps(reason: "Reasoning") -> list[Remark]:
    """After the last, the player is shown the point again."""
    from gomoku_app.coach.hints import area_round
    from gomoku_app.coach.patterns import is_forced
    from gomoku_app.text import reasons

    point, plan = point_of(reason.move), reason.plan
    has_line = plan and len(plan.line) > 1
    steps = [
        _step(reasons.task(reason), _("Press t for the point"), stones=reason.stones),
        _step(
            reasons.why(reason),
            _("Press t to see how") if has_line else "",
            point,
            reason.stones,
        ),
        *(_line_steps(plan, reason) if plan and has_line else ()),
    ]
    is_plain = is_forced(reason.position, reason.move)  # Then the area would only be a delay.
    if not is_plain and (area := area_round(reason.move, reason.position)):
        steps.insert(0, _step(reasons.where(area), _("Press t for the idea"))._replace(area=area))
    return steps


def point_of(move: Move) -> Point | None:
    return move if isinstance(move, Point) else None


def _line_steps(plan: "Plan", reason: "Reasoning") -> list[Remark]:
    from gomoku_app.text.game import colour_name, move_name
    from gomoku_app.text.plans import step_of

    if plan is reason.wins:
        lead = ""
    elif plan is reason.stops:
        lead = _("If you ignore the threat:")
    elif plan is reason.threatens:
        lead = _("If {them} ignores {move}:")
    else:
        lead = _("After {move}:")
    them = colour_name(reason.position.to_move.other, reason.position.rules)
    lead = lead.format(them=them, move=move_name(reason.move))
    steps = []
    for shown in range(1, len(plan.line) + 1, 2):
        words, purpose = step_of(plan.position, plan.line[:shown])
        picture = Picture.of_line(plan.position, plan.line[:shown])
        picture = replace(picture, last=purpose.move, lit=purpose.stones)
        more = _("Press t to go on") if shown + 2 <= len(plan.line) else _("Press t for the game")
        steps.append(_step(f"{lead}\n{words}".lstrip(), more)._replace(line=picture))
    return steps


def _step(
    words: str, more: str, point: Point | None = None, stones: frozenset[Point] = frozenset()
) -> Remark:
    return Remark(Content.assemble(words, (f"\n{more}" if more else "", "$quiet")), point, stones)
