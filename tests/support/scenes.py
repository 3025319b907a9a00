"""The app's screens, each reached by key presses. Snapshots and screenshots are made of these."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import count

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.ideas import Idea
from gomoku_app.config.folders import library_path
from gomoku_app.game import Colour, Position, Record, Rule, Rules
from gomoku_app.game.notation import parse_points
from gomoku_app.learning.collection import shipped
from gomoku_app.learning.learner import Experience, note_experience, note_lesson
from gomoku_app.learning.tries import Grade, Source, Try, note_try
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import row_of
from gomoku_app.lobby.club_views import System
from gomoku_app.lobby.messages import (
    CreateTournament,
    EnterTournament,
    JoinTable,
    Say,
    StartRound,
)
from gomoku_app.lobby.views import Proposal
from gomoku_app.play.openings import Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import Player, TimeControl
from gomoku_app.records import read
from gomoku_app.records.formats.sgf.values import result_of
from gomoku_app.ui import routes
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.game.result import ResultScreen
from gomoku_app.ui.review.cursor import ReviewCursor
from gomoku_app.ui.review.screen import ReviewScreen
from tests.support import books
from tests.support.club import Club
from tests.support.driving import YOU_FIRST, User, app_at, state_of

_FULL_SIZE = Rules()
_WON = "h8 i9 i8 g8 j7 g9 h9 h7 g10 f11 k6"
_LOST = "h8 e5 i9 f5 h9 h5 o15 g5 d5 i5"
_TO_BE_HINTED = "h8 g8 i8 g9 j8 h9 k9 i9 j9 f9 e9 h10"
_MIDDLE_GAME = "h8 i9 i8 g8 j7 g9 h9 g10 g7 k6 h7 i7 f7 e7"
# For the side to move, after each move of _WON: the chance, the best line, the plies to a five.
# They are given, so that no picture depends on how the search rates a position.
_EVALUATIONS = [
    (0.6, "h8", None),
    (0.35, "i9", None),
    (0.65, "i8", None),
    (0.45, "g8", None),
    (0.5, "j7", None),
    (0.55, "h9 k6 g9", None),
    (0.72, "h9", None),
    (0.4, "g10 k6 l5", None),
    (1.0, "g10 f11 k6", 3),
    (0.0, "f11 k6", -2),
    (1.0, "k6", 1),
    (0.0, "", None),
]
_BLITZ = Proposal(_FULL_SIZE, time_control=TimeControl(5, 3), seat=Seat.FIRST)


@dataclass(frozen=True)
class Scene:
    keys: str = ""
    begin: Callable[[], GomokuApp] = app_at

    def app(self):
        app = self.begin()
        app.services.now, app.services.today = lambda: 0, lambda: "2026-12-21"
        app.services.settings = replace(app.services.settings, animations=False)
        app.apply_theme(app.services.settings)
        return app

    async def reach(self, pilot):
        user = User(pilot)
        await user.post()
        for key in self.keys.split():
            await user.rest()
            await user.press(key)
        await user.rest()
        await user.until(lambda: user.app.focused or not isinstance(user.screen, ResultScreen))
        await user.rest()


def _state(moves, rules=_FULL_SIZE, bot="classic", **terms):
    return state_of(moves, rules, (Player(), Player(bot=bot)), **terms)


def _game(moves, rules=_FULL_SIZE, **terms):
    return lambda: app_at(routes.Play(_state(moves, rules, **terms)), nodes=100_000)


def _at(route):
    return lambda: app_at(route(), nodes=100_000)


def _swap2():
    players = Player(bot="club"), Player()
    return app_at(routes.Play(state_of("h8 h9 l11", _FULL_SIZE, players, opening=Opening.SWAP2)))


def _renju_opening(opening, steps, players=YOU_FIRST):
    return lambda: app_at(routes.Play(state_of(steps, _RENJU[1], players, opening=opening)))


def _explorer():
    games = [
        ("h8 i9 i8 g8 j7", "B+"),
        ("h8 i9 i8 g8 j7 g9", "B+"),
        ("h8 g9 g8 i8 f7", "W+"),
        ("h8 i9 i8 g8 h9", "0"),
        ("h8 i9 i8 g8 h9 h7", "W+"),
        ("h8 i9 i8 g8 i7", "B+"),
    ]
    with closing(Library(library_path())) as library:
        for moves, result in games:
            record = Record.of_moves(Position.empty(_FULL_SIZE), parse_points(moves, _FULL_SIZE))
            record.result, record.date = result_of(result), "2026-12-20"
            library.save(row_for(record))
    return _study()


def _library():
    games = [
        (_state(_WON, Rules(19, 19), "beginner"), "2026-12-20"),
        (_state("b2 a1 c1 a3 c3 a2", Rules(3, 3, 3), "casual"), "2026-12-21"),
        (_state(_MIDDLE_GAME, Rules(rule=Rule.STANDARD), "expert"), "2026-12-24"),
        (_state(_WON, bot="club"), "2026-12-25"),
    ]
    with closing(Library(library_path())) as library:
        library.add(row_of(state, date, 0) for state, date in games)
    return app_at(routes.OpenLibrary())


def _progress(route=routes.OpenProgress):
    """Games in which Black leaves a broken three, or takes a five."""
    games = [("beginner", 1), ("level 3", 1), ("casual", 0), ("casual", 1), ("level 6", 1)]
    games += [("level 7", 0), ("level 7", 1), ("classic", 0), ("level 8", 1), ("classic", 0)]
    with closing(Library(library_path(), now=count().__next__)) as library:
        for day, (bot, has_won) in enumerate(games, 11):
            library.save(row_of(_state(_WON if has_won else _LOST, bot=bot), f"2026-12-{day}", 0))
        note_experience(library, Experience.NEW)
        for idea in list(Idea)[:8]:
            note_lesson(library, idea, "2026-12-20")
        for number, key in enumerate(list(shipped())[::40][:12]):
            grade = Grade.SOLVED if number % 4 else Grade.FAILED
            note_try(library, Try(key, date(2026, 12, 17 + number // 3), grade, Source.MIXED))
    return app_at(route())


def _study():
    sgf = "(;B[hh];W[ig];B[ih];W[gh]C[Black has two tries: A and B.](;B[ji];W[gg])(;B[hi]))"
    return app_at(routes.Analyse(read(sgf).records[0], ply=4), nodes=100_000)


def _with_book(route):
    books.make_book("h8 h9 i9 g7 j8", name="Kagetsu")
    app = app_at(route())
    app.services.rng.seed(1)
    return app


def reviewed():
    record = Record.of_moves(Position.empty(_FULL_SIZE), parse_points(_WON, _FULL_SIZE))
    evaluations = tuple(
        Evaluation(chance, parse_points(line, _FULL_SIZE), plies)
        for chance, line, plies in _EVALUATIONS
    )
    cursor = ReviewCursor.begin(record, Colour.WHITE)
    cursor = cursor.knowing(replace(cursor.review, evaluations=evaluations, mistaken={6, 8}))
    app = app_at()
    with app._context():
        app._first.append(routes.Open(ReviewScreen(app.services, cursor)))
    return app


def _busy_club():
    club = Club()
    club.enter("black-cat", "heron", "otter", "tanuki#7", "wren~2")
    club.pair("heron", "otter", _BLITZ, _WON[:23])
    club.ask("wren~2", JoinTable(club.lobby.view().games[0].id))
    club.offer("black-cat", Proposal(Rules(rule=Rule.RENJU), Opening.SWAP2, TimeControl(10, 5)))
    club.offer("tanuki#7", Proposal(Rules(19, 19)))
    return club.app("magpie")


def _club_night():
    """The second round of a Swiss tournament, as its organiser sees it."""
    players = ["black-cat", "heron", "otter", "tanuki", "wren"]
    club = Club(members=" ".join(["magpie", *players]))
    club.enter("magpie", *players)
    club.ask("magpie", CreateTournament(System.SWISS, _BLITZ, 3))
    for name in players:
        club.ask(name, EnterTournament())
    for games in (2, 1):
        club.ask("magpie", StartRound())
        club.tick()
        for first, second in [game.names for game in club.lobby.view().games[:games]]:
            for name, action in ((first, "h8"), (second, "h9"), (second, "resign")):
                club.act(name, action)
    club.database.execute("UPDATE archive SET date = '2026-12-21'")
    club.ask(first, Say("Good game! Does anyone want a quick one?"))
    club.ask(second, Say("I should have blocked at [i9]."))
    club.drop("magpie")
    return club.app("magpie")


def _dropped_opponent():
    club = Club()
    club.enter("magpie", "otter")
    club.pair("magpie", "otter", _BLITZ, _WON[:23])
    club.drop("otter")
    return club.app("magpie")


_RENJU = "h8 h9 i8 g10 j9 i10 j10 f7", Rules(rule=Rule.RENJU)

SCENES = {
    "menu": Scene(),
    "set-up": Scene("s down"),
    "opponents": Scene("s down enter"),
    "custom": Scene("s enter end enter"),
    "new-game": Scene("1"),
    "game": Scene("left left", _game("h8 i9 i8 g8 j7 g9 h9 h7 g10")),
    "game-19x19": Scene("q", _game("j10 k11 k10 i10 l9 i11 j11 j9 i12", Rules(19, 19))),
    "tic-tac-toe": Scene("left", _game("b2 a1 c1", Rules(3, 3, 3))),
    "typing": Scene("j 1 0", _game(_MIDDLE_GAME)),
    "help": Scene("?", _game(_MIDDLE_GAME)),
    "palette": Scene("ctrl+p", _game(_MIDDLE_GAME)),
    "resign": Scene("x", _game(_MIDDLE_GAME)),
    "result": Scene("", _game(_WON)),
    "renju": Scene("right right enter", _game(*_RENJU, time_control=TimeControl(5, 3))),
    "swap2": Scene("", _swap2),
    "opening-zone": Scene("", _renju_opening(Opening.SOOSYRV_8, "h8 h9")),
    "opening-barred": Scene("", _renju_opening(Opening.LONG_PRO, "h8 h9")),
    "opening-count": Scene("", _renju_opening(Opening.YAMAGUCHI, "h8 h9 h6")),
    "opening-offers": Scene(
        "i 7 enter", _renju_opening(Opening.SOOSYRV_8, "h8 h9 h6 white h10 offer_3 black g7 g9")
    ),
    "hint-question": Scene("t", _game(_TO_BE_HINTED)),
    "hint-area": Scene("t y", _game(_TO_BE_HINTED)),
    "hint": Scene("t y t t", _game(_TO_BE_HINTED)),
    "hint-line": Scene("t y t t t t", _game(_TO_BE_HINTED)),
    "threats": Scene("w y", _game("k9 h7 k8 i7 k10 j7")),
    "guard": Scene("g enter y e 9 enter", _game("h8 i9 g7 i8 h10 i7")),
    "library": Scene("", _library),
    "progress": Scene("", _progress),
    "filter": Scene("/ c l u b", _library),
    "import": Scene("i", _library),
    "study": Scene("", _study),
    "explorer": Scene("tab", _explorer),
    "defences": Scene("$", _at(lambda: routes.Analyse(read("h8 i9 j8 h9 k7 j9").records[0]))),
    "comment": Scene(";", _study),
    "position": Scene("s", _study),
    "review": Scene("", reviewed),
    "review-line": Scene("enter enter enter", reviewed),
    "takeaway": Scene("", _game(_LOST)),
    "today-question": Scene("4"),
    "today": Scene("", partial(_progress, routes.OpenToday)),
    "learn": Scene("5"),
    "puzzles": Scene("", _at(routes.OpenPuzzles)),
    "puzzle": Scene("t", _at(lambda: routes.Practise(Idea.FOUR_THREE))),
    "puzzle-refuted": Scene("a 1 enter", _at(lambda: routes.Practise(Idea.CROSSING))),
    "lessons": Scene("", _at(routes.OpenLessons)),
    "lesson": Scene("enter", _at(routes.OpenLessons)),
    "lesson-four-three": Scene("enter", _at(lambda: routes.TakeLesson(Idea.FOUR_THREE))),
    "lesson-marking": Scene("x t t enter", _at(lambda: routes.TakeLesson(Idea.OPEN_THREE))),
    "books": Scene("", partial(_with_book, routes.OpenBooks)),
    "book": Scene(
        "", partial(_with_book, lambda: routes.OpenBook("Kagetsu", books.line("h8 h9 i9")))
    ),
    "drill": Scene("ctrl+r h 8 enter", partial(_with_book, routes.OpenBooks)),
    "settings": Scene("6 3"),
    "lobby": Scene("3 down", _busy_club),
    "lobby-offer": Scene("3 enter down right", _busy_club),
    "lobby-watching": Scene("3 down down down enter", _busy_club),
    "club-lobby": Scene("3 down down", _club_night),
    "club-tournament": Scene("3 2", _club_night),
    "club-archive": Scene("3 3", _club_night),
    "club-chat": Scene("3 1", _club_night),
    "lobby-dropped": Scene("left", _dropped_opponent),
}
ANALYSIS = Scene("%", _study)  # No snapshot, since its figures change whenever the search is tuned.
