// Running one warp.
//
// Lanes that are at the same op run it together. When a branch parts them, the group that is
// furthest back in the program always runs, and stops where it catches up with another. The decoder
// has put the ops in an order in which this joins them again as early as a card does. A group that
// goes round a loop looking at the same places, and changes nothing, is waiting for another thread,
// and yields.

#include <fenv.h>

#include "checks/findings.h"
#include "edits/spots.h"
#include "execution/executor.h"

// A loop that looks at other places each time yields this seldom.
enum { POLLS_IN_A_TURN = 1024 };

enum { MISHAP_STEPS = 8 }; // what one costs, in ops

static uint32_t number_of(const Warp *warp, const Op *op)
{
    return (uint32_t)(op - op_at(warp, 0));
}

void park(Warp *warp, uint32_t lanes, const Op *at, GroupState state)
{
    uint32_t number = number_of(warp, at);
    for (Group *group = warp->groups; group < warp->groups + warp->group_count; group++)
        if (group->at == number && group->state == state) {
            group->lanes |= lanes;
            return;
        }
    warp->groups[warp->group_count++] = (Group){lanes, number, state};
}

uint32_t lanes_in_state(const Warp *warp, GroupState state)
{
    uint32_t lanes = 0;
    for (const Group *group = warp->groups; group < warp->groups + warp->group_count; group++)
        lanes |= group->state == state ? group->lanes : 0;
    return lanes;
}

void tell_mishap(const Warp *warp, unsigned lane, Mishap mishap)
{
    emu_running.thread = warp->first_thread + lane;
    if (emu_loops.is_on)
        emu_loops.steps += MISHAP_STEPS;
    TELL_OBSERVERS(mishap, &mishap);
}

// Computes in the spare rows, and keeps the results of these lanes only.
static inline void compute_masked(const Warp *warp, const Op *op, LaneFunction run, const Row *in,
                                  uint32_t lanes)
{
    static const Row spare[] = {SPARE_ROW * ROW_BYTES, (SPARE_ROW + 1) * ROW_BYTES};
    run(warp->file, spare, in);
    for (size_t i = 0; i < op->outs && i < COUNT_OF(spare); i++)
        warp->block->launch->code->blend(row_in(warp, op->out[i]), row_in(warp, spare[i]), lanes);
}

static inline void compute(const Warp *warp, const Op *op, LaneFunction run, uint32_t lanes)
{
    if (!op->masked || lanes == warp->alive)
        run(warp->file, op->out, op->in);
    else
        compute_masked(warp, op, run, op->in, lanes);
}

static void compute_rounded(const Warp *warp, const Op *op, uint32_t lanes)
{
    static const int modes[] = {[ROUND_NEAREST] = FE_TONEAREST,
                                [ROUND_TO_ZERO] = FE_TOWARDZERO,
                                [ROUND_DOWN] = FE_DOWNWARD,
                                [ROUND_UP] = FE_UPWARD};
    fesetround(modes[op->rounding]);
    compute(warp, op, warp->block->launch->code->operations[op->variant], lanes);
    fesetround(FE_TONEAREST);
}

static bool has_effect(const Op *op)
{
    return op->code == OP_STORE || op->code == OP_ATOMIC || op->code == OP_SURFACE ||
           op->code == OP_LIBRARY || op->code == OP_CLOCK;
}

// Any op after which the same lanes go on to the next.
static inline void run_op(Warp *warp, const Op *op, uint32_t lanes)
{
    emu_running.site = op->site;
    if (emu_loops.is_looking && has_effect(op))
        note_effect(warp, op, lanes);
    switch (op->code) {
    case OP_COMPUTE:
        compute(warp, op, op->run, lanes);
        break;
    case OP_ROUNDED:
        compute_rounded(warp, op, lanes);
        break;
    case OP_MATH:
        run_math(warp, op, lanes);
        break;
    case OP_ACTIVE_MASK:
        EACH_LANE (lane, lanes)
            row_in(warp, op->out[0])[lane] = lanes;
        break;
    case OP_CLOCK:
        read_clock(warp, op, lanes);
        break;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC:
        run_access(warp, op, lanes);
        break;
    case OP_FETCH:
        TELL_OBSERVERS(fetch, lanes);
        run_fetch(warp, op, lanes);
        break;
    case OP_SURFACE:
        run_surface(warp, op, lanes);
        break;
    case OP_LIBRARY:
        run_library_call(warp, op, lanes);
        break;
    case OP_SPOT:
        run_spot(warp, op, lanes);
        break;
    case OP_EVENT:
        if (op->variant == EVENT_FENCE)
            atomic_thread_fence(memory_order_seq_cst);
        TELL_OBSERVERS(event, warp, op, lanes);
        break;
    default:
        emu_unsupported(op->site, "%s", (const char *)op->detail);
    }
}

