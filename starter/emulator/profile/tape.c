// The profiler's observer. It counts what needs no clock, and writes the rest on each warp's tape.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "checks/traffic.h"
#include "profile/profile.h"
#include "texture/texture.h"

enum { LONGEST_TAPE = 1 << 20, HOT_WORDS = 1 << 12, LINES_IN_A_CYCLE = 4 };
enum { LARGEST_IN_REGISTERS = 48 }; // bytes

typedef struct {
    uint64_t runs, lanes;
} Runs;

typedef struct {
    uintptr_t address;
    uint64_t block;
    double count; // of atomics on it, after the first block's
} HotWord;

static Runs *runs; // of each op
static HotWord *hot_words;
static Tape *tape;
static EmuWork *work, uncounted;
static uint64_t block_number;
static uint64_t lines_seen; // a bit for the hash of each line of this step
static size_t array_pitch;  // of the fetch that is running, or 0 if it reads plain memory

static void *with_room(void *items, size_t count, size_t *room, size_t size)
{
    if (count < *room)
        return items;
    void *grown = emu_zeroed(*room = 2 * count + 256, size);
    if (count)
        memcpy(grown, items, count * size);
    free(items);
    return grown;
}

static Step *this_step(void)
{
    return &tape->steps[tape->step_count - 1];
}

static void touch(uintptr_t address)
{
    Step *step = this_step();
    Touch new = {address / LINE_BYTES, 1u << address / SECTOR_SIZE % SECTORS_IN_LINE};
    uint64_t bit = (uint64_t)1 << (new.line * 0x9e3779b97f4a7c15u >> 58);
    lines_seen = step->touches ? lines_seen : 0;
    for (size_t i = 1; i <= step->touches && lines_seen & bit; i++)
        if (tape->touches[tape->touch_count - i].line == new.line) {
            tape->touches[tape->touch_count - i].sectors |= new.sectors;
            return;
        }
    lines_seen |= bit;
    tape->touches = with_room(tape->touches, tape->touch_count, &tape->touch_room, sizeof new);
    tape->touches[tape->touch_count++] = new;
    step->touches += step->touches < UINT16_MAX;
    tape->spent++;
}

// The texture unit serves four lanes at a time, and in plain memory one line at a time.
static double lines_by_fours(const uint32_t *indexes, uint32_t lanes, size_t texel_size)
{
    double count = 0;
    EACH_LANE (lane, lanes) {
        bool is_new = true;
        for (unsigned other = lane & ~3u; other < lane; other++)
            is_new &= !(lanes >> other & 1) || indexes[other] * texel_size / LINE_BYTES !=
                                                   indexes[lane] * texel_size / LINE_BYTES;
        count += is_new;
    }
    return count;
}

// A fetch takes longer for wide texels, for filtering and for a gather.
static void count_fetch(const Warp *warp, const Op *op, uint32_t lanes)
{
    const Texture *texture = emu_find_texture(wide_in(warp, op->in, first_lane(lanes)));
    if (!texture)
        return;
    const FetchRequest *fetch = op->code == OP_FETCH ? op->detail : NULL;
    double words = ceil((double)texture->levels->stride[0] / 4), load = fmax(words / 2, 1);
    if (emu_is_linear_memory(texture))
        load =
            fmax(load / 2,
                 (lines_by_fours(row_in(warp, op->in[2]), lanes, texture->levels->stride[0])) / 8);
    else if (fetch && fetch->gathered >= 0)
        load = 2;
    else if (fetch && texture->description.filterMode == cudaFilterModeLinear)
        load = words * (texture->geometry == GEOMETRY_3D ? 2 : 1);
    work->fetches++;
    work->texture_load += load;
    this_step()->destination = TO_TEXTURE;
    bool is_array =
        texture->resource.resType == cudaResourceTypeArray && texture->levels->size[1] > 1;
    array_pitch = is_array ? texture->levels->stride[1] : 0;
}

static void before_op(const Warp *warp, const Op *op, uint32_t lanes)
{
    Study *study = &emu_study;
    uint32_t number = (uint32_t)(op - study->launch->program->ops);
    if (tape->step_count == LONGEST_TAPE)
        replay_tapes();
    tape->steps = with_room(tape->steps, tape->step_count, &tape->step_room, sizeof(Step));
    tape->steps[tape->step_count++] = (Step){.op = number};
    tape->spent++;
    runs[number].runs += study->is_counted;
    runs[number].lanes += study->is_counted ? lane_count(lanes) : 0;
    if (op->code == OP_COMPUTE)
        return;
    work = study->is_counted ? &study->work[number] : &uncounted;
    array_pitch = 0;
    if (op->code == OP_BRANCH) {
        uint32_t taken = study->launch->code->true_lanes(row_in(warp, op->in[0])) & lanes;
        work->branches++;
        work->divergent_branches += taken && taken != lanes;
    } else if (op->code == OP_FETCH || op->code == OP_SURFACE) {
        count_fetch(warp, op, lanes);
    } else if (op->code == OP_MEET && op->variant != MEET_SYNC) {
        work->l1_cycles++;
    }
}

