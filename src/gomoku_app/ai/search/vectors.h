/* The network's three inner loops. vectors.py says what they do, and stands in when interpreted.
   They are C so that one build can hold them with and without AVX2, to choose from as it loads. */

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), unused)) static
#else
#define VECTORISED static
#endif

/* As in constants.py. */
#define CHANNELS 32
#define KIND_ROWS (509 * 2 * CHANNELS)

VECTORISED void add_rows(
    const short *__restrict weights, const int *__restrict views, int point, int kinds,
    short most, short *features, int old_at, int new_at, short *__restrict totals
) {
    short sums[2 * CHANNELS] = {0};
#pragma GCC unroll 1 /* Unrolled, it runs out of registers. */
    for (int way = 0; way < 5; way++) {
        unsigned view = way < 4 ? (views + 4 * point)[way] : kinds;
        const short *rows = weights + (way < 4 ? 0 : KIND_ROWS);
        const short *black = rows + (view & 0xFFF0), *white = rows + (view >> 16 & 0xFFF0);
        for (size_t index = 0; index < 2 * CHANNELS; index++)
            sums[index] += black[index];
        for (size_t index = 0; index < CHANNELS; index++) {
            sums[index] += white[CHANNELS + index];
            sums[CHANNELS + index] += white[index];
        }
    }
    const short *before = features + old_at;
    short *after = features + new_at;
#pragma GCC ivdep
    for (size_t index = 0; index < 2 * CHANNELS; index++) {
        short feature = sums[index] >> 3;
        feature = feature < 0 ? 0 : feature;
        feature = feature > most ? most : feature;
        totals[index] += feature - before[index];
        after[index] = feature;
    }
}

VECTORISED void mix(
    const short *__restrict weights, int matrix, short *values, int source, int target, int least
) {
    int sums[CHANNELS] = {0};
    weights += matrix;
    for (size_t from = 0; from < CHANNELS; from++) {
        short value = (values + source)[from];
        for (size_t to = 0; to < CHANNELS; to++)
            sums[to] += value * (weights + from * CHANNELS)[to];
    }
    values += target;
    for (size_t to = 0; to < CHANNELS; to++) {
        int sum = values[to] + (sums[to] >> 10);
        sum = sum < least ? least : sum;
        values[to] = (short)(sum > 16383 ? 16383 : sum);
    }
}

VECTORISED int dot(const short *left, int left_at, const short *right, int right_at) {
    int sum = 0;
    left += left_at;
    right += right_at;
    for (size_t index = 0; index < 2 * CHANNELS; index++)
        sum += left[index] * right[index];
    return sum;
}
