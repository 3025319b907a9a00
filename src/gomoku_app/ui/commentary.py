"""What the game screen says about a match."""

from textual.content import Content

from gomoku_app.game import Rules
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.play.openings import Choice
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState, Request
from gomoku_app.text import _
from gomoku_app.text.ai import reason_phrase
from gomoku_app.text.game import (
    colour_name,
    game_name,
    move_name,
    rule_name,
    rule_summary,
    to_play,
    why_no_win,
)
from gomoku_app.text.play import bot_name, clock_face, player_name, result_title
from gomoku_app.text.prose import joined
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.sitting import Sitting
from gomoku_app.ui.widgets.line import heading
from gomoku_app.ui.widgets.panel import chip

_NAME_WIDTH = 11  # Beside a clock.


def game_heading(rules: Rules, *more: str) -> Content:
    return heading(game_name(rules), rule_name(rules.rule), *more)


def player_line(sitting: Sitting, seat: Seat, palette: Palette, named: bool = True) -> Content:
    state = sitting.match.state
    player = state.terms.players[seat]
    if state.turn.phase is None:
        stone = chip(state.turn.colour_of(seat), is_tic_tac_toe(state.rules), palette)
    else:
        stone = Content.styled(" ? ", "on $panel")
    text = bot_name(player.bot) if player.bot and not player.name else player_name(player)
    name = Content.styled(text if named else "", "bold" if seat is state.to_act else "$quiet")
    if not state.clock:
        return Content.assemble(stone, " ", name)
    name = name.truncate(_NAME_WIDTH, ellipsis=True, pad=True) if named else name
    return Content.assemble(stone, " " * named, name, _clock(sitting, seat))


def is_low_on_time(sitting: Sitting, seat: Seat) -> bool:
    """Under a tenth of the time, though never less than 10 seconds or more than 30."""
    clock, control = sitting.match.state.clock, sitting.match.state.terms.time_control
    if not (clock and control):
        return False
    return clock.left(seat, sitting.match.now()) <= min(max(10, control.minutes * 6), 30)


def whose_turn(sitting: Sitting) -> str:
    state = sitting.match.state
    if state.outcome:
        return result_title(state, sitting.you)
    if state.to_act in sitting.bots:
        return _("Thinking...")
    if sitting.you and state.to_act in sitting.seats:
        return _("Your turn")
    if state.turn.phase is not None:
        return player_name(state.terms.players[state.turn.seat])
    return to_play(state.position.to_move)


def turn_line(sitting: Sitting) -> Content:
    state = sitting.match.state
    number = _("Move {number}").format(number=len(state.moves) + (not state.outcome))
    return Content.assemble((f"{number} · ", "$quiet"), (whose_turn(sitting), "bold $primary"))


def news(sitting: Sitting, before: MatchState) -> str:
    """What the player must not miss about the latest change, if anything."""
    state = sitting.match.state
    if state.offer:
        return _offer(sitting)
    if before.offer and before.turn_id == state.turn_id:
        return _("The offer is declined.")
    if state.outcome:
        return ""
    for turn in reversed(state.turns[-2:] if sitting.you else state.turns[-1:]):
        placed = turn.step is not None and not isinstance(turn.step, Choice)
        if placed and (why := why_no_win(turn.position, turn.step)):  # type: ignore[arg-type]
            return why
    return ""


def note(sitting: Sitting) -> Content:
    """What to do in Swap2; else the computer's last move and why; else what wins."""
    state = sitting.match.state
    if sitting.remark:
        return Content.styled(sitting.remark, "$warning")
    if state.turn.phase is not None and state.to_act in sitting.seats:
        return Content(_(state.turn.phase.prompt))
    sentences = [_colour_taken(state)]
    for turn in reversed(state.turns[-2:]):
        if decision := sitting.decisions.get(turn.position):
            sentence = _("Computer played {move}: {reason}.")
            reason = reason_phrase(decision.reason, state.rules)
            sentences.append(sentence.format(move=move_name(decision.move), reason=reason))
            break
    if any(sentences):
        return Content(joined(*sentences))
    return Content.styled(rule_summary(state.rules.rule, state.rules.connect), "$quiet")


def _clock(sitting: Sitting, seat: Seat) -> Content:
    clock = sitting.match.state.clock
    assert clock
    face = clock_face(clock.left(seat, sitting.match.now()))
    if is_low_on_time(sitting, seat):
        return Content.styled(f"!{face:>6} ", "bold reverse $error")
    return Content.styled(f"{face:>7} ", "bold" if clock.running is seat else "$quiet")


def _offer(sitting: Sitting) -> str:
    state = sitting.match.state
    assert state.offer
    draw = state.offer.request is Request.DRAW
    if state.offer.seat.other in sitting.seats:
        sentence = _("{name} offers a draw.") if draw else _("{name} asks to take a move back.")
        name = player_name(state.terms.players[state.offer.seat])
        return sentence.format(name=name) + " " + _("Accept? y or n")
    return _("A draw is offered.") if draw else _("A take-back is asked for.")


def _colour_taken(state: MatchState) -> str:
    for before, turn in zip(state.turns[:-1][-2:], state.turns[1:][-2:], strict=True):
        if turn.step in (Choice.BLACK, Choice.WHITE):
            name = player_name(state.terms.players[before.seat])
            colour = colour_name(turn.colour_of(before.seat))
            return _("{name} took {colour}.").format(name=name, colour=colour)
    return ""
