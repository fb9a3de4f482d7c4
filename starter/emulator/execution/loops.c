// Finding a loop that never ends, without waiting for the time limit.
//
// Now and then a warp that has gone round loops for long is copied. If it comes back to that state
// twice, and makes the same stores on both ways, then memory is as it was too, and it will go on
// so. A warp that yields or waits at a barrier ends its turn, and is not judged.
//
// A loop whose values keep changing cannot be told from a long one. It is left to the limits on
// work.

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "checks/findings.h"
#include "execution/executor.h"

enum { FIRST_LOOK = 4096, LAPS_IN_A_LOOK = 1024, LAPS_TO_A_CHECK = 64 };
enum { TURN_STEPS = 16, YIELD_STEPS = 240 }; // what each costs, in ops

LoopWatch emu_loops;

static struct {
    uint64_t laps, next_look, look_ends; // in this turn
    const Op *op;
    uint32_t lanes;
    Warp warp;
    char *file;
    uint64_t stores, stores_before; // hashes, of this way round and the last
    bool came_back;
    uint64_t work_at_first_look;
    uint32_t outermost;  // the length of the longest loop since the last look,
    Site outermost_site; // which is the one to blame
} seen;

static size_t file_size(const Warp *warp)
{
    return warp->block->launch->program->row_count * ROW_BYTES;
}

void forget_laps(void)
{
    emu_loops.steps += TURN_STEPS;
    seen.laps = seen.outermost = 0;
    seen.next_look = FIRST_LOOK;
    emu_loops.is_looking = false;
}

void note_effect(const Warp *warp, const Op *op, uint32_t lanes)
{
    // What the others do depends on more than the warp's own state, or changes more.
    emu_loops.is_looking = op->code == OP_STORE;
    for (size_t i = 0; i < op->ins && emu_loops.is_looking; i++)
        EACH_LANE (lane, lanes)
            seen.stores = (seen.stores ^ seen.stores >> 29 ^ row_in(warp, op->in[i])[lane]) *
                          UINT64_C(0x9e3779b97f4a7c15);
}

static void start_looking(const Warp *warp, const Op *op, uint32_t lanes)
{
    if (seen.laps == FIRST_LOOK)
        seen.work_at_first_look = emu_work_done();
    seen.look_ends = seen.laps + LAPS_IN_A_LOOK;
    seen.next_look *= 4;
    seen.op = op;
    seen.lanes = lanes;
    seen.warp = *warp;
    free(seen.file);
    seen.file = memcpy(emu_zeroed(1, file_size(warp)), warp->file, file_size(warp));
    seen.stores = 1;
    seen.came_back = false;
    seen.outermost = 0;
    emu_loops.is_looking = true;
}

static bool is_as_before(const Warp *warp, const Op *op, uint32_t lanes)
{
    return op == seen.op && lanes == seen.lanes && warp->group_count == seen.warp.group_count &&
           memcmp(warp->groups, seen.warp.groups, warp->group_count * sizeof(Group)) == 0 &&
           memcmp(warp->file, seen.file, file_size(warp)) == 0;
}

static void check_length(const Warp *warp, const Op *op, uint32_t lanes)
{
    uint32_t length = (uint32_t)(op - op_at(warp, op->target));
    if (length > seen.outermost) {
        seen.outermost = length;
        seen.outermost_site = emu_running.site;
    }
    if (emu_loops.laps % LAPS_TO_A_CHECK)
        return;
    emu_check_work(emu_running.site, "loop");
    if (!emu_loops.most_of_a_warp || seen.laps <= FIRST_LOOK ||
        emu_work_done() - seen.work_at_first_look <= emu_loops.most_of_a_warp)
        return;
    emu_running.thread = warp->first_thread + first_lane(lanes);
    emu_report_in_thread("timeout", seen.outermost_site,
                         "This loop goes on and on: it was stopped after one warp had made %" PRIu64
                         " passes through loops",
                         seen.laps);
    emu_exit_failing();
}

void note_yield(void)
{
    emu_loops.steps += YIELD_STEPS;
    emu_check_work(emu_running.site, "loop");
}

void note_lap(const Warp *warp, const Op *op, uint32_t lanes)
{
    bool is_endless = ++emu_loops.laps == emu_loops.most_laps;
    if (++seen.laps == seen.next_look) {
        start_looking(warp, op, lanes);
    } else if (emu_loops.is_looking && is_as_before(warp, op, lanes)) {
        is_endless |= seen.came_back && seen.stores == seen.stores_before;
        seen.came_back = true;
        seen.stores_before = seen.stores;
        seen.stores = 1;
    }
    emu_loops.is_looking &= seen.laps < seen.look_ends;
    if (!is_endless) {
        check_length(warp, op, lanes);
        return;
    }
    emu_running.thread = warp->first_thread + first_lane(lanes);
    emu_report_in_thread("timeout", emu_running.site,
                         "This loop never ends: nothing changes from one pass to the next");
    emu_exit_failing();
}
