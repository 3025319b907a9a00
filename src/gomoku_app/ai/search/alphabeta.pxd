cimport cython
from gomoku_app.ai.search cimport constants as c, native
from gomoku_app.ai.search.board cimport SearchBoard
from gomoku_app.ai.search.budget cimport Budget
from gomoku_app.ai.search.fours cimport Fours
from gomoku_app.ai.search.judge cimport Judge
from gomoku_app.ai.search.transposition cimport TranspositionTable
from gomoku_app.ai.search.moves cimport Moves
from gomoku_app.ai.search.solver cimport Solver
from gomoku_app.ai.search.network cimport Network

@cython.final
cdef class AlphaBeta:
    cdef SearchBoard board
    cdef Judge judge
    cdef Moves moves
    cdef Network network
    cdef TranspositionTable table
    cdef Budget budget
    cdef readonly Fours fours
    cdef readonly Solver solver
    cdef public int sight
    cdef readonly int score, playable
    cdef bint _is_full_width
    cdef bint _barred[c.POINTS]
    cdef short _pv[(c.MOST_PLIES + 1) * (c.MOST_PLIES + 1)]
    cdef int _logs[c.MOST_MOVES]

    cdef int _search_without_gil(self, int depth, int alpha, int beta, int first)
    @cython.locals(is_quiet=bint, is_null_window=bint)
    cdef int _search(self, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.locals(is_quiet=bint, is_complete=bint, is_listed=bint, is_threat=bint)
    cdef int _try_moves(self, int depth, int alpha, int beta, int ply, int pressure, int hash_move) noexcept nogil
    cdef inline int _value(self, int pressure) noexcept nogil
    @cython.locals(is_late=bint)
    cdef inline bint _prunes_the_rest(self, int depth, int ply, int tried, int gap, int best) noexcept nogil
    cdef inline int _reduction(self, int depth, int tried, int gap, bint is_pv, bint is_quiet) noexcept nogil
    @cython.locals(is_deep=bint)
    cdef inline bint _is_cutoff(self, int known, int depth, int beta) noexcept nogil
    cdef inline void _store(self, int depth, int ply, int move, int score, int beta) noexcept nogil
    cdef inline int _shifted(self, int score, int plies) noexcept nogil
    cdef inline void _update_pv(self, int ply, int point, int score) noexcept nogil
