"""The players' cards and the list of moves."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_app.game import Move
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.play import bot_name, clock_face, player_name
from gomoku_app.ui.board.drawing.mark import stone_mark
from gomoku_app.ui.palette import Palette


class Card(NamedTuple):
    stone: Content = Content()
    name: str = ""
    detail: str = ""
    clock: Content = Content()
    is_to_act: bool = False
    palette: Palette | None = None  # Texts are equal whatever their colours, but cards are not.


def card_of(state: MatchState, seat: Seat, now: float, palette: Palette) -> Card:
    """Return what a player's card shows: their stone, name, level and clock."""
    player, colour = state.terms.players[seat], state.turn.colour_of(seat)
    details = [bot_name(player.bot)] if player.bot and not player.name else []
    if not state.turn.has_colours:
        stone = Content(" ? ")
    else:
        stone = Content.from_rich_text(stone_mark(colour, state.rules, palette))
        if not is_tic_tac_toe(state.rules):
            details.insert(0, colour_name(colour))
    clock = Content()
    if state.clock:
        face = clock_face(state.clock.left(seat, now))
        is_low = is_low_on_time(state, seat, now)
        clock = Content.styled(f"!{face}", "reverse $error") if is_low else Content(face)
    return Card(
        stone, player_name(player), " · ".join(details), clock, seat is state.to_act, palette
    )


def is_low_on_time(state: MatchState, seat: Seat, now: float) -> bool:
    """Under a tenth of the time, though never less than 10 seconds or more than 30."""
    clock, control = state.clock, state.terms.time_control
    if not (clock and control):
        return False
    return clock.left(seat, now) <= min(max(10, control.minutes * 6), 30)


class PlayerCard(Widget):
    """The one whose turn it is stands out, with a bar beside it."""

    DEFAULT_CSS = "PlayerCard { height: 2; margin-bottom: 1; text-wrap: nowrap; }"

    card = reactive(Card(), init=False)

    def render(self) -> Content:
        stone, name, detail, clock, is_to_act, _palette = self.card
        bar = Content.styled("▌" if is_to_act else " ", "$primary")
        room = max(1, self.size.width - 7 - clock.cell_length)
        title = Content(name).truncate(room, ellipsis=True, pad=True) + " " + clock
        lines = (
            Content.assemble(bar, stone, " ", title.stylize("bold" if is_to_act else "")),
            Content.assemble(bar, "    ", (detail, "" if is_to_act else "$quiet")),
        )
        card = Content("\n").join(line.truncate(self.size.width, pad=True) for line in lines)
        return card.stylize_before("on $panel") if is_to_act else card


class MoveList(Widget):
    """As many of the latest moves as fit. The wheel shows earlier ones."""

    DEFAULT_CSS = "MoveList { height: 1fr; margin-bottom: 1; text-wrap: nowrap; }"

    moves: reactive[Sequence[Move]] = reactive((), init=False)
    lines_back = reactive(0, init=False)

    def watch_moves(self) -> None:
        self.lines_back = 0

    def validate_lines_back(self, lines: int) -> int:
        return max(0, min(lines, (len(self.moves) + 1) // 2 - self.size.height))

    def render(self) -> Content:
        firsts = range(0, len(self.moves), 2)
        end = len(firsts) - self.lines_back
        shown = firsts[max(0, end - self.size.height) : end]
        return Content("\n").join(self._move(first) + self._move(first + 1) for first in shown)

    def on_mouse_scroll_up(self) -> None:
        """Scroll the list towards the earlier moves."""
        self.lines_back += 1

    def on_mouse_scroll_down(self) -> None:
        """Scroll the list towards the latest move."""
        self.lines_back -= 1

    def _move(self, index: int) -> Content:
        """Return a move with its number for the list, or nothing past the last one."""
        if index == len(self.moves):
            return Content()
        name = Content(move_name(self.moves[index])).truncate(6, pad=True)
        is_latest = index == len(self.moves) - 1
        return Content.assemble(
            (f"{index + 1:3} ", "$quiet"), name.stylize("bold $primary") if is_latest else name
        )
