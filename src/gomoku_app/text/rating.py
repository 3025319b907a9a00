"""Words for the player's rating."""

from gomoku_app.coach.rating import Rating, RatingChange
from gomoku_app.language import _

_A_GUESS = 400  # With a larger deviation, the margin would look like a misprint.


def rating_with_margin(rating: Rating) -> str:
    """The margin is two deviations, so the truth is within it about 19 times in 20."""
    if rating.deviation > _A_GUESS:
        return _("{rating}, a guess").format(rating=_in_brief(rating))
    return f"{rating.value:.0f} ± {round(2 * rating.deviation, -1):.0f}"


def rating_change(change: RatingChange) -> str:
    value = round(change.after.value)
    shown = _in_brief(change.after)
    if change.before is None:
        return _("First rating: {rating}").format(rating=shown)
    gain = f"{value - round(change.before.value):+}"
    return _("Rating {rating} ({gain})").format(rating=shown, gain=gain)


def puzzle_rating(rating: Rating | None, before: Rating | None = None) -> str:
    """With the change, if there has been one since `before`. Empty without a rating."""
    if not rating:
        return ""
    text = _("Puzzle rating {rating}").format(rating=_in_brief(rating))
    gain = round(rating.value) - round(before.value) if before else 0
    return f"{text} ({gain:+})" if gain else text


def about_ratings() -> list[str]:
    return [
        _(
            "The rating is on this program's own scale, and is no federation's. A lead of 200 wins"
            " three games in four. It allows for who moved first."
        ),
        _(
            "Games count if you play them here against a level, without a hint or an undo, as five"
            " in a row from an empty board of 13x13 or more."
        ),
    ]


def _in_brief(rating: Rating) -> str:
    return "~" * rating.is_provisional + str(round(rating.value))
