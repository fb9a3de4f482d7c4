// The device's address space. An allocation takes whole slots, with an unused margin on each side.
// Slots are taken in rotation, so a freed one stays recognizable for a long time.
//
// With the checks on, the emulator keeps the bytes at another address. The program's own address
// for device memory is then not mapped, so the host faults on it. For memory that the host may use
// it is a second view of the same pages, without the margins, whose protection can be changed.

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "checks/guards.h"
#include "checks/shadow.h"
#include "edits/spots.h"
#include "memory/packed.h"
#include "profile/hooks.h"

#define SLOT_SIZE ((size_t)1 << SLOT_SHIFT)
#define HEAP_SIZE (SLOT_COUNT * SLOT_SIZE)
#define MARGIN (SLOT_SIZE / 4)

uintptr_t emu_heap_start = (uintptr_t)1 << 62; // no address is in the heap until it is placed
Region *emu_slots[SLOT_COUNT];
uint64_t emu_allocations_made;
size_t emu_bytes_allocated;

static size_t next_slot = SLOT_COUNT / 8; // leaves room for large negative indexes
static size_t slots_used;                 // none from here on has ever been taken

static void *map(uintptr_t address, size_t size, int protection, int flags)
{
    return mmap((void *)address, size, protection,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
}

// Nothing is reserved: the system puts nothing of its own this far from the program.
static bool place_heap(void)
{
    static const uintptr_t choices[] = {(uintptr_t)1 << 45, (uintptr_t)1 << 37};
    static bool placed;
    for (size_t i = 0; i < COUNT_OF(choices) && !placed; i++) {
        void *last = map(choices[i] + HEAP_SIZE, SLOT_SIZE, PROT_NONE, 0);
        placed = (uintptr_t)last == choices[i] + HEAP_SIZE;
        if (placed)
            emu_heap_start = choices[i];
        else if (last != MAP_FAILED)
            munmap(last, SLOT_SIZE);
    }
    return placed;
}

static size_t slots_for(size_t size)
{
    return (size + 2 * MARGIN + SLOT_SIZE - 1) / SLOT_SIZE;
}

static size_t first_slot(const Region *region)
{
    return ((uintptr_t)region->start - emu_heap_start) >> SLOT_SHIFT;
}

static bool find_slots(size_t count, size_t *first)
{
    size_t run = 0;
    for (size_t tried = 0; tried < (size_t)2 * SLOT_COUNT; tried++, next_slot++) {
        if (next_slot == SLOT_COUNT)
            next_slot = run = 0;
        const Region *owner = emu_slots[next_slot];
        run = owner && !owner->freed ? 0 : run + 1;
        if (run == count) {
            *first = ++next_slot - count;
            return true;
        }
    }
    return false;
}

static void forget(Region *region)
{
    for (size_t i = 0; i < slots_for(region->size); i++)
        emu_slots[first_slot(region) + i] = NULL;
    free(region);
}

size_t emu_page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

// NULL if the system cannot map the same pages twice.
static char *map_twice(char *start, size_t size, bool keeps_contents)
{
    char *base = mmap(NULL, size + 2 * MARGIN, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED)
        return NULL;
    if (keeps_contents)
        memcpy(base + MARGIN, start, size);
    if (mremap(base + MARGIN, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, start) == start)
        return base + MARGIN;
    munmap(base, size + 2 * MARGIN);
    return NULL;
}

void emu_map_again(Region *region)
{
    char *bytes = map_twice(region->start, region->size, true);
    region->bytes = bytes ? bytes : region->start;
}

// Bytes that start on a large page, between margins. NULL if there is no room.
static char *map_aligned(size_t size)
{
    size_t length = (size + 2 * MARGIN + emu_page_size() - 1) & -emu_page_size();
    char *base = map(0, length + LARGE_PAGE, PROT_READ | PROT_WRITE, 0);
    if (base == MAP_FAILED)
        return NULL;
    size_t before = -((uintptr_t)base + MARGIN) % LARGE_PAGE;
    if (before)
        munmap(base, before);
    munmap(base + before + length, LARGE_PAGE - before);
    return base + before + MARGIN;
}

static bool map_bytes(Region *region)
{
    bool for_host = emu_host_may_touch(region), hidden = emu_checking && !for_host;
    if (emu_checking && for_host && (region->bytes = map_twice(region->start, region->size, false)))
        return true;
    if (hidden && region->size >= LARGE_PAGE)
        return (region->bytes = map_aligned(region->size)) != NULL;
    char *base = map(hidden ? 0 : (uintptr_t)region->start - MARGIN, region->size + 2 * MARGIN,
                     PROT_READ | PROT_WRITE, hidden ? 0 : MAP_FIXED);
    region->bytes = base + MARGIN;
    return base != MAP_FAILED;
}

Region *emu_map_region(Space space, size_t size)
{
    size_t first = 0;
    if (size > HEAP_SIZE / 2 || !place_heap() || !find_slots(slots_for(size), &first))
        return NULL;
    Region made = {.start = (char *)(emu_heap_start + first * SLOT_SIZE + MARGIN),
                   .size = size,
                   .space = space};
    if (!map_bytes(&made))
        return NULL;

    Region *region = emu_zeroed(1, sizeof *region);
    *region = made;
    region->serial = emu_allocations_made++;
    for (size_t slot = first; slot < next_slot; slot++) {
        if (emu_slots[slot])
            forget(emu_slots[slot]);
        emu_slots[slot] = region;
    }
    slots_used = next_slot > slots_used ? next_slot : slots_used;
    return region;
}

Region *emu_allocate(Space space, size_t size, Site site)
{
    Region *region = trial_affords(size) ? emu_map_region(space, size) : NULL;
    if (!region)
        return NULL;
    region->made_at = site;
    emu_profile_allocation(size);
    emu_bytes_allocated += size;
    if (emu_checking && space != SPACE_PINNED && emu_probe != EMU_PROBE_LAUNCHES_ONLY) {
        emu_ask_for_pages(region->bytes, region->size, region->size > emu_page_size());
        emu_poison(region);
    }
    emu_set_canary(region);
    return region;
}

void emu_release(Region *region, Site site)
{
    emu_check_canary(region);
    emu_drop_guard(region);
    munmap(region->bytes - MARGIN, region->size + 2 * MARGIN);
    if (region->bytes != region->start)
        munmap(region->start, region->size);
    emu_drop_shadow(region);
    emu_drop_contents(region);
    emu_drop_pieces(region);
    region->freed = true;
    region->freed_at = site;
    emu_bytes_allocated -= region->size;
    if (region->pool_use)
        *region->pool_use -= region->size;
}

void emu_free_everything(void)
{
    size_t cursor = 0;
    for (Region *region; (region = emu_next_allocation(&cursor));)
        emu_release(region, emu_call.site);
}

Region *emu_next_allocation(size_t *cursor)
{
    for (; *cursor < slots_used; ++*cursor) {
        Region *region = emu_slots[*cursor];
        if (region && !region->freed && !region->is_variable) {
            *cursor += slots_for(region->size);
            return region;
        }
    }
    return NULL;
}

bool emu_in_margin(const Region *region, uintptr_t address, size_t size)
{
    size_t margin = emu_in_heap((uintptr_t)region->start) ? MARGIN : 0;
    size_t offset = address - (uintptr_t)region->start + margin, room = region->size + 2 * margin;
    return !region->freed && offset < room && size <= room - offset;
}

Region *emu_region_near(const void *address)
{
    uintptr_t at = (uintptr_t)address;
    return emu_in_heap(at) ? emu_slots[(at - emu_heap_start) >> SLOT_SHIFT] : emu_variable_near(at);
}

Region *emu_region_at(const void *address)
{
    Region *region = emu_region_near(address);
    return region && !region->freed && emu_holds(region, (uintptr_t)address, 1) ? region : NULL;
}
