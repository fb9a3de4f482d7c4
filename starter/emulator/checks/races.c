// Finding races within a launch.
//
// Warps run one after another, so of two reads that nothing orders it is enough to keep the
// earlier. The lanes of a warp run in step, though, and all of them read before any writes. So the
// stamp of a read has room for a second reader from the same warp, and whichever lane writes meets
// another.

#include "checks/races.h"

#include <string.h>

#include "checks/checks.h"
#include "checks/ordering.h"

// The parts of a stamp, from its lowest bit. Lines are numbered as they first touch memory.
enum { LINE_BITS = 11, LINES = 1 << LINE_BITS };
enum { SECOND_LINE_SHIFT = LINE_BITS, SECOND_LANE_SHIFT = 22, THREAD_SHIFT = 28 };
enum { TIME_SHIFT = 64 - TIME_BITS };
#define ATOMIC ((Stamp)1 << 27)
#define IN_FLIGHT ((Stamp)1 << SECOND_LINE_SHIFT) // of a write, which has no second thread

// The second lane is kept as its difference from the first, so that 0 means none.
#define SECOND_LANE ((Stamp)(LANES - 1) << SECOND_LANE_SHIFT)

static Site sites[LINES];
static uint16_t line_numbers[1 << 16], line_count = 1;

uint32_t emu_race_time(void)
{
    return emu_order.now;
}

uint32_t emu_stamp_time(Stamp stamp)
{
    return (uint32_t)(stamp >> TIME_SHIFT);
}

unsigned emu_stamp_thread(Stamp stamp)
{
    return (stamp >> THREAD_SHIFT) % MOST_THREADS;
}

Site emu_stamp_site(Stamp stamp)
{
    return sites[stamp % LINES];
}

bool emu_stamp_is_atomic(Stamp stamp)
{
    return stamp & ATOMIC;
}

static Stamp stamp_of(Site site, unsigned thread, unsigned how)
{
    uint16_t *number = &line_numbers[site % COUNT_OF(line_numbers)];
    if (!*number && line_count < LINES)
        sites[ *number = line_count++] = site;
    return (Stamp)emu_order.now << TIME_SHIFT | (Stamp)thread << THREAD_SHIFT | *number |
           (how & ACCESS_ATOMIC ? ATOMIC : 0) | (how & ACCESS_IN_FLIGHT ? IN_FLIGHT : 0);
}

static Stamp second_reader(Stamp read)
{
    Stamp difference = (read & SECOND_LANE) >> SECOND_LANE_SHIFT;
    return ((read & -ATOMIC) ^ difference << THREAD_SHIFT) | (read >> SECOND_LINE_SHIFT) % LINES;
}

static inline bool is_known(Stamp stamp, unsigned self)
{
    return emu_is_ordered(emu_stamp_time(stamp), emu_stamp_thread(stamp), self);
}

static void report_race(const Access *access, unsigned lane, Stamp other, bool other_wrote)
{
    uintptr_t address = (uintptr_t)access->region->start + access->offset[lane];
    emu_excuse_unwritten_read(address, access->size);

    // A missing barrier is felt where the value is read, so that is the line to name.
    Site other_site = emu_stamp_site(other), blamed = other_wrote ? access->site : other_site;
    if (emu_reported("race", blamed))
        return;
    emu_running.thread = access->first_thread + lane; // the one that a trace follows back
    uint64_t block = emu_block_at(emu_stamp_time(other));
    Words place = emu_place_name(access->region, address, access->size);
    Words self = emu_thread_name(access->first_thread + lane, emu_running.block);
    Words rival =
        emu_thread_name(emu_stamp_thread(other), index_in(emu_last_launch->shape.grid, block));
    const char *verb = access->how & ACCESS_WRITE ? "writes" : "reads";
    // When two threads make the same store, the index is likelier to be wrong than the barriers.
    bool is_one_store = other_wrote && access->how & ACCESS_WRITE && other_site == access->site;
    if (other_wrote && other & IN_FLIGHT)
        emu_report("race", blamed,
                   "Race on %s: %s %s it before the asynchronous copy at %s has been committed "
                   "and waited for.",
                   place.text, self.text, verb, emu_site_name(other_site).text);
    else
        emu_report("race", blamed, "Race on %s: %s %s it at %s, and %s %s it at %s. %s", place.text,
                   rival.text, other_wrote ? "writes" : "reads", emu_site_name(other_site).text,
                   self.text, verb, emu_site_name(access->site).text,
                   block != emu_order.block->number
                       ? "Blocks run in any order, and no barrier joins them."
                   : is_one_store ? "Which value stays there is a matter of chance."
                                  : "No barrier lies between the two.");
}

