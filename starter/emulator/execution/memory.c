// Loads and stores. No address is used before it is known to lie in a region or a slot, so no
// kernel can harm the program that runs it, with or without the checks.

#include <string.h>

#include "checks/findings.h"
#include "execution/executor.h"
#include "memory/packed.h"

enum { WIDEST = 16 };

// How far an index may stray from a shared or a local variable before the kernel is stopped.
enum { NEARBY = 64 * 1024 };

// What an address is in, or has strayed from.
typedef struct {
    Region *region;
    const Slot *slot;
    uint64_t start;
    size_t size; // 0 if nothing there may be touched
} Home;

static inline Home home_of(const Warp *warp, uint64_t address)
{
    enum { WRAPPED = 0x1000 }; // an unsigned index below 0 leads this many windows on, at most
    const Program *program = warp->block->launch->program;
    uint32_t window = (uint32_t)(address >> 32);
    Region *region = NULL;
    if (emu_in_heap(address)) {
        region = emu_slots[(address - emu_heap_start) >> SLOT_SHIFT];
    } else if (window - SHARED_WINDOW + WRAPPED < 2 * WRAPPED) {
        size_t number = (size_t)((uint32_t)address / SHARED_STRETCH) - 1;
        region = number < program->shared_count ? &warp->block->shared[number] : NULL;
    } else if (window - LOCAL_WINDOW < program->slot_count) {
        const Slot *slot = &program->slots[window - LOCAL_WINDOW];
        return (Home){NULL, slot, (uint64_t)window << 32 | SLOT_ORIGIN,
                      slot->addressable ? slot->size : 0};
    } else {
        region = emu_variable_near(address);
    }
    if (!region)
        return (Home){0};
    return (Home){region, NULL, (uintptr_t)region->start, region->freed ? 0 : region->size};
}

// Tells of an access that misses. It stops the kernel unless a card would be likely to let it pass.
// Returns the bytes that it then meets, or NULL if it reads zeros and writes nothing.
static char *miss(const Warp *warp, unsigned lane, const Access *access, Home home,
                  uint64_t address)
{
    long long offset = (long long)(address - home.start);
    tell_mishap(warp, lane,
                (Mishap){MISHAP_STRAY, access->site, .how = access->how, .address = address,
                         .size = access->size, .region = home.region, .slot = home.slot,
                         .offset = offset});
    bool is_shared = home.region && home.region->space == SPACE_SHARED;
    if (home.region && !is_shared && emu_in_margin(home.region, address, access->size))
        return emu_bytes_at(home.region, (const void *)address);
    if (!(is_shared || home.slot) || offset < -NEARBY || offset > (long long)home.size + NEARBY)
        emu_stop_kernel(cudaErrorIllegalAddress);
    if (!is_shared || emu_checking)
        return NULL;
    const Block *block = warp->block;
    size_t in_block = (size_t)(home.region->bytes - block->shared_bytes + offset);
    bool fits = in_block < block->shared_size && access->size <= block->shared_size - in_block;
    return fits ? block->shared_bytes + in_block : NULL;
}

// Parameters are shared by every thread, and a compiler copies one that the kernel changes.
static bool is_parameter(const Warp *warp, const Slot *slot)
{
    const Program *program = warp->block->launch->program;
    return (size_t)(slot - program->slots) - FIRST_PARAMETER_SLOT <
           program->kernel->parameter_count;
}

static void move_local_bytes(const Warp *warp, const Access *access, unsigned lane, char *buffer)
{
    bool stores = access->how & ACCESS_WRITE;
    if (stores && is_parameter(warp, access->slot))
        return;
    for (size_t i = 0; i < access->size; i++) {
        char *byte = byte_of_slot(warp, access->slot, lane, access->offset[lane] + i);
        *(stores ? byte : &buffer[i]) = *(stores ? &buffer[i] : byte);
    }
}

// The rows that hold an op's value.
static inline const Row *value_rows(const Op *op)
{
    return op->code == OP_STORE ? op->in + 2 : op->out;
}

// If every lane is at the same words, as in a loop over an array, whole rows are moved.
static bool move_local_rows(const Warp *warp, const Access *access)
{
    const LaneCode *code = warp->block->launch->code;
    size_t offset = access->offset[first_lane(access->lanes)];
    if (offset % 4 || access->lanes & ~code->lanes_at(access->offset, offset))
        return false;
    bool stores = access->how & ACCESS_WRITE;
    for (size_t w = 0; w < access->size / 4; w++) {
        uint32_t *held = row_in(warp, row_of_slot(access->slot, offset + 4 * w));
        uint32_t *value = row_in(warp, value_rows(access->op)[w]);
        if (held != value)
            code->blend(stores ? held : value, stores ? value : held, access->lanes);
    }
    return true;
}

