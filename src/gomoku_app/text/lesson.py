"""The words of the lesson."""

from typing import NamedTuple

from gomoku_app.coach.lesson import Topic
from gomoku_app.language import N_, _


class Page(NamedTuple):
    title: str
    teaching: str
    task: str
    praise: str


_PAGES = {
    Topic.FIVE: Page(
        N_("Five in a row"),
        N_(
            "Black and White take turns to place a stone where two lines cross. The first with five"
            " in a row wins: across, down or diagonally."
        ),
        N_("You are Black. Make five: click a point, or use the arrows and Enter."),
        N_("Five in a row. You win!"),
    ),
    Topic.FOUR: Page(
        N_("The four"),
        N_("A four is one stone short of five, with or without a gap. Block it at once, or lose."),
        N_("White has a four. Block it."),
        N_("Blocked. Look for fours before every move."),
    ),
    Topic.OPEN_FOUR: Page(
        N_("The open four"),
        N_("Four in a row with both ends free is an open four. One stone cannot block both ends."),
        N_("Make an open four."),
        N_("White blocks one end, and you win at the other."),
    ),
    Topic.OPEN_THREE: Page(
        N_("The open three"),
        N_(
            "An open three is one stone short of an open four. By then it is too late, so answer it"
            " now."
        ),
        N_("White has an open three. Block it."),
        N_("With one end closed, any four that White makes there can be blocked."),
    ),
    Topic.BROKEN_THREE: Page(
        N_("The broken three"),
        N_("An open three may have a gap. It is just as dangerous, and easier to miss."),
        N_("Find White's three, and block it."),
        N_("The gap and both ends all stop it."),
    ),
    Topic.FOUR_THREE: Page(
        N_("The four-three"),
        N_(
            "One threat is easily blocked. Games are won where two lines cross, so that one stone"
            " makes two threats."
        ),
        N_("Make a four and an open three with one stone."),
        N_("White must block the four. Then your three becomes an open four."),
    ),
    Topic.DOUBLE_THREE: Page(
        N_("The double three"),
        N_(
            "Two open threes at once win too, as long as your opponent has no fours to fight back"
            " with."
        ),
        N_("Make two open threes with one stone."),
        N_("White blocks one three, and the other becomes an open four."),
    ),
    Topic.FOULS: Page(
        N_("Renju's fouls"),
        N_(
            "Moving first is a big advantage. So Renju, a rule that you may choose, forbids Black a"
            " double three, a double four, and six or more in a row."
        ),
        N_("Try each marked point to see why it is forbidden."),
        N_("Those are the three fouls. Black may still make a four-three, and White has no fouls."),
    ),
    Topic.TRAP: Page(
        N_("The Renju trap"),
        N_("Black may not play a forbidden point even to block. White can win by aiming at one."),
        N_("Now you are White. Make a four that Black may not block."),
        N_("The block would be a double three, so Black cannot stop your five."),
    ),
}


def page(topic: Topic) -> Page:
    return Page(*map(_, _PAGES[topic]))
