cimport cython
from gomoku_app.ai.search cimport constants as c, native, vectors
from gomoku_app.ai.search.board cimport SearchBoard
from gomoku_app.ai.search.network cimport Network

@cython.final
cdef class Moves:
    cdef SearchBoard board
    cdef readonly Network network
    cdef int _listed[c.MOST_MOVES * (c.MOST_PLIES + 1)]
    cdef Py_ssize_t _next[c.MOST_PLIES + 1]
    cdef Py_ssize_t _end[c.MOST_PLIES + 1]
    cdef short _history[2 * c.POINTS]
    cdef short _nearness[4 * c.POINTS]
    cdef Py_ssize_t _ply
    cdef readonly int score

    cpdef void list_replies(self, int ply, int pressure, int weakest) noexcept nogil
    cdef void list_attacks(self, int ply, int pressure, int weakest) noexcept nogil
    cpdef int left(self, int ply) noexcept nogil
    cpdef int pick(self, int ply) noexcept nogil
    cdef void reward(self, int point, int plies) noexcept nogil
    cdef void penalise(self, int point, int plies) noexcept nogil
    cdef inline void _learn(self, int point, int change) noexcept nogil
    cdef inline void _begin(self, int ply) noexcept nogil
    cdef void _add_near(self, int pressure) noexcept nogil
    cdef void _add_making(self, int pressure, int weakest) noexcept nogil
    cdef void _score(self, int pressure) noexcept nogil
    cdef void _add_stops(self, int threat) noexcept nogil
    cdef void _try_stop(self, int point, int threat) noexcept nogil
    cdef inline void _add(self, int point) noexcept nogil