// Where a warp's only group goes on, or NULL if it parts, goes back, waits or ends.
static inline const Shortcut *go_straight_on(const Warp *warp, const Shortcut *at, uint32_t lanes)
{
    if (at->code == OP_BRANCH) {
        uint32_t holds = at->test
                             ? at->test(warp->file, at->in)
                             : warp->block->launch->code->true_lanes(row_in(warp, at->op->in[0]));
        uint32_t taken = lanes & (at->op->variant ? ~holds : holds);
        return !taken ? at + 1 : taken == lanes ? at->onward : NULL;
    }
    return at->code == OP_LABEL ? at + 1 : at->onward;
}

static inline const Op *run_shortcuts(Warp *warp, const Shortcut *next, uint32_t lanes)
{
    char *file = warp->file;
    bool whole = lanes == warp->alive;
    LaneFunction move = warp->block->launch->code->operations[DO_mov_b32];
    for (;;) {
        for (; next->run && (whole || !next->masked); next++)
            next->run(file, next->out, next->in);
        const Shortcut *at = next++;
        const Op *op = at->op;
        if (at->code >= OP_LABEL) {
            next = warp->group_count ? NULL : go_straight_on(warp, at, lanes);
            if (next && next == at->onward && emu_loops.is_on) // what is jumped over is no work
                emu_loops.steps -= (uint64_t)(op_at(warp, op->target) - op);
            if (next)
                continue;
            if (at->test) // the branch will look at its predicate
                op[-1].run(file, op[-1].out, op[-1].in);
            return op;
        }
        if (at->code == OP_SPOT && (whole || !at->masked) && pass_idle_spot(op))
            for (size_t i = 0; i < op->outs; i++)
                move(file, &at->out[i], &at->in[i]);
        else if (at->run)
            compute_masked(warp, op, at->run, at->in, lanes);
        else
            run_op(warp, op, lanes);
    }
}

// Runs up to an op that decides where lanes go on, and returns it.
static inline const Op *run_stretch(Warp *warp, const Op *op, uint32_t lanes)
{
    if (emu_observing_ops) {
        for (;; op++) {
            TELL_OBSERVERS(before_op, warp, op, lanes);
            if (op->code >= OP_LABEL)
                return op;
            run_op(warp, op, lanes);
            TELL_OBSERVERS(after_op, warp, op, lanes);
        }
    }
    return run_shortcuts(warp, op->shortcut, lanes);
}

// Called on the way back to the start of a loop.
static bool is_spinning(Warp *warp, const Op *op)
{
    emu_running.site = op->site ? op->site : emu_running.site;
    int fault = atomic_load_explicit(&warp->block->launch->fault, memory_order_relaxed);
    if (fault)
        emu_stop_kernel((cudaError_t)fault);
    if (!warp->polled)
        return false;
    bool repeats = warp->polled == warp->polled_before;
    warp->polled_before = warp->polled;
    warp->polled = 0;
    return repeats || ++warp->polls % POLLS_IN_A_TURN == 0;
}

static void end_lanes(Warp *warp, uint32_t lanes)
{
    warp->alive &= ~lanes;
    warp->block->moved = true;
}

// Lanes that only have their end before them end at once, so that the rest need no mask.
static void send(Warp *warp, uint32_t lanes, const Op *to)
{
    if (to[to->code == OP_LABEL].code == OP_EXIT && !emu_observing_ops)
        end_lanes(warp, lanes);
    else
        park(warp, lanes, to, GROUP_READY);
}

