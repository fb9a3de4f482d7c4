// The checks on a kernel's access to a live region: row padding, unwritten bytes, races, counts.

#include "checks/access.h"

#include <string.h>

#include "checks/findings.h"
#include "checks/races.h"
#include "checks/shadow.h"
#include "checks/traffic.h"
#include "execution/grid.h"

typedef struct {
    Site site;
    uintptr_t address;
    bool excused;
    char message[MESSAGE_SIZE];
} UnwrittenRead;

static UnwrittenRead unwritten_reads[16];
static size_t unwritten_read_count;

const char *emu_access_name(unsigned how)
{
    return how & ACCESS_ATOMIC  ? "Atomic operation on"
           : how & ACCESS_WRITE ? "Write to"
                                : "Read of";
}

static void note_unwritten_read(const Region *region, uintptr_t address, size_t size, Site site)
{
    for (size_t i = 0; i < unwritten_read_count; i++)
        if (unwritten_reads[i].site == site)
            return;
    if (unwritten_read_count == COUNT_OF(unwritten_reads) || emu_reported("uninitialized", site))
        return;
    UnwrittenRead *read = &unwritten_reads[unwritten_read_count++];
    *read = (UnwrittenRead){.site = site, .address = address};
    snprintf(read->message, sizeof read->message,
             "Read of memory that nothing has written: %s, in %s.",
             emu_place_name(region, address, size).text,
             emu_thread_name(emu_grid.thread, blockIdx).text);
}

void emu_excuse_unwritten_read(uintptr_t address, size_t size)
{
    for (size_t i = 0; i < unwritten_read_count; i++)
        unwritten_reads[i].excused |= unwritten_reads[i].address - address < size;
}

void emu_access_end_launch(void)
{
    for (size_t i = 0; i < unwritten_read_count; i++)
        if (!unwritten_reads[i].excused)
            emu_report("uninitialized", unwritten_reads[i].site, "%s", unwritten_reads[i].message);
    unwritten_read_count = 0;
    emu_forget_misaligned_pointers();
}

// A store may not touch the padding of a row. A load may, if it also takes in a pixel.
static inline bool strays_into_padding(const Region *region, size_t offset, size_t size,
                                       unsigned how)
{
    if (region->pitch == region->row_bytes)
        return false;
    size_t column = offset % region->pitch;
    if (how & ACCESS_WRITE)
        return column + size > region->row_bytes;
    return column >= region->row_bytes && column + size <= region->pitch;
}

static void report_padding(const Region *region, uintptr_t address, size_t size, unsigned how,
                           Site site)
{
    if (emu_reported("out-of-bounds", site))
        return;
    size_t column = (address - (uintptr_t)region->start) % region->pitch;
    if (column < region->row_bytes)
        address += region->row_bytes - column;
    emu_report_in_thread("out-of-bounds", site, "%s the padding after a row: %s",
                         emu_access_name(how), emu_place_name(region, address, size).text);
}

static inline Region *region_of(uintptr_t address)
{
    if (emu_in_heap(address))
        return emu_slots[(address - emu_heap_start) >> SLOT_SHIFT];
    return emu_variable_near(address);
}

void emu_check_access(uintptr_t address, size_t size, unsigned how, Site site)
{
    Region *region = region_of(address);
    if (!region || region->freed || !emu_holds(region, address, size)) {
        emu_check_stray(address, size, how, site);
        return;
    }
    if (region->space == SPACE_CONSTANT && how & ACCESS_WRITE)
        emu_report_in_thread("out-of-bounds", site, "Write to %s, which is __constant__",
                             region->name);
    if (region->space == SPACE_CONSTANT)
        return;
    if (region->space == SPACE_SHARED && region->block_seen != emu_grid.block_began) {
        region->block_seen = emu_grid.block_began;
        emu_poison(region);
    }

    size_t offset = address - (uintptr_t)region->start;
    if (strays_into_padding(region, offset, size, how)) {
        report_padding(region, address, size, how, site);
        return;
    }
    if (region->written) {
        if (how & ACCESS_READ && !region->written[offset] && emu_is_unwritten(region, offset, size))
            note_unwritten_read(region, address, size, site);
        if (how & ACCESS_WRITE)
            memset(region->written + offset, 1, size);
    }
    emu_check_race(region, offset, size, how, site);
    emu_count_access(region, offset, size, how, site);
}

void emu_check_texel(const Region *region, const char *texel, size_t size, Site site)
{
    uintptr_t address = (uintptr_t)texel;
    size_t offset = address - (uintptr_t)region->start;
    if (!emu_holds(region, address, size))
        emu_check_stray(address, size, ACCESS_READ, site);
    else if (strays_into_padding(region, offset, size, ACCESS_READ))
        report_padding(region, address, size, ACCESS_READ, site);
    else if (emu_is_unwritten(region, offset, size))
        note_unwritten_read(region, address, size, site);
}
