cimport cython
from gomoku_app.ai.search cimport constants as c, native

@cython.final
cdef class SearchBoard:
    cdef object _tables, _log_bytes
    cdef readonly bytearray prospect_bytes, view_bytes
    cdef int* _before
    cdef int* _after
    cdef int* _halves
    cdef int* _meanings
    cdef int* prospects
    cdef int* views
    cdef int* log
    cdef readonly int reach, width, height, side, empties
    cdef readonly bint has_fouls, blockable
    cdef readonly long long key
    cdef Py_ssize_t top, logged, kept
    cdef long long _span
    cdef int steps[4]
    cdef long long _keys[2 * c.POINTS]
    cdef long long _lines[256]
    cdef short cells[c.POINTS]
    cdef short _seen_at[2 * c.THREATS]
    cdef long long _units[2 * c.THREATS]
    cdef long long frames[c.FRAME * c.MOST_FRAMES]

    cdef void _lay_out(self) noexcept
    cpdef void play(self, int point) noexcept nogil
    cpdef void undo(self) noexcept nogil
    cpdef bint is_empty(self, int point) noexcept nogil
    cpdef int prospect(self, int colour, int point) noexcept nogil
    cpdef int threat(self, int colour, int point) noexcept nogil
    cpdef int count(self, int colour, int threat) noexcept nogil
    cdef inline bint may_have_fouls(self) noexcept nogil
    cpdef long long key_change(self, int point) noexcept nogil
    cdef bint has_fours(self, int colour) noexcept nogil
    cdef int find(self, int colour, int threat) noexcept nogil
    cdef int threat_after(self, int colour, int point, int way, int distance) noexcept nogil
    @cython.locals(distance=int, place=Py_ssize_t, is_empty=int, is_new=int)
    cdef inline void _log_line(self, int stone, int way, int reach) noexcept nogil
    @cython.locals(place=Py_ssize_t, black_change=cython.longlong, white_change=cython.longlong)
    cdef inline void _apply(self, Py_ssize_t first) noexcept nogil
    cdef inline int _reshaped(self, Py_ssize_t colour, Py_ssize_t point, int way, int shape) noexcept nogil
    cdef inline long long _replace(self, Py_ssize_t colour, Py_ssize_t point, int new, Py_ssize_t entry) noexcept nogil
    cdef inline int _view_with(self, int point, int way, int extra) noexcept nogil
    @cython.locals(both=cython.uint)
    cdef inline int _look_up(self, long long line, int reach) noexcept nogil
    cdef inline void _mark(self, int point, long long change) noexcept nogil
    cdef inline int _line_of(self, int point, int way) noexcept nogil
    cdef inline int _place_of(self, int point, int way) noexcept nogil
    cdef inline void _widen(self, int point) noexcept nogil
