/* The network of ai/search/network.py in floating point, forwards and backwards.
   gradients.py compiles it, and defines the search's constants for it.

   A sample is a Position followed by its Points. The weights, and their slopes, are laid out as the
   search's are in memory: the rows and gates, their mirror image, and then the rest. */

#include <math.h>
#include <string.h>

#define EACH(index, count) for (int index = 0; index < (count); index++)
/* A loop to vectorise. Unrolled first, a short one would not be. */
#define LANES(index, count) _Pragma("GCC ivdep") _Pragma("GCC unroll 1") EACH(index, count)
#define MOST ((float)MOST_FEATURE / (1 << FEATURE_BITS))
#define TOTAL ((float)(1 << FEATURE_BITS) / (1 << LAYER_BITS)) /* A total's worth in a layer. */
#define NONE 0xFFFF

typedef struct {
    unsigned short rows[5][2]; /* For each line and then the kind: ours and theirs. */
    unsigned short point;
    unsigned char nearness[2]; /* To the last two moves. 255 if it is no candidate. */
} Point;

typedef struct {
    unsigned short size, situation, best, unused[7];
    float chance;
} Position;

static const int steps[4] = {1, STRIDE, STRIDE + 1, STRIDE - 1};
static _Alignas(64) float features[MOST_MOVES][ROW], errors[MOST_MOVES][ROW], shares[MOST_MOVES];
static _Alignas(64) float heard[MOST_MOVES][4][CONTEXT], gates[MOST_MOVES][4][CONTEXT];
static _Alignas(64) float signals[POINTS][CONTEXT], gated_errors[4][POINTS][CONTEXT];

static inline void add(float *restrict target, const float *restrict source, float times, int count) {
    EACH(at, count) target[at] += times * source[at];
}

static inline float dot(const float *left, const float *right, int count) {
    float sum = 0;
    EACH(at, count) sum += left[at] * right[at];
    return sum;
}

static inline int row_of(const Point *point, int way, int whose) {
    return whose * MIRRORED + point->rows[way][whose] * ROW;
}

static inline int gate_of(const Point *point, int way, int whose) {
    return whose * MIRRORED + GATES + point->rows[way][whose] * CONTEXT;
}

static inline float clipped(float sum) { return fminf(fmaxf(sum, 0), MOST); }
static inline float unclipped(float error, float feature) {
    return (feature > 0) & (feature < MOST) ? error : 0;
}

/* The sum of a grid's values on one line through a point. */
static inline float along(const float *here, int way) {
    float sum = 0;
    EACH(far, EARSHOT) {
        int offset = (far + 1) * steps[way] * CONTEXT;
        sum += here[offset] + here[-offset];
    }
    return sum;
}

static void find_features(const float *weights, const Point *points, int size, float *totals) {
    EACH(n, size) {
        float sum[ROW] = {0};
        EACH(way, 5) EACH(whose, 2) add(sum, weights + row_of(points + n, way, whose), 1, ROW);
        LANES(at, CONTEXT) features[n][at] = sum[at];
        LANES(at, ROW - CONTEXT) features[n][CONTEXT + at] = clipped(sum[CONTEXT + at]);
        memcpy(signals[points[n].point], features[n] + CONTEXT, sizeof *signals);
    }
    EACH(n, size) {
        const float *signal = signals[points[n].point];
        EACH(way, 4) {
            const float *ours = weights + gate_of(points + n, way, 0);
            const float *theirs = weights + gate_of(points + n, way, 1);
            float gate[CONTEXT], sum[CONTEXT];
            LANES(at, CONTEXT) gate[at] = ours[at] + theirs[at], sum[at] = along(signal + at, way);
            LANES(at, CONTEXT) gates[n][way][at] = gate[at], heard[n][way][at] = sum[at];
            LANES(at, CONTEXT) features[n][at] += gate[at] * sum[at];
        }
        LANES(at, CONTEXT) features[n][at] = clipped(features[n][at]);
        add(totals, features[n], TOTAL, ROW);
    }
    EACH(n, size) memset(signals[points[n].point], 0, sizeof *signals);
}

static void blame_features(float *slopes, const Point *points, int size, const float *wanted,
                           const float *total_errors) {
    EACH(n, size) {
        float error[ROW];
        LANES(at, ROW) error[at] = TOTAL * total_errors[at] + shares[n] * wanted[at];
        LANES(at, CONTEXT) error[at] = unclipped(error[at], features[n][at]);
        memcpy(errors[n], error, sizeof error);
        EACH(way, 4) {
            float slope[CONTEXT];
            LANES(at, CONTEXT) slope[at] = error[at] * heard[n][way][at];
            EACH(whose, 2) {
                float *gate = slopes + gate_of(points + n, way, whose);
                LANES(at, CONTEXT) gate[at] += slope[at];
            }
            LANES(at, CONTEXT) gated_errors[way][points[n].point][at] = error[at] * gates[n][way][at];
        }
    }
    EACH(n, size) {
        float error[ROW];
        memcpy(error, errors[n], sizeof error);
        EACH(way, 4) LANES(at, CONTEXT)
            error[CONTEXT + at] += along(gated_errors[way][points[n].point] + at, way);
        LANES(at, ROW - CONTEXT)
            error[CONTEXT + at] = unclipped(error[CONTEXT + at], features[n][CONTEXT + at]);
        EACH(way, 5) EACH(whose, 2) add(slopes + row_of(points + n, way, whose), error, 1, ROW);
    }
    EACH(n, size) EACH(way, 4) memset(gated_errors[way][points[n].point], 0, sizeof *signals);
}