// Returns where all the lanes go on, or NULL if they have been parked or have ended.
static inline const Op *jump(Warp *warp, const Op *op, uint32_t lanes)
{
    const Op *target = op_at(warp, op->target);
    uint32_t taken = lanes;
    if (op->code == OP_BRANCH) {
        uint32_t holds = warp->block->launch->code->true_lanes(row_in(warp, op->in[0]));
        taken &= op->variant ? ~holds : holds;
    }
    if (!taken)
        return op + 1;
    bool yields = target < op && is_spinning(warp, op);
    if (target < op && emu_loops.is_on && !yields)
        note_lap(warp, op, taken);
    if (yields && emu_loops.is_on)
        note_yield();
    if (target < op && emu_sampler && emu_sampler->stops_warp(warp)) {
        end_lanes(warp, lanes);
        return NULL;
    }
    if (taken == lanes && !yields)
        return target;
    if (yields)
        park(warp, taken, target, GROUP_YIELDED);
    else
        send(warp, taken, target);
    if (taken != lanes)
        send(warp, lanes & ~taken, op + 1);
    return NULL;
}

static inline const Op *follow(Warp *warp, const Op *op, uint32_t lanes)
{
    switch (op->code) {
    case OP_JUMP:
    case OP_BRANCH:
        return jump(warp, op, lanes);
    case OP_CALL:
        if (emu_loops.is_looking)
            note_effect(warp, op, lanes);
        call_routine(warp, op, lanes);
        return NULL;
    case OP_ENTER:
        enter_routine(warp, op, lanes);
        return op + 1;
    case OP_RETURN:
        if (emu_loops.is_looking)
            note_effect(warp, op, lanes);
        leave_routine(warp, op, lanes);
        return NULL;
    case OP_BARRIER:
        arrive_at_barrier(warp, op, lanes);
        return NULL;
    case OP_MEET:
        if (meet_at_once(warp, op, lanes))
            return op + 1;
        park(warp, lanes, op, GROUP_MEETING);
        return NULL;
    case OP_EXIT:
        end_lanes(warp, lanes);
        return NULL;
    default:
        return op;
    }
}

// Runs lanes until they part, wait, end, or come to `rival`, where others are ready.
static void run_group(Warp *warp, const Op *op, uint32_t lanes, const Op *rival)
{
    do {
        op += op->code == OP_LABEL;
        const Op *last = run_stretch(warp, op, lanes);
        if (emu_loops.is_on)
            emu_loops.steps += (uint64_t)(last - op) + 1;
        op = follow(warp, last, lanes);
    } while (op && op < rival);
    if (op)
        park(warp, lanes, op, GROUP_READY);
}

// False if no group is ready.
static bool run_hindmost(Warp *warp)
{
    uint32_t end = (uint32_t)warp->block->launch->program->op_count, first = end, second = end;
    for (const Group *group = warp->groups; group < warp->groups + warp->group_count; group++) {
        if (group->state != GROUP_READY || group->at == first)
            continue;
        second = group->at < first ? first : group->at < second ? group->at : second;
        first = group->at < first ? group->at : first;
    }
    uint32_t lanes = 0;
    for (unsigned i = warp->group_count; i-- > 0;)
        if (warp->groups[i].state == GROUP_READY && warp->groups[i].at == first) {
            lanes |= warp->groups[i].lanes;
            warp->groups[i] = warp->groups[--warp->group_count];
        }
    if (lanes)
        run_group(warp, op_at(warp, first), lanes, op_at(warp, second));
    return lanes != 0;
}

bool run_warp(Warp *warp)
{
    if (emu_loops.is_on)
        forget_laps();
    for (Group *group = warp->groups; group < warp->groups + warp->group_count; group++)
        group->state = group->state == GROUP_YIELDED ? GROUP_READY : group->state;
    for (;;) {
        while (warp->group_count && run_hindmost(warp))
            continue;
        bool yielded = lanes_in_state(warp, GROUP_YIELDED) != 0;
        if (!lanes_in_state(warp, GROUP_MEETING) ||
            !(settle_meetings(warp, false) || (!yielded && settle_meetings(warp, true))))
            return yielded;
    }
}
