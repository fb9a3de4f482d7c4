// Each operation as a loop over the lanes, for the compiler to turn into vector instructions. On
// x86-64 this file is compiled three times; see mk/emulator.mk.

#include "execution/lane_accesses.h"
#include "execution/lane_sums.h"

#ifndef LANE_CODE
#define LANE_CODE emu_plain_lanes
#define CHOOSES
#endif

typedef u32 pred, none;

enum { ROWS_none, ROWS_pred = 1, ROWS_u32 = 1, ROWS_s32 = 1, ROWS_f32 = 1 };
enum { ROWS_u64 = 2, ROWS_s64 = 2, ROWS_f64 = 2 };
enum { IS_TEST_pred = 1, IS_TEST_u32 = 0, IS_TEST_s32 = 0, IS_TEST_f32 = 0 };
enum { IS_TEST_u64 = 0, IS_TEST_s64 = 0, IS_TEST_f64 = 0 };

typedef struct {
    const u32 *low, *high;
} Operand;

static inline Operand operand(const char *file, const Row *in, int rows)
{
    return (Operand){rows > 0 ? __builtin_assume_aligned(file + in[0], 64) : NULL,
                     rows > 1 ? __builtin_assume_aligned(file + in[1], 64) : NULL};
}

// clang-format off
static inline u32 get_none(Operand x, int lane) { (void)x, (void)lane; return 0; }
static inline u32 get_u32(Operand x, int lane) { return x.low[lane]; }
static inline s32 get_s32(Operand x, int lane) { return (s32)x.low[lane]; }
static inline u64 get_u64(Operand x, int lane) { return (u64)x.high[lane] << 32 | x.low[lane]; }
static inline s64 get_s64(Operand x, int lane) { return (s64)get_u64(x, lane); }
static inline f32 get_f32(Operand x, int lane) { return (union { u32 u; f32 f; }){x.low[lane]}.f; }
static inline f64 get_f64(Operand x, int lane) { return (union { u64 u; f64 f; }){get_u64(x, lane)}.f; }

// A card has one NaN of 32 bits.
static inline u32 bits_pred(u32 x) { return x ? ~0u : 0; }
static inline u32 bits_u32(u32 x) { return x; }
static inline u32 bits_s32(s32 x) { return (u32)x; }
static inline u64 bits_u64(u64 x) { return x; }
static inline u64 bits_s64(s64 x) { return (u64)x; }
static inline u32 bits_f32(f32 x) { return x == x ? (union { f32 f; u32 u; }){x}.u : 0x7fffffff; }
static inline u64 bits_f64(f64 x) { return (union { f64 f; u64 u; }){x}.u; }
// clang-format on

#define COMPUTE_LANES(R, A, B, C, D, value)                                                        \
    Operand first = operand(file, in, ROWS_##A);                                                   \
    Operand second = operand(file, in + ROWS_##A, ROWS_##B);                                       \
    Operand third = operand(file, in + ROWS_##A + ROWS_##B, ROWS_##C);                             \
    Operand fourth = operand(file, in + ROWS_##A + ROWS_##B + ROWS_##C, ROWS_##D);                 \
    u32 low[LANES], high[LANES];                                                                   \
    for (int lane = 0; lane < LANES; lane++) {                                                     \
        A a = get_##A(first, lane);                                                                \
        B b = get_##B(second, lane);                                                               \
        C c = get_##C(third, lane);                                                                \
        D d = get_##D(fourth, lane);                                                               \
        (void)b, (void)c, (void)d;                                                                 \
        u64 bits = bits_##R((R)(value));                                                           \
        low[lane] = (u32)bits;                                                                     \
        high[lane] = (u32)(bits >> 32);                                                            \
    }

// The result is gathered apart, so it may replace an operand. Only the tests that are used take
// any room.
#define OPERATION(name, R, A, B, C, D, value)                                                      \
    static void do_##name(char *file, const Row *out, const Row *in)                               \
    {                                                                                              \
        COMPUTE_LANES(R, A, B, C, D, value)                                                        \
        copy(row_at(file, out[0]), low);                                                           \
        if (ROWS_##R > 1)                                                                          \
            copy(row_at(file, out[1]), high);                                                      \
    }                                                                                              \
    static inline u32 test_##name(const char *file, const Row *in)                                 \
    {                                                                                              \
        COMPUTE_LANES(R, A, B, C, D, value)                                                        \
        (void)high;                                                                                \
        return true_lanes(low);                                                                    \
    }

// NOLINTBEGIN: one macro makes code for every type, so casts and comparisons repeat themselves
#include "execution/operations.inc"
// NOLINTEND

// An operation on the bits of one lane. Only those that are in pairs are used.
#define OPERATION(name, R, A, B, C, D, value)                                                      \
    __attribute__((unused)) static inline u32 one_##name(const u32 *terms)                         \
    {                                                                                              \
        A a = get_##A((Operand){terms, terms}, 0);                                                 \
        B b = get_##B((Operand){terms, terms}, 1);                                                 \
        C c = get_##C((Operand){terms, terms}, 2);                                                 \
        D d = 0;                                                                                   \
        (void)b, (void)c, (void)d;                                                                 \
        return (u32)bits_##R((R)(value));                                                          \
    }

#define PAIR(first, second, place)                                                                 \
    static void do_##first##_##second##_##place(char *file, const Row *out, const Row *in)         \
    {                                                                                              \
        const u32 *a = row_at(file, in[0]), *b = row_at(file, in[1]), *c = row_at(file, in[2]);    \
        const u32 *d = row_at(file, in[3]), *e = row_at(file, in[4]), *f = row_at(file, in[5]);    \
        u32 results[LANES];                                                                        \
        for (int lane = 0; lane < LANES; lane++) {                                                 \
            u32 terms[] = {d[lane], e[lane], f[lane]};                                             \
            terms[place] = one_##first((const u32[]){a[lane], b[lane], c[lane]});                  \
            results[lane] = one_##second(terms);                                                   \
        }                                                                                          \
        copy(row_at(file, out[0]), results);                                                       \
    }

// NOLINTBEGIN: as above
#include "execution/operations.inc"
#include "execution/pairs.inc"
// NOLINTEND

extern const LaneCode emu_plain_lanes, emu_avx2_lanes, emu_avx512_lanes;

const LaneCode LANE_CODE = {
    .operations =
        {
#define OPERATION(name, ...) do_##name,
#include "execution/operations.inc"
        },
    .tests =
        {
#define OPERATION(name, R, ...) IS_TEST_##R ? test_##name : NULL,
#include "execution/operations.inc"
        },
    .pairs =
        {
#define PAIR(first, second, place) do_##first##_##second##_##place,
#include "execution/pairs.inc"
        },
    .add_shifted = {add_shifted_long, add_shifted_int},
    .add_product = {add_product_long, add_product_int},
    .true_lanes = true_lanes,
    .copy = copy,
    .blend = blend,
    .offsets = offsets,
    .load_in_step = load_in_step,
    .gather_words = gather_words,
    .gather_bytes = gather_bytes,
    .lanes_at = lanes_at,
    .lanes_in_columns = lanes_in_columns,
    .first_in_pieces = first_in_pieces,
};

#ifdef CHOOSES
const LaneCode *emu_lane_code(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
        return &emu_avx512_lanes;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &emu_avx2_lanes;
#endif
    return &emu_plain_lanes;
}
#endif
