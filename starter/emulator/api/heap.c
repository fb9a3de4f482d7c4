// Memory for the emulator's own records.

#include <stdio.h>
#include <stdlib.h>

#include "api/api.h"

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("The emulator has run out of memory.\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    return memory;
}

void *emu_zeroed(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

// The room doubles whenever the count reaches a power of two.
void *emu_grow(void *items, size_t count, size_t size)
{
    if (count & (count - 1))
        return items;
    return or_exit(reallocarray(items, count ? 2 * count : 1, size));
}
