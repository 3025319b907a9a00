"""A hint in its steps: the area, the idea, the point, and then the line a move at a time."""

from dataclasses import replace

from gomoku_app.coach.adviser import Adviser
from gomoku_app.coach.hints import area_round
from gomoku_app.coach.patterns import is_forced
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.reasons import Reasoning, reason_for
from gomoku_app.coach.slide import Slide
from gomoku_app.game import Move, Position
from gomoku_app.text import _, reasons
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import line_slides
from gomoku_app.ui.game.remark import Remark


def hint_for(position: Position, adviser: Adviser) -> list[Remark]:
    """Return the steps of a hint for the side to move."""
    reason = reason_for(adviser, position, adviser.evaluate(position, 0.6))
    plan = reason.plan if reason.plan and len(reason.plan.line) > 1 else None
    idea = Slide(position, reasons.task(reason), stones=reason.stones)
    point = replace(idea, words=reasons.why(reason), good=frozenset([reason.move]))
    steps = [
        Remark(idea, _("Press t for the point"), reason.idea),
        Remark(point, _("Press t to see how") if plan else "", reason.idea),
        *(_line_steps(plan, reason) if plan else ()),
    ]
    is_plain = is_forced(position, reason.move)  # Then the area would only be a delay.
    if not is_plain and (area := area_round(reason.move, position)):
        steps.insert(
            0, Remark(Slide(position, reasons.where(area), area=area), _("Press t for the idea"))
        )
    return steps


def warning_against(move: Move, position: Position, adviser: Adviser) -> Remark | None:
    """Return the guard's warning, if the move loses by force and another does not."""
    if not (plan := adviser.refutation(position, move)):
        return None
    danger = frozenset(plan.line[:1])
    return Remark(Slide(position, reasons.loses(move, plan), stones=plan.stones, danger=danger))


def _line_steps(plan: Plan, reason: Reasoning) -> list[Remark]:
    """Return the steps of a hint that show a plan on the board, two plies at a time."""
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
    slides = line_slides(plan.position, plan.line, by=2)
    return [
        Remark(
            replace(slide, words=f"{lead}\n{slide.words}".lstrip()),
            _("Press t for the game") if slide is slides[-1] else _("Press t to go on"),
        )
        for slide in slides
    ]
