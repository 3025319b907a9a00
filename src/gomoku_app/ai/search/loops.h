/* The inner loops, for whichever Vector vectors.h has defined. Their arrays are page-aligned. */

#define AT(address) (*(Vector *)(address))
#define ADD OF(add)

FUNCTION Vector OF(clipped)(Vector sum, Vector most) {
    return OF(least)(OF(most)(OF(down)(sum, 3), OF(all)(0)), most);
}

FUNCTION void OF(add_rows)(const short *weights, const int *views, int point, int kinds, short most,
                           short *features, int old_at, int new_at, short *totals, short *messages) {
    Vector sums[4] = {OF(all)(0), OF(all)(0), OF(all)(0), OF(all)(0)};
    for (size_t way = 0; way < 5; way++) {
        unsigned view = way < 4 ? (views + 4 * point)[way] : kinds;
        const short *first = weights + way / 2 * DIAGONAL_ROWS;
        const short *black = first + (view & 0xFFF0), *white = first + MIRRORED + (view >> 16 & 0xFFF0);
        for (size_t part = 0; part < 4; part++)
            sums[part] = ADD(sums[part], ADD(AT(black + 16 * part), AT(white + 16 * part)));
    }
    AT(features + new_at) = sums[0];
    for (size_t part = 1; part < 4; part++) {
        Vector feature = sums[part] = OF(clipped)(sums[part], OF(all)(most));
        Vector change = OF(subtract)(feature, AT(features + old_at + 16 * part));
        AT(totals + 16 * part) = ADD(AT(totals + 16 * part), change);
        AT(features + new_at + 16 * part) = feature;
    }
    AT(messages + point * CONTEXT) = OF(up)(sums[1], 6);
}

FUNCTION void OF(take_back)(const short *points, const int *replaced, int first, int end,
                            const short *features, int *features_of, short *messages) {
    while (end-- > first) {
        size_t point = points[end], old = features_of[point] = replaced[end];
        AT(messages + point * CONTEXT) = OF(up)(AT(features + old + CONTEXT), 6);
    }
}

FUNCTION Vector OF(received)(const short *message, ptrdiff_t step, const short *gates, unsigned view) {
    Vector sum = OF(all)(0);
    for (ptrdiff_t far = step * CONTEXT; far <= MESSAGE_RANGE * step * CONTEXT; far += step * CONTEXT)
        sum = ADD(sum, ADD(AT(message + far), AT(message - far)));
    Vector black = AT(gates + (view >> 2 & 0x3FF0)), white = AT(gates + MIRRORED + (view >> 18 & 0x3FF0));
    return OF(times)(sum, ADD(black, white));
}

FUNCTION void OF(add_context)(const short *weights, const int *views, const int *points, int count,
                              const short *features, const int *features_of, const short *messages,
                              short *contexts, short *totals) {
    const short *straight = weights + GATES, *diagonal = straight + LINES * CONTEXT;
    Vector total = OF(all)(0);
    for (int number = 0; number < count; number++) {
        size_t point = points[number];
        const short *message = messages + point * CONTEXT;
        const int *view = views + 4 * point;
        Vector sum = AT(features + features_of[point]);
        sum = ADD(sum, OF(received)(message, 1, straight, view[0]));
        sum = ADD(sum, OF(received)(message, STRIDE, straight, view[1]));
        sum = ADD(sum, OF(received)(message, STRIDE + 1, diagonal, view[2]));
        sum = ADD(sum, OF(received)(message, STRIDE - 1, diagonal, view[3]));
        total = ADD(total, AT(contexts + point * CONTEXT) = OF(clipped)(sum, OF(all)(63)));
    }
    AT(totals) = total;
}

/* Of two arrays, added to `sum`. */
FUNCTION Sum OF(products)(Sum sum, const short *left, const short *right, size_t count) {
    for (size_t at = 0; at < count; at += 16)
        sum = OF(plus)(sum, OF(product)(AT(left + at), AT(right + at)));
    return sum;
}

FUNCTION void OF(multiply)(const short *matrix, const short *layer, size_t inputs, int outputs, int *target) {
    for (int to = 0; to < outputs; to += 4) {
        Sum sums[4];
        for (size_t one = 0; one < 4; one++, matrix += inputs)
            sums[one] = OF(products)(OF(product)(AT(layer), AT(matrix)), layer + 16, matrix + 16, inputs - 16);
        OF(store_four)(target + to, sums);
    }
}

FUNCTION void OF(dense_layer)(const short *weights, int matrix, int biases, short *values, int source,
                      int inputs, int target, int outputs, int least) {
    int sums[ROW];
    if (inputs == ROW) /* Apart, so that each is unrolled. */
        OF(multiply)(weights + matrix, values + source, ROW, outputs, sums);
    else
        OF(multiply)(weights + matrix, values + source, HIDDEN, outputs, sums);
    for (int to = 0; to < outputs; to++) {
        int sum = (weights + biases)[to] + (sums[to] >> 10);
        sum = sum < least ? least : sum;
        (values + target)[to] = (short)(sum > 16383 ? 16383 : sum);
    }
}

FUNCTION void OF(score_points)(const int *points, int first, int end, const short *features,
                               const int *features_of, const short *contexts, const short *policy,
                               int *scores) {
    for (int number = first; number < end; number += 4) {
        Sum sums[4];
        for (int one = 0; one < 4; one++) {
            size_t point = points[number + one < end ? number + one : first];
            const short *own = features + features_of[point];
            Vector context = AT(contexts + point * CONTEXT);
            sums[one] = OF(products)(OF(product)(context, AT(policy)), own + 16, policy + 16, ROW - 16);
        }
        OF(store_four)(scores + number - first, sums);
    }
}

FUNCTION int OF(place_of_largest)(const int *numbers, int first, int end) {
    int largest = numbers[first], place = 0, count = end - first;
    numbers += first;
    for (int index = 0; index < count; index++)
        largest = numbers[index] > largest ? numbers[index] : largest;
    for (int index = 0; index < count; index++)
        place += numbers[index] == largest ? index : 0;
    return first + place;
}

FUNCTION void OF(swap_pairs)(const short *source, int from, short *target, int swaps) {
    source += from;
    for (size_t at = 0; at < ROW; at += 2) {
        short first = source[at], second = source[at + 1];
        target[at] = swaps ? second : first;
        target[at + 1] = swaps ? first : second;
    }
}

#undef AT
#undef ADD
#undef Vector
#undef Sum
#undef OF
#undef FUNCTION
