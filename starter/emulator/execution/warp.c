// Meetings of the lanes of a warp, and the shuffles, votes and reductions that are made of them.

#include "checks/findings.h"
#include "checks/races.h"
#include "execution/grid.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared here
#define EACH_LANE(lane, set)                                                                       \
    for (uint32_t rest = (set), lane; rest && ((lane) = (uint32_t)__builtin_ctz(rest), 1);         \
         rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

static Thread *lanes_of(const Warp *warp)
{
    return &emu_grid.threads[(warp - emu_grid.warps) * WARP_SIZE];
}

// The lanes that have come to the same meeting as `one`.
static uint32_t company(const Warp *warp, const Thread *one)
{
    const Thread *lanes = lanes_of(warp);
    uint32_t present = 0;
    EACH_LANE(lane, warp->meeting)
    if (lanes[lane].mask == one->mask && (one->mask || lanes[lane].waits_at == one->waits_at))
        present |= 1u << lane;
    return present;
}

static void dismiss(Warp *warp, uint32_t present, bool orders_memory)
{
    Thread *lanes = lanes_of(warp);
    EACH_LANE(lane, present)
    {
        lanes[lane].met = lanes[lane].value;
        lanes[lane].mask = present;
    }
    warp->meeting &= ~present;
    warp->ready |= present;
    if (orders_memory && emu_checking)
        emu_races_sync_warp(warp, present);
}

void emu_settle_meetings(Warp *warp, bool force)
{
    for (uint32_t left = warp->meeting; left;) {
        const Thread *first = lanes_of(warp) + __builtin_ctz(left);
        uint32_t present = company(warp, first), missing = first->mask & warp->alive & ~present;
        if (missing && force && emu_checking)
            emu_report("barrier", first->waits_at,
                       "A warp waits forever: %s is waiting for the lanes of mask 0x%08x, but lane "
                       "%d is waiting somewhere else.",
                       emu_thread_name((unsigned)(first - emu_grid.threads), blockIdx).text,
                       first->mask, __builtin_ctz(missing));
        if (!missing || force)
            dismiss(warp, present, first->orders_memory);
        left &= ~present;
    }
}

// Returns the lanes that came. What each brought is then in its `met`.
static uint32_t meet(uint32_t mask, unsigned long long value, bool orders_memory, Site site)
{
    if (!emu_in_kernel)
        emu_unsupported(site, "a warp function outside a launch");
    if (mask && !(mask & emu_lane_bit())) {
        if (emu_checking)
            emu_report_in_thread("barrier", site,
                                 "The mask 0x%08x leaves out the lane that uses it", mask);
        mask = emu_lane_bit();
    }
    Thread *self = &emu_grid.threads[emu_grid.thread];
    self->mask = mask;
    self->value = value;
    self->orders_memory = orders_memory;
    self->waits_at = site;
    emu_warp()->meeting |= emu_lane_bit();
    emu_wait();
    return self->mask;
}

void __emu_warp_sync(unsigned mask)
{
    meet(mask, 0, true, CALLER);
}

unsigned __emu_active_mask(void)
{
    return meet(0, 0, false, CALLER);
}

unsigned long long __emu_shuffle(unsigned mask, unsigned long long value, int how, int operand,
                                 int width)
{
    uint32_t present = meet(mask, value, false, CALLER);
    int lane = (int)(emu_grid.thread % WARP_SIZE), first = lane & -width, step = operand & 31;
    int source = how == __EMU_FROM_LANE    ? first + (operand & (width - 1))
                 : how == __EMU_FROM_BELOW ? lane - step
                 : how == __EMU_FROM_ABOVE ? lane + step
                                           : lane ^ step;
    if (source >= first + width || source >= WARP_SIZE || (source < first && how != __EMU_FROM_XOR))
        return value;
    return present >> source & 1 ? lanes_of(emu_warp())[source].met : 0;
}

static uint32_t lanes_with(uint32_t present, unsigned long long value)
{
    uint32_t found = 0;
    EACH_LANE(lane, present)
    found |= (uint32_t)(lanes_of(emu_warp())[lane].met == value) << lane;
    return found;
}

unsigned __emu_ballot(unsigned mask, int vote)
{
    return lanes_with(meet(mask, vote != 0, false, CALLER), 1);
}

unsigned __emu_match(unsigned mask, unsigned long long value)
{
    return lanes_with(meet(mask, value, false, CALLER), value);
}

long long __emu_reduce(unsigned mask, long long value, int how)
{
    uint32_t others = meet(mask, (unsigned long long)value, false, CALLER) & ~emu_lane_bit();
    EACH_LANE(lane, others)
    {
        long long other = (long long)lanes_of(emu_warp())[lane].met;
        const long long results[] = {[__EMU_SUM] = value + other,
                                     [__EMU_MIN] = other < value ? other : value,
                                     [__EMU_MAX] = other > value ? other : value,
                                     [__EMU_AND] = value & other,
                                     [__EMU_OR] = value | other,
                                     [__EMU_XOR] = value ^ other};
        value = results[how];
    }
    return value;
}
