// Packing and unpacking a region.

#include "memory/packed.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SMALLEST_PACKED = 16 << 20 };

// A piece at the region's end may be cut short, and none has the number 0.
static size_t room_for(const Region *region)
{
    return (region->size / PACKED_PIECE + 2) * PACKED_PIECE;
}

void emu_pack(Region *region)
{
    if (region->packed || region->size < SMALLEST_PACKED || region->space != SPACE_DEVICE)
        return;
    char *pieces = mmap(NULL, room_for(region), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pieces == MAP_FAILED)
        return;
    emu_ask_for_pages(pieces, room_for(region), false);
    region->packed = emu_zeroed(1, sizeof(Packed));
    region->packed->pieces = pieces;
    region->packed->numbers = emu_zeroed(room_for(region) / PACKED_PIECE, sizeof(uint32_t));
}

void emu_refresh_piece(const Region *region, size_t offset)
{
    size_t number = region->packed->numbers[offset / PACKED_PIECE];
    size_t start = offset - offset % PACKED_PIECE, left = region->size - start;
    if (number)
        memcpy(region->bytes + start, region->packed->pieces + number * PACKED_PIECE,
               left < PACKED_PIECE ? left : PACKED_PIECE);
}

void emu_unpack(Region *region)
{
    for (size_t offset = 0; region->packed && offset < region->size; offset += PACKED_PIECE)
        emu_refresh_piece(region, offset);
    emu_drop_pieces(region);
}

void emu_drop_pieces(Region *region)
{
    if (!region->packed)
        return;
    munmap(region->packed->pieces, room_for(region));
    free(region->packed->numbers);
    free(region->packed);
    region->packed = NULL;
}
