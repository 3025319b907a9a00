"""What the result screen says of the player's rating, and which level it offers."""

from typing import NamedTuple

from textual.content import Content

from gomoku_app.ai.levels import BY_ID, LADDER, Opponent
from gomoku_app.coach.rating import RatingChange
from gomoku_app.library.results import Unrated, first_move_in, why_unrated
from gomoku_app.play.state import MatchState
from gomoku_app.text import _
from gomoku_app.text.levels import level_title
from gomoku_app.text.rating import rating_change
from gomoku_app.ui.game.result import Next

_STEPS_DOWN = 4  # For a player who lost even with help.
_HELPED = (Unrated.HELP, Unrated.UNDO)


class RatingNews(NamedTuple):
    text: Content = Content()
    offer: Next | None = None
    level: str | None = None  # The id of the level that is offered.


def rating_news(state: MatchState, change: RatingChange | None) -> RatingNews:
    """Return what a finished game did to the rating, or why it did nothing."""
    played = next((BY_ID[p.bot] for p in state.terms.players if p.bot in BY_ID), None)
    reason = why_unrated(state)
    if not played or reason is Unrated.BOARD or not (reason or change):
        return RatingNews()
    if reason or not change:
        text = Content.styled(_(reason.value) if reason else "", "$quiet")
        has_lost = state.winner and state.winner.bot and not state.terms.is_auto
        if reason in _HELPED and has_lost and played.number > 1:
            return _offering(text, LADDER[max(0, played.number - 1 - _STEPS_DOWN)], Next.EASIER)
        return RatingNews(text)
    text = Content.styled(rating_change(change), "bold" if change.after.is_placed else "$quiet")
    if state.terms.is_auto:
        level = change.after.auto_level(first_move_in(state.terms))
        note = _("Next: {level}").format(level=level_title(level))
        return RatingNews(Content.assemble(text, "\n", (note, "$quiet")))
    if not change.next_level:
        return RatingNews(text)
    is_harder = change.next_level.number > played.number
    return _offering(text, change.next_level, Next.HARDER if is_harder else Next.EASIER)


def _offering(text: Content, level: Opponent, offer: Next) -> RatingNews:
    note = _("Ready for {level}") if offer is Next.HARDER else _("{level} may suit you")
    text = Content.assemble(text, "\n", (note.format(level=level_title(level)), "$primary"))
    return RatingNews(text, offer, level.id)
