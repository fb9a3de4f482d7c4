// Finding races. Each cell of memory keeps its last write and one read, stamped with a time and a
// thread. Threads run in a fixed order, so the stamp tells whether a barrier lies between.

#include "checks/races.h"

#include <string.h>

#include "checks/access.h"
#include "checks/findings.h"
#include "checks/shadow.h"

// The parts of a stamp, from its lowest bit.
enum { SITE_BITS = 23, ATOMIC = 1 << 23, IN_FLIGHT = 1 << 24, THREAD_SHIFT = 25, TIME_SHIFT = 35 };
enum { TIME_TO_START_OVER = 1 << 27 };

typedef struct {
    const Region *region;
    uintptr_t address;
    size_t size;
    Site site;
    Stamp other;
    unsigned how;
    bool other_wrote;
    char before[16]; // the bytes that a write is about to replace
} Race;

static Race doubts[64];
size_t emu_writes_in_doubt;

static uint32_t *block_times; // when each block of the launch began
static size_t block_count;

// Accesses before these times are known to a thread: those of one lane of its warp, and all.
static uint32_t lane_synced_at[MOST_THREADS][WARP_SIZE], learned_at[MOST_THREADS];
static uint32_t published_at, block_learned_at, fenced_at[MOST_THREADS];

static inline uint32_t time_of(Stamp stamp)
{
    return (uint32_t)(stamp >> TIME_SHIFT);
}

static inline unsigned thread_of(Stamp stamp)
{
    return (stamp >> THREAD_SHIFT) % MOST_THREADS;
}

static inline bool is_ordered(Stamp earlier)
{
    uint32_t time = time_of(earlier);
    unsigned self = emu_grid.thread, other = thread_of(earlier);
    if (time < emu_grid.launch_began)
        return true;
    if (time >= emu_grid.block_began) {
        if (time < emu_grid.barrier_passed || other == self)
            return true;
        if (other / WARP_SIZE == self / WARP_SIZE &&
            (time < emu_warp()->synced_at || time < lane_synced_at[self][other % WARP_SIZE]))
            return true;
    }
    return time < learned_at[self] || time < block_learned_at;
}

static uint3 block_at(uint32_t time)
{
    size_t n = block_count - 1;
    while (n > 0 && block_times[n] > time)
        n--;
    return make_uint3((unsigned)(n % gridDim.x), (unsigned)(n / gridDim.x % gridDim.y),
                      (unsigned)(n / gridDim.x / gridDim.y));
}

// The whole site of a stamp: the one nearest to `near` with those low bits.
static Site site_of(Stamp stamp, Site near)
{
    Site span = (Site)1 << SITE_BITS;
    return near - span / 2 + (((Site)stamp - near + span / 2) & (span - 1));
}

static void report_race(const Race *race)
{
    emu_excuse_unwritten_read(race->address, race->size);

    // A missing barrier is felt where the value is read, so that is the line to name.
    Site other_site = site_of(race->other, race->site);
    Site blamed = race->other_wrote ? race->site : other_site;
    if (emu_reported("race", blamed))
        return;
    Words place = emu_place_name(race->region, race->address, race->size);
    Words self = emu_thread_name(emu_grid.thread, blockIdx);
    Words other = emu_thread_name(thread_of(race->other), block_at(time_of(race->other)));
    const char *verb = race->how & ACCESS_WRITE ? "writes" : "reads";
    if (race->other & IN_FLIGHT && race->other_wrote)
        emu_report("race", blamed,
                   "Race on %s: %s %s it before the asynchronous copy at %s has been committed "
                   "and waited for.",
                   place.text, self.text, verb, emu_site_name(other_site).text);
    else
        emu_report("race", blamed, "Race on %s: %s %s it at %s, and %s %s it at %s. %s", place.text,
                   other.text, race->other_wrote ? "writes" : "reads",
                   emu_site_name(other_site).text, self.text, verb, emu_site_name(race->site).text,
                   time_of(race->other) < emu_grid.block_began
                       ? "Blocks run in any order, and no barrier joins them."
                       : "No barrier lies between the two.");
}

static void judge(size_t count)
{
    for (const Race *race = doubts; race < doubts + count; race++)
        if (memcmp(race->before, (void *)race->address, race->size) != 0)
            report_race(race);
    emu_writes_in_doubt -= count;
    memmove(doubts, doubts + count, emu_writes_in_doubt * sizeof *doubts);
}

void emu_judge_writes_in_doubt(void)
{
    judge(emu_writes_in_doubt);
}

__attribute__((cold)) static void suspect(Race race)
{
    if (race.how & (ACCESS_READ | ACCESS_ATOMIC) || race.size > sizeof race.before) {
        report_race(&race);
        return;
    }
    if (emu_writes_in_doubt == COUNT_OF(doubts))
        judge(COUNT_OF(doubts) / 2);
    memcpy(race.before, (void *)race.address, race.size);
    doubts[emu_writes_in_doubt++] = race;
}

static inline Stamp stamp_of(unsigned how, Site site)
{
    return (Stamp)emu_grid.now << TIME_SHIFT | (Stamp)emu_grid.thread << THREAD_SHIFT |
           (how & ACCESS_ATOMIC ? ATOMIC : 0) | (how & ACCESS_IN_FLIGHT ? IN_FLIGHT : 0) |
           site % (1 << SITE_BITS);
}

