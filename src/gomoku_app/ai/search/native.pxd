from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.pystate cimport PyThreadState
from libc.string cimport memcpy

cdef extern from "Python.h":
    PyThreadState* release_gil "PyEval_SaveThread" ()
    void take_gil "PyEval_RestoreThread" (PyThreadState*)

cdef extern from "vectors.h" nogil:
    void prefetch(long long* words, long long index)

# The caller keeps the memory alive.
cdef inline void* address(memory) except NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(memory, &view, PyBUF_WRITABLE)
    cdef void* start = view.buf
    PyBuffer_Release(&view)
    return start

cdef inline int* ints(memory) except NULL:
    return <int*>address(memory)

cdef inline short* shorts(memory) except NULL:
    return <short*>address(memory)

cdef inline long long* words(memory) except NULL:
    return <long long*>address(memory)

cdef inline void copy(short* source, Py_ssize_t first, short* target, Py_ssize_t to, int count) noexcept nogil:
    memcpy(target + to, source + first, 2 * count)

# Cython fills a C array from a list that a call returns, but not from `[0] * count` in place.
cdef inline list zeros(int count):
    return [0] * count
