// The names of the counts.

#include "course/counts.h"

#include <math.h>
#include <string.h>

// clang-format off
#define KIND(field, noun) {#field, noun, offsetof(EmuCounts, field)}
// clang-format on

static const struct {
    const char *key, *noun;
    size_t offset;
} kinds[COUNT_KINDS] = {
    [COUNT_LAUNCHES] = KIND(launches, "launches"),
    [COUNT_THREADS] = KIND(threads, "threads"),
    [COUNT_FETCHES] = KIND(fetches, "texture fetches"),
    [COUNT_LOADS] = KIND(loads, "words loaded from global memory"),
    [COUNT_STORES] = KIND(stores, "words stored to global memory"),
    [COUNT_SHARED_LOADS] = KIND(shared_loads, "words loaded from shared memory"),
    [COUNT_LOAD_SECTORS] = KIND(load_sectors, "32-byte sectors loaded"),
    [COUNT_STORE_SECTORS] = KIND(store_sectors, "32-byte sectors stored"),
    [COUNT_BANK_CONFLICTS] = KIND(bank_conflicts, "bank conflicts"),
    [COUNT_BYTES_TO_HOST] = KIND(bytes_to_host, "bytes sent to the host"),
};

const char *count_key(CountKind kind)
{
    return kinds[kind].key;
}

const char *count_noun(CountKind kind)
{
    return kinds[kind].noun;
}

uint64_t count_value(const EmuCounts *counts, CountKind kind)
{
    uint64_t value = 0;
    memcpy(&value, (const char *)counts + kinds[kind].offset, sizeof value);
    return value;
}

const char *work_limit_text(Arena *arena, WorkLimit limit)
{
    if (isinf(limit.most))
        return limit.least > 0 ? arena_printf(arena, "at least %g", limit.least) : NULL;
    if (limit.least > 0)
        return arena_printf(arena, "%g to %g", limit.least, limit.most);
    return limit.most > 0 ? arena_printf(arena, "at most %g", limit.most) : "none";
}