typedef struct { int matrix, biases, source, inputs, target, outputs; } Layer;

static inline void forwards(const float *weights, Layer layer, float *values) {
    EACH(to, layer.outputs) {
        const float *row = weights + layer.matrix + to * layer.inputs;
        float sum = weights[layer.biases + to] + dot(row, values + layer.source, layer.inputs);
        values[layer.target + to] = layer.target == WANTED ? sum : fmaxf(sum, 0);
    }
}

static inline void backwards(const float *weights, float *slopes, Layer layer, const float *values,
                             float *blame) {
    EACH(to, layer.outputs) {
        if (layer.target != WANTED && values[layer.target + to] <= 0)
            continue;
        float error = blame[layer.target + to];
        int row = layer.matrix + to * layer.inputs;
        slopes[layer.biases + to] += error;
        add(slopes + row, values + layer.source, error, layer.inputs);
        add(blame + layer.source, weights + row, error, layer.inputs);
    }
}

/* The loss of the move scores. `shares` is left with each move's error. */
static float judge_moves(const float *weights, float *slopes, const Position *position,
                         const float *wanted, float *blame) {
    const Point *points = (const Point *)(position + 1);
    float total = 0;
    EACH(n, position->size) {
        const unsigned char *near = points[n].nearness;
        shares[n] = near[0] == 255 ? -40 : dot(features[n], wanted, ROW)
            + weights[NEARNESS_SCORES + near[0]] + weights[NEARNESS_SCORES + near[1]];
    }
    EACH(n, position->size) total += shares[n] = expf(fminf(fmaxf(shares[n], -40), 40));
    float loss = -logf(shares[position->best] / total);
    EACH(n, position->size) {
        shares[n] = MOVES_WEIGHT * (shares[n] / total - (n == position->best));
        if (points[n].nearness[0] == 255)
            continue;
        add(blame, features[n], shares[n], ROW);
        EACH(which, 2) slopes[NEARNESS_SCORES + points[n].nearness[which]] += shares[n];
    }
    return loss;
}

/* Add the samples' slopes, and to `sums` their two losses and the count for the second. */
void learn(const float *weights, float *slopes, const Position **samples, int count, double *sums) {
    const float *upper = weights + MIRRORED;
    float *upper_slopes = slopes + MIRRORED;
    EACH(number, count) {
        const Position *position = samples[number];
        const Point *points = (const Point *)(position + 1);
        int situation = position->situation;
        Layer first = {FIRST_MATRIX, FIRST_BIASES + situation * HIDDEN, 0, ROW, FIRST, HIDDEN};
        Layer second = {SECOND_MATRIX, SECOND_BIASES, FIRST, HIDDEN, SECOND, HIDDEN};
        Layer wanted = {WANTED_MATRIX, WANTED_BIASES + situation % FORCED * ROW, FIRST, HIDDEN,
                        WANTED, ROW};
        float values[LAYERS] = {0}, blame[LAYERS] = {0};

        find_features(weights, points, position->size, values);
        forwards(upper, first, values);
        forwards(upper, second, values);
        forwards(upper, wanted, values);
        float odds = dot(upper + VALUE_ROW, values + FIRST, 2 * HIDDEN);
        sums[0] += fmaxf(odds, 0) + log1pf(expf(-fabsf(odds))) - position->chance * odds;
        float error = 0.5f + 0.5f * tanhf(odds / 2) - position->chance;
        add(blame + FIRST, upper + VALUE_ROW, error, 2 * HIDDEN);
        add(upper_slopes + VALUE_ROW, values + FIRST, error, 2 * HIDDEN);

        memset(shares, 0, sizeof shares);
        if (position->best != NONE) {
            sums[1] += judge_moves(upper, upper_slopes, position, values + WANTED, blame + WANTED);
            sums[2] += 1;
        }
        backwards(upper, upper_slopes, wanted, values, blame);
        backwards(upper, upper_slopes, second, values, blame);
        backwards(upper, upper_slopes, first, values, blame);
        blame_features(slopes, points, position->size, values + WANTED, blame);
    }
}

static int nearness(int point, int other) {
    int rows = __builtin_abs(point / STRIDE - other / STRIDE);
    int columns = __builtin_abs(point % STRIDE - other % STRIDE);
    return (rows < FAR ? rows : FAR) * (FAR + 1) + (columns < FAR ? columns : FAR);
}

/* Write the sample of a SearchBoard's position, and give its size in bytes. `candidates` has a
   byte for each point, and `best` is NO_POINT if the move scores should learn nothing. */
int write_sample(Position *position, const int *prospects, const int *views, int side,
                 int situation, const char *candidates, int best, int last, int before_last,
                 float chance) {
    Point *next = (Point *)(position + 1);
    *position = (Position){.situation = situation, .best = NONE, .chance = chance};
    EACH(point, POINTS) {
        if (!((prospects[point] | prospects[POINTS + point]) >> THREAT_SHIFT))
            continue;
        EACH(whose, 2) {
            int colour = side ^ whose;
            EACH(way, 4) next->rows[way][whose] =
                way / 2 * LINES + (views[4 * point + way] >> 16 * colour & 0xFFFF) / ROW;
            next->rows[4][whose] =
                2 * LINES + (prospects[colour * POINTS + point] >> KIND_SHIFT & KIND_MASK);
        }
        next->point = point;
        next->nearness[0] = candidates[point] ? nearness(point, last) : 255;
        next->nearness[1] = NEARNESSES + nearness(point, before_last);
        if (point == best && candidates[point])
            position->best = position->size;
        position->size++, next++;
    }
    return (char *)next - (char *)position;
}
