cdef extern from "vectors.h" nogil:
    void add_rows(short* weights, int* views, int point, int kinds, short most, short* features, int old_at, int new_at, short* totals)
    void mix(short* weights, int matrix, short* values, int source, int target, int least)
    int dot(short* left, int left_at, short* right, int right_at)
