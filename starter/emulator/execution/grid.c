// Running a launch's blocks, on as many cores as is worth while.
//
// A worker runs one block to its end, and then takes the next. Only a block that spins, waiting for
// another, is set aside, so a grid of any size needs the memory of a few blocks.

#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <stdlib.h>
#include <time.h>

#include "execution/children.h"

// As many blocks as the card can hold at once.
enum { MOST_SEATS = 132 * 32, MOST_WORKERS = 256, LARGEST_SHARE = 64 };
#define SECONDS_ALONE 200e-6 // a launch that is over by then is not worth a second thread

typedef struct {
    Launch *launch;
    Files files;
    Block **blocks; // those that spin, and then those that are free
    unsigned spinning, seats;
    uint64_t next, end; // its share of the grid
    unsigned workers;
    pthread_t *helpers; // of the first worker, once it has started them
    unsigned helper_count;
    double alone_until; // or 0 if it is not to start any
    jmp_buf stopped;
} Worker;

const Launch *emu_last_launch;
void (*emu_narrow_launch)(Launch *launch);
uint64_t emu_blocks_to_skip;
_Thread_local Running emu_running;
static _Thread_local Worker *this_worker;

void emu_stop_kernel(cudaError_t error)
{
    int none = cudaSuccess;
    atomic_compare_exchange_strong(&this_worker->launch->fault, &none, (int)error);
    longjmp(this_worker->stopped, 1);
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool take_share(Worker *worker)
{
    Launch *launch = worker->launch;
    if (worker->next < worker->end)
        return true;
    if (emu_sampler) {
        bool more = emu_sampler->next_block(&worker->next);
        worker->end = worker->next + more;
        return more;
    }
    uint64_t taken = launch->next_block;
    if (taken >= launch->block_count)
        return false;
    uint64_t share = worker->alone_until ? 0 : (launch->block_count - taken) / 8 / worker->workers;
    share = share < 1 ? 1 : share > LARGEST_SHARE ? LARGEST_SHARE : share;
    worker->next = atomic_fetch_add(&launch->next_block, share);
    worker->end = worker->next + share;
    worker->end = worker->end < launch->block_count ? worker->end : launch->block_count;
    return worker->next < worker->end;
}

// With an observer, this is the only worker.
static void skip_blocks(Worker *worker, const Block *ended)
{
    uint64_t next = ended->number + 1 + emu_blocks_to_skip;
    emu_blocks_to_skip = 0;
    worker->next = next > worker->next ? next : worker->next;
    if (worker->next > worker->end)
        worker->launch->next_block = worker->end = worker->next;
}

static bool run_to_end(Worker *worker, Block *block)
{
    bool ended = run_block(block);
    if (emu_blocks_to_skip)
        skip_blocks(worker, block);
    return ended;
}

static void run_next_block(Worker *worker)
{
    if (worker->spinning == worker->seats) {
        worker->blocks = emu_grow(worker->blocks, worker->seats, sizeof(Block *));
        worker->blocks[worker->seats] = new_block(worker->launch, &worker->files, worker->seats);
        worker->seats++;
    }
    Block *block = worker->blocks[worker->spinning];
    start_block(block, worker->next++);
    worker->spinning += !run_to_end(worker, block);
}

static void run_spinning_blocks(Worker *worker)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < worker->spinning; i++) {
        Block *block = worker->blocks[i];
        if (run_to_end(worker, block))
            continue;
        worker->blocks[i] = worker->blocks[kept];
        worker->blocks[kept++] = block;
    }
    if (kept == worker->spinning && worker->workers > 1)
        sched_yield();
    worker->spinning = kept;
}

static void *help(void *first);

