// The checks on a kernel's access to a live region: constants, row padding and unwritten bytes.

#include <stdlib.h>
#include <string.h>

#include "checks/checks.h"
#include "checks/shadow.h"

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
    return how & ACCESS_ATOMIC && how & ACCESS_READ && how & ACCESS_WRITE ? "Atomic operation on"
           : how & ACCESS_WRITE                                           ? "Write to"
                                                                          : "Read of";
}

static void note_unwritten_read(const Region *region, size_t offset, size_t size, Site site,
                                unsigned thread)
{
    for (size_t i = 0; i < unwritten_read_count; i++)
        if (unwritten_reads[i].site == site)
            return;
    if (unwritten_read_count == COUNT_OF(unwritten_reads) || emu_reported("uninitialized", site))
        return;
    UnwrittenRead *read = &unwritten_reads[unwritten_read_count++];
    *read = (UnwrittenRead){.site = site, .address = (uintptr_t)region->start + offset};
    snprintf(read->message, sizeof read->message,
             "Read of memory that nothing has written: %s, in %s.",
             emu_place_name(region, read->address, size).text,
             emu_thread_name(thread, emu_running.block).text);
}

void emu_excuse_unwritten_read(uintptr_t address, size_t size)
{
    for (size_t i = 0; i < unwritten_read_count; i++)
        unwritten_reads[i].excused |= unwritten_reads[i].address - address < size;
}

static void end_launch(const Launch *launch)
{
    (void)launch;
    for (size_t i = 0; i < unwritten_read_count; i++)
        if (!unwritten_reads[i].excused)
            emu_report("uninitialized", unwritten_reads[i].site, "%s", unwritten_reads[i].message);
    unwritten_read_count = 0;
}

// A store may not touch the padding of a row. A load may, if it also takes in a pixel.
static inline bool is_in_padding(const Region *region, size_t column, size_t size, unsigned how)
{
    if (how & ACCESS_WRITE)
        return column + size > region->row_bytes;
    return column >= region->row_bytes && column + size <= region->pitch;
}

static void report_padding(const Region *region, size_t offset, size_t size, unsigned how,
                           Site site, unsigned thread)
{
    if (emu_reported("out-of-bounds", site))
        return;
    size_t column = offset % region->pitch;
    offset += column < region->row_bytes ? region->row_bytes - column : 0;
    emu_running.thread = thread;
    emu_report_in_thread("out-of-bounds", site, "%s the padding after a row: %s",
                         emu_access_name(how),
                         emu_place_name(region, (uintptr_t)region->start + offset, size).text);
}

// The same test for all lanes at once, as a range of columns.
static uint32_t narrow_lanes_in_padding(const Access *access)
{
    const Region *region = access->region;
    size_t first = region->row_bytes, end = region->pitch;
    if (access->how & ACCESS_WRITE)
        first -= access->size - 1;
    else
        end -= access->size - 1;
    if (end <= first)
        return 0;
    return access->lanes &
           emu_last_launch->code->lanes_in_columns(access->offset, (uint32_t)region->pitch,
                                                   (uint32_t)first, (uint32_t)(end - first));
}

static uint32_t lanes_in_padding(const Access *access)
{
    const Region *region = access->region;
    if (region->size <= NARROW_BYTES && region->size / NARROW_ROWS < region->pitch &&
        region->pitch <= NARROW_BYTES && access->size <= region->row_bytes &&
        region->row_bytes < region->pitch)
        return narrow_lanes_in_padding(access);
    uint32_t found = 0;
    EACH_LANE (lane, access->lanes) {
        size_t column = access->offset[lane] % region->pitch;
        found |= (uint32_t)is_in_padding(region, column, access->size, access->how) << lane;
    }
    return found;
}

// Only the start of a struct that is copied need have been written.
static void check_written(const Access *access, uint32_t lanes)
{
    const Region *region = access->region;
    uint8_t *written = region->written;
    size_t size = access->size;
    bool reads = access->how & ACCESS_READ && !(access->how & ACCESS_COPIES && access->op->offset);
    EACH_LANE (lane, reads ? lanes : 0) {
        size_t offset = access->offset[lane];
        if (!written[offset] && emu_is_unwritten(region, offset, size))
            note_unwritten_read(region, offset, size, access->site, access->first_thread + lane);
    }
    EACH_LANE (lane, access->how & ACCESS_WRITE ? lanes : 0) {
        if (size == 4)
            memset(written + access->offset[lane], 1, 4);
        else
            memset(written + access->offset[lane], 1, size);
    }
}

static void check_access(const Access *access)
{
    Region *region = access->region;
    if (region->space == SPACE_CONSTANT) {
        emu_running.thread = access->first_thread + first_lane(access->lanes);
        if (access->how & ACCESS_WRITE)
            emu_report_in_thread("out-of-bounds", access->site,
                                 "Write to %s, which is __constant__", region->name);
        return;
    }
    uint32_t strays = region->pitch == region->row_bytes ? 0 : lanes_in_padding(access);
    if (strays)
        report_padding(region, access->offset[first_lane(strays)], access->size, access->how,
                       access->site, access->first_thread + first_lane(strays));
    if (region->written && emu_checking_lightly) {
        free(region->written);
        region->written = NULL;
    }
    if (region->written)
        check_written(access, access->lanes & ~strays);
}

static bool is_all_readable(const Region *region)
{
    return region->pitch == region->row_bytes && !region->written;
}

static void check_texel(const TexelRead *read)
{
    const Region *region = read->region;
    uintptr_t address = (uintptr_t)region->start + read->offset;
    if (!emu_holds(region, address, read->size)) {
        emu_running.thread = read->thread;
        emu_mishap_check.mishap(&(Mishap){MISHAP_STRAY, read->site, .how = ACCESS_READ,
                                          .address = address, .size = read->size,
                                          .region = region});
        if (!emu_in_margin(region, address, read->size))
            emu_stop_kernel(cudaErrorIllegalAddress);
    } else if (region->pitch != region->row_bytes &&
               is_in_padding(region, read->offset % region->pitch, read->size, ACCESS_READ)) {
        report_padding(region, read->offset, read->size, ACCESS_READ, read->site, read->thread);
    } else if (region->written && !region->written[read->offset] &&
               emu_is_unwritten(region, read->offset, read->size)) {
        note_unwritten_read(region, read->offset, read->size, read->site, read->thread);
    }
}

static void begin_block(const Block *block)
{
    for (size_t i = 0; i < block->launch->program->shared_count; i++)
        emu_poison(&block->shared[i]);
}

const Observer emu_access_check = {.begin_launch = emu_learn_element_types,
                                   .end_launch = end_launch,
                                   .begin_block = begin_block,
                                   .access = check_access,
                                   .texel = check_texel,
                                   .ignores_texels = is_all_readable};
