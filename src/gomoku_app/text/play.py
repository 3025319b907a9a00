"""Words for players, turns and the referee's refusals."""

import math

from gomoku_app.ai import Level
from gomoku_app.language import N_, _, ngettext
from gomoku_app.play.score import Score
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Player
from gomoku_app.play.turn import Phase
from gomoku_app.text.ai import level_name
from gomoku_app.text.game import verdict
from gomoku_app.text.safety import plain

_SWAP2_PROMPTS = {
    Phase.FIRST_THREE: N_(
        "Swap2: place black, white and black. Your opponent then picks a side, so keep it even."
    ),
    Phase.FIRST_CHOICE: N_(
        "Swap2: take Black (b), take White and move (w), or add two stones (a) and let your"
        " opponent pick."
    ),
    Phase.TWO_MORE: N_("Swap2: add a white and a black stone. Your opponent then picks a side."),
    Phase.LAST_CHOICE: N_("Swap2: take Black (b), or take White and move (w)."),
}


def swap2_prompt(phase: Phase) -> str:
    return _(_SWAP2_PROMPTS[phase])


def swap2_in_full() -> str:
    return _(
        "Swap2 takes away Black's advantage. One player places three stones; the other takes"
        " either colour, or adds two stones and hands the choice back."
    )


def player_name(player: Player) -> str:
    if player.name:
        return plain(player.name)
    return _("Computer") if player.bot else _("You")


def bot_name(bot: str) -> str:
    return level_name(Level(bot)) if bot in list(Level) else plain(bot)


def numbered_player(number: int) -> Player:
    return Player(_("Player {number}").format(number=number))


def result_title(state: MatchState, you: Player | None) -> str:
    """`you` is the one person at this keyboard, if there is just one."""
    assert state.outcome
    if you and state.winner == you:
        return _("You win")
    if you and state.winner and state.winner.bot:
        return _("Computer wins")
    return verdict(state.outcome)


def move_count(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)


def score_lines(score: Score, players: tuple[Player, Player]) -> list[tuple[str, int]]:
    # People first, and then by name, so that the lines keep their order when sides are swapped.
    ordered = sorted(players, key=lambda player: (player.bot is not None, player.name))
    wins = [(player_name(player), score.wins(player)) for player in ordered]
    return [*wins, (_("Draws"), score.draws)]


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"
