// What memory holds while only a sample of blocks runs.
//
// An input is made piece by piece, as it is touched. What a partial launch or a large copy should
// have written is unknown from then on, and the replay follows where such values go.

#include <stdlib.h>

#include "memory/packed.h"
#include "profile/profile.h"

enum { PIECE_BYTES = 64, MOST_STORES = 256 };

typedef struct Contents {
    EmuFiller *fill;
    const void *context;
    uint8_t *is_made; // a bit for each piece
    bool is_used[2];  // read, and written, by this launch
    uint32_t writers; // a bit for each launch of the profile that wrote here
} Contents;

static Region **used;
static size_t used_count;

// Evenly spaced among all the stores: when the list is full, every other one is dropped.
static struct {
    const void *addresses[MOST_STORES];
    size_t count, seen, spacing;
} stores;

static Contents *contents_of(Region *region)
{
    if (!region->contents)
        region->contents = emu_zeroed(1, sizeof(Contents));
    return region->contents;
}

void emu_drop_contents(Region *region)
{
    if (region->contents)
        free(region->contents->is_made);
    free(region->contents);
    region->contents = NULL;
}

void emu_fill_on_demand(const void *data, EmuFiller *fill, const void *context)
{
    API_CALL_ALWAYS();
    Region *region = emu_region_at(data);
    if (!region)
        return;
    emu_drop_contents(region);
    region->is_unknown = false;
    *contents_of(region) = (Contents){.fill = fill,
                                      .context = context,
                                      .is_made = emu_zeroed(region->size / PIECE_BYTES / 8 + 1, 1)};
}

void emu_expect_sampling(const void *data)
{
    API_CALL_ALWAYS();
    Region *region = emu_region_at(data);
    if (region)
        emu_pack(region);
}

void contents_make(Region *region, size_t offset, size_t size)
{
    const Contents *contents = contents_of(region);
    if (!contents->fill)
        return;
    for (size_t piece = offset / PIECE_BYTES; piece * PIECE_BYTES < offset + size; piece++) {
        size_t start = piece * PIECE_BYTES;
        if (start >= region->size || contents->is_made[piece / 8] >> piece % 8 & 1)
            continue;
        contents->is_made[piece / 8] |= 1 << piece % 8;
        size_t left = region->size - start;
        Packed *packed = region->packed;
        char *bytes =
            packed ? packed->pieces + emu_packed_offset(packed, start) : region->bytes + start;
        contents->fill(contents->context, start, left < PIECE_BYTES ? left : PIECE_BYTES,
                       (unsigned char *)bytes);
    }
}

void contents_use(Region *region, bool writes)
{
    Contents *contents = contents_of(region);
    if (!contents->is_used[0] && !contents->is_used[1]) {
        used = emu_grow(used, used_count, sizeof(Region *));
        used[used_count++] = region;
    }
    contents->is_used[writes] = true;
}

double contents_used_bytes(bool writes, bool only_largest)
{
    size_t bytes = 0;
    for (size_t i = 0; i < used_count; i++) {
        size_t size = contents_of(used[i])->is_used[writes] ? used[i]->size : 0;
        bytes = !only_largest ? bytes + size : size > bytes ? size : bytes;
    }
    return (double)bytes;
}

void contents_end_launch(bool ran_whole, uint32_t launch)
{
    bool read_unknown = false;
    for (size_t i = 0; i < used_count; i++)
        read_unknown |= contents_of(used[i])->is_used[false] && used[i]->is_unknown;
    if (read_unknown)
        contents_forget_stores();
    for (size_t i = 0; i < used_count; i++) {
        Contents *contents = contents_of(used[i]);
        used[i]->is_unknown |= contents->is_used[true] && (!ran_whole || read_unknown);
        contents->writers |= (uint32_t)contents->is_used[true] << launch;
        contents->is_used[false] = contents->is_used[true] = false;
    }
    size_t cursor = 0; // blocks that did not run may have written where none that ran has been
    for (Region *region; !ran_whole && (region = emu_next_allocation(&cursor));)
        region->is_unknown |= !region->contents && !emu_host_may_touch(region);
    free(used);
    used = NULL;
    used_count = 0;
}

void contents_skip_launch(uint32_t like)
{
    size_t cursor = 0;
    for (Region *region; (region = emu_next_allocation(&cursor));)
        region->is_unknown |= region->contents && region->contents->writers >> like & 1;
}

void contents_forget_stores(void)
{
    stores.count = stores.seen = 0;
    stores.spacing = 1;
}

void contents_note_store(uintptr_t address)
{
    if (stores.seen++ % stores.spacing)
        return;
    if (stores.count == MOST_STORES) {
        for (stores.count = 0; stores.count < MOST_STORES / 2; stores.count++)
            stores.addresses[stores.count] = stores.addresses[2 * stores.count];
        stores.spacing *= 2;
    }
    stores.addresses[stores.count++] = (const void *)address;
}

size_t emu_profiled_stores(const void *const **addresses)
{
    for (size_t i = 0; i < stores.count; i++) {
        const Region *region = emu_region_at(stores.addresses[i]);
        if (region && region->packed)
            emu_refresh_piece(region, (size_t)((const char *)stores.addresses[i] - region->start));
    }
    *addresses = stores.addresses;
    return stores.count;
}
