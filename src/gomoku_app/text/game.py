"""Words for points, rules and results."""

from gomoku_app.game import Colour, Ending, Move, Outcome, Point, Position, Rule, Rules
from gomoku_app.game.named_openings import NamedOpening
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.language import N_, _
from gomoku_app.text.prose import joined

_RULES = {
    Rule.FREESTYLE: (N_("Freestyle"), N_("{connect} or more in a row wins.")),
    Rule.STANDARD: (N_("Standard"), N_("Exactly {connect} in a row wins; a longer line does not.")),
    Rule.RENJU: (N_("Renju"), N_("Black may not make a double three, double four or overline.")),
    Rule.CARO: (N_("Caro"), N_("{connect} in a row wins unless both ends are blocked.")),
    Rule.CARO_EXACT: (
        N_("Exact Caro"),
        N_("Exactly {connect} in a row wins, unless both ends are blocked."),
    ),
}

_ENDINGS = {
    Ending.FULL_BOARD: N_("The board is full."),
    Ending.PASSES: N_("Both players passed."),
    Ending.RESIGNATION: N_("{loser} resigned."),
    Ending.TIME: N_("{loser} ran out of time."),
    Ending.AGREEMENT: N_("The players agreed to a draw."),
    Ending.FORFEIT: N_("{loser} forfeited the game."),
    Ending.STATED: N_("The record gives no reason."),
}


def move_name(move: Move) -> str:
    return str(move).upper() if isinstance(move, Point) else _("pass")


def colour_name(colour: Colour, rules: Rules | None = None) -> str:
    """Return Black or White, or in tic-tac-toe X or O."""
    if rules and is_tic_tac_toe(rules):
        return "X" if colour is Colour.BLACK else "O"
    return _("Black") if colour is Colour.BLACK else _("White")


def to_play(colour: Colour, rules: Rules | None = None) -> str:
    return _("{colour} to play").format(colour=colour_name(colour, rules))


def versus(black: str, white: str) -> str:
    return _("{black} v {white}").format(black=black, white=white)


def rule_name(rule: Rule) -> str:
    return _(_RULES[rule][0])


def rule_summary(rule: Rule, connect: int) -> str:
    """Return one sentence that says how a game is won under this rule."""
    return _(_RULES[rule][1]).format(connect=connect)


def game_name(rules: Rules) -> str:
    """Return the name of the game, such as Gomoku 15x15 or Tic-tac-toe."""
    size = f"{rules.width}x{rules.height}"
    if (rules.width, rules.height, rules.connect) == (3, 3, 3):
        return _("Tic-tac-toe")
    if rules.connect == 5:
        return _("Gomoku {size}").format(size=size)
    return _("{connect} in a row on {size}").format(connect=rules.connect, size=size)


def game_title(rules: Rules) -> list[str]:
    """Return the parts of a heading: the game's name, and the rule's if it is worth naming."""
    if rules.rule in (Rule.RENJU, Rule.CARO, Rule.CARO_EXACT) and rules.connect == 5:
        return [f"{rule_name(rules.rule)} {rules.width}x{rules.height}"]
    is_plain = rules.rule is Rule.FREESTYLE and rules.connect != 5
    return [game_name(rules), *([] if is_plain else [rule_name(rules.rule)])]


def aim(rules: Rules) -> str:
    """Return what a player must do to win, in a sentence or two."""
    if is_tic_tac_toe(rules) and rules.rule is Rule.FREESTYLE:
        return _("Three in a row wins.")
    summary = rule_summary(rules.rule, rules.connect)
    return joined(_("Five in a row wins."), summary) if rules.rule is Rule.RENJU else summary


def verdict(outcome: Outcome, rules: Rules | None = None) -> str:
    """Return the result in words, such as Black wins or Draw."""
    if outcome.winner is None:
        return _("Draw")
    if rules and is_tic_tac_toe(rules):
        return _("{colour} wins").format(colour=colour_name(outcome.winner, rules))
    return _("Black wins") if outcome.winner is Colour.BLACK else _("White wins")


def why_it_ended(outcome: Outcome, rules: Rules | None = None) -> str:
    """Return a sentence on how the game ended, such as the winning line or a resignation."""
    if outcome.ending is not Ending.LINE:
        loser = colour_name(outcome.winner.other, rules) if outcome.winner else ""
        return _(_ENDINGS[outcome.ending]).format(loser=loser)
    first, last = outcome.line[0], outcome.line[-1]
    if first.distance(last) + 1 != len(outcome.line):
        return _("More than one line at once.")
    return _("{count} in a row, {first} to {last}.").format(
        count=len(outcome.line), first=move_name(first), last=move_name(last)
    )


def why_no_win(position: Position, last: Move) -> str:
    """Explain why the last move's long line did not win. Return "" if it made no such line."""
    if position.outcome or not isinstance(last, Point):
        return ""
    rules = position.rules
    length = position.stones.longest_run(last, position.to_move.other)
    if length > rules.connect:
        sentence = _("{count} in a row does not win here: it must be exactly {connect}.")
    elif length == rules.connect:
        sentence = _("{count} in a row does not win here: it is blocked at both ends.")
    else:
        return ""
    return sentence.format(count=length, connect=rules.connect)


def rules_in_full(rules: Rules) -> list[str]:
    """Return the rules of the game as paragraphs for the help."""
    if is_tic_tac_toe(rules) and rules.rule is Rule.FREESTYLE:
        return [
            _(
                "Take turns to mark a square; X starts. The first with three in a row, across, down"
                " or diagonally, wins. A full board is a draw."
            )
        ]
    turns = _(
        "Take turns to place a stone; Black starts. The first with {connect} in a row, across,"
        " down or diagonally, wins. A full board is a draw."
    )
    rule = _("{rule}: {summary}").format(
        rule=rule_name(rules.rule), summary=rule_summary(rules.rule, rules.connect)
    )
    if rules.rule is Rule.RENJU:
        fouls = _(
            "Those points are marked × or !. Exactly five wins for Black even there; five or more"
            " wins for White. Either may pass, and two passes in a row draw."
        )
        rule = joined(rule, fouls)
    elif rules.rule is Rule.CARO:
        rule = joined(rule, _("A longer line always wins."))
    return [turns.format(connect=rules.connect), rule]


def opening_title(opening: NamedOpening | None, rules: Rules) -> str:
    """Return the opening's name, or "" if there is none.

    Its code, such as D4, is added only under Renju, since other players would take it for a point.
    """
    if not opening:
        return ""
    title = _("{name} opening").format(name=_(opening.name))
    return f"{title} ({opening.code})" if rules.rule is Rule.RENJU else title
