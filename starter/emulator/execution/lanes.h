// Work on all 32 lanes of a warp at once.
//
// A row holds one 32-bit value for each lane, and a value of 64 bits takes two rows. A warp's file
// is all of its rows: registers, constants, parameters and local memory alike.

#ifndef EXECUTION_LANES_H
#define EXECUTION_LANES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 32, ROW_BYTES = LANES * sizeof(uint32_t) };
#define ALL_LANES 0xffffffffu

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared here
#define EACH_LANE(lane, set)                                                                       \
    for (uint32_t rest = (set), lane; rest && ((lane) = (uint32_t)__builtin_ctz(rest), 1);         \
         rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

// A row's place in the file, in bytes. While a kernel is decoded it is only a number.
typedef uint32_t Row;

typedef enum { ROUND_NEAREST, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP } Rounding;

typedef enum {
#define OPERATION(name, ...) DO_##name,
#include "execution/operations.inc"
    OPERATION_COUNT
} Operation;

enum {
#define PAIR(first, second, place) DO_##first##_##second##_##place,
#include "execution/pairs.inc"
    PAIR_COUNT
};

typedef void (*LaneFunction)(char *file, const Row *out, const Row *in);
typedef uint32_t (*LaneTest)(const char *file, const Row *in); // the lanes in which it holds

// The sizes up to which LaneCode can find columns.
enum { NARROW_BYTES = 1 << 30, NARROW_ROWS = 1 << 20 };

// The same code, compiled once for each set of vector instructions.
typedef struct {
    LaneFunction operations[OPERATION_COUNT];
    LaneTest tests[OPERATION_COUNT]; // of those that give a predicate
    LaneFunction pairs[PAIR_COUNT];  // `in` has three rows for the first, and three for the second

    // Each adds a scaled index to a base, which have two rows each. The scale follows: a shift
    // below 32, which stands in place of a row, or two rows with a factor. The second function of
    // each takes the index's lower row for an int, and ignores the other.
    LaneFunction add_shifted[2], add_product[2];

    uint32_t (*true_lanes)(const uint32_t *predicate);
    void (*copy)(uint32_t *to, const uint32_t *from);
    void (*blend)(uint32_t *to, const uint32_t *from, uint32_t lanes);

    // Adds `bias` to each address. Returns the lanes in which the sum is at most `most`, and the
    // sum plus `skew` has no bit of `misfit`. Only their sums are of use.
    uint32_t (*offsets)(size_t *sums, const uint32_t *low, const uint32_t *high, uint64_t bias,
                        uint64_t most, uint32_t skew, uint32_t misfit);

    // If every lane has the first one's address, or the word after its neighbor's, loads them.
    bool (*load_in_step)(uint32_t *to, const uint32_t *low, const uint32_t *high,
                         const char *first);

    // Each loads a value for every lane.
    void (*gather_words)(uint32_t *to, const char *bytes, const size_t *offset);
    void (*gather_bytes)(uint32_t *to, const char *bytes, const size_t *offset);

    // The lanes that have this offset. All that matter must be below 2^32.
    uint32_t (*lanes_at)(const size_t *offset, size_t wanted);

    // The lanes whose offset, in a narrow array of rows, is one of `count` from `first` in its row.
    uint32_t (*lanes_in_columns)(const size_t *offset, uint32_t pitch, uint32_t first,
                                 uint32_t count);

    // Cuts memory into pieces of 2^shift bytes, at least a sector's. Returns the first of these
    // lanes in each piece that `skew` plus an offset falls in.
    uint32_t (*first_in_pieces)(const size_t *offset, uint32_t lanes, size_t skew, unsigned shift);
} LaneCode;

// The best that this processor can run.
const LaneCode *emu_lane_code(void);

#endif