// An array is kept in tiles, so that a line holds a few texels of each of four rows.
static uintptr_t address_in(const Region *region, size_t offset)
{
    if (!array_pitch)
        return (uintptr_t)region->start + offset;
    size_t x = offset % array_pitch, y = offset / array_pitch;
    size_t line = y / 4 * ((array_pitch + 31) / 32) + x / 32;
    return (uintptr_t)region->start + line * LINE_BYTES + y % 4 / 2 * 64 + x % 32 / 16 * 32;
}

static void see_texel(const TexelRead *read)
{
    contents_use(read->region, false);
    contents_make(read->region, read->offset, read->size);
    this_step()->is_unknown |= read->region->is_unknown;
    touch(address_in(read->region, read->offset));
}

static void keep_if_worst(const Access *access, size_t pieces)
{
    EmuRequest *worst = &emu_study.worst[this_step()->op];
    if (!emu_study.is_counted || pieces <= worst->pieces)
        return;
    *worst = (EmuRequest){access->lanes,
                          (uint32_t)access->size,
                          (uint32_t)pieces,
                          access->region->space == SPACE_SHARED,
                          (access->how & ACCESS_WRITE) != 0,
                          {0}};
    EACH_LANE (lane, access->lanes)
        worst->offsets[lane] = (uintptr_t)access->region->start % LINE_BYTES + access->offset[lane];
}

static void add_request(EmuTraffic *traffic, const Access *access, size_t pieces,
                        size_t piece_bytes)
{
    size_t least = (lane_count(access->lanes) * access->size + piece_bytes - 1) / piece_bytes;
    traffic->requests++;
    traffic->pieces += (double)pieces;
    traffic->least += (double)(least < pieces ? least : pieces);
    keep_if_worst(access, pieces);
}

// The passes over the banks that a request takes. Atomics on one word take a pass each.
static size_t passes_of(const Access *access)
{
    size_t in_bank[BANKS] = {0}, most = 0;
    if (access->op && access->op->code == OP_ATOMIC) {
        EACH_LANE (lane, access->lanes) {
            size_t count = ++in_bank[access->offset[lane] / 4 % BANKS];
            most = count > most ? count : most;
        }
        return most;
    }
    size_t bytes = lane_count(access->lanes) * access->size;
    return (bytes + LINE_BYTES - 1) / LINE_BYTES + emu_bank_conflicts_of(access);
}

// The compiler adds up a warp's integers that go to one word before it makes the atomic.
static void count_atomics(const Access *access)
{
    bool is_merged =
        access->op->variant != ATOMIC_ADD_FLOAT && access->op->variant < ATOMIC_INCREMENT;
    uintptr_t before = 0;
    EACH_LANE (lane, emu_study.is_counted ? access->lanes : 0) {
        uintptr_t address = (uintptr_t)access->region->start + access->offset[lane];
        HotWord *word = &hot_words[address / 4 % HOT_WORDS];
        if (word->address != address)
            *word = (HotWord){address, block_number, 0};
        word->count += word->block != block_number && !(is_merged && address == before);
        emu_study.hot_atomics = fmax(emu_study.hot_atomics, word->count);
        before = address;
    }
}

static size_t sectors_of_step(void)
{
    size_t sectors = 0;
    for (size_t i = 1; i <= this_step()->touches; i++)
        sectors += lane_count(tape->touches[tape->touch_count - i].sectors);
    return sectors;
}

