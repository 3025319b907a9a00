"""Words for the player's ratings."""

from gomoku_app.coach.rating import Rating, RatingChange
from gomoku_app.language import _, ngettext


def rating_with_margin(rating: Rating) -> str:
    """Return a rating with a margin of two deviations, which holds the truth 19 times in 20."""
    if not rating.is_placed:
        return _("not placed yet")
    return f"{rating.value:.0f} ± {round(2 * rating.deviation, -1):.0f}"


def rating_change(change: RatingChange) -> str:
    """Return what a game did to the rating. No number is shown until the games have placed it."""
    before, after = change.before, change.after
    if not after.is_placed:
        sentence = ngettext(
            "{count} rated game so far", "{count} rated games so far", after.results
        )
        return sentence.format(count=after.results)
    if not before.is_placed:
        return _("First rating: {rating}").format(rating=in_brief(after))
    gain = f"{round(after.value) - round(before.value):+}"
    return _("Rating {rating} ({gain})").format(rating=in_brief(after), gain=gain)


def puzzle_rating(rating: Rating, before: Rating | None = None) -> str:
    """Return the puzzle rating with any change since `before`, or nothing until it is placed."""
    if not rating.is_placed:
        return ""
    text = _("Puzzle rating {rating}").format(rating=in_brief(rating))
    gain = round(rating.value) - round(before.value) if before and before.is_placed else 0
    return f"{text} ({gain:+})" if gain else text


def about_ratings() -> list[str]:
    return [
        _(
            "The rating is on this program's own scale, and is no federation's. A lead of 200 wins"
            " three games in four. It allows for who moved first."
        ),
        _(
            "A game counts if you play a level at its usual strength, without help, as five in a"
            " row from an empty board of 13x13 or more. It takes five or more even games to place"
            " you."
        ),
    ]


def in_brief(rating: Rating) -> str:
    """Return a rating as a whole number, with a ~ while it is provisional."""
    return "~" * rating.is_provisional + str(round(rating.value))
