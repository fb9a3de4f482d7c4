// A huge region of which a profile touches only scattered bits would cost a page fault for each
// bit. While it is packed, the pieces that have been touched lie side by side elsewhere, and its
// own bytes are out of date. A kernel's aligned loads and stores go to the pieces. Anything else
// must unpack the region first, as emu_bytes_at does.

#ifndef MEMORY_PACKED_H
#define MEMORY_PACKED_H

#include "memory/region.h"

enum { PACKED_PIECE = 256 };

typedef struct Packed {
    char *pieces;
    uint32_t *numbers; // for each piece of the region: which of those it is, or 0
    uint32_t count;
} Packed;

// Only for a region that nothing has touched. One that is too small to gain stays as it is.
void emu_pack(Region *region);

// Where a byte is among the pieces.
static inline size_t emu_packed_offset(Packed *packed, size_t offset)
{
    uint32_t *number = &packed->numbers[offset / PACKED_PIECE];
    if (!*number)
        *number = ++packed->count;
    return (size_t)*number * PACKED_PIECE + offset % PACKED_PIECE;
}

// Brings the region's own bytes up to date around one offset.
void emu_refresh_piece(const Region *region, size_t offset);

void emu_drop_pieces(Region *region);

#endif
