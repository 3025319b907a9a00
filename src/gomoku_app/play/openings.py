"""Opening rules. Each is a list of phases that ends in ordinary play."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from gomoku_app.game import Colour, GomokuError, Position, Rule, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.play.phases import COUNTS, Choice, Phase, Task, Zone
from gomoku_app.play.seat import Seat

_BLACK, _WHITE = Colour
_ROOM_FOR_ZONES = 9


class OpeningProblem(Problem):
    NEEDS_LONG_LINES = N_("{opening} needs five or six in a row, not {connect}.")
    NEEDS_EMPTY_BOARD = N_("{opening} starts from an empty board.")
    NEEDS_ROOM = N_("{opening} needs a board of at least {side}x{side}.")
    NEEDS_RENJU = N_("{opening} is an opening rule of Renju, and of no other game.")


@dataclass(frozen=True)
class OpeningRule:
    """An opening rule's phases, and the words that describe it."""

    title: str
    summary: str
    first: Phase | None = None
    about: str = ""  # For the help.
    is_renju: bool = False


class Opening(StrEnum):
    """The names by which flags, settings and saved games know the rows of `OPENINGS`."""

    FREE = auto()
    TARAGUCHI_10 = "taraguchi-10"
    SOOSYRV_8 = "soosyrv-8"
    YAMAGUCHI = auto()
    RIF = auto()
    SWAP2 = auto()
    SWAP = auto()
    SWAP1 = auto()
    PRO = auto()
    LONG_PRO = "long-pro"

    @property
    def rule(self) -> OpeningRule:
        return OPENINGS[self]

    @property
    def may_be_given(self) -> bool:
        """Whether a game under this rule can start from one of the 26 named openings."""
        return self is Opening.FREE or self.rule.is_renju

    def check(self, rules: Rules, start: Position | None = None) -> None:
        """Raise GomokuError if this opening rule does not suit the game or its start position."""
        if not (first := self.rule.first):
            return
        title = self.rule.title
        if rules.connect < 5:  # The opening's own black stones would decide the game.
            raise GomokuError(OpeningProblem.NEEDS_LONG_LINES, opening=title, connect=rules.connect)
        if self.rule.is_renju and rules.rule is not Rule.RENJU:
            raise GomokuError(OpeningProblem.NEEDS_RENJU, opening=title)
        if first.zone and min(rules.width, rules.height) < _ROOM_FOR_ZONES:
            raise GomokuError(OpeningProblem.NEEDS_ROOM, opening=title, side=_ROOM_FOR_ZONES)
        if start and start != Position.empty(rules):
            raise GomokuError(OpeningProblem.NEEDS_EMPTY_BOARD, opening=title)


def _in_order(*phases: Phase) -> Phase:
    """Link phases so that each leads to the next, and return the first.

    A choice that already leads to a phase of its own keeps it.
    """
    first, *rest = phases
    if not rest:
        return first
    then = _in_order(*rest)
    return replace(first, then=then, choices={c: p or then for c, p in first.choices.items()})


def _swap(actor: Seat | Colour, prompt: str, other: dict[Choice, Phase] | None = None) -> Phase:
    """Return a phase in which a player takes a colour, or makes one of the `other` choices."""
    sides: dict[Choice, Phase | None] = {Choice.BLACK: None, Choice.WHITE: None}
    return Phase(actor, Task.CHOOSE, prompt, choices=sides | (other or {}))


def _in_zone(actor: Colour, side: int, prompt: str) -> Phase:
    """Return a phase in which one stone is placed within the central square of this side."""
    return Phase(actor, Task.PLACE, prompt, zone=Zone(side))


def _announce(actor: Colour) -> Phase:
    """Return a phase in which a player says how many fifth stones Black must offer."""
    prompt = N_("How many fifth stones must Black offer? More helps White.")
    return Phase(actor, Task.CHOOSE, prompt, choices=dict.fromkeys(COUNTS))


def _pro(side: int) -> Phase:
    """Return the phases of a Pro rule, whose third stone goes outside a central square."""
    prompt = N_("Place stone 3 outside the marked {side}x{side} square.")
    third = Phase(_BLACK, Task.PLACE, prompt, zone=Zone(side, outside=True))
    return _in_order(_CENTRE, Phase(_WHITE, Task.PLAY, ""), third)


