// Words for threads, lines and places in memory. No address appears, so every run reads the same.

#include "checks/findings.h"
#include "execution/grid.h"

Words emu_words(const char *format, ...)
{
    Words words;
    FORMAT_INTO(words.text, format);
    return words;
}

static Words index_name(uint3 index, dim3 size)
{
    if (size.z > 1)
        return emu_words("(%u, %u, %u)", index.x, index.y, index.z);
    return size.y > 1 ? emu_words("(%u, %u)", index.x, index.y) : emu_words("%u", index.x);
}

Words emu_thread_name(unsigned thread, uint3 block)
{
    return emu_words("thread %s of block %s",
                     index_name(emu_grid.thread_indexes[thread], blockDim).text,
                     index_name(block, gridDim).text);
}

Words emu_site_name(Site site)
{
    SourceLine place;
    if (!emu_find_line(site, &place))
        return emu_words("a line of library code");
    return emu_words("%s:%d", place.file, place.line);
}

Words emu_region_name(const Region *region)
{
    if (region->space == SPACE_SHARED && region->element_size)
        return emu_words("__shared__ %s", region->name);
    if (region->name[0])
        return emu_words("%s", region->name);
    const char *kind = region->space == SPACE_ARRAY ? "array" : "memory";
    SourceLine place;
    if (!emu_find_line(region->made_at, &place))
        return emu_words("an allocation");
    return emu_words("the %s allocated at %s:%d", kind, place.file, place.line);
}

static long long floor_divide(long long a, long long b)
{
    return a / b - (a % b < 0);
}

Words emu_place_name(const Region *region, uintptr_t address, size_t size)
{
    long long offset = (long long)(address - (uintptr_t)region->start);
    long long unit = (long long)(region->element_size ? region->element_size : size);
    Words name = emu_region_name(region);
    if (!region->element_size && (offset % unit || (long long)region->size % unit))
        return emu_words("byte %lld of %s, which has %zu bytes", offset, name.text, region->size);
    if (!region->pitch)
        return emu_words("element %lld of %s, which has %lld elements", floor_divide(offset, unit),
                         name.text, (long long)region->size / unit);
    long long pitch = (long long)region->pitch, row = floor_divide(offset, pitch);
    return emu_words("row %lld, column %lld of %s, which has %zu rows of %lld columns", row,
                     (offset - row * pitch) / unit, name.text, region->rows,
                     (long long)region->row_bytes / unit);
}
