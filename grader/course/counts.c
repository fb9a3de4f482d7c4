// The table of counts: their names, and what it means to break a limit on one.

#include "course/counts.h"

#include <math.h>
#include <string.h>

// Work is seldom spread quite evenly, but one thread with this many shares is doing the others'.
enum { MOST_SHARES = 32 };

#define FIELD(name) #name, offsetof(EmuCounts, name)

#define UNCOALESCED                                                                                \
    "The stores of a warp are not coalesced. Which addresses do its 32 threads write at the same " \
    "moment?"

static const struct {
    const char *key;
    size_t offset; // in EmuCounts; count_value works some out instead
    const char *noun;
    bool gauge;
    const char *too_low, *too_high;
} kinds[COUNT_KINDS] = {
    [COUNT_LAUNCHES] = {FIELD(launches), .noun = "launches"},
    [COUNT_LAUNCHED_THREADS] = {"launched_threads", offsetof(EmuCounts, threads),
                                .noun = "threads launched"},
    [COUNT_THREADS] = {"threads", .noun = "threads", true,
                       "Too few threads do the work; one that is launched and stays idle does not "
                       "count. How many outputs does your busiest thread make?",
                       "This exercise wants each thread to do more. What else could one take on?"},
    [COUNT_FETCHES] = {FIELD(fetches), "texture fetches", .gauge = true},
    [COUNT_LOADS] = {FIELD(loads), "words loaded from global memory", true,
                     .too_high =
                         "Which words are loaded again and again, and where could they be kept?"},
    [COUNT_STORES] = {FIELD(stores), "words stored to global memory", true,
                      .too_high = "The same words are stored again and again. Does each output "
                                  "belong to just one thread of the whole grid?"},
    [COUNT_SHARED_LOADS] = {FIELD(shared_loads), "words loaded from shared memory", .gauge = true},
    [COUNT_SHARED_REREADS] = {"shared_rereads", .noun = "rereads of shared memory",
                              .too_low =
                                  "A tile pays only if its words are read more often than they "
                                  "are stored. Which samples do neighboring outputs share?"},
    [COUNT_LOAD_SECTORS] = {FIELD(load_sectors), "32-byte sectors loaded", .gauge = true},
    [COUNT_STORE_SECTORS] = {FIELD(store_sectors), "32-byte sectors stored", true,
                             .too_high = UNCOALESCED},
    [COUNT_STORE_LINES] = {"store_lines", offsetof(EmuCounts, store_request_lines),
                           "128-byte lines that stores touch", .too_high = UNCOALESCED},
    [COUNT_BANK_CONFLICTS] = {FIELD(bank_conflicts), "bank conflicts", true,
                              .too_high =
                                  "Which banks of shared memory do the 32 threads of a warp "
                                  "use at the same moment?"},
    [COUNT_GLOBAL_ATOMICS] = {FIELD(global_atomics), "atomics on global memory", true,
                              .too_high =
                                  "Atomics on one address wait for each other. What could a "
                                  "block settle among its own threads first?"},
    [COUNT_SHARED_ATOMICS] = {FIELD(shared_atomics), "atomics on shared memory", .gauge = true},
    [COUNT_BYTES_TO_HOST] = {FIELD(bytes_to_host), "bytes sent to the host",
                             .too_high = "The data is on the device, and the work belongs there."},
    [COUNT_OUTPUTS_COMPUTED] = {FIELD(outputs_computed), "outputs computed on the device",
                                .too_low = "Your kernels only pass on values that were worked out "
                                           "elsewhere. The arithmetic belongs in a kernel."},
    [COUNT_OUTPUTS_FETCHED] = {FIELD(outputs_fetched), "outputs made from fetches",
                               .too_low = "Your outputs do not come from a texture."},
    [COUNT_OUTPUTS_FILTERED] = {FIELD(outputs_filtered), "outputs made by the filter",
                                .too_low =
                                    "Your outputs do not come from a fetch that blends "
                                    "texels. What can the texture unit's filter do for you?"},
    [COUNT_OUTPUTS_SHARED] = {FIELD(outputs_shared), "outputs made from shared samples",
                              .too_low =
                                  "Your outputs are not computed from any sample that another "
                                  "thread loaded. Where do their taps come from?"},
};

const char *count_key(CountKind kind)
{
    return kinds[kind].key;
}

const char *count_json_key(CountKind kind)
{
    return kind == COUNT_THREADS            ? "working_threads"
           : kind == COUNT_LAUNCHED_THREADS ? "threads"
                                            : kinds[kind].key;
}

const char *count_noun(CountKind kind)
{
    return kinds[kind].noun;
}

bool count_is_gauge(CountKind kind)
{
    return kinds[kind].gauge;
}

const char *count_lesson(CountKind kind, bool too_high)
{
    return too_high ? kinds[kind].too_high : kinds[kind].too_low;
}

static uint64_t working_threads(const EmuCounts *counts)
{
    uint64_t most =
        counts->busiest_thread ? MOST_SHARES * counts->accesses / counts->busiest_thread : 0;
    return counts->working_threads < most ? counts->working_threads : most;
}

uint64_t count_value(const EmuCounts *counts, CountKind kind)
{
    if (kind == COUNT_THREADS)
        return working_threads(counts);
    if (kind == COUNT_SHARED_REREADS)
        return counts->shared_loads > counts->shared_stores
                   ? counts->shared_loads - counts->shared_stores
                   : 0;
    uint64_t value = 0;
    memcpy(&value, (const char *)counts + kinds[kind].offset, sizeof value);
    return value;
}

bool follows_values(const WorkLimit limits[COUNT_KINDS])
{
    bool limited = false;
    for (CountKind kind = COUNT_OUTPUTS_COMPUTED; kind < COUNT_KINDS; kind++)
        limited |= limits[kind].least > 0 || isfinite(limits[kind].most);
    return limited;
}

const char *work_limit_text(Arena *arena, WorkLimit limit)
{
    if (isinf(limit.most))
        return limit.least > 0 ? arena_printf(arena, "at least %g", limit.least) : NULL;
    if (limit.least > 0)
        return arena_printf(arena, "%g to %g", limit.least, limit.most);
    return limit.most > 0 ? arena_printf(arena, "at most %g", limit.most) : "none";
}