// To store what is there already, or what an earlier lane has just stored, harms nobody.
static bool changes_nothing(const Access *access, unsigned lane)
{
    if (!access->stored[0])
        return false;
    uint32_t earlier = 0;
    EACH_LANE (other, access->lanes & ((1u << lane) - 1))
        earlier |= (uint32_t)(access->offset[other] == access->offset[lane]) << other;
    for (size_t done = 0; done < access->size; done += 4) {
        const uint32_t *words = access->stored[done / 4];
        const void *there = earlier ? (const void *)&words[LANES - 1 - __builtin_clz(earlier)]
                                    : access->region->bytes + access->offset[lane] + done;
        if (memcmp(there, &words[lane], access->size - done < 4 ? access->size - done : 4) != 0)
            return false;
    }
    return true;
}

// A plain read beside atomics that hand over is how a compare-and-swap loop begins, and no race.
static bool races_with_write(Stamp write, unsigned how, unsigned self, uint32_t since)
{
    if (write & ATOMIC &&
        (how & ACCESS_ATOMIC || (how == ACCESS_READ && emu_order.published > since)))
        return false;
    return (write & IN_FLIGHT && how & ACCESS_READ) || !is_known(write, self);
}

// The reader that a write races with, or 0.
static Stamp open_reader(Stamp read, unsigned how, unsigned self)
{
    if (how & ACCESS_HANDS_OVER || (read & ATOMIC && how & ACCESS_ATOMIC))
        return 0;
    if (!is_known(read, self))
        return read;
    return read & SECOND_LANE && !is_known(second_reader(read), self) ? second_reader(read) : 0;
}

static inline Stamp with_reader(Stamp read, Stamp stamp, unsigned self)
{
    Stamp difference = (read ^ stamp) >> THREAD_SHIFT; // in the time and the thread
    if (difference >= LANES)
        return is_known(read, self) ? stamp : read;
    if (read & SECOND_LANE || !difference)
        return read;
    return read | difference << SECOND_LANE_SHIFT | stamp % LINES << SECOND_LINE_SHIFT;
}

typedef struct {
    const Access *access;
    unsigned how;
    Stamp stamp, since; // lane 0's, and the earliest that can race
    size_t cell_count;
} Check;

static void check_lane(const Check *check, unsigned lane)
{
    const Access *access = check->access;
    unsigned self = access->first_thread + lane;
    Stamp stamp = check->stamp + ((Stamp)lane << THREAD_SHIFT), write = 0, read = 0;
    Cell *cell = access->region->cells + (access->offset[lane] >> access->region->cell_shift);
    for (const Cell *end = cell + check->cell_count; cell < end; cell++) {
        if (cell->write >= check->since &&
            races_with_write(cell->write, check->how, self, emu_stamp_time(check->since)))
            write = cell->write;
        if (!(check->how & ACCESS_WRITE)) {
            cell->read = cell->read < check->since ? stamp : with_reader(cell->read, stamp, self);
            continue;
        }
        if (!read && cell->read >= check->since)
            read = open_reader(cell->read, check->how, self);
        cell->write = stamp;
    }
    if ((write || read) && !changes_nothing(access, lane))
        report_race(access, lane, write ? write : read, write != 0);
}

