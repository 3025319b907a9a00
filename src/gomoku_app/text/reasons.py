"""Why a move is good, in words: in full, and as the steps of a hint."""

from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.patterns import Pattern
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.reasons import Motive, Reasoning
from gomoku_app.game import Move, Point
from gomoku_app.language import N_, _
from gomoku_app.text import coach
from gomoku_app.text.books import theory_sentences
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import (
    kind_of,
    length_of,
    plan_phrase,
    standing,
    threat_sentence,
)
from gomoku_app.text.prose import joined

_TASKS = {
    Motive.WIN: N_("You have {win}. Find its first move."),
    Motive.LAST_STAND: N_("No defence was found. Make {them}'s win hard to find."),
    Motive.BLOCK: N_("{them} wins next move, unless you block."),
    Motive.ONLY_DEFENCE: N_("Only one point gives you a chance."),
    Motive.DEFENCE_WITH_THREAT: N_("Stop it with a threat of your own."),
    Motive.DEFENCE: N_("Get in its way."),
    Motive.THREAT: N_("One stone would threaten {win}."),
    Motive.SPOIL_CROSSING: N_("Two of {them}'s lines meet. Take that point first."),
    Motive.CROSSING: N_("Build a line that will meet another of yours."),
    Motive.FORCING: N_("Keep the initiative: make {them} block."),
    Motive.NO_ROOM: N_("{them} has no room for a line any more, so you cannot lose."),
    Motive.CLOSING: N_("{them} is running out of room. Close the lines that are left."),
    Motive.SHAPE: N_("Nothing is urgent. Add to your lines, or get in the way of {them}'s."),
    Motive.NOTHING: N_("Nothing is urgent. Stay close to the stones."),
}


def where(area: frozenset[Point]) -> str:
    """Return the first step of a hint, which says where to look."""
    sentence = _("Look in the marked area, from {first} to {last}.")
    return sentence.format(first=move_name(min(area)), last=move_name(max(area)))


def task(reason: Reasoning) -> str:
    """Return the second step of a hint, which says what to look for but not where."""
    position, plan = reason.position, reason.plan
    them = colour_name(position.to_move.other, position.rules)
    danger = _("{them} has {shape}.") if plan and standing(plan) else _("{them} threatens {win}.")
    sentence = joined(danger if reason.stops else "", _(_TASKS[reason.motive]))
    return sentence.format(them=them, win=plan and kind_of(plan), shape=plan and standing(plan))


def why(reason: Reasoning) -> str:
    """Return the reason for a move, in whole sentences that name it."""
    rules, move = reason.position.rules, move_name(reason.move)
    threat = threat_sentence(reason.stops) if reason.stops else ""
    theory = "" if reason.plan else theory_sentences(reason.position, reason.move)
    match reason.motive:
        case Motive.WIN if reason.wins:
            return _win(reason.wins)
        case Motive.LAST_STAND:
            sentence = _("After {move}, {them} still has {plan}.")
        case Motive.ONLY_DEFENCE:
            sentence = _("Any move but {move} loses.")
        case Motive.DEFENCE_WITH_THREAT if reason.threatens and standing(reason.threatens):
            sentence = _("{move} stops it with {shape}, and so keeps the initiative.")
        case Motive.DEFENCE_WITH_THREAT:
            sentence = _("{move} stops it, and threatens {threat}.")
        case Motive.DEFENCE if reason.prepares:
            sentence = _("{move} stops it, and builds two lines that meet at {point}.")
        case Motive.DEFENCE:
            sentence = _("{move} stops it.")
        case Motive.NO_ROOM:
            sentence = _("{them} has no room for a line any more, so {move} risks nothing.")
        case Motive.SHAPE if reason.idea is Idea.TWO_LINES:
            sentence = _("{move} makes two open twos at once.")
        case Motive.SHAPE | Motive.NOTHING if theory:
            lead = _("The search chooses {move}.").format(move=move)
            is_shape = reason.motive is Motive.SHAPE
            return joined(lead, coach.does(reason.purpose, rules) if is_shape else "", theory)
        case Motive.SHAPE:
            lead = _("{move} threatens nothing yet.").format(move=move)
            return joined(lead, coach.does(reason.purpose, rules))
        case Motive.NOTHING:
            sentence = _("{move} has no direct threat. The search just rates it best.")
        case _:
            sentence = _("{move} {does}.")
    main = sentence.format(does=why_in_brief(reason), **_facts(reason))
    return joined(threat, main, theory)


