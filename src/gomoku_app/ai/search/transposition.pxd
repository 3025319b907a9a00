cimport cython
from gomoku_app.ai.search cimport constants as c, native

@cython.final
cdef class TranspositionTable:
    cdef object _bytes
    cdef long long* _words
    cdef long long _mask, _age
    cdef int move, score, depth, bound

    cpdef void share(self, TranspositionTable other)
    cdef inline long long salted(self, long long key, long long salt) noexcept nogil
    cdef inline void prefetch(self, long long key) noexcept nogil
    @cython.locals(place=Py_ssize_t)
    cdef inline bint probe(self, long long key) noexcept nogil
    @cython.locals(place=Py_ssize_t, chosen=Py_ssize_t, least=cython.longlong)
    cdef void store(self, long long key, int move, long long score, long long depth, int bound) noexcept nogil