static void run_local(const Warp *warp, const Access *access)
{
    const Row *rows = value_rows(access->op);
    bool stores = access->how & ACCESS_WRITE;
    size_t words = (access->size + 3) / 4;
    bool by_words = access->size % 4 == 0 && !(stores && is_parameter(warp, access->slot));
    if (by_words && move_local_rows(warp, access))
        return;
    EACH_LANE (lane, access->lanes) {
        size_t offset = access->offset[lane];
        if (by_words && offset % 4 == 0) {
            for (size_t w = 0; w < words; w++) {
                uint32_t *held = row_in(warp, row_of_slot(access->slot, offset + 4 * w)) + lane;
                uint32_t *value = row_in(warp, rows[w]) + lane;
                *(stores ? held : value) = *(stores ? value : held);
            }
            continue;
        }
        uint32_t value[WIDEST / 4] = {0};
        for (size_t w = 0; w < words && stores; w++)
            value[w] = row_in(warp, rows[w])[lane];
        move_local_bytes(warp, access, lane, (char *)value);
        for (size_t w = 0; w < words && !stores; w++)
            row_in(warp, rows[w])[lane] = value[w];
    }
}

// `size` is a constant at each call, so each becomes a loop of plain moves.
__attribute__((always_inline)) static inline void move_word(uint32_t *restrict row,
                                                            char *restrict bytes,
                                                            const Access *access, size_t size,
                                                            bool stores)
{
    const size_t *offset = access->offset;
    uint32_t lanes = access->lanes;
    if (lanes == ALL_LANES) {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < LANES; lane++) {
            uint32_t word = 0;
            memcpy(stores ? (void *)(bytes + offset[lane]) : &word,
                   stores ? (void *)&row[lane] : bytes + offset[lane], size);
            row[lane] = stores ? row[lane] : word;
        }
        return;
    }
    EACH_LANE (lane, lanes) {
        uint32_t word = 0;
        memcpy(stores ? (void *)(bytes + offset[lane]) : &word,
               stores ? (void *)&row[lane] : bytes + offset[lane], size);
        row[lane] = stores ? row[lane] : word;
    }
}

__attribute__((always_inline)) static inline void move_words(const Warp *warp, const Access *access,
                                                             char *bytes, bool stores)
{
    const Row *rows = value_rows(access->op);
    for (size_t done = 0; done < access->size; done += 4) {
        uint32_t *row = row_in(warp, rows[done / 4]);
        size_t left = access->size - done;
        if (left >= 4)
            move_word(row, bytes + done, access, 4, stores);
        else if (left == 1)
            move_word(row, bytes + done, access, 1, stores);
        else if (left == 2)
            move_word(row, bytes + done, access, 2, stores);
        else
            move_word(row, bytes + done, access, 3, stores);
    }
}

static void perform_any(Warp *warp, const Access *access, char *bytes)
{
    if (access->op->code == OP_LOAD) {
        move_words(warp, access, bytes, false);
        if (access->how & ACCESS_VOLATILE)
            note_poll(warp, (uintptr_t)bytes + access->offset[first_lane(access->lanes)]);
    } else if (access->op->code == OP_STORE) {
        move_words(warp, access, bytes, true);
        warp->block->moved = true;
    } else {
        run_atomic(warp, access, bytes);
    }
    if (access->how & (ACCESS_VOLATILE | ACCESS_ATOMIC))
        atomic_thread_fence(memory_order_acquire);
}

// The commonest loads fill their row at once, so that the next op need not wait for 32 stores.
static inline void perform(Warp *warp, const Access *access, char *bytes)
{
    const Op *op = access->op;
    const LaneCode *code = warp->block->launch->code;
    bool is_plain = op->code == OP_LOAD && op->how == ACCESS_READ && access->lanes == ALL_LANES;
    if (is_plain && op->size == 4)
        code->gather_words(row_in(warp, op->out[0]), bytes, access->offset);
    else if (is_plain && op->size == 1)
        code->gather_bytes(row_in(warp, op->out[0]), bytes, access->offset);
    else
        perform_any(warp, access, bytes);
}

__attribute__((cold)) static void run_stray(Warp *warp, Access *access, unsigned lane, Home home,
                                            uint64_t address)
{
    const Op *op = access->op;
    if (address % op->alignment && address - home.start < home.size) {
        tell_mishap(warp, lane,
                    (Mishap){MISHAP_MISALIGNED, op->site, .address = address, .size = op->alignment,
                             .region = home.region, .slot = home.slot,
                             .offset = (long long)(address - home.start)});
        emu_stop_kernel(cudaErrorMisalignedAddress);
    }
    _Alignas(WIDEST) char nothing[WIDEST] = {0};
    char *bytes = miss(warp, lane, access, home, address);
    if (address % op->alignment)
        emu_stop_kernel(cudaErrorMisalignedAddress);
    access->lanes = 1u << lane;
    access->offset[lane] = 0;
    perform(warp, access, bytes ? bytes : nothing);
}

// An asynchronous copy may read fewer bytes than it writes.
static void run_partial_loads(Warp *warp, const Op *op, uint32_t lanes)
{
    EACH_LANE (lane, lanes) {
        uint32_t value[WIDEST / 4] = {0}, size = row_in(warp, op->in[2])[lane];
        move_bytes(warp, op, lane, wide_in(warp, op->in, lane) + (uint64_t)op->offset, value,
                   size < op->size ? size : op->size, op->how);
        for (size_t w = 0; w < op->outs; w++)
            row_in(warp, op->out[w])[lane] = value[w];
    }
}