// The L1 cache has banks as shared memory does, and looks up a few lines in a cycle.
static void see_global(const Access *access)
{
    Step *step = this_step();
    Region *region = access->region;
    bool stores = access->how & ACCESS_WRITE;
    size_t first = step->touches, earlier = sectors_of_step();
    contents_use(region, stores);
    EACH_LANE (lane, emu_lanes_for_sectors(access)) {
        contents_make(region, access->offset[lane], access->size);
        touch(address_in(region, access->offset[lane]));
    }
    size_t lines = step->touches - first;
    EmuTraffic *traffic = stores ? &work->stores : &work->loads;
    add_request(traffic, access, sectors_of_step() - earlier, SECTOR_SIZE);
    traffic->requests -= first > 0; // the executor may make one request in several parts
    work->l1_cycles +=
        stores || opcode_has(access->op, "cp.async")
            ? (double)lines
            : fmax((double)passes_of(access), (double)(lines + 2) / LINES_IN_A_CYCLE);

    bool is_atomic = access->op && access->op->code == OP_ATOMIC;
    if (is_atomic) { // other blocks take part in its result
        count_atomics(access);
        contents_use(region, false);
        region->is_unknown |= !emu_study.runs_all;
    }
    if (stores && region->is_output && emu_study.is_counted)
        emu_study.output_bytes += (double)(lane_count(access->lanes) * access->size);
    step->is_output = region->is_output && !is_atomic && !first && access->size >= 4;
    step->word = (address_in(region, access->offset[first_lane(access->lanes)]) / 4) % 32;
    step->is_unknown |= region->is_unknown;
    step->destination = TO_GLOBAL;
}

// Lanes that read different words of constant or local memory take turns.
static double distinct_words(const Access *access)
{
    unsigned count = 0;
    for (uint32_t left = access->lanes; left; count++) {
        size_t offset = access->offset[first_lane(left)];
        EACH_LANE (lane, left)
            left &= ~((uint32_t)(access->offset[lane] == offset) << lane);
    }
    return count;
}

static void see_access(const Access *access)
{
    if (access->region->space == SPACE_CONSTANT) {
        this_step()->destination = TO_CONSTANT;
        this_step()->is_unknown |= access->region->is_unknown;
        work->l1_cycles += distinct_words(access) - 1;
    } else if (access->region->space == SPACE_SHARED) {
        size_t passes = passes_of(access);
        this_step()->destination = TO_SHARED;
        if (access->how & ACCESS_IN_FLIGHT)
            return;
        add_request(&work->shared, access, passes, LINE_BYTES);
        work->l1_cycles += (double)passes;
    } else {
        see_global(access);
    }
}

// A small array stays in registers, and each index is compared with every place that it could be.
static void see_local_access(const Access *access)
{
    this_step()->destination = TO_LOCAL;
    work->local_requests++;
    if (access->slot->size > LARGEST_IN_REGISTERS) {
        work->l1_cycles += distinct_words(access) * ceil((double)access->size / 4);
        return;
    }
    double selections = (double)access->slot->size / 4 * 2;
    work->instructions[EMU_PIPE_LOGIC] += selections;
    work->lanes += selections * lane_count(access->lanes);
}

static void begin_block(const Block *block)
{
    block_number = block->number;
    replay_begin_block();
}

static void begin_turn(const Warp *warp)
{
    tape = &emu_study.tapes[warp->first_thread / LANES];
}

static void pass_barrier(const Block *block)
{
    (void)block;
    replay_barrier();
}

static void end_block(const Block *block)
{
    (void)block;
    replay_end_block();
}

const Observer emu_tape_recorder = {.begin_block = begin_block,
                                    .end_block = end_block,
                                    .pass_barrier = pass_barrier,
                                    .begin_turn = begin_turn,
                                    .access = see_access,
                                    .local_access = see_local_access,
                                    .texel = see_texel,
                                    .before_op = before_op};

void tapes_begin_launch(void)
{
    runs = emu_zeroed(emu_study.launch->program->op_count, sizeof *runs);
    hot_words = emu_zeroed(HOT_WORDS, sizeof *hot_words);
}

static void add_runs(EmuWork *to, const Price *price, Runs done)
{
    for (int pipe = 0; pipe < EMU_PIPES; pipe++) {
        to->instructions[pipe] += (double)done.runs * price->in_pipe[pipe];
        to->lanes += (double)done.lanes * price->in_pipe[pipe];
    }
    to->flops += (double)done.lanes * price->flops;
}

void tapes_end_launch(void)
{
    Study *study = &emu_study;
    const Launch *launch = study->launch;
    uint64_t warps = study->counted_warps;
    for (size_t i = 0; i < launch->program->op_count; i++)
        add_runs(&study->work[i], &study->listing.of[i].price, runs[i]);
    add_runs(&study->work[launch->program->entry], &study->listing.prologue,
             (Runs){warps, warps * launch->thread_count / launch->warp_count});
    for (Tape *each = study->tapes; each < study->tapes + MOST_WARPS; each++) {
        free(each->steps);
        free(each->touches);
        *each = (Tape){0};
    }
    free(hot_words);
    free(runs);
}
