// Memory for the emulator's own records.

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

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

void emu_ask_for_pages(void *memory, size_t size, bool at_once)
{
    size_t in_page = (uintptr_t)memory % (size_t)getpagesize();
    char *start = (char *)memory - in_page;
    if (size >= LARGE_PAGE)
        madvise(start, in_page + size, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    if (at_once)
        madvise(start, in_page + size, MADV_POPULATE_WRITE);
#else
    (void)at_once;
#endif
}
