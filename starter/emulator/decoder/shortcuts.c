// The program once more, for a launch in which no observer follows each op.
//
// An address such as &row[i] takes three ops: one widens i, one scales it, and one adds it. Here
// they become one shortcut, and so do a test with its branch, and the pairs in execution/pairs.inc.
// The ops themselves stay as they are, since the profile and the trials count them.

#include <string.h>

#include "decoder/draft.h"

static bool is(const Op *op, Operation operation)
{
    return op->code == OP_COMPUTE && op->variant == operation;
}

static bool is_among(Row row, const Row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rows[i] == row)
            return true;
    return false;
}

// UINT32_MAX for a row that is not a constant.
static uint32_t constant_in(const Program *program, Row row)
{
    size_t number = row / ROW_BYTES - FIRST_CONSTANT_ROW;
    return number < program->constant_count ? program->constants[number] : UINT32_MAX;
}

// Whether a temporary's value is never read after this op.
static bool ends_at(const Op *op, Row row)
{
    enum { REACH = 256 };
    for (int i = 0; i < REACH; i++) {
        if (is_among(row, op->out, op->outs) || op->code >= OP_LABEL)
            return true;
        op++;
        if (is_among(row, op->in, op->ins))
            return false;
    }
    return false;
}

// Whether the op gives the index its upper half, which nothing after `sum` needs.
static bool widens(const Program *program, const Op *op, const Row *index, const Op *sum)
{
    return is(op, DO_shr_s32) && !op->masked && constant_in(program, op->in[1]) == 31 &&
           op->in[0] == index[0] && op->out[0] == index[1] && index[0] != index[1] &&
           ends_at(sum, index[1]);
}

// Whether the op's result is the second term of the sum that follows it, and has no other use.
static bool feeds_sum(const Op *op)
{
    const Op *sum = op + 1;
    return !op->masked && is(sum, DO_add_b64) && sum->in[2] == op->out[0] &&
           sum->in[3] == op->out[1] && !is_among(sum->in[0], op->out, 2) &&
           !is_among(sum->in[1], op->out, 2) && ends_at(sum, op->out[0]) &&
           ends_at(sum, op->out[1]);
}

// Makes a shortcut of a sum and of the ops before it, but none before `first`. Returns the
// earliest that it takes in.
static const Op *shorten_sum(const Program *program, const Op *first, Shortcut *shortcut)
{
    const LaneCode *code = emu_lane_code();
    const Op *sum = shortcut->op, *op = sum > first ? sum - 1 : sum;
    bool shifts = is(op, DO_shl_b64) && constant_in(program, op->in[2]) < 32 && feeds_sum(op);
    bool multiplies = is(op, DO_mul_lo_b64) && feeds_sum(op);
    Row *in = shortcut->in;
    in[4] = shifts ? constant_in(program, op->in[2]) : 0;
    for (size_t i = 0; i < (multiplies ? 4 : shifts ? 2 : 0); i++)
        in[2 + i] = op->in[i];
    op = shifts || multiplies ? op : sum;

    bool is_int = op > first && widens(program, op - 1, in + 2, sum) && !is_among(in[3], in, 2) &&
                  !(multiplies && is_among(in[3], in + 4, 2));
    shortcut->run = multiplies ? code->add_product[is_int] : code->add_shifted[is_int];
    return op - is_int;
}

// Makes one shortcut of an op and the one before it, if they are a pair.
static bool shorten_pair(Shortcut *shortcut)
{
    static const struct {
        Operation first, second;
        size_t place;
    } pairs[] = {
#define PAIR(first, second, place) {DO_##first, DO_##second, place},
#include "execution/pairs.inc"
    };
    const Op *second = shortcut->op, *first = second - 1;
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        size_t place = pairs[i].place;
        if (!is(first, pairs[i].first) || !is(second, pairs[i].second) || first->masked ||
            second->in[place] != first->out[0] || is_among(first->out[0], second->in, place) ||
            is_among(first->out[0], second->in + place + 1, second->ins - place - 1) ||
            !ends_at(second, first->out[0]))
            continue;
        shortcut->run = emu_lane_code()->pairs[i];
        for (size_t k = 0; k < 3; k++) {
            shortcut->in[k] = k < first->ins ? first->in[k] : 0;
            shortcut->in[3 + k] = k < second->ins ? second->in[k] : 0;
        }
        return true;
    }
    return false;
}

// Makes one shortcut of a branch and the op before it, if that only decides the branch.
static bool shorten_branch(Shortcut *shortcut)
{
    const Op *branch = shortcut->op, *op = branch - 1;
    if (branch->code != OP_BRANCH || op->code != OP_COMPUTE || op->masked ||
        op->out[0] != branch->in[0])
        return false;
    shortcut->test = emu_lane_code()->tests[op->variant];
    memcpy(shortcut->in, op->in, sizeof shortcut->in);
    return shortcut->test != NULL;
}

static void link_shortcuts(const Program *program, Shortcut *first, const Shortcut *end)
{
    for (Shortcut *each = first; each < end; each++) {
        if (each->code != OP_JUMP && each->code != OP_BRANCH)
            continue;
        const Op *label = &program->ops[each->op->target];
        each->onward = label > each->op ? label->shortcut + 1 : NULL;
    }
}

void find_shortcuts(Program *program)
{
    Shortcut *all = pool_take(&program->pool, program->op_count, sizeof *all), *next = all;
    const Op *first = program->ops; // from here on, each op has a shortcut of its own
    for (Op *op = program->ops; op < program->ops + program->op_count; op++) {
        Shortcut made = {.run = op->run, .masked = op->masked, .code = op->code, .op = op};
        memcpy(made.out, op->out, sizeof made.out);
        memcpy(made.in, op->in, sizeof made.in);
        op->shortcut = next;
        if (is(op, DO_add_b64)) {
            next -= op - shorten_sum(program, first, &made);
            first = op + 1;
        } else if (op > first && (shorten_pair(&made) || shorten_branch(&made))) {
            next--;
            first = op + 1;
        }
        *next++ = made;
    }
    link_shortcuts(program, all, next);
}
