// What one instruction of a warp costs on a card. An access that is wider than the card can make at
// once, or than its alignment allows, is several requests.

#ifndef CHECKS_TRAFFIC_H
#define CHECKS_TRAFFIC_H

#include "execution/observer.h"

enum { SECTOR_SHIFT = 5, SECTOR_SIZE = 1 << SECTOR_SHIFT, BANKS = 32 };

size_t emu_request_size(const Access *access);
size_t emu_bank_conflicts_of(const Access *access); // extra passes over shared memory

// Lanes that touch all of the access's sectors between them. Those left out repeat an earlier one.
uint32_t emu_lanes_for_sectors(const Access *access);

#endif
