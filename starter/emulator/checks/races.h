// Races: two threads of a launch touch the same byte, one of them writes, and nothing orders them.
// Order comes from a barrier, from __syncwarp, or from an atomic that follows a fence.

#ifndef CHECKS_RACES_H
#define CHECKS_RACES_H

#include "execution/grid.h"
#include "memory/region.h"

void emu_check_race(Region *region, size_t offset, size_t size, unsigned how, Site site);

void emu_races_begin_launch(void);
void emu_races_begin_block(void);
void emu_races_pass_barrier(void);
void emu_races_sync_warp(Warp *warp, uint32_t lanes);
void emu_races_copy_arrived(uintptr_t address, size_t size, Site site);

// The running thread has used an atomic or a volatile flag. It learns of all that has been
// published, and publishes what came before if it has passed a fence or `hands_over` a lock.
void emu_races_signal(bool hands_over);

// A write that stores what was there already harms nobody. The checks run before the store, so such
// writes are judged when their thread next stops.
extern size_t emu_writes_in_doubt;
void emu_judge_writes_in_doubt(void);

#endif
