// Regions: the pieces of memory that a kernel may touch, and how to find one by address.
//
// Allocations lie far apart in a stretch of addresses that nothing else uses, so a stray index
// lands near its own array and in no other. So do the variables of modules.

#ifndef MEMORY_REGION_H
#define MEMORY_REGION_H

#include "api/api.h"

typedef enum {
    SPACE_DEVICE,
    SPACE_MANAGED,
    SPACE_PINNED,
    SPACE_ARRAY,
    SPACE_CONSTANT,
    SPACE_SHARED,
} Space;

typedef struct {
    char *start; // as the program knows it; the host may be unable to read it there
    char *bytes; // where the emulator reads and writes it
    size_t size;
    Space space;
    bool is_variable; // not an allocation: a variable, or host memory that was registered
    bool freed;
    Site made_at, freed_at;
    uint64_t serial; // counts allocations

    // In the program's own terms. Without a pitch it is a plain array.
    char name[48];
    size_t element_size; // or 0 if that is not known
    size_t row_bytes, rows, pitch;
    bool described, is_output; // by emu_describe: it is a harness's
    size_t declared_size;      // of an element, by the type of the pointer that received it, or 0

    unsigned host_flags; // of pinned memory
    size_t *pool_use;    // the count of the pool that it came from, or NULL

    const struct SourceType *type; // of a variable, if the PTX describes it
    size_t struct_size; // of an element, if a kernel's parameter points here and to structs

    // For the profiler; see profile/contents.c.
    struct Contents *contents;
    bool is_unknown;
    struct Packed *packed; // or NULL; see memory/packed.h

    // For the checks; see checks/shadow.h.
    uint8_t *written; // a flag for each byte, or NULL once all are written
    char *filler;     // what the unwritten bytes hold, or NULL for the poison
    struct Cell *cells;
    unsigned cell_shift;
    uint32_t *sectors;
    uint8_t *origins;
} Region;

// Each slot of the address space belongs to at most one allocation.
enum { SLOT_SHIFT = 22, SLOT_COUNT = 1 << 15 };
extern uintptr_t emu_heap_start;
extern Region *emu_slots[SLOT_COUNT];

static inline bool emu_in_heap(uintptr_t address)
{
    return (address - emu_heap_start) >> SLOT_SHIFT < SLOT_COUNT;
}

static inline bool emu_holds(const Region *region, uintptr_t address, size_t size)
{
    size_t offset = address - (uintptr_t)region->start;
    return offset < region->size && size <= region->size - offset;
}

static inline bool emu_host_may_touch(const Region *region)
{
    return region->space == SPACE_MANAGED || region->space == SPACE_PINNED;
}

void emu_unpack(Region *region);

// Where the emulator finds the byte at one of the program's addresses. The region may be NULL.
static inline char *emu_bytes_at(Region *region, const void *address)
{
    if (region && region->packed)
        emu_unpack(region);
    return region ? region->bytes + ((const char *)address - region->start) : (char *)address;
}

// The region that an address is in or strays from, freed ones included, or NULL.
Region *emu_region_near(const void *address);
Region *emu_variable_near(uintptr_t address);

// The live region that holds the byte at an address, or NULL.
Region *emu_region_at(const void *address);

// NULL if there is no room. The memory starts on a page, and counts as unwritten.
Region *emu_allocate(Space space, size_t size, Site site);
Region *emu_map_region(Space space, size_t size); // the same, zeroed and not counted
size_t emu_page_size(void);

// Gives a variable that is alone on its pages a second view of them, as its `bytes`.
void emu_map_again(Region *region);

void emu_release(Region *region, Site site);
void emu_free_everything(void);

// Whether a stray access can be let through without harm.
bool emu_in_margin(const Region *region, uintptr_t address, size_t size);

// Walks the live allocations: start with `*cursor` at 0.
Region *emu_next_allocation(size_t *cursor);
extern uint64_t emu_allocations_made;
extern size_t emu_bytes_allocated;

// Memory for a variable of a module. It is never a leak, and outlives a reset of the device.
Region *emu_allocate_variable(Space space, size_t size, const char *name);

Region *emu_add_variable(Space space, const void *address, size_t size, const char *name);
void emu_remove_variable(Region *region);
Region *emu_next_variable(size_t *cursor);

// An array's texels are packed in a region.
typedef struct {
    cudaArray_const_t handle;
    Region *region;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; // an unused axis is 0
    size_t texel_size;
    unsigned flags;
    Site format_site; // the line that chose the format
} Array;

static inline size_t emu_at_least_1(size_t size)
{
    return size ? size : 1;
}

// NULL, and the present call fails, if there is no such array.
Array *emu_find_array(cudaArray_const_t handle);

enum { MOST_LEVELS = 18 };

typedef struct {
    cudaArray_t levels[MOST_LEVELS];
    unsigned level_count;
} Mipmap;

// The bytes in one texel, or 0 if no texture can have this format.
size_t emu_texel_size(const struct cudaChannelFormatDesc *format);

// One side of a copy: rows `pitch` bytes apart, in slices `slice` bytes apart.
typedef struct {
    char *start;
    size_t pitch, slice;
} Rows;

static inline char *emu_row_of(Rows rows, size_t y, size_t z)
{
    return rows.start + z * rows.slice + y * rows.pitch;
}

// Checks and makes any copy. The extent's width is in bytes.
cudaError_t emu_copy(Rows dst, Rows src, struct cudaExtent extent, enum cudaMemcpyKind kind);

#endif
