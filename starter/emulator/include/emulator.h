// What a host program can ask of the emulator beyond CUDA's own API: findings, counts and probes.
// It compiles as C and as C++.

#ifndef EMULATOR_H
#define EMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// One mistake that a check caught. The strings last until the handler returns.
typedef struct {
    // One of: crash, timeout, launch, cuda-error, out-of-bounds, misaligned, host-pointer,
    // device-pointer, uninitialized, race, barrier, leak, unsupported, texture-misfit,
    // texture-format, odd-fetch, texture-in-use, early-clock, device-reset.
    const char *id;
    const char *message; // what happened, where in the data, and in which thread and block
    const char *file;    // in the user's own code, or NULL
    int line;            // or 0
    bool is_warning;     // a card may get away with it
} EmuFinding;

// Turns the checks on and sends findings to `handler`, once for each id and source line. After a
// finding that nothing can go on from, such as a crash, the process exits with a failure.
void emu_start_checks(void (*handler)(const EmuFinding *finding));

// Turns them off again. Call it before any allocation that a kernel will use.
void emu_stop_checks(void);

// Leaves out the checks for races and for unwritten memory, which are slow on large data.
void emu_set_light_checks(bool light);

// Whether later calls follow values to count `outputs_`, which is slow. It is on at first.
void emu_set_following(bool follow);

// Whether checked calls skip blocks that are certain to do nothing. It is off at first.
void emu_set_skipping(bool skip);

// Reports `timeout`, with the line that was running, and exits, once the process has used this
// much more processor time. Zero cancels it. While there is a limit, a call between emu_begin_call
// and emu_end_call that stays blocked for three seconds gets the same, and so, with the
// checks on, does a kernel's loop in which nothing changes.
void emu_set_time_limit(double seconds);

// Until the time limit is set again, the same happens once a call has done so much work in all, or
// one warp so much between two barriers. Zero is no limit. A unit of work is an instruction of a
// warp, or a word that a thread reads or writes; 100 million take about a second.
void emu_limit_work(uint64_t in_all, uint64_t of_a_warp);

// What an allocation holds, so that a finding can say "row 37 of dst, which has 37 rows".
typedef struct {
    const char *name;     // copied
    size_t element_size;  // bytes in one element or pixel
    size_t width, height; // in elements; a plain array has height 1 and pitch 0
    size_t pitch;         // bytes; what lies between width * element_size and pitch is padding
    bool unwritten;       // its present contents are filler: to read them is `uninitialized`
    bool output;          // the call's result belongs here
} EmuLayout;

// Describes the allocation that starts at `data`. Call it after filling the allocation.
void emu_describe(const void *data, const EmuLayout *layout);

// The work done since emu_begin_call. Words are bytes divided by four, so that the figures do not
// depend on how a compiler splits a wide access.
typedef struct {
    uint64_t launches, threads;
    uint64_t fetches;        // texture instructions; a gather is one
    uint64_t loads, stores;  // words of global memory that kernels read and wrote
    uint64_t shared_loads;   // words of shared memory that kernels read
    uint64_t load_sectors;   // distinct 32-byte sectors of each warp between barriers
    uint64_t store_sectors;  // likewise
    uint64_t bank_conflicts; // extra passes over shared memory
    uint64_t bytes_to_host;  // by copies, or by kernels that write pinned or managed memory

    // Sectors counted afresh for each instruction of a warp, as Nsight Compute counts them.
    uint64_t load_request_sectors, store_request_sectors;
    uint64_t store_request_lines; // likewise, of 128 bytes

    uint64_t shared_stores;                  // words
    uint64_t global_atomics, shared_atomics; // one for each thread that makes one
    uint64_t accesses;                       // loads, stores, atomics and fetches of global memory

    // The rest are counted only with `count_traffic`.
    uint64_t working_threads; // that make any such access
    uint64_t busiest_thread;  // the most that one of them makes

    // Words of the output whose value depends on: a texture fetch; a fetch that blends texels; a
    // value that another thread passed through shared memory or a shuffle; arithmetic on loaded
    // values, or an address that was made from them. The output is the allocations that are
    // described as one, and whatever reaches memory that the host can read.
    uint64_t outputs_fetched, outputs_filtered, outputs_shared, outputs_computed;

    // These two are counted only under a time limit.
    uint64_t laps; // times that a warp went round a loop
    uint64_t work; // see emu_limit_work

    bool is_partial;  // the call has not ended
    bool was_blocked; // its `timeout` is for waiting, and not for running
} EmuCounts;

// Ways to sabotage a call, which show where its output really comes from.
typedef enum {
    EMU_PROBE_NONE,
    EMU_PROBE_SKIP_KERNELS,  // launches succeed and run nothing
    EMU_PROBE_SPOIL_FETCHES, // every texture fetch returns another value than it should

    // Launches and copies are validated, but no kernel runs and no memory is touched, so the size
    // of the data costs nothing. To spare the caller's own allocations too, call emu_begin_call
    // once before making them, and again after.
    EMU_PROBE_LAUNCHES_ONLY,
} EmuProbe;

// Bracket a call into the user's code. Sectors and bank conflicts cost time, and are counted only
// with `count_traffic`. The end reports whatever the call allocated and kept as a `leak`.
void emu_begin_call(bool count_traffic, EmuProbe probe);
EmuCounts emu_end_call(void);

// For a handler of findings, when a call is not going to end.
EmuCounts emu_counts_so_far(void);

#ifdef __cplusplus
}
#endif

#endif