def why_in_brief(reason: Reasoning) -> str:
    """Return what a move does, to follow its name or "which". It is empty if that is little."""
    plan, has_shape = reason.plan, reason.threatens and standing(reason.threatens)
    match reason.motive:
        case Motive.WIN if plan and plan.steps:
            phrase = _("begins {kind}")
        case Motive.BLOCK:
            phrase = _("blocks {them}'s win")
            if reason.purpose.makes and reason.purpose.makes.pattern.has_four:
                phrase = _("blocks {them}'s win, and threatens to win too")
        case Motive.ONLY_DEFENCE:
            phrase = _("is the only defence against {danger}")
            if has_shape:
                phrase = _("is the only defence against {danger}, and makes {shape}")
        case Motive.DEFENCE_WITH_THREAT if has_shape:
            phrase = _("defends with {shape}, and so keeps the initiative")
        case Motive.DEFENCE_WITH_THREAT:
            phrase = _("defends, and threatens {threat}")
        case Motive.DEFENCE:
            phrase = _("stops {danger}")
        case Motive.FORCING if has_shape and reason.prepares:
            phrase = _("makes {shape}, and builds two lines that meet at {point}")
        case Motive.FORCING if has_shape:
            phrase = _("makes {shape}, so {them} must answer")
        case Motive.FORCING | Motive.THREAT:
            phrase = _("threatens {threat}")
        case Motive.SPOIL_CROSSING:
            phrase = _("cuts the link between two of {them}'s lines")
        case Motive.CROSSING:
            phrase = _("builds two lines that meet at {point}")
        case Motive.CLOSING:
            phrase = _("closes {closed} of the {left} lines that {them} could still complete")
            if len(reason.closes) == len(reason.their_lines):
                phrase = _("leaves {them} no room for a line")
        case _:
            phrase = ""
    return phrase.format(**_facts(reason))


def loses(move: Move, plan: Plan) -> str:
    """Return a sentence on a move that allows `plan`, the opponent's win."""
    sentence = _("{move} leaves {them} {plan}.")
    them = colour_name(plan.winner, plan.position.rules)
    return joined(
        sentence.format(move=move_name(move), them=them, plan=plan_phrase(plan)), length_of(plan)
    )


def _win(plan: Plan) -> str:
    """Return the sentences for the first move of a win."""
    move, finish = move_name(plan.line[0]), plan.finish
    if finish and finish.pattern is Pattern.FIVE and not plan.steps:
        return _("{move} completes the line and wins.").format(move=move)
    if finish and not plan.steps:
        lead = _("{move} wins by force.").format(move=move)
        return joined(lead, coach.makes(finish, plan.position.rules))
    sentence = _("{move} begins {kind}.").format(move=move, kind=kind_of(plan))
    return joined(sentence, length_of(plan))


def _facts(reason: Reasoning) -> dict[str, object]:
    """Return every field that a sentence about the reason may use."""
    position, plan, crossing = reason.position, reason.plan, reason.prepares
    return {
        "move": move_name(reason.move),
        "them": colour_name(position.to_move.other, position.rules),
        "kind": plan and kind_of(plan),
        "plan": plan and plan_phrase(plan),
        "danger": reason.stops and (standing(reason.stops) or plan_phrase(reason.stops)),
        "threat": reason.threatens and plan_phrase(reason.threatens),
        "shape": reason.threatens and standing(reason.threatens),
        "point": crossing and move_name(crossing.point),
        "closed": len(reason.closes),
        "left": len(reason.their_lines),
    }
