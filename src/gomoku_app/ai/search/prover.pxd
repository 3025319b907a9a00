cimport cython
from gomoku_app.ai.search cimport constants as c, native
from gomoku_app.ai.search.board cimport SearchBoard
from gomoku_app.ai.search.budget cimport Budget
from gomoku_app.ai.search.judge cimport Judge
from gomoku_app.ai.search.transposition cimport TranspositionTable
from gomoku_app.ai.search.moves cimport Moves

@cython.final
cdef class Prover:
    cdef SearchBoard board
    cdef Judge judge
    cdef Moves moves
    cdef TranspositionTable table
    cdef Budget budget
    cdef bint _fours_only
    cdef readonly int move

    cpdef int prove(self, int plies, bint attacking, bint fours_only)
    @cython.locals(threes=bint)
    cdef int _attack(self, int plies, int ply) noexcept nogil
    @cython.locals(may_pass=bint)
    cdef int _defend(self, int plies, int ply) noexcept nogil
    cdef inline long long _key(self, int role) noexcept nogil
    cdef inline bint _is_known(self, int plies) noexcept nogil
    cdef int _conclude(self, long long key, int point, int answer, int plies, int ply) noexcept nogil
