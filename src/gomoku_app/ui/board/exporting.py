"""Writing games to a file whose ending may also ask for a picture."""

from collections.abc import Sequence
from pathlib import Path

from gomoku_app.game import GomokuError, Node, Record
from gomoku_app.game.errors import Problem
from gomoku_app.game.study import Study
from gomoku_app.language import N_
from gomoku_app.records import write_file
from gomoku_app.records.disk import save
from gomoku_app.records.formats import FORMATS, FormatProblem
from gomoku_app.records.markup import is_short, labels_of, marks_of
from gomoku_app.records.reader import in_file

PICTURES = (".svg", ".png")


class PictureProblem(Problem):
    FIRST_ONLY = N_("A diagram shows one game, so this is the first of the {count}.")


def write_games(
    records: Sequence[Record], path: str | Path, force: bool, at: Node | None = None
) -> list[GomokuError]:
    """Write games in the format that the file's ending names, and return any warnings.

    A diagram shows the first game, `at` a move or else at its end. `force` allows overwriting.
    """
    ending, others = Path(path).suffix.lower(), [row.suffix for row in FORMATS if row.write]
    if ending and ending in (row.suffix for row in FORMATS):
        return write_file(records, path, force=force)
    if ending not in PICTURES:
        suffixes = ", ".join([*others, *PICTURES])
        raise in_file(str(path), GomokuError(FormatProblem.UNKNOWN_EXTENSION, suffixes=suffixes))
    from gomoku_app.ui.board.drawing.look import Picture
    from gomoku_app.ui.board.pixels import diagram

    study, rules = Study(records[0]), records[0].rules
    study.go_to(at or [study.node, *study.ahead][-1])
    labels = {p: text for p, text in labels_of(study.node, rules).items() if is_short(text)}
    marks = marks_of(study.node, rules)
    picture = Picture(study.position, study.node.move, None, labels, marks).numbered(study.moves)
    save(str(path), (diagram.svg if ending == ".svg" else diagram.png)(picture), force)
    return [GomokuError(PictureProblem.FIRST_ONLY, count=len(records))] * (len(records) > 1)
