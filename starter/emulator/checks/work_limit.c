// The limit on a call's work. Unlike time, work comes to the same on every machine. It is looked
// at in loops, and after each block.

#include "checks/checks.h"

enum { FETCH_WORK = 4 };

uint64_t emu_work_done(void)
{
    return emu_loops.steps + emu_counts.loads + emu_counts.stores + emu_counts.shared_loads +
           emu_counts.shared_stores + FETCH_WORK * emu_counts.fetches;
}

void emu_limit_work(uint64_t in_all, uint64_t of_a_warp)
{
    emu_loops.most_work = in_all;
    emu_loops.most_of_a_warp = of_a_warp;
}

void emu_check_work(Site site, const char *place)
{
    if (!emu_loops.most_work || emu_work_done() <= emu_loops.most_work)
        return;
    emu_report("timeout", site, "Your kernels ran on too long, and were stopped in this %s.",
               place);
    emu_exit_failing();
}

static void end_block(const Block *block)
{
    (void)block;
    emu_check_work(emu_call.site, "launch");
}

const Observer emu_work_check = {.end_block = end_block};
