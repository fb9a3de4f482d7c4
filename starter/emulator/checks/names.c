// Words for threads, lines and places in memory. No address appears, so every run reads the same.

#include <math.h>
#include <string.h>

#include "checks/checks.h"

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
    Shape shape = emu_last_launch->shape;
    return emu_words("thread %s of block %s",
                     index_name(index_in(shape.block, thread), shape.block).text,
                     index_name(block, shape.grid).text);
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
    if (region->space == SPACE_SHARED && !strchr(region->name, ' '))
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

// "box[15][1]", and its bound if it lies outside.
static Words part_name(const char *name, const char *short_name, const SourceType *type,
                       long long offset, size_t size)
{
    char path[120] = "";
    source_path(type, offset, size, path, sizeof path);
    if (offset >= 0 && (size_t)offset + size <= type->size)
        return emu_words("%s%s", name, path);
    if (type->kind != TYPE_ARRAY)
        return emu_words("byte %lld of %s, which has %zu bytes", offset, name, type->size);
    return emu_words("%s%s, but %s has %zu %s", name, path, short_name, type->count,
                     type->element->kind == TYPE_ARRAY ? "rows" : "elements");
}

Words emu_slot_place_name(const Slot *slot, long long offset, size_t size)
{
    const SourceVariable *variable = slot->variable;
    if (!variable)
        return emu_words("byte %lld of a local variable, which has %zu bytes", offset, slot->size);
    return part_name(variable->name, variable->name, variable->type, offset, size);
}

Words emu_place_name(const Region *region, uintptr_t address, size_t size)
{
    long long offset = (long long)(address - (uintptr_t)region->start);
    size_t known = region->element_size         ? region->element_size
                   : region->struct_size > size ? region->struct_size
                                                : 0;
    long long unit = (long long)fmax((double)(known ? known : size), 1);
    Words name = emu_region_name(region);
    const SourceType *type = region->type;
    if (type && !region->described &&
        (type->kind != TYPE_ARRAY || type->element->kind >= TYPE_ARRAY))
        return part_name(name.text, region->name, type, offset, size);
    if (!known && (offset % unit || (long long)region->size % unit))
        return emu_words("byte %lld of %s, which has %zu bytes", offset, name.text, region->size);
    if (!region->pitch)
        return emu_words("element %lld of %s, which has %lld elements", floor_divide(offset, unit),
                         name.text, (long long)region->size / unit);
    long long pitch = (long long)region->pitch, row = floor_divide(offset, pitch);
    long long column = (offset - row * pitch) / unit, columns = (long long)region->row_bytes / unit;
    // An address alone does not tell which of its two indexes went too far.
    Words also = {0};
    if (row == (long long)region->rows && column == 0 && region->row_bytes == region->pitch)
        also = emu_words(" (row %lld, column %lld has that address too)", row - 1, columns);
    if (row == -1 && column >= pitch / unit - 4 && column > 0)
        also = emu_words(" (row 0, column %lld has that address too)", column - pitch / unit);
    return emu_words("row %lld, column %lld of %s, which has %zu row%s of %lld columns%s", row,
                     column, name.text, region->rows, region->rows == 1 ? "" : "s", columns,
                     also.text);
}

void emu_name_variable(Region *region, const PtxSymbol *symbol)
{
    const SourceVariable *variable = symbol->variables;
    const SourceType *type =
        variable && variable->type->size == symbol->size ? variable->type : NULL;
    if (variable)
        snprintf(region->name, sizeof region->name, "%s", variable->name);
    else
        source_unmangle(symbol->name, region->name, sizeof region->name);
    region->type = type;
    while (type && type->kind == TYPE_ARRAY)
        type = type->element;
    region->element_size = type ? type->size : 0;
}

static void learn_pointee(const void *pointer, const SourceType *type)
{
    Region *region = type->kind == TYPE_POINTER ? emu_region_at(*(void *const *)pointer) : NULL;
    if (region && type->element)
        region->struct_size = type->element->kind == TYPE_STRUCT ? type->element->size : 0;
}

void emu_learn_element_types(const Launch *launch)
{
    const Program *program = launch->program;
    const PtxFunction *kernel = program->kernel;
    for (size_t i = 0; i < kernel->parameter_count && i < kernel->source_parameter_count; i++)
        if (kernel->parameters[i]->size == sizeof(void *))
            learn_pointee(launch->arguments[i], kernel->source_parameters[i]->type);
}
