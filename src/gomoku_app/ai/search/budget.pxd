cimport cython

@cython.final
cdef class Budget:
    cdef readonly long long nodes
    cdef readonly bint is_spent
    cdef bint _is_stopped
    cdef long long _interval, _limit, _whole_limit, _next_poll
    cdef object _must_stop, _error

    cdef bint spend(self) noexcept nogil
    cdef void _poll(self) noexcept with gil
