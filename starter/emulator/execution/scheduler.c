// Which thread runs next. The order is fixed, so a program gives the same results on every run.

#include "checks/findings.h"
#include "checks/races.h"
#include "execution/fiber.h"
#include "execution/grid.h"

// How often a warp's lanes may yield to each other before the other warps get a turn.
enum { ROUNDS_IN_A_TURN = 256 };

Grid emu_grid;
uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;
_Thread_local bool emu_in_kernel;

static Fiber host, *running;
static cudaError_t fault;
static unsigned warp_number, rounds;
static int votes;

static void begin_block(void)
{
    for (unsigned w = 0; w < emu_grid.warp_count; w++) {
        unsigned lanes = emu_grid.thread_count - w * WARP_SIZE;
        uint32_t all = lanes >= WARP_SIZE ? ~0u : (1u << lanes) - 1;
        emu_grid.warps[w] = (Warp){.ready = all, .alive = all};
    }
    emu_grid.block_began = emu_grid.barrier_passed = ++emu_grid.now;
    warp_number = 0;
    votes = 0;
    emu_forget_async_copies();
    if (emu_checking)
        emu_races_begin_block();
}

static bool next_block(void)
{
    if (fault)
        return false;
    if (++blockIdx.x == gridDim.x) {
        blockIdx.x = 0;
        if (++blockIdx.y == gridDim.y) {
            blockIdx.y = 0;
            if (++blockIdx.z == gridDim.z)
                return false;
        }
    }
    begin_block();
    return true;
}

static void check_one_barrier(void)
{
    const Thread *first = NULL;
    for (unsigned t = 0; t < emu_grid.thread_count; t++) {
        const Thread *thread = &emu_grid.threads[t];
        if (!(emu_grid.warps[t / WARP_SIZE].at_barrier >> t % WARP_SIZE & 1))
            continue;
        first = first ? first : thread;
        if (thread->waits_at == first->waits_at)
            continue;
        emu_report("barrier", first->waits_at,
                   "Threads of one block wait at different barriers: %s waits here, and %s at %s. "
                   "Every thread that has not returned must reach the same __syncthreads().",
                   emu_thread_name((unsigned)(first - emu_grid.threads), blockIdx).text,
                   emu_thread_name(t, blockIdx).text, emu_site_name(thread->waits_at).text);
        return;
    }
}

static void pass_barrier(void)
{
    if (emu_checking) {
        check_one_barrier();
        emu_races_pass_barrier();
    }
    for (Warp *warp = emu_grid.warps; warp < emu_grid.warps + emu_grid.warp_count; warp++) {
        warp->ready = warp->at_barrier;
        warp->at_barrier = 0;
    }
    emu_grid.barrier_passed = ++emu_grid.now;
    emu_grid.votes = votes;
    votes = 0;
}

// Every warp has had its turn. False at the end of the grid.
static bool next_round_of_warps(void)
{
    uint32_t yielded = 0, at_barrier = 0;
    for (unsigned w = 0; w < emu_grid.warp_count; w++) {
        yielded |= emu_grid.warps[w].yielded | emu_grid.warps[w].meeting;
        at_barrier |= emu_grid.warps[w].at_barrier;
    }
    warp_number = 0;
    if (!yielded && at_barrier)
        pass_barrier();
    return yielded || at_barrier || next_block();
}

// Moves on to a warp with a lane that is ready. False at the end of the grid.
static bool find_ready_warp(void)
{
    for (;;) {
        Warp *warp = &emu_grid.warps[warp_number];
        if (!warp->ready && warp->meeting)
            emu_settle_meetings(warp, false);
        if (warp->yielded && rounds++ < ROUNDS_IN_A_TURN) {
            warp->ready |= warp->yielded;
            warp->yielded = 0;
        }
        if (!warp->ready && warp->meeting && !warp->yielded)
            emu_settle_meetings(warp, true);
        if (warp->ready)
            return true;
        rounds = 0;
        emu_grid.turn++;
        if (++warp_number == emu_grid.warp_count && !next_round_of_warps())
            return false;
    }
}

// Makes the next thread the running one, and returns its fiber, or NULL if it has yet to start.
static inline Fiber *pick_thread(void)
{
    if (emu_writes_in_doubt)
        emu_judge_writes_in_doubt();
    if (!emu_grid.warps[warp_number].ready && !find_ready_warp())
        return &host;
    Warp *warp = &emu_grid.warps[warp_number];
    uint32_t bit = warp->ready & -warp->ready;
    warp->ready ^= bit;
    emu_grid.thread = warp_number * WARP_SIZE + (unsigned)__builtin_ctz(bit);
    threadIdx = emu_grid.thread_indexes[emu_grid.thread];
    if (warp->started & bit)
        return emu_grid.threads[emu_grid.thread].fiber;
    warp->started |= bit;
    return NULL;
}

static void switch_to(Fiber *fiber)
{
    Fiber *from = running;
    running = fiber;
    if (from != fiber)
        emu_fiber_switch(from, fiber);
}

// What every fiber does: run threads, for as long as the next one is new.
static void run_threads(void)
{
    Fiber *next = NULL;
    while (!next) {
        emu_grid.body(emu_grid.arguments);
        emu_warp()->alive ^= emu_lane_bit();
        next = pick_thread();
    }
    emu_fiber_give_back(running);
    switch_to(next);
}

void emu_wait(void)
{
    emu_grid.threads[emu_grid.thread].fiber = running;
    Fiber *next = pick_thread();
    switch_to(next ? next : emu_fiber_take(run_threads));
}

cudaError_t emu_run_grid(void)
{
    fault = cudaSuccess;
    rounds = 0;
    blockIdx = make_uint3(0, 0, 0);
    emu_grid.turn++;
    begin_block();
    pick_thread();
    running = &host;
    Fiber *first = emu_fiber_take(run_threads);
    emu_in_kernel = true;
    switch_to(first);
    emu_in_kernel = false;
    if (fault)
        emu_fiber_give_all_back();
    return fault;
}

void emu_stop_kernel(cudaError_t error)
{
    fault = error;
    switch_to(&host);
    __builtin_unreachable();
}

void emu_stop_thread(cudaError_t error)
{
    fault = error;
    emu_warp()->alive ^= emu_lane_bit();
    Fiber *next = pick_thread();
    switch_to(next ? next : emu_fiber_take(run_threads));
    __builtin_unreachable();
}

int __emu_barrier(int vote)
{
    if (!emu_in_kernel)
        emu_unsupported(CALLER, "__syncthreads() outside a launch");
    votes += vote != 0;
    emu_grid.threads[emu_grid.thread].waits_at = CALLER;
    emu_warp()->at_barrier |= emu_lane_bit();
    emu_wait();
    return emu_grid.votes;
}

void __emu_yield(void)
{
    if (!emu_in_kernel)
        return;
    if (fault)
        emu_stop_kernel(fault); // it may be waiting for a thread that has been stopped
    emu_warp()->yielded |= emu_lane_bit();
    emu_wait();
}

int __emu_on_device(void)
{
    return emu_in_kernel;
}
