"""What the result screen says of the player's rating, and which level it offers."""

from typing import NamedTuple

from textual.content import Content

from gomoku_app.ai.levels import BY_ID, LADDER, Opponent
from gomoku_app.coach.rating import RatingChange
from gomoku_app.play.state import MatchState
from gomoku_app.text import _
from gomoku_app.text.levels import level_name, level_title
from gomoku_app.text.rating import rating_change
from gomoku_app.ui.game.result import Next

_STEPS_DOWN = 4  # For a player who lost even with help.


class RatingNews(NamedTuple):
    text: Content = Content()
    offer: Next | None = None
    level: str | None = None


def rating_news(state: MatchState, change: RatingChange | None) -> RatingNews:
    played = next((BY_ID[p.bot] for p in state.terms.players if p.bot in BY_ID), None)
    if not (played and change):
        was_helped = played and state.aids and state.rules.connect == 5
        text = Content.styled(_("Helped, so not rated") if was_helped else "", "$quiet")
        has_lost = state.winner and state.winner.bot and not state.terms.is_auto
        if played and was_helped and has_lost and played.number > 1:
            return _offering(text, LADDER[max(0, played.number - 1 - _STEPS_DOWN)], Next.EASIER)
        return RatingNews(text)
    text = Content.styled(rating_change(change), "bold")
    if state.terms.is_auto:
        note = _("Next: {level}").format(level=level_title(change.after.level))
        return RatingNews(Content.assemble(text, "\n", (note, "$quiet")))
    if not (level := change.next_level):
        return RatingNews(text)
    return _offering(text, level, Next.HARDER if level.number > played.number else Next.EASIER)


def _offering(text: Content, level: Opponent, offer: Next) -> RatingNews:
    note = _("Ready for {level}") if offer is Next.HARDER else _("Try {level}")
    text = Content.assemble(text, "\n", (note.format(level=level_name(level)), "$primary"))
    return RatingNews(text, offer, level.id)
