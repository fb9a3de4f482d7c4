// Profiles: what a call would ask of a card, counted on a sample of each launch's blocks.
// A profile holds amounts of work. The grader's model turns them into a time.

#ifndef EMULATOR_PROFILE_H
#define EMULATOR_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The sizes of a card that decide which blocks share a cache. Limits are for one multiprocessor.
typedef struct {
    double multiprocessors, max_threads, max_blocks, registers;
    double shared_bytes, shared_reserved, l2_bytes;
} EmuCardSizes;

// Each instruction takes one slot to issue, and goes to one pipe.
typedef enum {
    EMU_PIPE_FLOAT,
    EMU_PIPE_MULTIPLY, // of integers
    EMU_PIPE_LOGIC,    // comparisons, selections, shifts
    EMU_PIPE_SPECIAL,  // conversions, reciprocals, roots
    EMU_PIPE_DOUBLE,
    EMU_PIPE_MEMORY,
    EMU_PIPE_OTHER,
    EMU_PIPES
} EmuPipe;

// A request is one warp's load or store. `least` is what its bytes would take if they lay together.
typedef struct {
    double requests, pieces, least;
} EmuTraffic;

// Every member is a double, and counts for whole warps over the whole grid.
typedef struct {
    double instructions[EMU_PIPES]; // an estimate of what ptxas makes of the PTX
    double lanes;                   // that were active, summed over those instructions
    double branches, divergent_branches;
    double flops;                 // of single lanes; a fused multiply-add is two
    EmuTraffic loads, stores;     // of global memory, in sectors
    EmuTraffic shared;            // in passes over the banks
    double local_requests;        //
    double fetches, texture_load; // the second is in plain fetches of a float
    double l1_cycles;             // in which the L1 cache, shared memory or a shuffle is busy
    double l2_read_requests, l2_read_sectors;
    double l2_write_requests, l2_write_sectors;
    double waits; // times that a warp starts a load only after an earlier miss has come back
} EmuWork;

enum { EMU_WORK_COUNTS = sizeof(EmuWork) / sizeof(double) };

// The longest chain of instructions that wait for each other. Trips to memory are kept apart.
typedef struct {
    double cycles, trips;
} EmuPath;

// Why the sample may not stand for the whole grid.
typedef enum {
    EMU_DOUBT_NONE,
    EMU_DOUBT_UNKNOWN_DATA, // a branch or an address depends on data that was not computed
    EMU_DOUBT_CUT_SHORT,    // a warp was stopped, and the rest of its work is a guess
    EMU_DOUBT_TOO_MANY,     // there were too many different launches to follow
    EMU_DOUBTS
} EmuDoubt;

typedef struct {
    char kernel[64];
    double repeats; // it also stands for later launches of its kernel
    double blocks, sampled_blocks;
    double threads, registers, shared_bytes; // of a block, a thread and a block
    double resident_blocks;                  // on one multiprocessor
    EmuWork work;
    double dram_read_bytes, dram_write_bytes;
    double first_read_bytes;       // the same reads if no block found another's in the L2 cache
    double contended_atomics;      // that go to the busiest word of global memory
    double barriers;               // that a block passes
    EmuPath block_path, warp_path; // the means
} EmuLaunchProfile;

// One warp's request: the byte at which each lane starts, counted from a multiple of 128.
typedef struct {
    uint32_t lanes, size, pieces;
    uint32_t is_shared, is_store;
    uint64_t offsets[32];
} EmuRequest;

typedef struct {
    char file[160];
    int32_t line;
    uint32_t launch;
    EmuWork work;
    EmuRequest worst; // `lanes` is 0 if the line makes none
} EmuLineProfile;

// What the host asks for between launches.
typedef struct {
    double waits; // for the device, with work to follow
    double allocations, allocated_bytes, texture_objects;
    double transfers; // copies and fills, of these bytes:
    double filled_bytes, copied_bytes, array_bytes, bytes_from_host, bytes_to_host;
} EmuHostWork;

enum { EMU_MOST_LAUNCHES = 32, EMU_MOST_LINES = 1024 };

typedef struct {
    EmuHostWork host;
    uint32_t doubt; // an EmuDoubt
    int32_t doubt_line;
    uint32_t launch_count, line_count;
    double output_bytes; // written to the allocations that are described as outputs
    EmuLaunchProfile launches[EMU_MOST_LAUNCHES];
    EmuLineProfile lines[EMU_MOST_LINES];
} EmuProfile;

// The bytes of a profile that are in use.
static inline size_t emu_profile_size(const EmuProfile *profile)
{
    return offsetof(EmuProfile, lines) + profile->line_count * sizeof(EmuLineProfile);
}

// Until emu_end_profile, launches run only a sample of their blocks and large copies are left out,
// so the size of the data costs nothing. The profile lasts until the next one begins.
void emu_begin_profile(const EmuCardSizes *card);
const EmuProfile *emu_end_profile(void);

// The same for a program that needs its results: the other blocks run too, and are not counted.
void emu_begin_whole_profile(const EmuCardSizes *card);

// Whether the last profile's call kept an allocation, so that a second call would do less.
bool emu_profile_kept_memory(void);

// While profiling, `fill` is asked for the bytes of an allocation when they are first touched.
typedef void EmuFiller(const void *context, size_t offset, size_t size, unsigned char *bytes);
void emu_fill_on_demand(const void *data, EmuFiller *fill, const void *context);

// Says of an allocation that nothing has touched it, and that only profiled calls will. The
// emulator can then keep the little that they touch close together.
void emu_expect_sampling(const void *data);

// Some of the places in outputs to which the last launch stored a value that it computed wholly
// from known data. Returns how many there are.
size_t emu_profiled_stores(const void *const **addresses);

#endif
