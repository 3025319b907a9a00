cimport cython
from gomoku_app.ai.search cimport constants as c, native, vectors
from gomoku_app.ai.search.board cimport SearchBoard

@cython.final
cdef class Network:
    cdef SearchBoard board
    cdef list _memory
    cdef short* weights
    cdef short* _features
    cdef short* _layers
    cdef int _features_of[c.POINTS]
    cdef short _points[c.MOST_ENTRIES]
    cdef int _replaced[c.MOST_ENTRIES]
    cdef Py_ssize_t _entries[c.MOST_MOVES]
    cdef short _totals[c.MOST_MOVES * c.ROW]
    cdef Py_ssize_t _times, _followed
    cdef long long _key

    cpdef int value(self, int pressure) noexcept nogil
    cpdef void weigh_features(self, int pressure) noexcept nogil
    cpdef int move_score(self, int point) noexcept nogil
    cpdef int situation(self, int pressure) noexcept nogil
    cdef void _first_layer(self, int pressure) noexcept nogil
    cdef inline void _begin_layer(self, Py_ssize_t layer, Py_ssize_t biases) noexcept nogil
    cdef inline void _follow(self) noexcept nogil
    cdef inline void _go_back(self) noexcept nogil
