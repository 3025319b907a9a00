"""Why a move is good, in words: in full, and as the steps of a hint."""

from gomoku_app.coach.patterns import Pattern
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.reasons import Idea, Reasoning
from gomoku_app.game import Move, Point
from gomoku_app.language import N_, _
from gomoku_app.text import coach
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import (
    idea_of,
    length_of,
    lines_of,
    plan_phrase,
    standing,
    threat_sentence,
)
from gomoku_app.text.prose import joined

_TASKS = {
    Idea.WIN: N_("You have {win}. Find its first move."),
    Idea.LAST_STAND: N_("{them} has {win} whatever you do. Make it hard to find."),
    Idea.BLOCK: N_("{them} wins next move, unless you block."),
    Idea.ONLY_DEFENCE: N_("Only one point holds."),
    Idea.DEFENCE_WITH_THREAT: N_("Stop it with a threat of your own."),
    Idea.DEFENCE: N_("Get in its way."),
    Idea.THREAT: N_("One stone would threaten {win}."),
    Idea.SPOIL_CROSSING: N_("Two of {them}'s lines cross. Take that point first."),
    Idea.CROSSING: N_("Build a line that will cross another of yours."),
    Idea.FORCING: N_("Keep the initiative: make {them} block."),
    Idea.NO_ROOM: N_("{them} has no room for a line any more, so you cannot lose."),
    Idea.CLOSING: N_("{them} is running out of room. Close the lines that are left."),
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
    danger = _("{them} has {shape}.") if plan and standing(plan) else _("{them} threatens {win}.")
    sentence = joined(danger if reason.stops else "", _(_TASKS[reason.idea]))
    return sentence.format(them=them, win=plan and idea_of(plan), shape=plan and standing(plan))


def why(reason: Reasoning) -> str:
    """Whole sentences that name the move."""
    rules, move = reason.position.rules, move_name(reason.move)
    threat = threat_sentence(reason.stops) if reason.stops else ""
    match reason.idea:
        case Idea.WIN if reason.wins:
            return _win(reason.wins)
        case Idea.LAST_STAND:
            sentence = _("After {move}, {them} still has {plan}.")
        case Idea.ONLY_DEFENCE:
            sentence = _("Only {move} holds.")
        case Idea.DEFENCE_WITH_THREAT if reason.threatens and standing(reason.threatens):
            sentence = _("{move} stops it with {shape}, and so keeps the initiative.")
        case Idea.DEFENCE_WITH_THREAT:
            sentence = _("{move} stops it, and threatens {threat}.")
        case Idea.DEFENCE if reason.prepares:
            sentence = _("{move} stops it, and prepares two lines that cross at {point}.")
        case Idea.DEFENCE:
            sentence = _("{move} stops it.")
        case Idea.NO_ROOM:
            sentence = _("{them} has no room for a line any more, so {move} risks nothing.")
        case Idea.SHAPE:
            lead = _("{move} threatens nothing yet.").format(move=move)
            return joined(lead, coach.does(reason.purpose, rules))
        case Idea.NOTHING:
            sentence = _("{move} has no direct threat. The search just rates it best.")
        case _:
            sentence = _("{move} {does}.")
    main = sentence.format(does=why_in_brief(reason), **_facts(reason))
    return joined(threat, main, _next_best(reason))


def why_in_brief(reason: Reasoning) -> str:
    """What the move does, to follow its name or "which". Empty if that is nothing much."""
    plan, has_shape = reason.plan, reason.threatens and standing(reason.threatens)
    match reason.idea:
        case Idea.WIN if plan and plan.steps:
            phrase = _("begins {plan}")
        case Idea.BLOCK:
            phrase = _("blocks {them}'s win")
        case Idea.ONLY_DEFENCE:
            phrase = _("is the only defence against {danger}")
        case Idea.DEFENCE_WITH_THREAT if has_shape:
            phrase = _("defends with {shape}, and so keeps the initiative")
        case Idea.DEFENCE_WITH_THREAT:
            phrase = _("defends, and threatens {threat}")
        case Idea.DEFENCE:
            phrase = _("stops {danger}")
        case Idea.FORCING if has_shape and reason.prepares:
            phrase = _("makes {shape}, and prepares two lines that cross at {point}")
        case Idea.FORCING if has_shape:
            phrase = _("makes {shape}, so {them} must answer")
        case Idea.FORCING | Idea.THREAT:
            phrase = _("threatens {threat}")
        case Idea.SPOIL_CROSSING:
            phrase = _("takes the point where two of {them}'s lines cross")
        case Idea.CROSSING if reason.prepares and lines_of(reason.prepares):
            phrase = _("prepares two lines that cross at {point}: {lines}")
        case Idea.CROSSING:
            phrase = _("prepares lines that cross at {point}")
        case Idea.CLOSING:
            phrase = _("closes {closed} of the {left} lines that {them} could still complete")
            if len(reason.closes) == len(reason.their_lines):
                phrase = _("leaves {them} no room for a line")
        case _:
            phrase = ""
    return phrase.format(**_facts(reason))


def loses(move: Move, plan: Plan) -> str:
    """`plan` is the opponent's win after the move."""
    sentence = _("{move} leaves {them} {plan}.")
    them = colour_name(plan.winner, plan.position.rules)
    return joined(
        sentence.format(move=move_name(move), them=them, plan=plan_phrase(plan)), length_of(plan)
    )


def _win(plan: Plan) -> str:
    move, finish = move_name(plan.line[0]), plan.finish
    if finish and finish.pattern is Pattern.FIVE and not plan.steps:
        return _("{move} completes the line and wins.").format(move=move)
    if finish and not plan.steps:
        lead = _("{move} wins by force.").format(move=move)
        return joined(lead, coach.makes(finish, plan.position.rules))
    sentence = _("{move} begins {plan}.").format(move=move, plan=plan_phrase(plan))
    return joined(sentence, length_of(plan))


def _facts(reason: Reasoning) -> dict[str, object]:
    position, plan, crossing = reason.position, reason.plan, reason.prepares
    return {
        "move": move_name(reason.move),
        "them": colour_name(position.to_move.other, position.rules),
        "plan": plan and plan_phrase(plan),
        "danger": reason.stops and (standing(reason.stops) or plan_phrase(reason.stops)),
        "threat": reason.threatens and plan_phrase(reason.threatens),
        "shape": reason.threatens and standing(reason.threatens),
        "point": crossing and move_name(crossing.point),
        "closed": len(reason.closes),
        "left": len(reason.their_lines),
        "lines": crossing and lines_of(crossing),
    }


def _next_best(reason: Reasoning) -> str:
    if reason.other is None or (reason.is_only and not reason.other_loses):
        return ""
    if not reason.other_loses:
        return _("The next best, {other}, is much weaker.").format(other=move_name(reason.other))
    sentence = _("{other} would lose to {plan}.")
    return sentence.format(other=move_name(reason.other), plan=plan_phrase(reason.other_loses))
