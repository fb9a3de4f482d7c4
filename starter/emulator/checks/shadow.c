// Shadow memory. It is made on first use, so a program pays only for what its kernels touch.

#include "checks/shadow.h"

#include <stdlib.h>
#include <string.h>

static const union {
    uint32_t word;
    char bytes[4];
} poison = {0xffc5a3e1};

void emu_fit_cells(Region *region, bool by_bytes)
{
    Cell *words = region->cells;
    region->cell_shift = by_bytes ? 0 : 2;
    size_t count = (region->size >> region->cell_shift) + 1;
    region->cells = emu_zeroed(count, sizeof(Cell));
    size_t size = count * sizeof(Cell); // a kernel may touch few of very many
    emu_ask_for_pages(region->cells, size, size > 4 * emu_page_size() && size < 2 * LARGE_PAGE);
    for (size_t i = 0; words && i < region->size; i++)
        if (words[i / 4].write || words[i / 4].read)
            region->cells[i] = words[i / 4];
    free(words);
}

static void mark_unwritten(Region *region)
{
    if (region->written)
        memset(region->written, 0, region->size);
    else
        region->written = emu_zeroed(region->size + 1, 1);
}

void emu_poison(Region *region)
{
    size_t done = region->size < sizeof poison ? region->size : sizeof poison;
    memcpy(region->bytes, poison.bytes, done);
    for (; done < region->size; done *= 2)
        memcpy(region->bytes + done, region->bytes,
               done < region->size - done ? done : region->size - done);
    mark_unwritten(region);
}

void emu_mark_filler(Region *region)
{
    if (!region->filler)
        region->filler = emu_zeroed(region->size + 1, 1);
    memcpy(region->filler, region->bytes, region->size);
    mark_unwritten(region);
}

bool emu_is_unwritten(const Region *region, size_t offset, size_t size)
{
    if (!region->written)
        return false;
    if (region->space == SPACE_MANAGED) {
        // Libraries write here unseen, and one byte of theirs could match the poison by chance.
        size += offset % 4;
        offset -= offset % 4;
        size = size < 4 && offset + 4 <= region->size ? 4 : size;
    }
    for (size_t i = offset; i < offset + size; i++)
        if (region->written[i] ||
            region->bytes[i] != (region->filler ? region->filler[i] : poison.bytes[i % 4]))
            return false;
    return true;
}

void emu_copy_written(Region *to, const char *dst, const Region *from, const char *src, size_t size)
{
    if (!to->written)
        return;
    uint8_t *flags = to->written + (dst - to->start);
    if (from && from->written && from->space != SPACE_MANAGED) {
        memmove(flags, from->written + (src - from->start), size);
    } else if (size == to->size) {
        free(to->written);
        to->written = NULL;
    } else {
        memset(flags, 1, size);
    }
    bool is_last_row = to->written && flags + size == to->written + to->size;
    if (is_last_row && to->space == SPACE_ARRAY && !memchr(to->written, 0, to->size)) {
        free(to->written);
        to->written = NULL;
    }
}

void emu_drop_cells(Region *region)
{
    free(region->cells);
    region->cells = NULL;
}

void emu_drop_shadow(Region *region)
{
    emu_drop_cells(region);
    free(region->written);
    free(region->filler);
    free(region->sectors);
    free(region->origins);
    region->written = NULL;
    region->filler = NULL;
    region->sectors = NULL;
    region->origins = NULL;
}
