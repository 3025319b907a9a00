cimport cython
from gomoku_app.ai.search cimport constants as c, native

@cython.final
cdef class TranspositionTable:
    cdef bytearray _bytes
    cdef long long* _words
    cdef long long _mask, _age
    cdef int move, score, depth, bound

    cpdef void share(self, TranspositionTable other)
    cdef bint probe(self, long long key) noexcept nogil
    cdef inline long long _entry(self, long long place, long long key) noexcept nogil
    @cython.locals(is_worth_keeping=bint)
    cdef void store(self, long long key, int move, long long score, long long depth, int bound) noexcept nogil
