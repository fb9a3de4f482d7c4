// An arena is a chain of ordinary allocations, so the sanitizers still see each one.

#include "util/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/error.h"

struct ArenaBlock {
    struct ArenaBlock *older;
    max_align_t bytes[];
};

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    struct ArenaBlock *block = NULL;
    if (size == 0 || count <= (SIZE_MAX / 2) / size)
        block = calloc(1, sizeof *block + count * size);
    if (!block) {
        fputs("interlab: out of memory\n", stderr);
        exit(EXIT_FAULT);
    }
    block->older = arena->newest;
    arena->newest = block;
    return block->bytes;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t size)
{
    // The capacity is the next power of two, so it need not be stored.
    if (count & (count - 1))
        return items;
    void *larger = arena_alloc(arena, count ? 2 * count : 1, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = arena_alloc(arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        struct ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
