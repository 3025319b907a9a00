"""Keys that the lesson and the puzzles share."""

from textual.binding import Binding

from gomoku_app.text import N_

HINT = Binding("t", "hint", N_("Hint"), tooltip=N_("Show where to look"))
NEXT = Binding("enter,space", "go_on", N_("Next"), tooltip=N_("Go on to the next one"))
SKIP = Binding("right_square_bracket", "skip", N_("Skip"), tooltip=N_("Skip to the next one"))
