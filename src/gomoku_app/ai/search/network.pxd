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
    cdef short* _totals
    cdef short* _policy
    cdef short* _messages
    cdef short* _contexts
    cdef int _features_of[c.POINTS]
    cdef short _points[c.MOST_ENTRIES]
    cdef int _replaced[c.MOST_ENTRIES]
    cdef Py_ssize_t _entries[c.MOST_MOVES]
    cdef short* _earlier_totals
    cdef Py_ssize_t _times, _followed
    cdef long long _key
    cdef int near[c.MOST_MOVES]
    cdef int near_count
    cdef int _scores[c.MOST_MOVES]

    @cython.locals(odds=int, index=Py_ssize_t)
    cpdef int value(self, int pressure) noexcept nogil
    cdef void score_moves(self, int pressure, int* points, int first, int end) noexcept nogil
    cdef inline int move_score(self, int index, int point) noexcept nogil
    cpdef int situation(self, int pressure) noexcept nogil
    cdef void first_layer(self, int pressure) noexcept nogil
    cdef inline void _dense_layer(self, int matrix, int biases, int source, int inputs, int to, int outputs, int least) noexcept nogil
    @cython.locals(count=Py_ssize_t, point=Py_ssize_t)
    cdef inline void _list_near(self) noexcept nogil
    cdef inline void _follow(self) noexcept nogil
    cdef inline void _go_back(self) noexcept nogil