static inline void begin_access(Access *access, const Warp *warp, const Op *op, size_t size,
                                unsigned how)
{
    access->site = op->site;
    access->op = op;
    access->first_thread = warp->first_thread;
    access->how = how;
    access->size = size;
    memset(access->stored, 0, sizeof access->stored);
    for (size_t w = 0; op->code == OP_STORE && w < COUNT_OF(access->stored) && 4 * w < size; w++)
        access->stored[w] = row_in(warp, op->in[2 + w]);
}

// The two commonest loads need no address for each lane, unless an observer wants those.
static inline bool load_in_step(Warp *warp, const Op *op, uint32_t lanes)
{
    if (*LISTENERS(access) || op->code != OP_LOAD || op->size != 4 || op->how != ACCESS_READ ||
        lanes != ALL_LANES)
        return false;
    const uint32_t *low = row_in(warp, op->in[0]);
    uint64_t address = wide_in(warp, op->in, 0) + (uint64_t)op->offset;
    Home home = home_of(warp, address);
    uint64_t offset = address - home.start, reach = (uint64_t)(low[LANES - 1] - low[0]) + 4;
    return home.region && !home.region->packed && address % 4 == 0 && offset < home.size &&
           reach <= home.size - offset &&
           warp->block->launch->code->load_in_step(
               row_in(warp, op->out[0]), low, row_in(warp, op->in[1]), home.region->bytes + offset);
}

// Turns an access to a packed region into one to its pieces, unless a lane might straddle two.
static char *find_pieces(Access *access)
{
    Region *region = access->region;
    if (access->size > access->op->alignment)
        return emu_bytes_at(region, region->start);
    EACH_LANE (lane, access->lanes)
        access->offset[lane] = emu_packed_offset(region->packed, access->offset[lane]);
    return region->packed->pieces;
}

// Nearly always every lane's address is in the same region, and one pass does them all.
void run_access(Warp *warp, const Op *op, uint32_t lanes)
{
    if (op->code == OP_LOAD && op->ins > 2) {
        run_partial_loads(warp, op, lanes);
        return;
    }
    if (load_in_step(warp, op, lanes))
        return;
    Access access;
    begin_access(&access, warp, op, op->size, op->how);
    for (; lanes; lanes &= ~access.lanes) {
        unsigned lane = first_lane(lanes);
        uint64_t address = wide_in(warp, op->in, lane) + (uint64_t)op->offset;
        Home home = home_of(warp, address);
        access.region = home.region;
        access.slot = home.slot;
        access.lanes = 0;
        if (home.size >= op->size && !(home.slot && op->code == OP_ATOMIC))
            access.lanes =
                lanes & warp->block->launch->code->offsets(
                            access.offset, row_in(warp, op->in[0]), row_in(warp, op->in[1]),
                            (uint64_t)op->offset - home.start, home.size - op->size,
                            (uint32_t)home.start, home.slot ? 0 : op->alignment - 1u);
        if (!(access.lanes >> lane & 1) || !(home.slot || home.region)) {
            run_stray(warp, &access, lane, home, address);
        } else if (home.slot) {
            TELL_OBSERVERS(local_access, &access);
            run_local(warp, &access);
        } else {
            TELL_OBSERVERS(access, &access);
            perform(warp, &access, home.region->packed ? find_pieces(&access) : home.region->bytes);
        }
    }
}

void move_bytes(Warp *warp, const Op *op, unsigned lane, uint64_t address, void *buffer,
                size_t size, unsigned how)
{
    if (!size)
        return;
    Home home = home_of(warp, address);
    Access access = {.region = home.region, .slot = home.slot, .lanes = 1u << lane};
    begin_access(&access, warp, op, size, how);
    size_t offset = access.offset[lane] = address - home.start;
    char *bytes = NULL;
    if (offset >= home.size || size > home.size - offset) {
        bytes = miss(warp, lane, &access, home, address);
    } else if (home.slot) {
        TELL_OBSERVERS(local_access, &access);
        move_local_bytes(warp, &access, lane, buffer);
        return;
    } else {
        TELL_OBSERVERS(access, &access);
        bytes = emu_bytes_at(home.region, (const void *)address);
    }
    if (how & ACCESS_WRITE && bytes)
        memcpy(bytes, buffer, size);
    else if (bytes)
        memcpy(buffer, bytes, size);
    else if (!(how & ACCESS_WRITE))
        memset(buffer, 0, size);
}

void *emu_peek(const Warp *warp, unsigned lane, uint64_t address, size_t size, void *buffer)
{
    Home home = home_of(warp, address);
    size_t offset = address - home.start;
    if (offset >= home.size || size > home.size - offset)
        return NULL;
    for (size_t i = 0; home.slot && buffer && i < size; i++)
        ((char *)buffer)[i] = *byte_of_slot(warp, home.slot, lane, offset + i);
    return home.slot ? buffer : emu_bytes_at(home.region, (const void *)address);
}
