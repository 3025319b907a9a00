"""What the result screen says of the player's rating, and which level it offers."""

from typing import NamedTuple

from textual.content import Content

from gomoku_app.ai.levels import BY_ID
from gomoku_app.coach.rating import RatingChange
from gomoku_app.play.state import MatchState
from gomoku_app.text import _
from gomoku_app.text.levels import level_name
from gomoku_app.text.rating import rating_change
from gomoku_app.ui.game.result import Next


class RatingNews(NamedTuple):
    text: Content = Content()
    offer: Next | None = None
    level: str | None = None


def rating_news(state: MatchState, change: RatingChange | None) -> RatingNews:
    played = next((BY_ID[p.bot] for p in state.terms.players if p.bot in BY_ID), None)
    if not (played and change):
        was_helped = played and state.aids and state.rules.connect == 5
        return RatingNews(Content.styled(_("Helped, so not rated") if was_helped else "", "$quiet"))
    text = Content.styled(rating_change(change), "bold")
    if state.terms.is_auto:
        note = _("Next: {level}").format(level=level_name(change.after.level))
        return RatingNews(Content.assemble(text, "\n", (note, "$quiet")))
    if not (level := change.next_level):
        return RatingNews(text)
    is_harder = level.number > played.number
    note = _("Ready for {level}") if is_harder else _("Try {level}")
    text = Content.assemble(text, "\n", (note.format(level=level_name(level)), "$primary"))
    return RatingNews(text, Next.HARDER if is_harder else Next.EASIER, level.id)
