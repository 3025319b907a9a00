"""The parts of the search that are compiled. Import them from here.

The build joins these modules, in this order, into one extension that takes this module's place.
So the C compiler can inline across them, and there is one library to build and to load.
"""

# ruff: noqa: I001
from gomoku_app.ai.search.budget import Budget
from gomoku_app.ai.search.transposition import TranspositionTable
from gomoku_app.ai.search.board import SearchBoard
from gomoku_app.ai.search.judge import Judge
from gomoku_app.ai.search.network import Network
from gomoku_app.ai.search.moves import Moves
from gomoku_app.ai.search.fours import Fours
from gomoku_app.ai.search.solver import Solver
from gomoku_app.ai.search.alphabeta import AlphaBeta
from gomoku_app.ai.search.prover import Prover

__all__ = [
    "AlphaBeta",
    "Budget",
    "Fours",
    "Judge",
    "Moves",
    "Network",
    "Prover",
    "SearchBoard",
    "Solver",
    "TranspositionTable",
]
