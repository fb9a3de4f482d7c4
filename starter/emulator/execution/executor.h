// How the parts of the executor call each other.
//
//     grid.c hands blocks to the host's cores; block.c gives a block's warps their turns; warp.c
//     runs the ops of one warp, and leaves all but arithmetic and jumps to the other files.

#ifndef EXECUTION_EXECUTOR_H
#define EXECUTION_EXECUTOR_H

#include "execution/machine.h"

// modules.c
const Program *program_of(Kernel *kernel);
const PtxFunction *function_of(const Kernel *kernel);
Kernel *kernel_at(uint32_t address); // the one that device code points to, or NULL

// files.c: the files of one host thread. A warp has one only while it runs or waits.
typedef struct Files {
    char **all;
    unsigned *unused;
    unsigned count, unused_count;
} Files;
void take_file(Warp *warp);
void give_back_file(Warp *warp);
void free_files(Files *files);

// block.c
Block *new_block(Launch *launch, Files *files, unsigned seat);
void start_block(Block *block, uint64_t number);
bool run_block(Block *block); // false if it is spinning, and should be run again later
void free_block(Block *block);

// barriers.c
void arrive_at_barrier(Warp *warp, const Op *op, uint32_t lanes);
bool pass_last_barrier(Block *block); // once no lane can run; false if none was waiting

// warp.c
bool run_warp(Warp *warp); // until no lane is ready; false if it has ended or waits at a barrier
void park(Warp *warp, uint32_t lanes, const Op *at, GroupState state);
uint32_t lanes_in_state(const Warp *warp, GroupState state);
void tell_mishap(const Warp *warp, unsigned lane, Mishap mishap);

// Notes a look at something that only another thread can change.
static inline void note_poll(Warp *warp, uint64_t what)
{
    warp->polled = (warp->polled * 31 + what) | 1ull << 63;
}

static inline void set_wide(const Warp *warp, const Row *rows, unsigned lane, uint64_t value)
{
    row_in(warp, rows[0])[lane] = (uint32_t)value;
    row_in(warp, rows[1])[lane] = (uint32_t)(value >> 32);
}

static inline const Op *op_at(const Warp *warp, uint32_t number)
{
    return &warp->block->launch->program->ops[number];
}

// loops.c
void forget_laps(void); // when a warp's turn begins
void note_yield(void);  // when it waits for another in a loop
void note_lap(const Warp *warp, const Op *op, uint32_t lanes);
void note_effect(const Warp *warp, const Op *op, uint32_t lanes); // while emu_loops.is_looking

// meetings.c
bool meet_at_once(Warp *warp, const Op *op, uint32_t lanes); // false if they must wait for others
bool settle_meetings(Warp *warp, bool force);                // true if some lanes can go on

// memory.c
void run_access(Warp *warp, const Op *op, uint32_t lanes);
void move_bytes(Warp *warp, const Op *op, unsigned lane, uint64_t address, void *buffer,
                size_t size, unsigned how);

static inline char *byte_of_slot(const Warp *warp, const Slot *slot, unsigned lane, size_t offset)
{
    return (char *)(row_in(warp, row_of_slot(slot, offset)) + lane) + offset % 4;
}

// atomics.c
uint64_t combine(AtomicKind kind, size_t size, uint64_t old, uint64_t operand, uint64_t second);
void run_atomic(Warp *warp, const Access *access, char *bytes);

// routines.c; the first and the last park the lanes where they go on.
void call_routine(Warp *warp, const Op *op, uint32_t lanes);
void enter_routine(Warp *warp, const Op *op, uint32_t lanes);
void leave_routine(Warp *warp, const Op *op, uint32_t lanes);

// library.c
uint64_t allocate_for_kernel(const Op *op, size_t size);
void run_math(const Warp *warp, const Op *op, uint32_t lanes);
void run_library_call(Warp *warp, const Op *op, uint32_t lanes);
void read_clock(Warp *warp, const Op *op, uint32_t lanes);
void run_fetch(const Warp *warp, const Op *op, uint32_t lanes);
void run_surface(Warp *warp, const Op *op, uint32_t lanes);

// printing.c
int print_for_lane(Warp *warp, const Op *op, unsigned lane);
char *read_text(Warp *warp, const Op *op, unsigned lane, uint64_t address); // the caller frees it

#endif
