// The launch that is running. Blocks run one after another, and so do the warps of a block between
// barriers. A thread is a plain call until it has to wait, and only then takes a stack of its own.

#ifndef EXECUTION_GRID_H
#define EXECUTION_GRID_H

#include "api/api.h"
#include "emu/abi.h"

enum { WARP_SIZE = 32, MOST_THREADS = 1024, MOST_SHARED_BYTES = 232448 };

// Set in a pointer to host memory that is passed to a kernel. No such address exists.
#define HOST_POINTER_MARK ((uintptr_t)1 << 55)

// Each field is a set of lanes. A lane that is in none of the first four is running or has
// returned.
typedef struct {
    uint32_t ready, yielded, at_barrier, meeting;
    uint32_t alive, started;
    uint32_t synced_at; // the time of its last __syncwarp of all lanes
} Warp;

typedef struct {
    struct Fiber *fiber; // while it waits
    Site waits_at;
    uint32_t mask;            // of the lanes that it is meeting; 0 for whichever come to one place
    bool orders_memory;       // the meeting is a __syncwarp
    unsigned long long value; // that it brings
    unsigned long long met;   // the value that it brought to its last meeting
} Thread;

// Time, for the checks, advances with each block, barrier and other event that orders accesses.
typedef struct {
    __emu_shape shape;
    void (*body)(const void *);
    const void *arguments;
    size_t argument_size;
    size_t static_shared, shared_limit;
    uint32_t launch_number;

    unsigned thread_count, warp_count;
    unsigned thread; // the one that is running
    int votes;       // at the last barrier
    uint32_t now, launch_began, block_began, barrier_passed;
    uint32_t turn; // counts the stretches that one warp runs for

    Warp warps[MOST_THREADS / WARP_SIZE];
    Thread threads[MOST_THREADS];
    uint3 thread_indexes[MOST_THREADS];
} Grid;

extern Grid emu_grid;
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;

// True while this host thread is running a kernel.
extern _Thread_local bool emu_in_kernel __attribute__((tls_model("initial-exec")));

static inline Warp *emu_warp(void)
{
    return &emu_grid.warps[emu_grid.thread / WARP_SIZE];
}

static inline uint32_t emu_lane_bit(void)
{
    return 1u << emu_grid.thread % WARP_SIZE;
}

// Runs every thread of emu_grid, and returns the fault that stopped them, if any.
cudaError_t emu_run_grid(void);
_Noreturn void emu_stop_kernel(cudaError_t error);

// The same, but the rest of the block runs first. It may show the race behind the fault.
_Noreturn void emu_stop_thread(cudaError_t error);

// Suspends the running thread, which has put its lane in one of the warp's sets, until it is ready.
void emu_wait(void);

// Readies the lanes whose meeting is complete. With `force`, those whose meeting never will be.
void emu_settle_meetings(Warp *warp, bool force);

void emu_use_static_shared(size_t size, Site site);
void emu_flush_printf(void);
void emu_forget_async_copies(void);

#endif
