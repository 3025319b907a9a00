"""The board as the protocol sees it: the engine's stones and its opponent's, without colours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gomoku_app.ai.gomocup.protocol import OPPONENT, OWN, move_at, numbers, spell
from gomoku_app.brain.info import InfoProblem
from gomoku_app.game import Colour, GomokuError, Move, Point, Position, Rule, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_

_WINNING_LINE = 3  # An owner that only the continuous game has.


class StoneProblem(Problem):
    BAD_NUMBERS = N_('Expected numbers such as {example}, not "{text}".')
    OFF_BOARD = N_("{point} is off the board.")
    OCCUPIED = N_("{point} is already taken.")
    NO_STONE = N_("There is no stone on {point}.")


@dataclass(frozen=True, slots=True)
class ManagerBoard:
    rules: Rules  # Only for the size and the line length: the rule may arrive later.
    moves: tuple[tuple[Move, int], ...] = ()  # Each with its owner.
    to_move: int = OWN

    def read(self, text: str) -> Move:
        """Return the move in text such as `7,7`, or raise GomokuError."""
        match numbers(text):
            case [x, y]:
                return move_at(x, y, self.rules)
        raise GomokuError(StoneProblem.BAD_NUMBERS, text=text, example="7,7")

    def put(self, move: Move, owner: int) -> "ManagerBoard":
        """Return the board with one more move. Raise GomokuError if the point is not free."""
        if isinstance(move, Point):
            if move not in self.rules:
                raise GomokuError(StoneProblem.OFF_BOARD, point=spell(move, self.rules))
            if any(move == taken for taken, _ in self.moves):
                raise GomokuError(StoneProblem.OCCUPIED, point=spell(move, self.rules))
        return replace(self, moves=(*self.moves, (move, owner)), to_move=_other(owner))

    def without(self, move: Move) -> "ManagerBoard":
        """Return the board with this move taken back."""
        for index in reversed(range(len(self.moves))):
            if self.moves[index][0] == move:
                moves = self.moves[:index] + self.moves[index + 1 :]
                return replace(self, moves=moves, to_move=self.moves[index][1])
        raise GomokuError(StoneProblem.NO_STONE, point=spell(move, self.rules))

    def filled(self, lines: Sequence[str]) -> "ManagerBoard":
        """Return a board with only the stones of a BOARD command, and the engine to move."""
        board = ManagerBoard(self.rules)
        for line in lines:
            match numbers(line):
                case [x, y, owner] if owner in (OWN, OPPONENT):
                    board = board.put(move_at(x, y, self.rules), owner)
                case [_, _, owner] if owner == _WINNING_LINE:
                    raise GomokuError(InfoProblem.CONTINUOUS_GAME)
                case _:
                    raise GomokuError(StoneProblem.BAD_NUMBERS, text=line, example="7,7,1")
        return replace(board, to_move=OWN)

    def in_turns(self, moves: Sequence[Move], last: int) -> "ManagerBoard":
        """Return a board with only these moves, made in turn, the last by the owner `last`."""
        board = ManagerBoard(self.rules)
        for index, move in enumerate(moves):
            board = board.put(move, last if (len(moves) - index) % 2 else _other(last))
        return board

    def position(self, rule: Rule) -> Position:
        """Return the position, with the colours that the counts of moves imply."""
        colour = self._colour_to_move()
        movers, others = (
            [move for move, by in self.moves if by == owner and isinstance(move, Point)]
            for owner in (self.to_move, _other(self.to_move))
        )
        black, white = (movers, others) if colour is Colour.BLACK else (others, movers)
        return Position.set_up(replace(self.rules, rule=rule), black, white, colour)

    def _colour_to_move(self) -> Colour:
        """Return the mover's colour, by the counts of moves, as their order is not promised.

        If the counts fit no game, the owner of the first stone is Black.
        """
        behind = sum(-1 if owner == self.to_move else 1 for _, owner in self.moves)
        is_black = behind == 0 if behind in (0, 1) else self.moves[0][1] == self.to_move
        return Colour.BLACK if is_black else Colour.WHITE


def _other(owner: int) -> int:
    return OPPONENT if owner == OWN else OWN
