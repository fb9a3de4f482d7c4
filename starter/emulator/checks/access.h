// Checking one load or store.

#ifndef CHECKS_ACCESS_H
#define CHECKS_ACCESS_H

#include "memory/region.h"

enum {
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,
    ACCESS_ATOMIC = 4,
    ACCESS_VOLATILE = 8,
    ACCESS_IN_FLIGHT = 16,  // an asynchronous copy has begun to write here
    ACCESS_HANDS_OVER = 32, // an atomic exchange, or compare-and-swap
};

// Called before the access, by a kernel or by the host. It returns only if going on is safe.
void emu_check_access(uintptr_t address, size_t size, unsigned how, Site site);
void emu_check_host_access(uintptr_t address, size_t size, unsigned how, Site site);
void emu_check_texel(const Region *region, const char *texel, size_t size, Site site);

// An access that is not inside any live region.
void emu_check_stray(uintptr_t address, size_t size, unsigned how, Site site);

// Stops the kernel, as a card does.
_Noreturn void emu_misaligned(uintptr_t address, size_t alignment, Site site);

// Whether this launch has made a misaligned pointer to vectors.
bool emu_has_misaligned_pointer(void);
void emu_forget_misaligned_pointers(void);

// Reads of unwritten memory are reported when the launch ends, unless a race has explained them.
void emu_excuse_unwritten_read(uintptr_t address, size_t size);
void emu_access_end_launch(void);

const char *emu_access_name(unsigned how); // "Read"

#endif
