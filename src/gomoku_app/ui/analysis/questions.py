"""What the player can ask about a position. Our own search answers, whichever engine analyses."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from gomoku_app.ai import Limits
from gomoku_app.ai.analyser import Analysis, Candidate
from gomoku_app.ai.analysis import Analyst, Proof, Wins
from gomoku_app.ai.bot import own_moves
from gomoku_app.ai.openings import chance, imbalance, ranked
from gomoku_app.coach.plans import Plan, passed
from gomoku_app.game import Move, Point, Position
from gomoku_app.game.symmetry import unlike
from gomoku_app.text import N_, _
from gomoku_app.text.coach import forced_win
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import length_of, threat_sentence
from gomoku_app.text.prose import joined

MOST_NAMED = 8
_LEVEL_MOVES = 3
_RULED_OUT = {
    Wins.NONE: N_("Time ran out before a win for {colour} was found or ruled out."),
    Wins.BY_FOURS: N_("{colour} has no win by fours. Other wins were neither found nor ruled out."),
    Wins.BY_THREATS: N_(
        "{colour} has no win by fours and threes. One with a quiet move is not ruled out."
    ),
    Wins.ALL: N_("{colour} cannot force a win."),
}


class Opinion(NamedTuple):
    """What the engine's pane shows: the best moves, or the answer to a question."""

    analysis: Analysis = Analysis()
    sentence: str = ""
    plan: Plan | None = None  # Its line is shown on the board.
    # Each move loses in so many moves, or has 0 if it holds.
    losses: Mapping[Move, int] | None = None


class Asked(NamedTuple):
    """The position that a question is about, and all that is needed to search it."""

    position: Position
    analyst: Analyst
    limits: Limits
    stop: Event
    report: Callable[[Opinion], object]  # This shows the answer so far.


def find_win(asked: Asked) -> Opinion:
    """Look for a forced win for the side to move, and return it or what was ruled out."""
    position = asked.position
    proof = asked.analyst.find_win(position, asked.limits, asked.stop)
    if proof.win_in is None:
        return Opinion(sentence=_ruled_out(position, proof))
    sentence = forced_win(position.to_move, proof.win_in, position.rules)
    return Opinion(sentence=sentence, plan=Plan(position, proof.line, proof.win_in))


def threat(asked: Asked) -> Opinion:
    """Look for the forced win that the side that has just moved would have with another move."""
    position = passed(asked.position)
    proof = asked.analyst.find_win(position, asked.limits, asked.stop)
    if proof.win_in is None:
        return Opinion(sentence=joined(_("No threat was found."), _ruled_out(position, proof)))
    plan = Plan(position, proof.line, proof.win_in)
    return Opinion(sentence=joined(threat_sentence(plan), length_of(plan)), plan=plan)


def defences(asked: Asked) -> Opinion:
    """Try every move, and return which of them hold and how soon the others lose."""

    def report(losses: dict[Move, int]) -> bool:
        asked.report(_marked(losses)._replace(sentence=_("Trying every defence...")))
        return True

    return _marked(asked.analyst.losses(asked.position, asked.limits, asked.stop, report))


def _marked(losses: dict[Move, int]) -> Opinion:
    """Return the sentence and the board's marks for each move's plies to a loss, or 0 for none.

    Most points lose equally soon, by ignoring the threat. Those are mentioned once and left
    unmarked.
    """
    holds = [move for move, plies in losses.items() if not plies]
    if len(holds) == len(losses):
        return Opinion(sentence=_("No point was proved to lose."))
    if not holds:
        found = _("Every point loses.")
    elif len(holds) <= MOST_NAMED:
        found = _("No loss was found after {points}.")
    else:
        found = _("No loss was found after the marked points.")
    found = found.format(points=_(", ").join(map(move_name, holds)))
    lengths = {move: own_moves(plies) for move, plies in losses.items()}
    [(usual, count)] = Counter(filter(None, lengths.values())).most_common(1)
    if count <= len(losses) / 2:
        return Opinion(
            sentence=joined(found, _("A number is the moves to a loss.")), losses=lengths
        )
    rest = _("A number is the moves to a loss; unmarked points lose in {moves}.").format(
        moves=usual
    )
    others = {move: length for move, length in lengths.items() if length != usual}
    return Opinion(sentence=joined(found, rest), losses=others)


def most_level(asked: Asked) -> Opinion:
    """Return the moves that leave the chances closest to even, for preparing a swap."""
    position, stop = asked.position, asked.stop

    def value(point: Point, limits: Limits) -> float:
        """Return the mover's chance of winning after playing this point."""
        return 1 - chance(asked.analyst, position.play(point), limits, stop)

    points = unlike(position, position.legal_points())
    if not points:
        return Opinion(sentence=_("Every point loses."))
    best = ranked(points, value, imbalance, _LEVEL_MOVES, replace(asked.limits, threads=1), stop)
    candidates = [Candidate((point,), value) for point, value in best.items()]
    return Opinion(Analysis(candidates), _("The moves that leave the game most level:"))


def _ruled_out(position: Position, proof: Proof) -> str:
    """Return the sentence that says which kinds of win a failed search has ruled out."""
    colour = colour_name(position.to_move, position.rules)
    return _(_RULED_OUT[proof.ruled_out]).format(colour=colour)
