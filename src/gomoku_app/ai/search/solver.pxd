cimport cython
from gomoku_app.ai.search cimport constants as c, native
from gomoku_app.ai.search.board cimport SearchBoard
from gomoku_app.ai.search.budget cimport Budget
from gomoku_app.ai.search.fours cimport Fours
from gomoku_app.ai.search.judge cimport Judge
from gomoku_app.ai.search.moves cimport Moves
from gomoku_app.ai.search.network cimport Network
from gomoku_app.ai.search.transposition cimport TranspositionTable

@cython.final
cdef class Solver:
    cdef SearchBoard board
    cdef Judge judge
    cdef Moves moves
    cdef Network network
    cdef TranspositionTable table
    cdef Budget budget
    cdef Fours fours
    cdef int _points[c.SOLVER_WIDTH * c.MOST_PLIES]
    cdef int _costs[c.SOLVER_WIDTH * c.MOST_PLIES]
    cdef int _penalties[c.SOLVER_WIDTH * c.MOST_PLIES]
    cdef int _most
    cdef long long _salt
    cdef readonly int move

    cpdef int solve(self, int plies, bint attacking, long long twin=*)
    cdef inline int proved(self) noexcept nogil
    @cython.locals(best=int, second=int, index=int, cost=int)
    cdef int _attack(self, int limit, int ply, long long twin) noexcept nogil
    @cython.locals(sibling=cython.longlong, chosen=int, index=int, end=int, total=int, within=int, penalty=int)
    cdef int _defend(self, int limit, int ply, long long twin) noexcept nogil
    cdef int _list_attacks(self, int ply, int pressure, int estimate) noexcept nogil
    @cython.locals(awaits_twin=bint)
    cdef int _next_defence(self, int ply, int pressure, int end, int listed) noexcept nogil
    cdef int _after_attack(self, int point, int limit, int ply, long long twin) noexcept nogil
    cdef int _after_defence(self, int point, int limit, int ply, long long twin, long long sibling) noexcept nogil
    @cython.locals(is_known=bint, is_legal=bint)
    cdef int _winning_move(self, long long twin) noexcept nogil
    cdef int _estimate(self, int pressure) noexcept nogil
    cdef inline int _sum(self, int cost, int other) noexcept nogil
    cdef int _known(self, long long key, int ply) noexcept nogil
    cdef int _conclude(self, int answer, int point, int ply, long long began) noexcept nogil
    cdef inline long long _proof_key(self, long long key) noexcept nogil
    cdef inline long long _cost_key(self, long long key, int ply) noexcept nogil
