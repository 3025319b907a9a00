"""What the game screen says about a match."""

from textual.content import Content

from gomoku_app.ai import Level
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Seat
from gomoku_app.text import _, plain
from gomoku_app.text.ai import level_name, reason_phrase
from gomoku_app.text.game import colour_name, game_name, is_tic_tac_toe, move_name, rule_name
from gomoku_app.text.play import player_name, result_title
from gomoku_app.ui.drawing.palette import Palette
from gomoku_app.ui.sitting import Sitting
from gomoku_app.ui.widgets.panel import chip


def heading(state: MatchState) -> Content:
    rules = state.rules
    return Content.assemble((game_name(rules), "bold"), (f" · {rule_name(rules.rule)}", "$quiet"))


def player_line(state: MatchState, seat: Seat, palette: Palette) -> Content:
    player = state.terms.players[seat]
    stone = chip(state.turn.colour_of(seat), is_tic_tac_toe(state.rules), palette)
    name = bot_name(player.bot) if player.bot else player_name(player)
    acting = seat is state.to_act
    return Content.assemble(stone, " ", (name, "bold" if acting else "$quiet"))


def bot_name(bot: str) -> str:
    return level_name(Level(bot)) if bot in list(Level) else plain(bot)


def whose_turn(sitting: Sitting, state: MatchState) -> str:
    if state.outcome:
        return result_title(state, sitting.you)
    if state.to_act in sitting.bots:
        return _("Thinking...")
    if sitting.you and state.to_act in sitting.seats:
        return _("Your turn")
    return _("{colour} to play").format(colour=colour_name(state.position.to_move))


def turn_line(sitting: Sitting, state: MatchState) -> Content:
    number = _("Move {number}").format(number=len(state.moves) + (not state.outcome))
    return Content.assemble(
        (f"{number} · ", "$quiet"), (whose_turn(sitting, state), "bold $primary")
    )


def note(sitting: Sitting, state: MatchState) -> Content:
    """The computer's last move and why, or before any move, what wins."""
    for turn in reversed(state.turns[-2:]):
        if decision := sitting.decisions.get(turn.position):
            sentence = _("Computer played {move}: {reason}.")
            reason = reason_phrase(decision.reason, state.rules)
            return Content(sentence.format(move=move_name(decision.move), reason=reason))
    aim = _("Get {connect} in a row: across, down or diagonally.")
    return Content.styled(aim.format(connect=state.rules.connect), "$quiet")
