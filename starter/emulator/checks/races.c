// Finding races. Each cell of memory keeps its last write and one read, stamped with a time and a
// thread. Threads run in a fixed order, so the stamp tells whether a barrier lies between.

#include "checks/races.h"

#include <string.h>

#include "checks/access.h"
#include "checks/findings.h"
#include "checks/shadow.h"

enum { SITE_BITS = 23, TIME_TO_START_OVER = 1 << 27 };

typedef struct {
    const Region *region;
    uintptr_t address;
    size_t size;
    unsigned how;
    Site site;
    Stamp other;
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

static inline bool is_ordered(Stamp earlier)
{
    uint32_t time = earlier.time;
    unsigned self = emu_grid.thread, other = earlier.thread;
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
    return near - span / 2 + (((Site)stamp.site - near + span / 2) & (span - 1));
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
    Words other = emu_thread_name(race->other.thread, block_at(race->other.time));
    const char *verb = race->how & ACCESS_WRITE ? "writes" : "reads";
    if (race->other.in_flight && race->other_wrote)
        emu_report("race", blamed,
                   "Race on %s: %s %s it before the asynchronous copy at %s has been committed "
                   "and waited for.",
                   place.text, self.text, verb, emu_site_name(other_site).text);
    else
        emu_report("race", blamed, "Race on %s: %s %s it at %s, and %s %s it at %s. %s", place.text,
                   other.text, race->other_wrote ? "writes" : "reads",
                   emu_site_name(other_site).text, self.text, verb, emu_site_name(race->site).text,
                   race->other.time < emu_grid.block_began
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

static void suspect(Race race)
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
    return (Stamp){.time = emu_grid.now,
                   .thread = emu_grid.thread,
                   .atomic = (how & ACCESS_ATOMIC) != 0,
                   .in_flight = (how & ACCESS_IN_FLIGHT) != 0,
                   .site = site};
}

void emu_check_race(Region *region, size_t offset, size_t size, unsigned how, Site site)
{
    bool by_bytes = (offset | size) % 4;
    if (!region->cells || (by_bytes && region->cell_shift))
        emu_fit_cells(region, by_bytes);

    // A volatile flag in global memory is how blocks signal to each other.
    bool is_flag = how & ACCESS_VOLATILE && region->space != SPACE_SHARED;
    Stamp stamp = stamp_of(is_flag ? ACCESS_ATOMIC : how, site);
    uint32_t since = region->space == SPACE_SHARED ? emu_grid.block_began : emu_grid.launch_began;
    Cell *cell = region->cells + (offset >> region->cell_shift);
    bool found = false;
    for (const Cell *end = cell + (size >> region->cell_shift); cell < end; cell++) {
        Stamp write = cell->write, read = cell->read;
        bool write_races = write.time >= since && !(write.atomic && stamp.atomic) &&
                           ((write.in_flight && how & ACCESS_READ) || !is_ordered(write));
        bool read_open = read.time >= since && !is_ordered(read);
        bool read_races = read_open && how & ACCESS_WRITE && !(read.atomic && stamp.atomic);

        // A plain read beside atomics is how a compare-and-swap loop begins.
        if (write_races && write.atomic && how == ACCESS_READ && published_at > since)
            write_races = false;
        if (read_races && how & ACCESS_HANDS_OVER)
            read_races = false;
        if ((write_races || read_races) && !found) {
            found = true;
            suspect((Race){region,
                           (uintptr_t)region->start + offset,
                           size,
                           how,
                           site,
                           write_races ? write : read,
                           write_races,
                           {0}});
        }
        if (how & ACCESS_WRITE)
            cell->write = stamp;
        else if (!read_open)
            cell->read = stamp;
    }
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
