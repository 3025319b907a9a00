"""Words for puzzles."""

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.progress import PuzzleResult
from gomoku_app.coach.puzzles import Grade, Puzzle
from gomoku_app.coach.solving import Answer, Ruling
from gomoku_app.game import Move
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.prose import joined

_GRADES = {
    Grade.FIRST_STEPS: N_("First steps"),
    Grade.EASY: N_("Easy"),
    Grade.MEDIUM: N_("Medium"),
    Grade.HARD: N_("Hard"),
    Grade.EXPERT: N_("Very hard"),
}
_RESULTS = {
    PuzzleResult.TRIED: N_("tried"),
    PuzzleResult.HELPED: N_("with help"),
    PuzzleResult.SOLVED: N_("solved"),
}
_RULINGS = {
    Ruling.LOSES: N_("{move} loses: {them} can force a win, starting at {reply}."),
    Ruling.REFUTED: N_("{them} answers {move} with {reply}, and no chain of threats wins."),
    Ruling.DRAWS: N_("{move} only draws."),
    Ruling.UNPROVED: N_(
        "{them} answers {move} with {reply}, and no forced win could be proved. There is a surer"
        " way."
    ),
}


def grade_name(grade: Grade) -> str:
    return _(_GRADES[grade])


def result_name(result: PuzzleResult | None) -> str:
    return _(_RESULTS[result]) if result else ""


def goal(puzzle: Puzzle) -> str:
    return _("Win in {count}").format(count=puzzle.moves)


def task(puzzle: Puzzle) -> str:
    sentence = ngettext(
        "{colour} plays and wins in {count} move.",
        "{colour} plays and wins in {count} moves.",
        puzzle.moves,
    )
    return sentence.format(colour=colour_name(puzzle.to_move, puzzle.rules), count=puzzle.moves)


def feedback(answer: Answer, move: Move, puzzle: Puzzle, is_slower: bool) -> str:
    """For a move that did not end the puzzle."""
    reply = move_name(answer.line[0]) if answer.line else ""
    them = colour_name(puzzle.to_move.other, puzzle.rules)
    if answer.ruling is not Ruling.WINS:
        return _(_RULINGS[answer.ruling]).format(move=move_name(move), reply=reply, them=them)
    count = own_moves(answer.plies)
    sentence = ngettext(
        "{them} answers {reply}. {count} move to go.",
        "{them} answers {reply}. {count} moves to go.",
        count,
    )
    praise = _("That still wins, but more slowly.") if is_slower else _("Right.")
    return joined(praise, sentence.format(them=them, reply=reply, count=count))
