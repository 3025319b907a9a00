cimport cython
from gomoku_app.ai.search cimport constants as c, native

@cython.final
cdef class Board:
    cdef object _memory
    cdef int* weights
    cdef int* _before
    cdef int* _after
    cdef int* _shapes
    cdef int* _meanings
    cdef readonly int reach, width, height, side, empties
    cdef readonly bint has_fouls, blockable
    cdef readonly long long key
    cdef Py_ssize_t top, _logged
    cdef int steps[4]
    cdef long long _keys[2 * c.POINTS]
    cdef long long _lines[256]
    cdef short cells[c.POINTS]
    cdef readonly int prospects[2 * c.POINTS]
    cdef short _seen_at[2 * c.THREATS]
    cdef int frames[c.FRAME * c.MOST_FRAMES]
    cdef int _log[c.LOG_A_MOVE * c.MOST_MOVES]

    cdef void _lay_out(self) noexcept
    cpdef void play(self, int point) noexcept nogil
    cpdef void undo(self) noexcept nogil
    cpdef bint is_empty(self, int point) noexcept nogil
    cpdef int prospect(self, int colour, int point) noexcept nogil
    cpdef int threat(self, int colour, int point) noexcept nogil
    cpdef int count(self, int colour, int threat) noexcept nogil
    cdef bint has_fours(self, int colour) noexcept nogil
    cdef int find(self, int colour, int threat) noexcept nogil
    cdef int threat_after(self, int colour, int point, int way, int distance) noexcept nogil
    cdef inline void _refresh_line(self, int stone, int way) noexcept nogil
    cdef inline void _reshape(self, int colour, int point, int shift, int shape) noexcept nogil
    cdef inline void _set(self, int colour, int point, int new) noexcept nogil
    cdef inline int _shape_with(self, int colour, int point, int way, int extra) noexcept nogil
    cdef inline unsigned int _look_up(self, long long line) noexcept nogil
    cdef inline void _mark(self, int point, long long change) noexcept nogil
    cdef inline int _line_of(self, int point, int way) noexcept nogil
    cdef inline int _place_of(self, int point, int way) noexcept nogil
    cdef inline void _widen(self, int point) noexcept nogil
