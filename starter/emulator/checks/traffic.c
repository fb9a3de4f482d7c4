// The counts that cost time: sectors, bank conflicts, and how the work is spread over the threads.

#include "checks/traffic.h"

#include <string.h>

#include "checks/checks.h"

enum { WIDEST = 16 };

static uint32_t turn;
static Notes work_by_seat; // for each thread, its accesses of global memory
static uint32_t *work;     // of the running warp's lanes

// Adds a number to a small set, and tells whether it is new.
static inline bool add_new(size_t *set, size_t *count, size_t number)
{
    for (size_t i = *count; i-- > 0;)
        if (set[i] == number)
            return false;
    set[(*count)++] = number;
    return true;
}

size_t emu_request_size(const Access *access)
{
    size_t sizes = access->size | WIDEST | (access->op ? access->op->alignment : 0);
    return sizes & -sizes;
}

// The first lane in each piece of 2^shift bytes, going by the bytes that follow `done` others.
static uint32_t first_in_pieces(const Access *access, uint32_t lanes, size_t done, unsigned shift)
{
    return emu_last_launch->code->first_in_pieces(access->offset, lanes,
                                                  (uintptr_t)access->region->start + done, shift);
}

static size_t pieces_of(const Access *access, unsigned shift)
{
    size_t total = 0;
    for (size_t done = 0; done < access->size; done += emu_request_size(access))
        total += lane_count(first_in_pieces(access, access->lanes, done, shift));
    return total;
}

// An access that is aligned to its size is one request, and no lane of it leaves its sector.
static bool keeps_to_sectors(const Access *access)
{
    return access->op && access->size == access->op->alignment &&
           (uintptr_t)access->region->start % SECTOR_SIZE == 0;
}

uint32_t emu_lanes_for_sectors(const Access *access)
{
    return keeps_to_sectors(access) ? first_in_pieces(access, access->lanes, 0, SECTOR_SHIFT)
                                    : access->lanes;
}

// Lanes that want the same word share a pass.
static size_t passes_for(const Access *access, uint32_t lanes, size_t done)
{
    size_t words[BANKS][LANES], counts[BANKS] = {0}, passes = 1;
    EACH_LANE (lane, lanes) {
        size_t word = ((uintptr_t)access->region->start + access->offset[lane] + done) / 4;
        size_t bank = word % BANKS;
        if (add_new(words[bank], &counts[bank], word) && counts[bank] > passes)
            passes = counts[bank];
    }
    return passes;
}

// Requests of 8 and 16 bytes are served a half and a quarter of a warp at a time. They are aligned,
// so their first words decide.
size_t emu_bank_conflicts_of(const Access *access)
{
    size_t size = emu_request_size(access), conflicts = 0;
    size_t group = size > 4 ? (size_t)LANES * 4 / size : LANES;
    for (size_t done = 0; done < access->size; done += size)
        for (size_t first = 0; first < LANES; first += group)
            conflicts +=
                passes_for(access, access->lanes & ALL_LANES >> (LANES - group) << first, done) - 1;
    return conflicts;
}

// Each sector remembers the last turn that loaded from it, and the last that stored to it.
static uint64_t new_sectors(const Access *access, uint32_t lanes, bool stores)
{
    Region *region = access->region;
    uint64_t count = 0;
    if (!region->sectors)
        region->sectors = emu_zeroed(region->size / SECTOR_SIZE + 1, 2 * sizeof(uint32_t));
    EACH_LANE (lane, lanes) {
        size_t offset = access->offset[lane];
        for (size_t s = offset / SECTOR_SIZE; s <= (offset + access->size - 1) / SECTOR_SIZE; s++) {
            count += region->sectors[2 * s + stores] != turn;
            region->sectors[2 * s + stores] = turn;
        }
    }
    return count;
}

static void count_work(uint32_t lanes)
{
    uint32_t *done = work;
    if (lanes == ALL_LANES) {
        for (unsigned lane = 0; lane < LANES; lane++)
            done[lane]++;
        return;
    }
    EACH_LANE (lane, lanes)
        done[lane]++;
}

static void count_access(const Access *access)
{
    bool stores = access->how & ACCESS_WRITE, is_atomic = stores && access->how & ACCESS_READ;
    if (access->region->space == SPACE_CONSTANT)
        return;
    if (access->region->space == SPACE_SHARED) {
        emu_counts.bank_conflicts += is_atomic ? 0 : emu_bank_conflicts_of(access);
        return;
    }
    count_work(access->lanes);
    uint32_t lanes = emu_lanes_for_sectors(access);
    *(stores ? &emu_counts.store_sectors : &emu_counts.load_sectors) +=
        new_sectors(access, lanes, stores);
    if (is_atomic)
        return;
    *(stores ? &emu_counts.store_request_sectors : &emu_counts.load_request_sectors) +=
        keeps_to_sectors(access) ? lane_count(lanes) : pieces_of(access, SECTOR_SHIFT);
    emu_counts.store_request_lines += stores ? pieces_of(access, SECTOR_SHIFT + 2) : 0;
}

static uint32_t *work_of(const Block *block)
{
    return emu_notes_at(&work_by_seat, block->seat, MOST_THREADS * sizeof(uint32_t));
}

static void begin_block(const Block *block)
{
    memset(work_of(block), 0, (size_t)block->launch->warp_count * ROW_BYTES);
}

static void begin_turn(const Warp *warp)
{
    turn++;
    work = work_of(warp->block) + warp->first_thread;
}

static void end_block(const Block *block)
{
    const uint32_t *done = work_of(block);
    uint32_t working = 0, most = 0;
    for (unsigned t = 0; t < block->launch->thread_count; t++) {
        working += done[t] != 0;
        most = done[t] > most ? done[t] : most;
    }
    emu_counts.working_threads += working;
    emu_counts.busiest_thread = most > emu_counts.busiest_thread ? most : emu_counts.busiest_thread;
}

const Observer emu_traffic_counter = {.begin_block = begin_block,
                                      .end_block = end_block,
                                      .begin_turn = begin_turn,
                                      .access = count_access,
                                      .fetch = count_work};
