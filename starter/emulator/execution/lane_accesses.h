// The loops over the lanes of a load or a store, for lanes.c. LaneCode says what each does.
//
// A vector holds twice as many numbers of 32 bits as of 64, so they work on halves where they can.

#ifndef EXECUTION_LANE_ACCESSES_H
#define EXECUTION_LANE_ACCESSES_H

#include "execution/lane_sets.h"

static u32 offsets(size_t *restrict sums, const u32 *low, const u32 *high, u64 bias, u64 most,
                   u32 skew, u32 misfit)
{
    u32 fits[LANES];
    if (most >> 32) {
        for (int lane = 0; lane < LANES; lane++) {
            sums[lane] = ((u64)high[lane] << 32 | low[lane]) + bias;
            fits[lane] = truth(sums[lane] <= most && !((sums[lane] + skew) & misfit));
        }
        return true_lanes(fits);
    }
    for (int lane = 0; lane < LANES; lane++) {
        u32 sum = low[lane] + (u32)bias, upper = high[lane] + (u32)(bias >> 32) + (sum < (u32)bias);
        fits[lane] = truth((sum <= (u32)most) & !(upper | ((sum + skew) & misfit)));
        sums[lane] = sum;
    }
    return true_lanes(fits);
}

static bool load_in_step(u32 *to, const u32 *low, const u32 *high, const char *first)
{
    u32 step = low[1] - low[0], differs = (step & ~4u) | (low[LANES - 1] < low[0]);
    for (u32 lane = 0; lane < LANES; lane++)
        differs |= (low[lane] - low[0] - lane * step) | (high[lane] ^ high[0]);
    if (differs)
        return false;
    u32 word;
    memcpy(&word, first, sizeof word);
    if (step)
        memcpy(to, first, ROW_BYTES);
    else
        for (int lane = 0; lane < LANES; lane++)
            to[lane] = word;
    return true;
}

static void gather_words(u32 *restrict to, const char *bytes, const size_t *offset)
{
    typedef u32 __attribute__((may_alias, aligned(1))) Word;
#pragma GCC unroll 32
    for (int lane = 0; lane < LANES; lane++)
        to[lane] = *(const Word *)(bytes + offset[lane]);
}

static void gather_bytes(u32 *restrict to, const char *bytes, const size_t *offset)
{
#pragma GCC unroll 32
    for (int lane = 0; lane < LANES; lane++)
        to[lane] = (unsigned char)bytes[offset[lane]];
}

static u32 lanes_at(const size_t *offset, size_t wanted)
{
    u32 same[LANES];
    for (int lane = 0; lane < LANES; lane++)
        same[lane] = truth((u32)offset[lane] == (u32)wanted);
    return true_lanes(same);
}

// The row is found in floats. That may miss it by one, which the column then shows.
static u32 lanes_in_columns(const size_t *offset, u32 pitch, u32 first, u32 count)
{
    f32 per_byte = 1 / (f32)pitch;
    u32 inside[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        s32 at = (s32)(offset[lane] % NARROW_BYTES);
        u32 column = (u32)at - (u32)(s32)((f32)at * per_byte) * pitch;
        column += (s32)column < 0 ? pitch : 0;
        column -= column >= pitch ? pitch : 0;
        inside[lane] = truth(column - first < count);
    }
    return true_lanes(inside);
}

// Most lanes that repeat a piece follow one that is in it, so those are ruled out first.
static u32 first_in_pieces(const size_t *offset, u32 lanes, size_t skew, unsigned shift)
{
    u32 pieces[1 + LANES] = {0}, *piece = pieces + 1, same[LANES];
    for (int lane = 0; lane < LANES; lane++)
        piece[lane] = (u32)((offset[lane] + skew) >> shift);
    for (int lane = 0; lane < LANES; lane++)
        same[lane] = truth(piece[lane] == pieces[lane]);
    u32 firsts = lanes & ~(true_lanes(same) & lanes << 1), repeats = 0;
    EACH_LANE (first, firsts) {
        for (int lane = 0; lane < LANES; lane++)
            same[lane] = truth(piece[lane] == piece[first]);
        repeats |= true_lanes(same) & ~1u << first;
    }
    return firsts & ~repeats;
}

#endif
