from cpython.pystate cimport PyThreadState

cdef extern from "Python.h":
    PyThreadState* release_gil "PyEval_SaveThread" ()
    void take_gil "PyEval_RestoreThread" (PyThreadState*)

# The caller keeps the memory alive.
cdef inline int* ints(bytearray memory):
    return <int*><char*>memory

cdef inline short* shorts(bytearray memory):
    return <short*><char*>memory

cdef inline short* aligned_shorts(bytearray memory):
    return <short*>(<size_t><char*>memory + 63 >> 6 << 6)

cdef inline long long* words(bytearray memory):
    return <long long*><char*>memory

# Cython fills a C array from a list that a call returns, but not from `[0] * count` in place.
cdef inline list zeros(int count):
    return [0] * count