// A plain read beside atomics that hand over is how a compare-and-swap loop begins, and no race.
static bool races_with_write(Stamp write, unsigned how, uint32_t since)
{
    if (time_of(write) < since)
        return false;
    if (write & ATOMIC && (how & ACCESS_ATOMIC || (how == ACCESS_READ && published_at > since)))
        return false;
    return (write & IN_FLIGHT && how & ACCESS_READ) || !is_ordered(write);
}

static bool races_with_open_read(Stamp read, unsigned how)
{
    return how & ACCESS_WRITE && !(how & ACCESS_HANDS_OVER) &&
           !(read & ATOMIC && how & ACCESS_ATOMIC);
}

void emu_check_race(Region *region, size_t offset, size_t size, unsigned how, Site site)
{
    bool by_bytes = (offset | size) % 4;
    if (!region->cells || (by_bytes && region->cell_shift))
        emu_fit_cells(region, by_bytes);

    // A volatile flag in global memory is how blocks signal to each other.
    bool is_flag = how & ACCESS_VOLATILE && region->space != SPACE_SHARED;
    unsigned kind = is_flag ? how | ACCESS_ATOMIC : how;
    uint32_t since = region->space == SPACE_SHARED ? emu_grid.block_began : emu_grid.launch_began;
    Stamp stamp = stamp_of(kind, site), write = 0, read = 0; // the last two race with it
    Cell *cell = region->cells + (offset >> region->cell_shift);
    for (const Cell *end = cell + (size >> region->cell_shift); cell < end; cell++) {
        if (races_with_write(cell->write, kind, since))
            write = cell->write;

        // Of two reads that nothing orders, the earlier is kept.
        bool read_is_open = time_of(cell->read) >= since && !is_ordered(cell->read);
        if (read_is_open && races_with_open_read(cell->read, kind))
            read = cell->read;
        if (how & ACCESS_WRITE)
            cell->write = stamp;
        else if (!read_is_open)
            cell->read = stamp;
    }
    if (write || read)
        suspect((Race){region,
                       (uintptr_t)region->start + offset,
                       size,
                       site,
                       write ? write : read,
                       how,
                       write != 0,
                       {0}});
    if (is_flag)
        emu_races_signal(false);
}

void emu_races_copy_arrived(uintptr_t address, size_t size, Site site)
{
    const Region *region = emu_region_at((void *)address);
    if (!region || !region->cells || !emu_holds(region, address, size))
        return;
    Cell *cell = region->cells + ((address - (uintptr_t)region->start) >> region->cell_shift);
    for (size_t i = 0; i < size >> region->cell_shift; i++)
        cell[i].write = stamp_of(ACCESS_WRITE, site);
}

void emu_races_sync_warp(Warp *warp, uint32_t lanes)
{
    uint32_t now = ++emu_grid.now, known[WARP_SIZE] = {0}, learned = 0;
    size_t first = (size_t)(warp - emu_grid.warps) * WARP_SIZE;
    for (size_t lane = 0; lane < WARP_SIZE; lane++)
        if (lanes >> lane & 1 && learned_at[first + lane] > learned)
            learned = learned_at[first + lane];
    for (size_t lane = 0; lane < WARP_SIZE; lane++)
        if (lanes >> lane & 1)
            learned_at[first + lane] = learned;
    if (lanes == warp->alive) {
        warp->synced_at = now;
        return;
    }
    for (size_t lane = 0; lane < WARP_SIZE; lane++)
        for (size_t other = 0; other < WARP_SIZE && lanes >> lane & 1; other++) {
            uint32_t time = lanes >> other & 1 ? now : lane_synced_at[first + lane][other];
            known[other] = time > known[other] ? time : known[other];
        }
    for (size_t lane = 0; lane < WARP_SIZE; lane++)
        if (lanes >> lane & 1)
            memcpy(lane_synced_at[first + lane], known, sizeof known);
}

void __emu_fence(void)
{
    if (emu_in_kernel)
        fenced_at[emu_grid.thread] = emu_grid.now;
}

void emu_races_signal(bool hands_over)
{
    learned_at[emu_grid.thread] = published_at;
    if (hands_over || fenced_at[emu_grid.thread] >= emu_grid.block_began)
        published_at = ++emu_grid.now;
}

void emu_races_pass_barrier(void)
{
    for (unsigned t = 0; t < emu_grid.thread_count && published_at > emu_grid.launch_began; t++)
        if (learned_at[t] > block_learned_at)
            block_learned_at = learned_at[t];
}

void emu_races_begin_block(void)
{
    block_times = emu_grow(block_times, block_count, sizeof *block_times);
    block_times[block_count++] = emu_grid.block_began;
    block_learned_at = 0;
    if (published_at > emu_grid.launch_began)
        memset(learned_at, 0, sizeof learned_at);
}

// A stamp has only so many bits for the time.
static void start_time_over(void)
{
    size_t allocation = 0, variable = 0;
    for (Region *region;
         (region = emu_next_allocation(&allocation)) || (region = emu_next_variable(&variable));)
        emu_drop_cells(region);
    memset(lane_synced_at, 0, sizeof lane_synced_at);
    memset(learned_at, 0, sizeof learned_at);
    memset(fenced_at, 0, sizeof fenced_at);
    emu_grid.now = published_at = 0;
}

void emu_races_begin_launch(void)
{
    if (emu_grid.now > TIME_TO_START_OVER)
        start_time_over();
    emu_grid.launch_began = ++emu_grid.now;
    emu_writes_in_doubt = 0;
    block_count = 0;
}
