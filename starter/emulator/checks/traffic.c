// Sectors and bank conflicts. A card runs one instruction for a whole warp; here the lanes run one
// after another. So the n-th time that each lane comes to a site is taken to be one request.

#include "checks/traffic.h"

#include <inttypes.h>
#include <string.h>

#include "execution/grid.h"

enum { SECTOR_SIZE = 32, BANKS = 32, WIDEST = 16, MOST_INSTRUCTIONS = 4096 };

typedef struct {
    uint32_t lanes;
    uintptr_t address[WARP_SIZE];
} Request;

// The requests that one load or store in the code has made in this turn of a warp.
typedef struct {
    uintptr_t key;
    size_t size;
    bool shared, stores;
    uint32_t visits[WARP_SIZE];
    Request *requests;
    size_t count, room_for;
} Instruction;

bool emu_printing_counts;

static Instruction instructions[MOST_INSTRUCTIONS], *used[MOST_INSTRUCTIONS];
static size_t used_count;
static uint32_t turn;

// Adds a number to a small set, and tells whether it is new.
static bool add_new(uintptr_t *set, size_t *count, uintptr_t number)
{
    for (size_t i = *count; i-- > 0;)
        if (set[i] == number)
            return false;
    set[(*count)++] = number;
    return true;
}

static size_t sectors_of(const Request *request)
{
    uintptr_t sectors[WARP_SIZE];
    size_t count = 0;
    for (size_t lane = 0; lane < WARP_SIZE; lane++)
        if (request->lanes >> lane & 1)
            add_new(sectors, &count, request->address[lane] / SECTOR_SIZE);
    return count;
}

// Accesses of 8 and 16 bytes are served a half and a quarter of a warp at a time. Lanes that want
// the same word share a pass. Wide accesses are aligned, so their first words decide.
static size_t conflicts_of(const Request *request, size_t size)
{
    size_t group = size > 4 ? (size_t)WARP_SIZE * 4 / size : WARP_SIZE, conflicts = 0;
    for (size_t first = 0; first < WARP_SIZE; first += group) {
        uintptr_t words[BANKS][WARP_SIZE];
        size_t counts[BANKS] = {0}, passes = 1;
        for (size_t lane = first; lane < first + group; lane++) {
            uintptr_t word = request->address[lane] / 4, bank = word % BANKS;
            if (request->lanes >> lane & 1 && add_new(words[bank], &counts[bank], word))
                passes = counts[bank] > passes ? counts[bank] : passes;
        }
        conflicts += passes - 1;
    }
    return conflicts;
}

static void count_requests(void)
{
    for (size_t i = 0; i < used_count; i++) {
        Instruction *instruction = used[i];
        for (size_t r = 0; r < instruction->count; r++) {
            const Request *request = &instruction->requests[r];
            if (instruction->shared)
                emu_counts.bank_conflicts += conflicts_of(request, instruction->size);
            else if (instruction->stores)
                emu_counts.store_request_sectors += sectors_of(request);
            else
                emu_counts.load_request_sectors += sectors_of(request);
        }
        instruction->key = instruction->count = 0;
        memset(instruction->visits, 0, sizeof instruction->visits);
    }
    used_count = 0;
}

static Instruction *instruction_at(Site site, size_t size, bool shared, bool stores)
{
    if (turn != emu_grid.turn || used_count > MOST_INSTRUCTIONS / 2)
        count_requests();
    turn = emu_grid.turn;
    uintptr_t key = (site * 32 + size) * 4 + (uintptr_t)shared * 2 + stores;
    size_t slot = site % MOST_INSTRUCTIONS;
    while (instructions[slot].key && instructions[slot].key != key)
        slot = (slot + 1) % MOST_INSTRUCTIONS;
    Instruction *instruction = &instructions[slot];
    if (!instruction->key) {
        instruction->key = key;
        instruction->size = size;
        instruction->shared = shared;
        instruction->stores = stores;
        used[used_count++] = instruction;
    }
    return instruction;
}

static void join_request(Instruction *instruction, uintptr_t address)
{
    unsigned lane = emu_grid.thread % WARP_SIZE;
    size_t visit = instruction->visits[lane]++;
    if (visit == instruction->room_for)
        instruction->requests =
            emu_grow(instruction->requests, instruction->room_for++, sizeof(Request));
    Request *request = &instruction->requests[visit];
    if (visit == instruction->count) {
        instruction->count++;
        request->lanes = 0;
    }
    request->lanes |= 1u << lane;
    request->address[lane] = address;
}

// Each sector remembers the last turn that loaded from it, and the last that stored to it.
static void count_new_sectors(Region *region, size_t offset, size_t size, bool stores)
{
    if (!region->sectors)
        region->sectors = emu_zeroed(region->size / SECTOR_SIZE + 1, 2 * sizeof(uint32_t));
    for (size_t s = offset / SECTOR_SIZE; s <= (offset + size - 1) / SECTOR_SIZE; s++) {
        uint32_t *last_turn = &region->sectors[2 * s + stores];
        *(stores ? &emu_counts.store_sectors : &emu_counts.load_sectors) +=
            *last_turn != emu_grid.turn;
        *last_turn = emu_grid.turn;
    }
}

void emu_count_traffic(Region *region, size_t offset, size_t size, unsigned how, Site site)
{
    bool shared = region->space == SPACE_SHARED, stores = how & ACCESS_WRITE;
    if (!shared)
        count_new_sectors(region, offset, size, stores);
    if (how & ACCESS_ATOMIC)
        return;

    // A card has no access of 12 bytes, say, and makes three of 4.
    size_t piece = (size | WIDEST) & -(size | WIDEST);
    Instruction *instruction = instruction_at(site, piece, shared, stores);
    for (size_t done = 0; done < size; done += piece)
        join_request(instruction, (uintptr_t)region->start + offset + done);
}

void emu_traffic_end_launch(const EmuCounts *before)
{
    count_requests();
    if (!emu_printing_counts)
        return;
#define SHOW(field) fprintf(stderr, " " #field "=%" PRIu64, emu_counts.field - before->field)
    fprintf(stderr, "counts: %s", emu_grid.shape.name);
    SHOW(threads);
    SHOW(fetches);
    SHOW(loads);
    SHOW(stores);
    SHOW(shared_loads);
    SHOW(load_sectors);
    SHOW(store_sectors);
    SHOW(load_request_sectors);
    SHOW(store_request_sectors);
    SHOW(bank_conflicts);
    fputc('\n', stderr);
}
