"""Words for matches between bots."""

import math

from gomoku_app.language import _


def tally(wins: int, losses: int, draws: int, score: float) -> str:
    """Return a match's score in words, such as "3 won, 1 lost, 0 drawn: 75.0%"."""
    sentence = _("{wins} won, {losses} lost, {draws} drawn: {score:.1%}")
    return sentence.format(wins=wins, losses=losses, draws=draws, score=score)


def elo_sentence(elo: float, low: float, high: float) -> str:
    """Return a lead in Elo with its 95% interval, whose ends may be infinite."""
    if math.isinf(low) and math.isinf(high):
        sentence = _("Elo: too few games to tell")
    elif math.isinf(high):
        sentence = _("Elo: at least {low:+z.0f} (95% confidence)")
    elif math.isinf(low):
        sentence = _("Elo: at most {high:+z.0f} (95% confidence)")
    else:
        sentence = _("Elo: {elo:+z.0f} +/- {margin:.0f} (95%: {low:+z.0f} to {high:+z.0f})")
    return sentence.format(elo=elo, low=low, high=high, margin=(high - low) / 2)


def sequential_test_sentence(
    verdict: str, low: float, high: float, llr: float, bound: float
) -> str:
    sentence = {
        "passed": _("SPRT passed: {high:+g} Elo fits better than {low:+g} (LLR {llr:.2f})"),
        "failed": _("SPRT failed: {low:+g} Elo fits better than {high:+g} (LLR {llr:.2f})"),
        "undecided": _("SPRT undecided: LLR {llr:.2f}, and it ends at +/- {bound:.2f}"),
    }[verdict]
    return sentence.format(low=low, high=high, llr=llr, bound=bound)
