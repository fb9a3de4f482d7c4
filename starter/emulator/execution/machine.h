// The machine that runs a launch: its blocks, their warps, and the lanes that run together.
// Observers may read all of this, and change none of it.

#ifndef EXECUTION_MACHINE_H
#define EXECUTION_MACHINE_H

#include <stdatomic.h>

#include "decoder/program.h"

enum { MOST_WARPS = MOST_THREADS / LANES, BARRIERS = 16 };

struct Launch {
    const Kernel *kernel;
    const Program *program;
    const LaneCode *code;
    Shape shape;
    void *const *arguments;
    unsigned thread_count, warp_count; // of one block
    uint64_t block_count;
    uint32_t warps_left_out; // of each block, a bit for each
    uint32_t thread_indexes[3][MOST_THREADS];
    uint64_t workspace;
    _Atomic uint64_t next_block;
    _Atomic int fault; // a cudaError_t
};

typedef enum { GROUP_READY, GROUP_YIELDED, GROUP_AT_BARRIER, GROUP_MEETING } GroupState;

// Lanes of a warp that are at the same op, and are not running now.
typedef struct {
    uint32_t lanes, at;
    GroupState state;
} Group;

struct Warp {
    Block *block;
    char *file;           // or NULL before it starts and after it ends
    unsigned file_number; // files are reused, and no two warps have the same one at once
    unsigned first_thread;
    uint32_t alive;
    unsigned group_count;
    uint64_t polled, polled_before; // what it has looked at in this pass of a loop, and in the last
    unsigned polls;
    Group groups[LANES];
    uint32_t stack_top[LANES];
};

typedef struct {
    unsigned arrived, voters, votes;
} Barrier;

struct Block {
    Launch *launch;
    struct Files *files;
    uint64_t number; // counted along x first
    uint3 index;
    unsigned seat; // seats are reused, and no two blocks have the same one at once
    bool moved;    // something has happened that a spinning thread could be waiting for
    Warp *warps;
    Region *shared; // one for each of the program's variables
    char *shared_bytes;
    size_t shared_size;
    Barrier barriers[BARRIERS];
};

// The launch that is running, or else the last one, or NULL. Its arguments last only while it runs.
extern const Launch *emu_last_launch;

// If set, it may leave blocks and warps out of a launch that is about to start.
extern void (*emu_narrow_launch)(Launch *launch);

// At the end of a block, an observer may have so many of those that follow it left out.
extern uint64_t emu_blocks_to_skip;

// How loops are watched. It takes a launch that runs on one host thread.
typedef struct {
    bool is_on, is_looking;
    uint64_t laps;                      // of all warps together
    uint64_t most_laps;                 // after which a loop counts as endless, or 0
    uint64_t steps;                     // ops that warps have run, and some for each turn
    uint64_t most_work, most_of_a_warp; // see emu_limit_work
} LoopWatch;
extern LoopWatch emu_loops;

// The bytes at one of a lane's addresses, or NULL if there are not so many. Those of local memory
// are gathered in `buffer`, and without one are not found. No observer is told.
void *emu_peek(const Warp *warp, unsigned lane, uint64_t address, size_t size, void *buffer);

static inline uint32_t *row_in(const Warp *warp, Row row)
{
    return (uint32_t *)(warp->file + row);
}

// The 64 bits that a lane has in two rows.
static inline uint64_t wide_in(const Warp *warp, const Row *rows, unsigned lane)
{
    return (uint64_t)row_in(warp, rows[1])[lane] << 32 | row_in(warp, rows[0])[lane];
}

// The row that holds a byte of a slot.
static inline Row row_of_slot(const Slot *slot, size_t offset)
{
    return slot->first + (Row)(offset / 4 * ROW_BYTES);
}

static inline unsigned first_lane(uint32_t lanes)
{
    return (unsigned)__builtin_ctz(lanes);
}

// Counts in twos, fours and eights. On plain x86-64, __builtin_popcount would be a call.
static inline unsigned lane_count(uint32_t lanes)
{
    lanes -= lanes >> 1 & 0x55555555;
    lanes = (lanes & 0x33333333) + (lanes >> 2 & 0x33333333);
    return ((lanes + (lanes >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

static inline uint3 index_in(dim3 size, uint64_t number)
{
    return (uint3){(unsigned)(number % size.x), (unsigned)(number / size.x % size.y),
                   (unsigned)(number / size.x / size.y)};
}

#endif
