cimport cython
from gomoku_app.ai.search cimport constants as c
from gomoku_app.ai.search.board cimport SearchBoard

@cython.final
cdef class Judge:
    cdef SearchBoard board

    cpdef int pressure(self) noexcept nogil
    cpdef int plies_to_five(self, bint with_crossings) noexcept nogil
    cpdef bint is_foul(self, int point) noexcept nogil
    cdef inline bint _may_foul(self) noexcept nogil
    cdef bint _is_black_foul(self, int point) noexcept nogil
    cdef bint _grows(self, int point, int way, int sign) noexcept nogil
