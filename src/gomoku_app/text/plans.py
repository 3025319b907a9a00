"""Words for a forced win, and the slides that step through one."""

from collections.abc import Sequence

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.patterns import Formation, Pattern, purpose_of
from gomoku_app.coach.plans import Means, Plan
from gomoku_app.coach.slide import Slide
from gomoku_app.game import Move, Position, Rules
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text.coach import does
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined

_BLOWS = {
    Pattern.DOUBLE_THREE: N_("a double three at {point}"),
    Pattern.FOUR_THREE: N_("a four-three at {point}"),
    Pattern.TRAP: N_("a four at {point} whose block is a foul"),
    Pattern.DOUBLE_FOUR: N_("a double four at {point}"),
    Pattern.OPEN_FOUR: N_("an open four at {point}"),
    Pattern.FIVE: N_("a win at {point}"),
}
_KINDS_AT_ONCE = {
    Pattern.DOUBLE_THREE: N_("a double three"),
    Pattern.FOUR_THREE: N_("a four-three"),
    Pattern.TRAP: N_("a foul trap"),
    Pattern.DOUBLE_FOUR: N_("a double four"),
    Pattern.OPEN_FOUR: N_("an open four"),
    Pattern.FIVE: N_("five in a row"),
}


def kind_of(plan: Plan) -> str:
    """Return what kind of win it is, without its points, such as "a win by fours"."""
    if plan.position.rules.connect != 5 or not plan.line:
        return _("a forced win")
    if plan.finish and plan.means is Means.AT_ONCE:
        return _(_KINDS_AT_ONCE.get(plan.finish.pattern, N_("a forced win")))
    if plan.starts_quietly:
        return _("a win by a quiet move")
    return _("a win by fours") if plan.means is Means.FOURS else _("a win by threes and fours")


def plan_phrase(plan: Plan) -> str:
    """Return the win as a noun phrase that names one point, such as "a four-three at J9"."""
    if plan.finish and not plan.steps:
        return _blow(plan.finish, plan.position.rules)
    if not plan.line:
        return kind_of(plan)
    phrase = _("{kind} that starts at {point}")
    if plan.starts_with_a_block:
        phrase = _("{kind}, after the forced block at {point}")
    return phrase.format(kind=kind_of(plan), point=move_name(plan.line[0]))


def line_slides(start: Position, line: Sequence[Move], by: int = 1) -> list[Slide]:
    """Return a slide for every `by`-th move of a line, which says and draws what that move does."""
    slides, position = [], start
    for index, move in enumerate(line):
        if index % by == 0:
            purpose, colour = purpose_of(position, move), colour_name(position.to_move, start.rules)
            lead = _("{colour} plays {move}.").format(colour=colour, move=move_name(move))
            words = joined(lead, does(purpose, start.rules))
            drawn = (
                purpose.makes.stones | {purpose.makes.point} if purpose.makes else purpose.stones
            )
            slides.append(Slide(start, words, tuple(line[: index + 1]), stones=drawn))
        position = position.place(move, position.to_move)
    return slides


def standing(plan: Plan) -> str:
    """Return "a four" or "an open three" if the plan needs no more than that, or else nothing."""
    if not (plan.is_plain and plan.position.rules.connect == 5):
        return ""
    return _("a four") if plan.plies == 1 else _("an open three")


def threat_sentence(plan: Plan) -> str:
    """Return a sentence on what the winner would do if it could move again."""
    sentence = _("{them} has {shape}.") if standing(plan) else _("{them} threatens {plan}.")
    them = colour_name(plan.winner, plan.position.rules)
    return sentence.format(them=them, shape=standing(plan), plan=plan_phrase(plan))


def length_of(plan: Plan) -> str:
    """Return a sentence on how many moves a win takes, unless one stone settles it."""
    count = own_moves(plan.plies)
    if plan.finish and not plan.steps:
        return ""
    return ngettext("It takes {count} move.", "It takes {count} moves.", count).format(count=count)


def _blow(finish: Formation, rules: Rules) -> str:
    """Return the last blow as a phrase. Fours and threes are named only in five in a row."""
    other = _("a win at {point}") if finish.pattern is Pattern.FIVE else _("a fork at {point}")
    phrase = _(_BLOWS[finish.pattern]) if rules.connect == 5 and finish.pattern in _BLOWS else other
    return phrase.format(point=move_name(finish.point))
