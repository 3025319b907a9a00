"""Words for trouble with game files."""

from gomoku_app.records.problems import RecordProblem
from gomoku_app.text.language import N_

PROBLEMS = {
    RecordProblem.BAD_MOVE: N_("Move {number}: {cause}"),
}
