"""Words for players, turns and the referee's refusals."""

import math

from gomoku_app.ai.levels import AUTO, BY_ID, Level
from gomoku_app.config.settings import BOTS, PERSON, Settings
from gomoku_app.game import Rule, Rules
from gomoku_app.language import N_, _, ngettext
from gomoku_app.play.openings import Opening
from gomoku_app.play.phases import Choice, Task
from gomoku_app.play.score import Score
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player
from gomoku_app.play.turn import Turn
from gomoku_app.text.game import game_name, move_name, opening_title, rule_name, verdict
from gomoku_app.text.levels import level_name
from gomoku_app.text.safety import plain

CHOICES = {
    Choice.BLACK: N_("Take Black"),
    Choice.WHITE: N_("Take White"),
    Choice.TWO_MORE: N_("Add two stones"),
    Choice.OFFER_10: N_("Offer ten"),
}
_BUSY_WITH = {
    Task.PLACE: N_("{name} is placing stones."),
    Task.CHOOSE: N_("{name} is choosing a side."),
    Task.OFFER: N_("{name} is offering fifth stones ({count})."),
    Task.KEEP: N_("{name} is picking the fifth stone to keep."),
}


def opening_name(opening: Opening) -> str:
    """Return an opening rule's name, or "" for the free opening."""
    return _(opening.rule.title) if opening.rule.first else ""


def task_of(turn: Turn) -> str:
    """Tell the player to act what the opening rule asks of them."""
    assert turn.phase
    number, side = turn.position.stones.placed + 1, turn.phase.zone and turn.phase.zone.side
    offers = {"offer": len(turn.offers) + 1, "offers": _(", ").join(map(move_name, turn.offers))}
    return _(turn.phase.prompt).format(number=number, side=side, count=turn.count, **offers)


def busy_with(state: MatchState) -> str:
    """Tell those who wait what the player to act is doing under the opening rule."""
    turn = state.turn
    sentence = _(_BUSY_WITH[turn.task])
    if turn.choices and Choice.BLACK not in turn.choices:
        sentence = _("{name} is setting the number of fifth stones.")
    return sentence.format(name=player_name(state.terms.players[turn.seat]), count=turn.count)


def player_name(player: Player) -> str:
    """Return a player's own name, or else "Computer" or "You"."""
    if player.name:
        return plain(player.name)
    return _("Computer") if player.bot else _("You")


def bot_name(bot: str) -> str:
    """Return the name to show for a level, for Auto, or for an added engine."""
    if bot in BY_ID:
        return level_name(BY_ID[bot])
    return _("Auto") if bot == AUTO else plain(bot)


def numbered_player(number: int) -> Player:
    """Return a player called "Player 1" or "Player 2", for two people at one keyboard."""
    return Player(_("Player {number}").format(number=number))


def next_game(settings: Settings) -> str:
    """Describe in one line the game that Play would start with these settings."""
    if settings.opponent == PERSON:
        sentence = _("{game} for two people")
    elif settings.opponent == BOTS:
        sentence = _("{game}, the computer against itself")
    elif settings.you_start:
        sentence = _("{game} against {opponent}")
    else:
        sentence = _("{game} against {opponent}, who starts")
    opponent = bot_name(bot := settings.bot_called(settings.opponent))
    if bot in list(Level):
        opponent = _("{name} (level {number})").format(name=opponent, number=BY_ID[bot].number)
    name = game_name(rules := settings.rules)
    rule = "" if settings.rule is Rule.FREESTYLE else rule_name(settings.rule)
    if rules == Rules(rule=Rule.RENJU):  # The line has little room.
        name, rule = rule, ""
    game = sentence.format(game=name, opponent=opponent)
    named = opening_title(settings.named_opening, rules)
    details = rule, opening_name(settings.opening), named, str(settings.time_control or "")
    return " · ".join(filter(None, [game, *details]))


def result_title(state: MatchState, you: Player | None) -> str:
    """Return a finished game's headline, such as "You win".

    `you` is the one person at this keyboard, if there is just one.
    """
    assert state.outcome
    if you and state.winner == you:
        return _("You win")
    if you and state.winner and state.winner.bot:
        return _("Computer wins")
    if you and state.winner and state.winner.name:
        return _("{name} wins").format(name=player_name(state.winner))
    return verdict(state.outcome, state.rules)


def move_count(count: int) -> str:
    """Return "1 move", "2 moves" and so on."""
    return ngettext("{count} move", "{count} moves", count).format(count=count)


def score_lines(score: Score, players: tuple[Player, Player]) -> list[tuple[str, int]]:
    """Return the rows of a running score: each player's name and wins, and then the draws."""
    # People first, and then by name, so that the lines keep their order when sides are swapped.
    ordered = sorted(players, key=lambda player: (player.bot is not None, player.name))
    wins = [(player_name(player), score.wins(player)) for player in ordered]
    return [*wins, (_("Draws"), score.draws)]


def clock_face(seconds: float) -> str:
    """Return a time as minutes and seconds, such as "4:07", rounded up."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"
