cimport cython
from gomoku_app.ai.search cimport constants as c, native

@cython.final
cdef class Memory:
    cdef bytearray _bytes
    cdef long long* _words
    cdef long long _mask, _age
    cdef int move, score, depth, bound

    cdef bint recall(self, long long key) noexcept nogil
    cdef void store(self, long long key, int move, long long score, long long depth, int bound) noexcept nogil
