// Showing that whole blocks have nothing to do, without running them.
//
// The start of the kernel is followed once for all their threads, with the range of each integer
// in place of its value. Where a test could go either way, both ways are followed. The blocks are
// idle if every way ends after nothing but arithmetic.

#include <string.h>

#include "checks/checks.h"

enum { MOST_STEPS = 256 };

typedef struct {
    int64_t least, most;
} Range;

static const Range anything = {INT32_MIN, INT32_MAX};

typedef struct {
    const Launch *launch;
    Range givens[GIVEN_LANE];
    unsigned steps;
    struct {
        Row row;
        Range range;
    } written[4 * MOST_STEPS]; // on the way that is being followed, in order
} Proof;

static Range between(int64_t least, int64_t most)
{
    return least < anything.least || most > anything.most ? anything : (Range){least, most};
}

static Range word_at(const void *bytes)
{
    int32_t word;
    memcpy(&word, bytes, sizeof word);
    return (Range){word, word};
}

static Range range_in(const Proof *proof, size_t written, Row row)
{
    const Program *program = proof->launch->program;
    while (written--)
        if (proof->written[written].row == row)
            return proof->written[written].range;
    size_t number = row / ROW_BYTES;
    if (number < COUNT_OF(proof->givens))
        return proof->givens[number];
    if (number >= FIRST_CONSTANT_ROW && number - FIRST_CONSTANT_ROW < program->constant_count)
        return word_at(&program->constants[number - FIRST_CONSTANT_ROW]);
    for (size_t i = 0; i < proof->launch->kernel->parameter_count; i++) {
        const Slot *slot = &program->slots[FIRST_PARAMETER_SLOT + i];
        size_t offset = (size_t)(row - slot->first) / ROW_BYTES * 4;
        if (row >= slot->first && offset + 4 <= slot->size)
            return word_at((const char *)proof->launch->arguments[i] + offset);
    }
    return anything;
}

// A test gives -1 where it holds, and 0 elsewhere.
static Range is_less(Range a, Range b)
{
    return (Range){-(a.least < b.most), -(a.most < b.least)};
}

static Range is_not_less(Range a, Range b)
{
    return (Range){-(a.most >= b.least), -(a.least >= b.most)};
}

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static Range result_of(Operation operation, Range a, Range b)
{
    bool natural = a.least >= 0 && b.least >= 0;
    switch (operation) {
    case DO_mov_b32:
        return a;
    case DO_add_b32:
        return between(a.least + b.least, a.most + b.most);
    case DO_sub_b32:
        return between(a.least - b.most, a.most - b.least);
    case DO_mul_lo_b32:
        return natural ? between(a.least * b.least, a.most * b.most) : anything;
    case DO_shl_b32:
        return natural && b.most < 32 ? between(a.least << b.least, a.most << b.most) : anything;
    case DO_min_s32:
        return (Range){lesser(a.least, b.least), lesser(a.most, b.most)};
    case DO_max_s32:
        return (Range){greater(a.least, b.least), greater(a.most, b.most)};
    case DO_selp_b32:
        return (Range){lesser(a.least, b.least), greater(a.most, b.most)};
    case DO_setp_lt_s32:
        return is_less(a, b);
    case DO_setp_gt_s32:
        return is_less(b, a);
    case DO_setp_ge_s32:
        return is_not_less(a, b);
    case DO_setp_le_s32:
        return is_not_less(b, a);
    case DO_setp_lt_u32:
        return natural ? is_less(a, b) : anything;
    case DO_setp_ge_u32:
        return natural ? is_not_less(a, b) : anything;
    case DO_setp_gt_u32:
        return natural ? is_less(b, a) : anything;
    case DO_setp_le_u32:
        return natural ? is_not_less(b, a) : anything;
    default:
        return anything;
    }
}

static bool only_ends(Proof *proof, size_t written, const Op *op)
{
    const Op *ops = proof->launch->program->ops;
    while (op->code != OP_EXIT) {
        if (++proof->steps > MOST_STEPS)
            return false;
        Range a = op->ins > 0 ? range_in(proof, written, op->in[0]) : anything;
        Range b = op->ins > 1 ? range_in(proof, written, op->in[1]) : anything;
        bool jumps = op->code == OP_JUMP;
        if (op->code == OP_COMPUTE) {
            for (size_t i = 0; i < op->outs; i++, written++) {
                proof->written[written].row = op->out[i];
                proof->written[written].range = result_of((Operation)op->variant, a, b);
            }
        } else if (op->code == OP_BRANCH) {
            bool is_known = a.least == a.most && (a.least == 0 || a.least == -1);
            if (!is_known && !only_ends(proof, written, ops + op->target))
                return false;
            jumps = is_known && (a.least != 0) != (op->variant != 0);
        } else if (op->code != OP_LABEL && !jumps) {
            return false;
        }
        op = jumps ? ops + op->target : op + 1;
    }
    return true;
}

bool emu_row_is_idle_from(const Launch *launch, uint3 first)
{
    static Proof proof;
    dim3 grid = launch->shape.grid, size = launch->shape.block;
    const int64_t sizes[] = {size.x, size.y, size.z}, grids[] = {grid.x, grid.y, grid.z};
    const int64_t indexes[] = {first.x, first.y, first.z};
    for (size_t axis = 0; axis < 3; axis++) {
        proof.givens[GIVEN_THREAD_X + axis] = (Range){0, sizes[axis] - 1};
        proof.givens[GIVEN_BLOCK_X + axis] =
            (Range){indexes[axis], axis ? indexes[axis] : grids[0] - 1};
        proof.givens[GIVEN_BLOCK_SIZE_X + axis] = (Range){sizes[axis], sizes[axis]};
        proof.givens[GIVEN_GRID_SIZE_X + axis] = (Range){grids[axis], grids[axis]};
    }
    proof.givens[GIVEN_WARP] = anything;
    proof.launch = launch;
    proof.steps = 0;
    return only_ends(&proof, 0, launch->program->ops + launch->program->entry);
}