static void start_helpers(Worker *first)
{
    cpu_set_t cores;
    uint64_t count = sched_getaffinity(0, sizeof cores, &cores) ? 1 : (uint64_t)CPU_COUNT(&cores);
    uint64_t left = first->launch->block_count - first->end;
    count = count < MOST_WORKERS ? count : MOST_WORKERS;
    first->workers = (unsigned)(count < left + 1 ? count : left + 1);
    first->alone_until = 0;
    first->helpers = emu_zeroed(first->workers, sizeof(pthread_t));
    while (first->helper_count + 1 < first->workers &&
           pthread_create(&first->helpers[first->helper_count], NULL, help, first) == 0)
        first->helper_count++;
}

// Spinning blocks are tried again whenever their number has doubled, and when no other can start.
static void run_blocks(Worker *worker)
{
    while (!worker->launch->fault) {
        bool starts = worker->spinning < MOST_SEATS && take_share(worker);
        if (!starts && !worker->spinning)
            return;
        if (starts)
            run_next_block(worker);
        if (worker->spinning && (!starts || !(worker->spinning & (worker->spinning - 1))))
            run_spinning_blocks(worker);
        if (worker->alone_until && seconds_now() > worker->alone_until)
            start_helpers(worker);
    }
}

static void work(Worker *worker)
{
    this_worker = worker;
    emu_running.in_kernel = true;
    emu_running.site = worker->launch->kernel->site;
    if (setjmp(worker->stopped) == 0)
        run_blocks(worker);
    emu_running.in_kernel = false;
    for (unsigned i = 0; i < worker->helper_count; i++)
        pthread_join(worker->helpers[i], NULL);
    for (unsigned i = 0; i < worker->seats; i++)
        free_block(worker->blocks[i]);
    free_files(&worker->files);
    free(worker->blocks);
    free(worker->helpers);
    this_worker = NULL;
}

static void *help(void *first)
{
    const Worker *starter = first;
    Worker worker = {.launch = starter->launch, .workers = starter->workers};
    work(&worker);
    return NULL;
}

// NVIDIA's grid.sync() counts arrivals in memory that the driver provides.
static uint64_t workspace(void)
{
    enum { WORKSPACE_BYTES = 64 };
    static const Region *region;
    if (!region)
        region = emu_allocate_variable(SPACE_DEVICE, WORKSPACE_BYTES, "the grid's barrier");
    return (uintptr_t)region->start;
}

static void number_threads(Launch *launch)
{
    dim3 size = launch->shape.block;
    uint3 index = {0, 0, 0};
    for (unsigned thread = 0; thread < launch->warp_count * LANES; thread++) {
        launch->thread_indexes[0][thread] = index.x;
        launch->thread_indexes[1][thread] = index.y;
        launch->thread_indexes[2][thread] = index.z;
        if (++index.x < size.x)
            continue;
        index.x = 0;
        if (++index.y == size.y)
            index.y = 0, index.z++;
    }
}

cudaError_t emu_run_kernel(Kernel *kernel, const Shape *shape, void *const *arguments)
{
    static Launch launch; // one runs at a time, and findings name its threads after it has ended
    launch.kernel = kernel;
    launch.program = program_of(kernel);
    launch.code = emu_lane_code();
    launch.shape = *shape;
    launch.arguments = arguments;
    launch.thread_count = shape->block.x * shape->block.y * shape->block.z;
    launch.warp_count = (launch.thread_count + LANES - 1) / LANES;
    launch.block_count = (uint64_t)shape->grid.x * shape->grid.y * shape->grid.z;
    launch.workspace = shape->cooperative ? workspace() : 0;
    launch.next_block = 0;
    launch.fault = cudaSuccess;
    launch.warps_left_out = 0;
    number_threads(&launch);
    if (emu_narrow_launch)
        emu_narrow_launch(&launch);

    Worker worker = {.launch = &launch, .workers = 1};
    if (!emu_observing && !launch.program->keeps_order)
        worker.alone_until = seconds_now() + SECONDS_ALONE;
    emu_last_launch = &launch;
    TELL_OBSERVERS(begin_launch, &launch);
    work(&worker);
    TELL_OBSERVERS(end_launch, &launch);
    return run_children((cudaError_t)launch.fault);
}
