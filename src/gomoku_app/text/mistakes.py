"""What the coach says and draws about a mistake or a good move."""

from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.mistakes import Mistake
from gomoku_app.coach.review import GoodMove
from gomoku_app.coach.slide import Slide
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import kind_of, length_of, plan_phrase
from gomoku_app.text.prose import joined

# What the move did wrong, for the ideas in which the win that follows does not say it all.
_FAULTS = {
    Idea.FOUR: N_("{move} leaves {them}'s four unblocked."),
    Idea.OPEN_THREE: N_("{move} leaves {them}'s open three unblocked."),
    Idea.BROKEN_THREE: N_("{move} leaves {them}'s broken three unblocked."),
    Idea.WRONG_END: N_("{move} blocks the three in the wrong place."),
    Idea.COUNTER_FOUR: N_("A plain block at {move} is not enough."),
    Idea.MOVE_ORDER: N_("{move} comes too soon."),
    Idea.WASTED_FOUR: N_("{move} wastes a four."),
    Idea.WASTED_THREE: N_("{move} makes a three too soon, and {them} just blocks it."),
    Idea.STAY_CLOSE: N_("{move} is out of play."),
}
# What the better move does, for the ideas that are told by its shape.
_MERITS = {
    Idea.COUNTER_FOUR: N_("Better was {better}, a four that {them} must answer."),
    Idea.INITIATIVE: N_("Better was {better}, a threat that {them} must answer."),
    Idea.CUT_LINK: N_("Better was {better}, where two of {them}'s lines meet."),
    Idea.OPEN_TWO: N_("Better was {better}, which blocks {them}'s open two."),
    Idea.TWO_LINES: N_("Better was {better}, which builds two lines."),
}


def explanation(mistake: Mistake) -> str:
    """Return what went wrong and what was better, with two points at most in any sentence."""
    return joined(what_went_wrong(mistake), _what_was_better(mistake), _repeats(mistake))


def mistake_slide(mistake: Mistake) -> Slide:
    """Return the board just after a mistake, with its idea drawn and the better move marked."""
    insight, plan = mistake.insight, mistake.plan
    stones = insight.stones if insight else plan.stones if plan else frozenset()
    key = insight.key if insight and insight.key not in (mistake.move, mistake.better) else None
    return Slide(
        mistake.position.play(mistake.move),
        explanation(mistake),
        stones=stones,
        key=key,
        good=frozenset([mistake.better]),
        bad=frozenset([mistake.move]),
    )


def praise(good: GoodMove) -> str:
    """Return why a move was good."""
    move, plan = move_name(good.move), good.win
    if plan:
        sentence = _("{move} begins {kind}.") if plan.steps else _("{move} wins with {kind}.")
        return joined(sentence.format(move=move, kind=kind_of(plan)), length_of(plan))
    assert good.avoided
    lead = _("{move} is much better than the next best, {other}.")
    lead = lead.format(move=move, other=move_name(good.avoided.move))
    return joined(lead, good.idea.sentence if good.idea else "")


def praise_slide(good: GoodMove) -> Slide:
    """Return the board just after a good move, with its idea drawn."""
    drawn = good.win or (good.avoided and good.avoided.insight)
    stones = drawn.stones if drawn else frozenset()
    after = good.position.play(good.move)
    return Slide(after, praise(good), stones=stones, good=frozenset([good.move]))


def what_went_wrong(mistake: Mistake) -> str:
    """Return what a mistake did, without saying what was better unless that was a win."""
    facts, idea = _facts(mistake), mistake.idea
    fault = _(_FAULTS[idea]).format(**facts) if idea in _FAULTS else ""
    if mistake.ignores_a_threat:
        return fault
    if plan := mistake.missed:
        had = _("{colour} had {plan}.").format(plan=plan_phrase(plan), **facts)
        return joined(had, length_of(plan), fault)
    if plan := mistake.allowed:
        sentence = _("Now {them} has {plan}.") if fault else _("{move} leaves {them} {plan}.")
        return joined(fault, sentence.format(plan=plan_phrase(plan), **facts), length_of(plan))
    fell = _("{colour}'s chances fell from {before}% to {after}%.")
    before, after = percent(mistake.best.chance), percent(mistake.played.chance)
    return joined(fault, fell.format(before=before, after=after, **facts))


def percent(chance: float) -> int:
    """Return a chance as a percentage from 1 to 99, since without a proof nothing is certain."""
    return min(max(round(100 * chance), 1), 99)


def _what_was_better(mistake: Mistake) -> str:
    if mistake.missed:
        wins = _("Better was {better}, which even wins by force.").format(**_facts(mistake))
        return wins if mistake.ignores_a_threat else ""
    sentence = _MERITS[mistake.idea] if mistake.idea in _MERITS else N_("Better was {better}.")
    return _(sentence).format(**_facts(mistake))


def _repeats(mistake: Mistake) -> str:
    """Return a sentence on the later moves with the same oversight, if there are any."""
    count = len(mistake.repeats)
    sentence = ngettext(
        "The same was overlooked at move {moves}.",
        "The same was overlooked at moves {moves}.",
        count,
    )
    return sentence.format(moves=_(", ").join(map(str, mistake.repeats))) if count else ""


def _facts(mistake: Mistake) -> dict[str, str]:
    """Return the names that a sentence about the mistake may use."""
    rules = mistake.position.rules
    return {
        "colour": colour_name(mistake.colour, rules),
        "them": colour_name(mistake.colour.other, rules),
        "move": move_name(mistake.move),
        "better": move_name(mistake.better),
    }
