// The kinds of work that the emulator counts, and limits on them.

#ifndef COURSE_COUNTS_H
#define COURSE_COUNTS_H

#include <stdbool.h>

#include "emulator/include/emulator.h"
#include "util/arena.h"

typedef enum {
    COUNT_LAUNCHES,
    COUNT_THREADS,
    COUNT_FETCHES,
    COUNT_LOADS,
    COUNT_STORES,
    COUNT_SHARED_LOADS,
    COUNT_LOAD_SECTORS,
    COUNT_STORE_SECTORS,
    COUNT_BANK_CONFLICTS,
    COUNT_BYTES_TO_HOST,
    COUNT_KINDS,
} CountKind;

const char *count_key(CountKind kind);  // as in manifests and JSON: "load_sectors"
const char *count_noun(CountKind kind); // for people: "32-byte sectors loaded"
uint64_t count_value(const EmuCounts *counts, CountKind kind);

// Per output. Without a limit, `least` is 0 and `most` is infinite.
typedef struct {
    double least, most;
} WorkLimit;

// "at most 4", "1 to 4" and so on, or NULL if there is no limit.
const char *work_limit_text(Arena *arena, WorkLimit limit);

#endif
