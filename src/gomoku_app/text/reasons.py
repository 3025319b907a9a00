"""Why a move is good, in words: in full, and as the steps of a hint."""

from gomoku_app.coach.patterns import Formation, Pattern
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.reasons import Idea, Reasoning
from gomoku_app.game import Move, Point
from gomoku_app.language import N_, _
from gomoku_app.text import coach
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import idea_of, length_of, lines_of, plan_phrase
from gomoku_app.text.prose import joined

_TASKS = {
    Idea.WIN: N_("You have {win}. Find its first move."),
    Idea.LAST_STAND: N_("{them} has {win} whatever you do. Make it hard to find."),
    Idea.BLOCK: N_("{them} wins next move, unless you block."),
    Idea.ONLY_DEFENCE: N_("{them} threatens {win}, and only one point holds."),
    Idea.DEFENCE_WITH_THREAT: N_("{them} threatens {win}. Stop it with a threat of your own."),
    Idea.DEFENCE: N_("{them} threatens {win}. Get in its way."),
    Idea.THREAT: N_("One stone would threaten {win}."),
    Idea.SPOIL_CROSSING: N_("Two of {them}'s lines cross. Take that point first."),
    Idea.CROSSING: N_("Build a line that will cross another of yours."),
    Idea.FORCING: N_("Force {them} to block."),
    Idea.SHAPE: N_("Nothing is urgent. Add to your lines, or get in the way of {them}'s."),
    Idea.NOTHING: N_("Nothing is urgent. Stay close to the stones."),
}


def where(area: frozenset[Point]) -> str:
    """The first step of a hint."""
    sentence = _("Look in the marked area, from {first} to {last}.")
    return sentence.format(first=move_name(min(area)), last=move_name(max(area)))


def task(reason: Reasoning) -> str:
    """The second step of a hint: the idea, without the point."""
    position, plan = reason.position, reason.plan
    them = colour_name(position.to_move.other, position.rules)
    return _(_TASKS[reason.idea]).format(them=them, win=plan and idea_of(plan))


def why(reason: Reasoning) -> str:
    """Whole sentences that name the move."""
    position, rules, plan = reason.position, reason.position.rules, reason.plan
    facts = {
        "move": move_name(reason.move),
        "them": colour_name(position.to_move.other, rules),
        "plan": plan and plan_phrase(plan),
    }
    threat = reason.threatens and plan_phrase(reason.threatens)
    match reason.idea:
        case Idea.WIN if reason.wins:
            return _win(reason.wins)
        case Idea.BLOCK:
            sentence = _("{move} blocks {them}'s win.")
        case Idea.LAST_STAND:
            sentence = _("After {move}, {them} still has {plan}.")
        case Idea.ONLY_DEFENCE:
            sentence = _("{them} threatens {plan}. Only {move} holds.")
            return joined(sentence.format(**facts), _other_defence(reason))
        case Idea.DEFENCE_WITH_THREAT:
            sentence = _(
                "{them} threatens {plan}. {move} stops it and keeps the initiative:"
                " it threatens {threat}."
            )
        case Idea.DEFENCE:
            sentence = _("{them} threatens {plan}. {move} stops it.")
        case Idea.THREAT:
            sentence = _("{move} threatens {plan}.")
        case Idea.SPOIL_CROSSING if reason.spoils:
            sentence = _("{move} takes the point where two of {them}'s lines cross.")
            return joined(
                sentence.format(**facts), _prepares(move_name(reason.move), reason.prepares)
            )
        case Idea.CROSSING:
            return _prepares(move_name(reason.move), reason.prepares)
        case Idea.FORCING:
            sentence = _("{move} forces {them} to block.")
        case Idea.SHAPE:
            return joined(
                _("{move} threatens nothing yet.").format(**facts),
                coach.does(reason.purpose, rules),
            )
        case _:
            sentence = _("{move} has no direct threat. The search just rates it best.")
    return sentence.format(threat=threat, **facts)


def why_in_brief(reason: Reasoning) -> str:
    """What the computer's move does, said to its opponent after "which". Empty if nothing much."""
    plan, crossing = reason.plan, reason.prepares
    phrases = {
        Idea.WIN: _("begins {plan}") if plan and plan.steps else "",
        Idea.ONLY_DEFENCE: _("is the only defence against {plan}"),
        Idea.DEFENCE_WITH_THREAT: _("stops your attack, and threatens {threat}"),
        Idea.DEFENCE: _("stops {plan}"),
        Idea.THREAT: _("threatens {plan}"),
        Idea.SPOIL_CROSSING: _("takes the point where two of your lines cross"),
        Idea.CROSSING: _("prepares two lines that cross at {point}"),
    }
    return phrases.get(reason.idea, "").format(
        plan=plan and plan_phrase(plan),
        threat=reason.threatens and plan_phrase(reason.threatens),
        point=crossing and move_name(crossing.point),
    )


def loses(move: Move, plan: Plan) -> str:
    """`plan` is the opponent's win after the move."""
    sentence = _("{move} leaves {them} {plan}.")
    them = colour_name(plan.winner, plan.position.rules)
    return joined(
        sentence.format(move=move_name(move), them=them, plan=plan_phrase(plan)), length_of(plan)
    )


def _win(plan: Plan) -> str:
    move, finish = move_name(plan.line[0]), plan.finish
    if finish and not plan.steps:
        sentence = (
            _("{move} wins.") if finish.pattern is Pattern.FIVE else _("{move} wins by force.")
        )
        return joined(sentence.format(move=move), coach.makes(finish, plan.position.rules))
    sentence = _("{move} begins {plan}.").format(move=move, plan=plan_phrase(plan))
    return joined(sentence, length_of(plan))


def _other_defence(reason: Reasoning) -> str:
    if reason.other is None or not reason.other_loses:
        return ""
    sentence = _("{other} would lose to {plan}.")
    return sentence.format(other=move_name(reason.other), plan=plan_phrase(reason.other_loses))


def _prepares(subject: str, crossing: Formation | None) -> str:
    if not crossing:
        return ""
    facts = {"move": subject, "point": move_name(crossing.point), "lines": lines_of(crossing)}
    if facts["lines"]:
        return _("{move} prepares two lines that cross at {point}: {lines}.").format(**facts)
    return _("{move} prepares lines that cross at {point}.").format(**facts)
