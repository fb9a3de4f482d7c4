// A list of cases to run an answer on. harness/case.h says what a case is.

#ifndef CASES_CASES_H
#define CASES_CASES_H

#include "reference/protocol.h"
#include "util/arena.h"

// Starts as {.arena = arena}. A case's bytes and its key belong to whoever made them.
typedef struct {
    Arena *arena;
    Case *items;
    const Key **keys; // for each case: what passes, or NULL
    size_t count;
} Cases;

// Adds a case, and gives it the emulator's usual limits. Returns the list's own copy.
Case *cases_add(Cases *cases, const Case *c, const Key *key);

// Adds those of another list that have this purpose.
void cases_add_all(Cases *cases, const Cases *from, Purpose purpose);

// The smallest first. Those of one size keep their order.
void cases_sort_by_size(Cases *cases);

// The first with this purpose, or NULL.
const Case *cases_find(const Cases *cases, Purpose purpose);

#endif