// Most accesses are of one cell that this launch has not written, or not touched.
static void check_single_cells(const Check *check)
{
    const Access *access = check->access;
    Cell *cells = access->region->cells;
    unsigned shift = access->region->cell_shift;
    Stamp since = check->since, first = check->stamp;
    bool writes = check->how & ACCESS_WRITE;
    EACH_LANE (lane, access->lanes) {
        Cell *cell = &cells[access->offset[lane] >> shift];
        Stamp stamp = first + ((Stamp)lane << THREAD_SHIFT), read = cell->read;
        if (cell->write >= since || (writes && read >= since))
            check_lane(check, lane);
        else if (writes)
            cell->write = stamp;
        else
            cell->read =
                read < since ? stamp : with_reader(read, stamp, access->first_thread + lane);
    }
}

// Where nothing but barriers has ordered anything, a read is known if it came between the start of
// the block and its last barrier. Whether it did follows no pattern, so this has no branch on it.
static void check_plain_reads(const Check *check)
{
    const Access *access = check->access;
    Cell *cells = access->region->cells;
    unsigned shift = access->region->cell_shift;
    Stamp since = check->since, first = check->stamp;
    Stamp began = (Stamp)emu_order.block->began << TIME_SHIFT;
    Stamp known = ((Stamp)emu_order.now << TIME_SHIFT) - began;
    Stamp line = first % LINES << SECOND_LINE_SHIFT;
    EACH_LANE (lane, access->lanes) {
        Cell *cell = &cells[access->offset[lane] >> shift];
        if (__builtin_expect(cell->write >= since, 0)) {
            check_lane(check, lane);
            continue;
        }
        Stamp stamp = first + ((Stamp)lane << THREAD_SHIFT), read = cell->read;
        Stamp difference = (read ^ stamp) >> THREAD_SHIFT;
        Stamp is_second = -(Stamp)((difference - 1 < LANES - 1) & !(read & SECOND_LANE));
        Stamp replaces = -(Stamp)((read < since) | (read - began < known));
        read |= (difference << SECOND_LANE_SHIFT | line) & is_second;
        cell->read = read ^ ((read ^ stamp) & replaces);
    }
}

static bool only_barriers_order(void)
{
    const Clocks *block = emu_order.block;
    return emu_order.now == block->barrier_passed && emu_order.stint_began == block->began &&
           emu_order.published <= emu_order.launch_began;
}

static void check_access(const Access *access)
{
    Region *region = access->region;
    if (region->space == SPACE_CONSTANT || emu_time_has_run_out())
        return;
    size_t bits = access->size;
    EACH_LANE (lane, access->op && access->op->alignment >= 4 ? 0 : access->lanes)
        bits |= access->offset[lane];
    if (!region->cells || (bits % 4 && region->cell_shift))
        emu_fit_cells(region, bits % 4);

    // A volatile flag in global memory is how blocks signal to each other.
    bool is_shared = region->space == SPACE_SHARED;
    unsigned how = access->how & ~(unsigned)ACCESS_COPIES;
    how |= how & ACCESS_VOLATILE && !is_shared ? ACCESS_ATOMIC : 0;
    Check check = {access, how, stamp_of(access->site, access->first_thread, how),
                   (Stamp)(is_shared ? emu_order.block->began : emu_order.launch_began)
                       << TIME_SHIFT,
                   access->size >> region->cell_shift};
    if (check.cell_count == 1 && !(how & ACCESS_WRITE) && only_barriers_order())
        check_plain_reads(&check);
    else if (check.cell_count == 1)
        check_single_cells(&check);
    EACH_LANE (lane, check.cell_count == 1 ? 0 : access->lanes)
        check_lane(&check, lane);
    if (how & ACCESS_ATOMIC)
        emu_signal(access->first_thread, access->lanes, how & ACCESS_HANDS_OVER);
    if (how & ACCESS_IN_FLIGHT)
        emu_note_async_copy(access);
}

void emu_async_copy_arrived(Region *region, size_t offset, size_t size, Site site, unsigned thread)
{
    for (size_t i = 0; i < size >> region->cell_shift && !emu_time_has_run_out(); i++)
        region->cells[(offset >> region->cell_shift) + i].write =
            stamp_of(site, thread, ACCESS_WRITE);
}

const Observer emu_race_check = {.access = check_access};
