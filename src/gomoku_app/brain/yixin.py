"""The answers to Yixin-Board's own commands: its opening rules, and its list of best moves.

That program reads them from MESSAGE lines, and keeps track of the colours itself.
"""

from collections.abc import Sequence

from gomoku_app.ai.analysis import Appraisal
from gomoku_app.ai.gomocup.protocol import spell
from gomoku_app.ai.opener import Opener
from gomoku_app.game import Move, Point, Position, Rules
from gomoku_app.game.position import play_all
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import Choice, Phase, Task
from gomoku_app.play.turn import Step, Turn

# The stones that come with each step of Soosyrv-8, not counting the offered fifth stones.
SOOSYRV_STONES = {1: 0, 2: 3, 3: 3, 4: 4, 5: 4, 6: 4}


def swap2_lines(rules: Rules, given: int, added: Sequence[Move], takes_black: bool) -> list[str]:
    """Return the lines that add stones to the `given` number of them, or else choose a colour."""
    if added:
        return _stone_lines("SWAP2", rules, given, added)
    return [f"MESSAGE SWAP2 SWAP{1 if given == 3 else 2} {'YES' if takes_black else 'NO'}"]


def soosyrv_lines(
    step: int, opener: Opener, rules: Rules, stones: Sequence[Point], count: int
) -> list[str]:
    """Take one of the six steps of Soosyrv-8. `count` is the number of fifth stones, once known."""
    position, offers = play_all(Position.empty(rules), stones[:4]), tuple(stones[4:])
    first, _, _, first_swap, fourth, _, second_swap, offer, keep, _ = _soosyrv_phases()
    phase = (first, first_swap, fourth, second_swap, offer, keep)[step - 1]
    turn = Turn(position, phase, count=count, offers=offers)
    match step, _take_steps(opener, turn, {1: 3, 3: 2}.get(step, 1)):
        case 2, [colour]:
            return [f"MESSAGE SOOSORV SWAP1 {'YES' if colour is Choice.BLACK else 'NO'}"]
        case 3, [Point() as stone, Choice() as choice]:
            return [f"MESSAGE SOOSORV MOVE4 {_pair(stone, rules)} {choice.offers}"]
        case 4, [colour]:
            return [f"MESSAGE SOOSORV SWAP2 {'YES' if colour is Choice.WHITE else 'NO'}"]
        case 6, [Point() as kept]:
            return [f"MESSAGE SOOSORV MOVE5C {_pair(kept, rules)}"]
        case _, steps:
            points = [each for each in steps if isinstance(each, Point)]
    if phase.task is Task.PLACE:
        return _stone_lines("SOOSORV", rules, 0, points)
    texts = "REFRESH", *(_pair(point, rules) for point in points), "DONE"
    return [f"MESSAGE SOOSORV MOVE5 {text}" for text in texts]


def best_move_lines(best: Sequence[Appraisal], rules: Rules) -> list[str]:
    """Return a line of the log for each move, with its chances and the play that is expected."""
    return [
        f"MESSAGE ({rank}) {each.chance:.0%} {' '.join(spell(move, rules) for move in each.line)}"
        for rank, each in enumerate(best, 1)
    ]


def _take_steps(opener: Opener, turn: Turn, least: int) -> list[Step]:
    steps: list[Step] = []
    while len(steps) < least:
        for step in opener.steps(turn):
            steps.append(step)
            turn = turn.take(step)
    return steps


def _soosyrv_phases() -> list[Phase]:
    phases, phase = [], Opening.SOOSYRV_8.rule.first
    while phase:
        phases.append(phase)
        phase = phase.then
    return phases


def _stone_lines(rule: str, rules: Rules, given: int, added: Sequence[Move]) -> list[str]:
    numbered = enumerate(added, given + 1)
    return [f"MESSAGE {rule} MOVE{number} {_pair(move, rules)}" for number, move in numbered]


def _pair(move: Move, rules: Rules) -> str:
    return spell(move, rules).replace(",", " ")
