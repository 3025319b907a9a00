"""The named ideas that hints, reviews, lessons, puzzles and Progress all speak of.

`diagnosis.py` has the test for each, `learning/lessons/` its lesson, and `puzzles.jsonl` its
puzzles.
"""

from enum import StrEnum, auto

from gomoku_app.language import N_, _


class Idea(StrEnum):
    """An idea's id. The library, the shipped puzzles and JSON output hold these values."""

    FIVE = auto()
    FOUR = auto()
    OPEN_FOUR = auto()
    OPEN_THREE = auto()
    BROKEN_THREE = auto()
    FOUR_THREE = auto()
    DOUBLE_THREE = auto()
    DOUBLE_FOUR = auto()
    CROSSING = auto()
    WRONG_END = auto()
    INITIATIVE = auto()
    COUNTER_FOUR = auto()
    WIN_BY_FOURS = auto()
    WIN_BY_THREES = auto()
    MOVE_ORDER = auto()
    WASTED_FOUR = auto()
    WASTED_THREE = auto()
    FOURS_AGAINST = auto()
    THREES_AGAINST = auto()
    SET_UP = auto()
    HIDDEN_THREAT = auto()
    QUIET_WIN = auto()
    STAY_CLOSE = auto()
    OPEN_TWO = auto()
    TWO_LINES = auto()
    CUT_LINK = auto()
    FOULS = auto()
    FOUL_TRAP = auto()
    EARLY_WIN = auto()

    @property
    def label(self) -> str:
        """The idea's plain name, in the player's language."""
        return _(_WORDS[self][0])

    @property
    def sentence(self) -> str:
        """The idea in one sentence, in the player's language."""
        return _(_WORDS[self][1])


_WORDS = {
    Idea.FIVE: (N_("Five in a row"), N_("Before anything else, see whether you can make five.")),
    Idea.FOUR: (N_("The four"), N_("A four is one stone from five, so block it at once.")),
    Idea.OPEN_FOUR: (
        N_("The open four"),
        N_("Four in a row with both ends free cannot be stopped."),
    ),
    Idea.OPEN_THREE: (
        N_("The open three"),
        N_("Block an open three now, or it becomes an open four."),
    ),
    Idea.BROKEN_THREE: (
        N_("The broken three"),
        N_("A three with a gap is just as dangerous, and easier to miss."),
    ),
    Idea.FOUR_THREE: (
        N_("The four-three"),
        N_("One stone makes a four and an open three, and only one can be blocked."),
    ),
    Idea.DOUBLE_THREE: (
        N_("The double three"),
        N_("One stone makes two open threes, and only one can be blocked."),
    ),
    Idea.DOUBLE_FOUR: (
        N_("The double four"),
        N_("One stone makes two fours, and only one can be blocked."),
    ),
    Idea.CROSSING: (
        N_("Stop the double threat"),
        N_("Where one stone would give your opponent two threats, get there first."),
    ),
    Idea.WRONG_END: (
        N_("Which end to block"),
        N_("Block a three on the side where it would link up with more stones."),
    ),
    Idea.INITIATIVE: (
        N_("The initiative"),
        N_("Make a threat of your own, and it is your opponent who must answer."),
    ),
    Idea.COUNTER_FOUR: (
        N_("Defend with a four"),
        N_("A four must be answered, so it puts a stone in the way for free."),
    ),
    Idea.WIN_BY_FOURS: (
        N_("Win by fours"),
        N_("Each four forces its block, until one stone makes two threats."),
    ),
    Idea.WIN_BY_THREES: (
        N_("Win by threats"),
        N_("Keep making threats that build new lines, until two come at once."),
    ),
    Idea.MOVE_ORDER: (
        N_("Move order"),
        N_("The same moves can win in one order and fail in another."),
    ),
    Idea.WASTED_FOUR: (
        N_("Save your fours"),
        N_("A four that leads nowhere only gives your opponent a stone."),
    ),
    Idea.WASTED_THREE: (
        N_("Save your threes"),
        N_("Before you make a three, see what its block will give your opponent."),
    ),
    Idea.FOURS_AGAINST: (
        N_("Stop a win by fours"),
        N_("Once a chain of fours starts you have no say, so break it first."),
    ),
    Idea.THREES_AGAINST: (
        N_("Stop the attack early"),
        N_("When their threes would lead to a double threat, get in the way first."),
    ),
    Idea.SET_UP: (
        N_("The set-up"),
        N_("A stone that is no three or four can still threaten a four-three."),
    ),
    Idea.HIDDEN_THREAT: (
        N_("The hidden threat"),
        N_("A stone that looks harmless can threaten a whole win by fours."),
    ),
    Idea.QUIET_WIN: (
        N_("The quiet move"),
        N_("When no threat wins yet, add the stone that makes them all stronger."),
    ),
    Idea.STAY_CLOSE: (
        N_("Stay in play"),
        N_("A stone far from the others, or at the edge, does little."),
    ),
    Idea.OPEN_TWO: (
        N_("Block the open two"),
        N_("Threes grow from open twos, so close one when you have time."),
    ),
    Idea.TWO_LINES: (
        N_("Build two lines"),
        N_("The best quiet stones add to two of your lines at once."),
    ),
    Idea.CUT_LINK: (
        N_("Cut the link"),
        N_("Take the point where two of your opponent's lines would meet."),
    ),
    Idea.FOULS: (
        N_("Renju's fouls"),
        N_("Black may not make a double three, a double four, or six in a row."),
    ),
    Idea.FOUL_TRAP: (
        N_("The foul trap"),
        N_("In Renju, White wins with a four that Black is forbidden to block."),
    ),
    Idea.EARLY_WIN: (
        N_("Why tournaments swap"),
        N_("Black's first few stones can win by force, so tournaments even the start."),
    ),
}
