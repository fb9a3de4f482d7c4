// The checks on kernels. Each is an observer, and session.c adds them.

#ifndef CHECKS_CHECKS_H
#define CHECKS_CHECKS_H

#include "checks/findings.h"
#include "execution/machine.h"

extern const Observer emu_mishap_check;    // mishaps.c: words for what the executor itself notices
extern const Observer emu_access_check;    // access.c: padding, constants and unwritten memory
extern const Observer emu_race_check;      // races.c
extern const Observer emu_order_keeper;    // ordering.c
extern const Observer emu_copy_keeper;     // batches.c: asynchronous copies
extern const Observer emu_variable_check;  // variables.c: unset variables, and indexes past a bound
extern const Observer emu_idle_check;      // idle.c: grids that are far too large
extern const Observer emu_work_check;      // work_limit.c
extern const Observer emu_word_counter;    // counts.c
extern const Observer emu_traffic_counter; // traffic.c
extern const Observer emu_origin_tracker;  // origins.c
extern const Observer emu_shuffle_check;   // likewise

// Without races or unwritten memory, which cost the most.
extern bool emu_checking_lightly;
extern bool emu_printing_counts;
extern uint64_t emu_idle_warps; // in this call

// idle_proof.c: whether it is certain that this block, and those after it along x, do nothing.
bool emu_row_is_idle_from(const Launch *launch, uint3 first);

// Adds up where the words of the output came from, and forgets every origin.
void emu_count_output_origins(void);

const char *emu_access_name(unsigned how); // "Read of"

// Reads of unwritten memory are reported when the launch ends, unless a race has explained them.
void emu_excuse_unwritten_read(uintptr_t address, size_t size);

// "sum", or "w[4], but w has 4 elements". The offset may lie outside the slot.
Words emu_slot_place_name(const Slot *slot, long long offset, size_t size);

// Gives the regions that a kernel's parameters point to the types that they point to.
void emu_learn_element_types(const Launch *launch);

#endif
