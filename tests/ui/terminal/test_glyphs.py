import pytest

from gomoku_app.coach.rating import Rating
from gomoku_app.text.rating import rating_with_margin
from gomoku_app.ui.terminal.glyphs import as_ascii, without_ambiguous_width


@pytest.mark.parametrize("respell", [as_ascii, without_ambiguous_width])
def test_a_ratings_margin_is_spelled_out_in_the_same_width(respell):
    text = rating_with_margin(Rating(1500, 100, 10))
    assert (respell(text), len(text)) == ("1500+/-200", 10)
