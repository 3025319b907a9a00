"""Words for puzzles."""

from gomoku_app.ai.bot import own_moves
from gomoku_app.coach.motifs import Motif
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.puzzles import Puzzle, Theme
from gomoku_app.coach.solving import Answer, Ruling
from gomoku_app.game import Move, Position
from gomoku_app.language import N_, _, ngettext
from gomoku_app.text import reasons
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.plans import plan_phrase, standing, threat_sentence
from gomoku_app.text.prose import joined

_THEMES = {
    Theme.FOURS: (N_("Wins by fours"), N_("Every move is a four, so every reply is forced.")),
    Theme.THREES: (N_("Wins by threes"), N_("Open threes and fours, until two come at once.")),
    Theme.QUIET: (N_("Quiet moves"), N_("The win needs a move that is no three and no four.")),
    Theme.TRAP: (N_("Foul traps"), N_("Renju: make a four that Black may not block.")),
    Theme.DEFENCE: (N_("Defence"), N_("You are under attack, and only one or two points hold.")),
}
# What a player did, for the motifs that a mistake can have.
_OVERSIGHTS = {
    Motif.OPEN_THREE: N_("Left an open three"),
    Motif.BROKEN_THREE: N_("Missed a broken three"),
    Motif.WRONG_END: N_("Blocked the wrong end"),
    Motif.CROSSING: N_("Allowed a double threat"),
    Motif.FOURS_AGAINST: N_("Allowed a win by fours"),
    Motif.THREES_AGAINST: N_("Allowed a win by threes"),
    Motif.QUICK_WIN: N_("Missed a quick win"),
    Motif.WIN_BY_FOURS: N_("Missed a win by fours"),
    Motif.WIN_BY_THREES: N_("Missed a win by threes"),
    Motif.QUIET_WIN: N_("Missed a quiet move"),
    Motif.FOUL_TRAP: N_("Missed a foul trap"),
    Motif.WASTED_FOUR: N_("Wasted a four"),
}
_RULINGS = {
    Ruling.REFUTED: N_("{them} answers {move} with {reply}, and no chain of threats wins."),
    Ruling.DRAWS: N_("{move} only draws."),
    Ruling.UNPROVED: N_(
        "{them} answers {move} with {reply}, and no forced win could be proved. There is a surer"
        " way."
    ),
    Ruling.WEAK: N_("{them} answers {move} with {reply}, and gains. There is a better move."),
}


def theme_name(theme: Theme) -> str:
    return _(_THEMES[theme][0])


def about_theme(theme: Theme) -> str:
    return _(_THEMES[theme][1])


def oversight(motif: Motif) -> str:
    return _(_OVERSIGHTS[motif])


def goal(puzzle: Puzzle) -> str:
    if not puzzle.line:
        return ""
    if puzzle.least_chance is not None:
        return _("Find a good move")
    return _("Defend") if puzzle.is_defence else _("Win in {count}").format(count=puzzle.moves)


def task(puzzle: Puzzle) -> str:
    if not puzzle.line or puzzle.least_chance is not None:
        sentence = _("{colour} to play.")
    elif puzzle.is_defence:
        sentence = _("{colour} to play. Find a move that does not lose.")
    else:
        sentence = ngettext(
            "{colour} plays and wins in {count} move.",
            "{colour} plays and wins in {count} moves.",
            puzzle.moves,
        )
    return sentence.format(colour=colour_name(puzzle.to_move, puzzle.rules), count=puzzle.moves)


def threat(puzzle: Puzzle) -> str:
    """What a defence has to stop. Empty for any other puzzle."""
    return threat_sentence(puzzle.plan) if puzzle.is_defence and puzzle.plan else ""


def moral(puzzle: Puzzle) -> str:
    """Follows the praise for a defence."""
    if not (puzzle.is_defence and puzzle.plan):
        return ""
    if standing(puzzle.plan):
        return _("The other blocks lose by force.") if len(puzzle.line) == 1 else ""
    return _("That stops {plan}.").format(plan=plan_phrase(puzzle.plan))


def feedback(answer: Answer, move: Move, position: Position, is_slower: bool) -> str:
    """For a move that did not end the puzzle."""
    reply = move_name(answer.line[0]) if answer.line else ""
    them = colour_name(position.to_move.other, position.rules)
    if answer.ruling is Ruling.LOSES:
        return reasons.loses(move, Plan(position.play(move), answer.line, answer.plies))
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
