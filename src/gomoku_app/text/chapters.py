"""What the lesson's later chapters teach."""

from gomoku_app.coach.chapters import Chapter
from gomoku_app.language import N_, _

_CHAPTERS = {
    Chapter.WHICH_END: (
        N_("Which end to block"),
        N_(
            "A blocked three can still become a four at its other end. Block on the side where"
            " that four would meet more of their stones."
        ),
    ),
    Chapter.INITIATIVE: (
        N_("The initiative"),
        N_(
            "Whoever threatens chooses the next move for both. The best defence makes a three of"
            " its own, so that your opponent must answer you."
        ),
    ),
    Chapter.FOURS: (
        N_("A win by fours"),
        N_(
            "A four has one answer, so you can read a chain of them to its end. Each gives you a"
            " stone for the next, until one makes two threats."
        ),
    ),
    Chapter.THREES: (
        N_("A win by threes"),
        N_(
            "An open three has two or three answers, and you must beat them all. Choose the three"
            " whose new stone also starts another line."
        ),
    ),
    Chapter.SAVING_FOURS: (
        N_("Saving your fours"),
        N_(
            "A four can be played only once, and its block gives your opponent a stone. Keep it"
            " until it is part of a win. Here, a four comes too soon."
        ),
    ),
    Chapter.COUNTER_FOUR: (
        N_("The counter-four"),
        N_(
            "A four must be answered even in the middle of an attack. When no plain block holds,"
            " look for a four whose stone also gets in the way."
        ),
    ),
    Chapter.FOULS: (
        N_("Fouls as a weapon"),
        N_(
            "In Renju, White aims at the points that Black may not play. A forced block can even"
            " give Black the stone that makes a point forbidden."
        ),
    ),
    Chapter.SWAP: (
        N_("Why tournaments swap"),
        N_(
            "Black's first move is enough to win, as these few stones show. So in Swap2 one player"
            " sets up the first stones, and the other picks a colour."
        ),
    ),
}


def chapter_name(chapter: Chapter) -> str:
    return _(_CHAPTERS[chapter][0])


def teaching(chapter: Chapter) -> str:
    return _(_CHAPTERS[chapter][1])
