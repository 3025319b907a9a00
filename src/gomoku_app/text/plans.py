"""Words for a forced win, and for a point where lines cross."""

from collections.abc import Sequence

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.patterns import Formation, Pattern, Purpose, purpose_of
from gomoku_app.coach.plans import STEPS_TOLD, Means, Plan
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
_IDEAS = {
    Means.AT_ONCE: N_("a quick win"),
    Means.FOURS: N_("a win by fours"),
    Means.THREES: N_("a win by threes"),
    Means.QUIET: N_("a winning attack"),
}
# By the lines: how many are rows, columns and diagonals.
_LINES = {
    (1, 1, 0): N_("the row and the column"),
    (1, 0, 1): N_("the diagonal and the row"),
    (0, 1, 1): N_("the diagonal and the column"),
    (0, 0, 2): N_("both diagonals"),
}


def idea_of(plan: Plan) -> str:
    """What kind of win it is, without its points."""
    if plan.position.rules.connect != 5:
        return _("a forced win")
    if plan.means is Means.QUIET and plan.steps[0].pattern < Pattern.OPEN_THREE:
        return _("a win by a quiet move")
    return _(_IDEAS[plan.means])


def plan_phrase(plan: Plan) -> str:
    """A noun phrase: "a four-three at J9, by the diagonal and the row"."""
    rules, finish, steps = plan.position.rules, plan.finish, plan.steps
    if finish and not steps:
        blow, lines = _blow(finish, rules), lines_of(finish)
        is_crossing = lines and finish.pattern not in (Pattern.TRAP, Pattern.FIVE)
        return _("{blow}, by {lines}").format(blow=blow, lines=lines) if is_crossing else blow
    if not steps:
        return _("a forced win")
    first = _(", ").join(move_name(step.point) for step in steps[:STEPS_TOLD])
    if not finish:
        phrase = _("{idea}, starting {first}")
    elif len(steps) > STEPS_TOLD:
        phrase = _("{idea}: {first}, and in the end {blow}")
    else:
        phrase = _("{idea}: {first}, then {blow}")
    return phrase.format(idea=idea_of(plan), first=first, blow=finish and _blow(finish, rules))


def step_of(start: Position, line: Sequence[Move]) -> tuple[str, Purpose]:
    """Who makes the line's last move, and what that does."""
    position = start
    for move in line[:-1]:
        position = position.place(move, position.to_move)
    purpose, colour = purpose_of(position, line[-1]), colour_name(position.to_move, start.rules)
    lead = _("{colour} plays {move}.").format(colour=colour, move=move_name(line[-1]))
    return joined(lead, does(purpose, start.rules)), purpose


def standing(plan: Plan) -> str:
    """The four or the open three, if that is all there is to the plan. Else empty."""
    if not (plan.is_plain and plan.position.rules.connect == 5):
        return ""
    return _("a four") if plan.plies == 1 else _("an open three")


def threat_sentence(plan: Plan) -> str:
    sentence = _("{them} has {shape}.") if standing(plan) else _("{them} threatens {plan}.")
    them = colour_name(plan.winner, plan.position.rules)
    return sentence.format(them=them, shape=standing(plan), plan=plan_phrase(plan))


def length_of(plan: Plan) -> str:
    """Empty for a win whose whole length has been told."""
    count = own_moves(plan.plies)
    if len(plan.steps) <= STEPS_TOLD and plan.finish:
        return ""
    return ngettext("It takes {count} move.", "It takes {count} moves.", count).format(count=count)


def lines_of(crossing: Formation) -> str:
    """Empty unless it has just two."""
    ways = crossing.ways
    counts = ways.count((1, 0)), ways.count((0, 1)), sum(map(all, ways))
    return _(_LINES[counts]) if counts in _LINES else ""


def _blow(finish: Formation, rules: Rules) -> str:
    """Fours and threes mean nothing to someone playing three or six in a row."""
    other = _("a win at {point}") if finish.pattern is Pattern.FIVE else _("a fork at {point}")
    phrase = _(_BLOWS[finish.pattern]) if rules.connect == 5 and finish.pattern in _BLOWS else other
    return phrase.format(point=move_name(finish.point))