_SIDES = N_("Choose your side. White moves next.")
_SIDES_BLACK_NEXT = N_("Choose your side. Black moves next.")
_SIDES_BEFORE_OFFERS = N_("Choose your side. Fifth stones that Black must offer: {count}.")
_TO_BE_EVEN = N_(
    "Place stone {number} within the marked {side}x{side}. Your opponent may swap, so keep it even."
)
_CENTRE = _in_zone(_BLACK, 1, N_("Place the first stone in the centre."))
_NAMED_OPENING = (
    _CENTRE,
    _in_zone(_BLACK, 3, N_("Place White's stone too, next to the first.")),
    _in_zone(_BLACK, 5, _TO_BE_EVEN),
)
_FOURTH = Phase(_WHITE, Task.PLACE, N_("Place stone 4, anywhere."))
_OFFER = Phase(
    _BLACK, Task.OFFER, N_("Offer fifth stone {offer} of {count}. White will keep the worst.")
)
_KEEP = _in_order(
    Phase(_WHITE, Task.KEEP, N_("Click or type the fifth stone that Black is to keep: {offers}.")),
    Phase(_WHITE, Task.PLAY, ""),
)
_TARAGUCHI = _in_order(
    _CENTRE,
    _swap(_WHITE, _SIDES),
    _in_zone(_WHITE, 3, _TO_BE_EVEN),
    _swap(_BLACK, _SIDES_BLACK_NEXT),
    _in_zone(_BLACK, 5, _TO_BE_EVEN),
    _swap(_WHITE, _SIDES),
    _in_zone(_WHITE, 7, _TO_BE_EVEN),
    _swap(
        _BLACK,
        N_("Choose your side; Black moves next. Or stay Black for good, and offer ten stones."),
        {Choice.OFFER_10: _in_order(_OFFER, _KEEP)},
    ),
    _in_zone(_BLACK, 9, _TO_BE_EVEN),
    _swap(_WHITE, _SIDES),
    Phase(_WHITE, Task.PLAY, ""),
)
_FIRST_THREE = Phase(
    Seat.FIRST,
    Task.PLACE,
    N_("Place black, white and black. Your opponent then chooses a side, so keep it even."),
    until=3,
)
_TWO_MORE = Phase(
    Seat.SECOND,
    Task.PLACE,
    N_("Add a white and a black stone. Your opponent then chooses a side."),
    until=5,
)
_SWAP2_CHOICE = _swap(
    Seat.SECOND,
    N_("Choose your side; White moves next. Or add two stones, and let your opponent choose."),
    {Choice.TWO_MORE: _in_order(_TWO_MORE, _swap(Seat.FIRST, _SIDES))},
)
_FIRST_ONE = Phase(
    Seat.FIRST,
    Task.PLACE,
    N_("Place one black stone. Your opponent then chooses a side, so keep it even."),
)

OPENINGS = {
    Opening.FREE: OpeningRule(N_("Free"), N_("Black starts anywhere")),
    Opening.TARAGUCHI_10: OpeningRule(
        N_("Taraguchi-10"),
        N_("A swap after each of five stones. Usual in tournaments"),
        _TARAGUCHI,
        N_(
            "Taraguchi-10: the first five stones go in ever larger squares, and after each the"
            " other player may swap. After the fourth, Black may instead offer ten fifth stones"
            " anywhere, of which White keeps one."
        ),
        is_renju=True,
    ),
    Opening.SOOSYRV_8: OpeningRule(
        N_("Soosyrv-8"),
        N_("Two swaps, and up to eight fifth stones"),
        _in_order(
            *_NAMED_OPENING,
            _swap(_WHITE, _SIDES),
            _FOURTH,
            _announce(_WHITE),
            _swap(_BLACK, _SIDES_BEFORE_OFFERS),
            _OFFER,
            _KEEP,
        ),
        N_(
            "Soosyrv-8: one player places three stones, and the other may swap. White places the"
            " fourth and says how many fifth stones Black must offer, and the other may swap."
            " White keeps one of the offers."
        ),
        is_renju=True,
    ),
    Opening.YAMAGUCHI: OpeningRule(
        N_("Yamaguchi"),
        N_("One swap. The opener says how many fifth stones"),
        _in_order(
            *_NAMED_OPENING,
            _announce(_BLACK),
            _swap(_WHITE, N_("Choose your side. White moves next. Fifth stones: {count}.")),
            _FOURTH,
            _OFFER,
            _KEEP,
        ),
        N_(
            "Yamaguchi: one player places three stones and says how many fifth stones Black must"
            " offer. The other may swap. White places the fourth, and keeps one of the offers."
        ),
        is_renju=True,
    ),
    Opening.RIF: OpeningRule(
        "RIF",
        N_("One swap, and two fifth stones"),
        _in_order(
            *_NAMED_OPENING, _swap(_WHITE, _SIDES), _FOURTH, replace(_OFFER, offers=2), _KEEP
        ),
        N_(
            "RIF: one player places three stones, and the other may swap. White places the fourth."
            " Black offers two fifth stones, and White keeps one."
        ),
        is_renju=True,
    ),
    Opening.SWAP2: OpeningRule(
        "Swap2",
        N_("Three stones; the other chooses a side, or adds two"),
        _in_order(_FIRST_THREE, _SWAP2_CHOICE),
        N_(
            "Swap2 takes away Black's advantage. One player places three stones; the other takes"
            " either colour, or adds two stones and hands the choice back."
        ),
    ),
    Opening.SWAP: OpeningRule(
        "Swap",
        N_("Three stones, and the other player chooses a side"),
        _in_order(_FIRST_THREE, _swap(Seat.SECOND, _SIDES)),
    ),
    Opening.SWAP1: OpeningRule(
        "Swap1",
        N_("One stone, and the other player chooses a side"),
        _in_order(_FIRST_ONE, _swap(Seat.SECOND, _SIDES)),
    ),
    Opening.PRO: OpeningRule("Pro", N_("Stone 1 in the centre, and 3 outside the 5x5"), _pro(5)),
    Opening.LONG_PRO: OpeningRule(
        "Long Pro", N_("Stone 1 in the centre, and 3 outside the 7x7"), _pro(7)
    ),
}
