cimport cython
from gomoku_app.ai.search cimport constants as c
from gomoku_app.ai.search.board cimport SearchBoard
from gomoku_app.ai.search.budget cimport Budget
from gomoku_app.ai.search.judge cimport Judge

@cython.final
cdef class Fours:
    cdef SearchBoard board
    cdef Judge judge
    cdef Budget budget
    cdef int move

    cpdef int win(self, int plies) noexcept nogil
    @cython.locals(may_trap=bint)
    cdef inline int _weakest(self) noexcept nogil
    cdef int _win_with(self, int four, int plies) noexcept nogil
    @cython.locals(is_four=bint)
    cdef int _go_on(self, int last, int plies) noexcept nogil
