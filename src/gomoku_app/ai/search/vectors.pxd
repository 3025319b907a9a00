cdef extern from "vectors.h" nogil:
    void choose_loops()
    void add_rows "FASTEST(add_rows)" (short* weights, int* views, int point, int kinds, short most, short* features, int old_at, int new_at, short* totals, short* messages)
    void take_back "FASTEST(take_back)" (short* points, int* replaced, int first, int end, short* features, int* features_of, short* messages)
    void add_context "FASTEST(add_context)" (short* weights, int* views, int* points, int count, short* features, int* features_of, short* messages, short* contexts, short* totals)
    void dense_layer "FASTEST(dense_layer)" (short* weights, int matrix, int biases, short* values, int source, int inputs, int target, int outputs, int least)
    void score_points "FASTEST(score_points)" (int* points, int first, int end, short* features, int* features_of, short* contexts, short* policy, int* scores)
    int place_of_largest "FASTEST(place_of_largest)" (int* numbers, int first, int end)
    void swap_pairs "FASTEST(swap_pairs)" (short* source, int first, short* target, int swaps)
