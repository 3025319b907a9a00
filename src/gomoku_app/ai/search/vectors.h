/* The search's inner loops. vectors.py says what they do, and stands in when interpreted.

   They are written once, in loops.h, in terms of a Vector of 16 shorts. That file is compiled for
   any processor, and on x86-64 once more for AVX2. choose_loops picks the faster that can run. */

#include <stddef.h>

/* As in constants.py. */
enum { STRIDE = 32, ROW = 64, HIDDEN = 32, CONTEXT = 16, MESSAGE_RANGE = 3, LINES = 509, KINDS = 182 };
enum { DIAGONAL_ROWS = LINES * ROW, KIND_ROWS = 2 * DIAGONAL_ROWS };
enum { GATES = KIND_ROWS + KINDS * ROW, MIRRORED = GATES + 2 * LINES * CONTEXT };

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define IS_X86_64
#endif

#ifdef _MSC_VER
#include <intrin.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
#define prefetch(words, index) __builtin_prefetch((words) + (index))
#define WITH_AVX2 __attribute__((target("avx2")))
#elif defined(_M_X64) || defined(_M_IX86)
#define prefetch(words, index) _mm_prefetch((const char *)((words) + (index)), _MM_HINT_T0)
#define WITH_AVX2 /* Microsoft's compiler allows any intrinsic in any function. */
#elif defined(_M_ARM64)
#define prefetch(words, index) __prefetch((words) + (index))
#else
#define prefetch(words, index)
#define WITH_AVX2
#endif

/* In plain C, which compilers turn into SSE2 or NEON. */
#define EACH_LANE for (size_t at = 0; at < 16; at++)
#define LANES(name, parameters, value) \
    static inline PlainVector name parameters { \
        PlainVector made; \
        EACH_LANE made.lane[at] = (short)(value); \
        return made; \
    }
typedef struct { short lane[16]; } PlainVector;
LANES(plain_all, (short value), value)
LANES(plain_add, (PlainVector a, PlainVector b), a.lane[at] + b.lane[at])
LANES(plain_subtract, (PlainVector a, PlainVector b), a.lane[at] - b.lane[at])
LANES(plain_times, (PlainVector a, PlainVector b), a.lane[at] * b.lane[at] >> 16)
LANES(plain_least, (PlainVector a, PlainVector b), a.lane[at] < b.lane[at] ? a.lane[at] : b.lane[at])
LANES(plain_most, (PlainVector a, PlainVector b), a.lane[at] > b.lane[at] ? a.lane[at] : b.lane[at])
LANES(plain_down, (PlainVector a, int bits), a.lane[at] >> bits)
LANES(plain_up, (PlainVector a, int bits), a.lane[at] << bits)

static inline int plain_product(PlainVector a, PlainVector b) {
    int sum = 0;
    EACH_LANE sum += a.lane[at] * b.lane[at];
    return sum;
}

static inline int plain_plus(int a, int b) { return a + b; }

static inline void plain_store_four(int *target, const int *sums) {
    for (int at = 0; at < 4; at++)
        target[at] = sums[at];
}

#define Vector PlainVector
#define Sum int
#define OF(name) plain_##name
#define FUNCTION static inline
#include "loops.h"

#ifdef IS_X86_64
#include <immintrin.h>

#define Vector __m256i
#define Sum __m256i
#define OF(name) avx2_##name
#define FUNCTION WITH_AVX2 static inline
#define avx2_all _mm256_set1_epi16
#define avx2_add _mm256_add_epi16
#define avx2_subtract _mm256_sub_epi16
#define avx2_times _mm256_mulhi_epi16
#define avx2_least _mm256_min_epi16
#define avx2_most _mm256_max_epi16
#define avx2_down _mm256_srai_epi16
#define avx2_up _mm256_slli_epi16
#define avx2_product _mm256_madd_epi16
#define avx2_plus _mm256_add_epi32

FUNCTION void avx2_store_four(int *target, const Sum *sums) {
    Sum all = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    __m128i both = _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
    _mm_storeu_si128((__m128i *)target, both);
}

#include "loops.h"

#ifdef _MSC_VER
#define read_cpuid(leaf, registers) __cpuidex(registers, leaf, 0)
#define saved_registers() _xgetbv(0)
#else
#include <cpuid.h>
#define read_cpuid(leaf, r) __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3])
static inline unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int has_avx2;

/* AVX2 needs both the processor, and a system that saves its registers. This asks by hand, since
   __builtin_cpu_supports needs a runtime library that not every linker adds. */
static void choose_loops(void) {
    enum { OSXSAVE = 1 << 27, SSE_AND_AVX_STATE = 6, AVX2 = 1 << 5 };
    int leaves[4], basic[4], extended[4];
    read_cpuid(0, leaves);
    read_cpuid(1, basic);
    if (leaves[0] < 7 || !(basic[2] & OSXSAVE))
        return;
    read_cpuid(7, extended);
    has_avx2 = (saved_registers() & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE && extended[1] & AVX2;
}

#define FASTEST(name) (has_avx2 ? avx2_##name : plain_##name)
#else
static void choose_loops(void) {}
#define FASTEST(name) plain_##name
#endif
