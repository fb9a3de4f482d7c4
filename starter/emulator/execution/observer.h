// Observers: the checks, the counts and whatever else watches a launch. The executor tells each
// what happens and knows none by name. With none, it runs blocks on every core; with any, on one,
// in a fixed order. execution/machine.h has what they may look at.

#ifndef EXECUTION_OBSERVER_H
#define EXECUTION_OBSERVER_H

#include "execution/engine.h"

typedef struct Launch Launch;
typedef struct Block Block;
typedef struct Warp Warp;
typedef struct Op Op;
typedef struct Slot Slot;

enum {
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,
    ACCESS_ATOMIC = 4,
    ACCESS_VOLATILE = 8,
    ACCESS_IN_FLIGHT = 16,  // an asynchronous copy has begun to write here
    ACCESS_HANDS_OVER = 32, // an exchange or a compare-and-swap, or a store that releases
    ACCESS_COPIES = 128,    // it may move bytes that hold nothing, such as a struct's padding
};

// The lanes of one instruction that touch one region, inside it. It has not been made yet.
typedef struct {
    Site site;
    Region *region;
    const Slot *slot; // in place of a region, for local memory
    const Op *op;     // NULL if the texture unit makes it
    uint32_t lanes;
    unsigned first_thread; // the thread in lane 0
    unsigned how;
    size_t size;
    _Alignas(64) size_t offset[WARP_SIZE]; // for the sake of vector instructions
    const uint32_t *stored[4]; // for a plain store: each word of each lane; otherwise NULL
} Access;

// One texel that a lane's fetch takes. It may lie outside the region.
typedef struct {
    Site site;
    unsigned thread;
    Region *region;
    size_t offset, size;
    float weight; // 1 unless the fetch filters
} TexelRead;

// Lanes of a warp that have come to a shuffle, a vote or __syncwarp, and are about to go on.
typedef struct {
    uint32_t lanes;
    const Op *at[WARP_SIZE];   // of each; they are all of one kind
    uint8_t source[WARP_SIZE]; // of a shuffle: the lane that each reads, which may not have come
} Meeting;

typedef enum {
    MISHAP_STRAY,      // an access outside `region` or `slot`, or far from both
    MISHAP_MISALIGNED, // `size` is the alignment
    MISHAP_STACK_OVERFLOW,
    MISHAP_BAD_CALL,
    MISHAP_BAD_FREE,
    MISHAP_ASSERT, // `text` is the test
    MISHAP_TRAP,
    MISHAP_SPLIT_BARRIER, // `other_thread` waits at `other_site`
    MISHAP_STUCK_BARRIER, // it waits for `size` threads, and fewer come
    MISHAP_STUCK_MEETING, // `other_thread` is in `mask`, and does not come
    MISHAP_NOT_IN_MASK,
} MishapKind;

// Something that a thread may not do. The thread is the one in emu_running.
typedef struct {
    MishapKind kind;
    Site site, other_site;
    unsigned how, other_thread;
    uint64_t address;
    size_t size;
    const Region *region;
    const Slot *slot;
    long long offset; // from the start of the slot
    const char *text;
    uint32_t mask;
} Mishap;

// One row of a copy or a fill that the host has asked for. Its own memory has no region.
typedef struct {
    const Region *to_region, *from_region;
    const char *to, *from; // `from` is NULL for a fill
    size_t size, row;
} HostCopy;

// Any member may be NULL.
typedef struct {
    void (*copy)(const HostCopy *copy);
    void (*begin_launch)(const Launch *launch);
    void (*end_launch)(const Launch *launch);
    void (*begin_block)(const Block *block);
    void (*end_block)(const Block *block);
    void (*pass_barrier)(const Block *block);
    void (*begin_warp)(const Warp *warp);

    // What follows is of this warp, until the next turn. Blocks take turns only if one spins.
    void (*begin_turn)(const Warp *warp);
    void (*access)(const Access *access);
    void (*local_access)(const Access *access); // one that the decoder could not turn into moves
    void (*fetch)(uint32_t lanes);
    void (*texel)(const TexelRead *read);
    bool (*ignores_texels)(const Region *region); // for now, those that lie inside it
    void (*meeting)(const Warp *warp, const Meeting *meeting);
    void (*event)(const Warp *warp, const Op *op, uint32_t lanes);
    void (*mishap)(const Mishap *mishap);
    void (*print)(unsigned lane, const char *text); // the start of what one printf gives

    // Around every op, which makes a launch several times slower. Nothing is told after an op that
    // decides where lanes go on, which is any from OP_LABEL on.
    void (*before_op)(const Warp *warp, const Op *op, uint32_t lanes);
    void (*after_op)(const Warp *warp, const Op *op, uint32_t lanes);
} Observer;

// While there is a sampler, it decides which of a launch's blocks run. It may end a warp that is
// about to start, or to go round a loop again. It needs an observer, so that blocks run one at a
// time.
typedef struct {
    bool (*next_block)(uint64_t *number); // false if no more are to run
    bool (*skips_warp)(const Warp *warp);
    bool (*stops_warp)(const Warp *warp);
} Sampler;
extern const Sampler *emu_sampler;

// Observers are told in the order in which they were added. Adding one twice does nothing.
void emu_add_observer(const Observer *observer);
void emu_remove_observer(const Observer *observer);

// What an observer keeps for each seat or each file: zeroed at first, and then as it was left.
typedef struct {
    void **items;
    size_t count;
} Notes;
void *emu_notes_at(Notes *notes, size_t number, size_t size);
void emu_drop_notes(Notes *notes);

// For the executor, and for the texture unit, which reads and writes memory for it.
extern bool emu_observing, emu_observing_texels, emu_observing_ops;
extern const Observer *emu_observers[]; // ends with NULL
void emu_observe_access(const Access *access);
bool emu_texels_are_watched(const Region *region);
void emu_observe_texel(const TexelRead *read);

// For each member of Observer, the observers that have it. Each list ends with NULL.
enum { MOST_OBSERVERS = 31, OBSERVER_MEMBERS = sizeof(Observer) / sizeof(void (*)(void)) };
extern const Observer *emu_listeners[OBSERVER_MEMBERS][MOST_OBSERVERS + 1];
#define LISTENERS(what) emu_listeners[offsetof(Observer, what) / sizeof(void (*)(void))]

#define TELL_OBSERVERS(what, ...)                                                                  \
    do {                                                                                           \
        for (const Observer *const *told = LISTENERS(what); *told; told++)                         \
            (*told)->what(__VA_ARGS__);                                                            \
    } while (0)

#endif
