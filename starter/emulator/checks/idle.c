// A grid that is far too large for its data. A card gets through idle blocks quickly, and a CPU
// does not. Those that are certain to be idle are skipped, and a program with far too many is
// told at once. The count is of work, not of time, so the verdict is the same on every machine.

#include "checks/checks.h"

// In one call. The largest picture that an exercise is timed on takes half as many.
enum { MOST_IDLE_WARPS = 1 << 22 };
enum { FEWEST_TO_SKIP = 4 };

uint64_t emu_idle_warps;
static uint64_t accesses_before;
static bool skipping;
static uint64_t unproven; // idle blocks since the last that worked, or that a proof followed

static void begin_block(const Block *block)
{
    (void)block;
    accesses_before = emu_counts.accesses + emu_counts.fetches;
}

void emu_set_skipping(bool skip)
{
    skipping = skip;
}

// Returns how many blocks that is. A proof can cost more than a block, so one that keeps failing is
// tried ever less often.
static uint64_t skip_rest_of_row(const Block *block)
{
    uint3 next = {block->index.x + 1, block->index.y, block->index.z};
    uint64_t count = block->launch->shape.grid.x - next.x;
    unproven++;
    if (!skipping || count < FEWEST_TO_SKIP || unproven & (unproven - 1) ||
        !emu_row_is_idle_from(block->launch, next))
        return 0;
    unproven = 0;
    emu_blocks_to_skip = count;
    return count;
}

static void end_block(const Block *block)
{
    const Launch *launch = block->launch;
    if (emu_counts.accesses + emu_counts.fetches != accesses_before) {
        unproven = 0;
        return;
    }
    emu_idle_warps += launch->warp_count * (1 + skip_rest_of_row(block));
    if (emu_idle_warps <= MOST_IDLE_WARPS)
        return;
    dim3 grid = launch->shape.grid, threads = launch->shape.block;
    emu_report(
        "timeout", emu_call.site,
        "%s was launched with %u x %u x %u blocks of %u x %u x %u threads, and over %d million "
        "of those threads have nothing to do. Work out the grid from the size of the data.",
        launch->kernel->name, grid.x, grid.y, grid.z, threads.x, threads.y, threads.z,
        MOST_IDLE_WARPS * LANES / 1000000);
    emu_exit_failing();
}

const Observer emu_idle_check = {.begin_block = begin_block, .end_block = end_block};
