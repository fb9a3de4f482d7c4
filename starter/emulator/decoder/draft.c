// Adding rows, slots and ops to a draft, and the order of the passes.

#include "decoder/draft.h"

#include <stdlib.h>

// clang-format off
enum { ROWS_none, ROWS_pred = 1, ROWS_u32 = 1, ROWS_s32 = 1, ROWS_f32 = 1, ROWS_u64 = 2, ROWS_s64 = 2, ROWS_f64 = 2 };
const Signature signatures[OPERATION_COUNT] = {
#define OPERATION(name, R, A, B, C, D, value) {#name, {ROWS_##R, ROWS_##A, ROWS_##B, ROWS_##C, ROWS_##D}},
#include "execution/operations.inc"
};
// clang-format on

Row new_row(Draft *draft)
{
    draft->rows = emu_grow(draft->rows, draft->row_count, sizeof *draft->rows);
    draft->rows[draft->row_count] = (RowFacts){.slot = NO_SLOT};
    return (Row)draft->row_count++;
}

// Row 0 is a given value, so it can mark an empty entry.
static Row *constant_entry(const Draft *draft, uint32_t value)
{
    for (size_t at = (uint64_t)value * 0x9e3779b1 >> 16;; at++) {
        Row *entry = &draft->constants[at & (draft->constant_room - 1)];
        if (!*entry || draft->rows[*entry].value == value)
            return entry;
    }
}

Row constant(Draft *draft, uint32_t value)
{
    if (2 * draft->constant_count >= draft->constant_room) {
        draft->constant_room = draft->constant_room ? 4 * draft->constant_room : 256;
        draft->constants = pool_take(&draft->pool, draft->constant_room, sizeof(Row));
        for (Row row = 0; row < draft->row_count; row++)
            if (draft->rows[row].is_constant)
                *constant_entry(draft, draft->rows[row].value) = row;
    }
    Row *entry = constant_entry(draft, value);
    if (!*entry) {
        *entry = new_row(draft);
        draft->rows[*entry] = (RowFacts){true, true, value, NO_SLOT};
        draft->constant_count++;
    }
    return *entry;
}

Value wide_constant(Draft *draft, uint64_t value)
{
    Row low = constant(draft, (uint32_t)value);
    return (Value){low, constant(draft, (uint32_t)(value >> 32))};
}

uint32_t new_slot(Draft *draft, size_t size, const SourceVariable *variable)
{
    Program *program = draft->program;
    uint32_t number = (uint32_t)program->slot_count;
    Slot *slot = POOL_ADD(&program->pool, program->slots, program->slot_count);
    *slot = (Slot){.first = (Row)draft->row_count, .size = size, .variable = variable};
    slot->watched = draft->watched && variable && !variable->is_parameter;
    for (size_t word = 0; word < (size + 3) / 4; word++) {
        Row row = new_row(draft);
        draft->rows[row].slot = number;
    }
    return number;
}

Value slot_address(Draft *draft, uint32_t slot, size_t offset)
{
    return wide_constant(draft, ((uint64_t)(LOCAL_WINDOW + slot) << 32) + SLOT_ORIGIN + offset);
}

Op *add_op(Draft *draft, Op op)
{
    op.site = draft->site;
    op.statement = draft->statement;
    draft->ops = emu_grow(draft->ops, draft->op_count, sizeof op);
    draft->ops[draft->op_count] = op;
    return &draft->ops[draft->op_count++];
}

void add_move(Draft *draft, Row to, Row from)
{
    add_op(draft, (Op){.variant = DO_mov_b32, .outs = 1, .out = {to}, .ins = 1, .in = {from}});
}

void add_label(Draft *draft, uint32_t label)
{
    add_op(draft, (Op){.code = OP_LABEL, .target = label});
}

void add_jump(Draft *draft, uint32_t label)
{
    add_op(draft, (Op){.code = OP_JUMP, .target = label});
}

void add_branch(Draft *draft, Row predicate, bool negated, uint32_t label)
{
    add_op(
        draft,
        (Op){.code = OP_BRANCH, .variant = negated, .ins = 1, .in = {predicate}, .target = label});
}

Value add_computation(Draft *draft, Operation operation, const Value *operands)
{
    const unsigned char *rows = signatures[operation].rows;
    Op op = {.code = OP_COMPUTE, .variant = (uint16_t)operation, .outs = rows[0]};
    for (size_t i = 0; i < 4 && rows[i + 1]; i++) {
        op.in[op.ins++] = operands[i].low;
        if (rows[i + 1] > 1)
            op.in[op.ins++] = operands[i].high;
    }
    op.out[0] = new_row(draft);
    op.out[1] = op.outs > 1 ? new_row(draft) : constant(draft, 0);
    add_op(draft, op);
    return (Value){op.out[0], op.out[1]};
}

// Moves the bytes of an access between its rows and its slot's, as many at a time as lie in one
// row of each.
static void add_moves(Draft *draft, const Op *access, const Slot *slot, size_t offset)
{
    bool stores = access->code == OP_STORE;
    for (size_t done = 0, count; done < access->size; done += count) {
        size_t in_slot = (offset + done) % 4, in_value = done % 4;
        count = 4 - (in_slot > in_value ? in_slot : in_value);
        count = count < access->size - done ? count : access->size - done;
        Row word = slot->first + (Row)((offset + done) / 4);
        Row to = stores ? word : access->out[done / 4];
        Value part = ROW(stores ? access->in[2 + done / 4] : word), bits = NUMBER(draft, 8 * count);
        size_t from_byte = stores ? in_value : in_slot, to_byte = stores ? in_slot : in_value;
        bool fills = stores ? count == 4 || count == slot->size : to_byte == 0;
        if (count < 4 && (from_byte || !stores))
            part = COMPUTE(draft, bfe_u32, part, NUMBER(draft, 8 * from_byte), bits);
        if (!fills)
            part = COMPUTE(draft, bfi_b32, part, ROW(to), NUMBER(draft, 8 * to_byte), bits);
        add_move(draft, to, part.low);
    }
}

void add_access(Draft *draft, Op access)
{
    const Program *program = draft->program;
    const RowFacts low = draft->rows[access.in[0]], high = draft->rows[access.in[1]];
    uint32_t number = high.value - LOCAL_WINDOW;
    uint64_t offset = (uint64_t)low.value - SLOT_ORIGIN + (uint64_t)access.offset;
    bool stores = access.code == OP_STORE;
    bool known = low.is_constant && high.is_constant && number < program->slot_count &&
                 number != STACK_SLOT && (stores || access.ins == 2);
    const Slot *slot = known ? &program->slots[number] : NULL;
    if (!slot || offset >= slot->size || access.size > slot->size - offset ||
        (stores && draft->rows[slot->first].fixed)) {
        add_op(draft, access);
        return;
    }
    if (slot->watched && (stores || !(access.how & ACCESS_COPIES)))
        add_op(draft, (Op){.code = OP_EVENT,
                           .variant = stores ? EVENT_SLOT_WRITTEN : EVENT_SLOT_READ,
                           .target = number,
                           .offset = (int64_t)offset,
                           .size = access.size});
    if (stores && decoder_keeps_assignments)
        keep_assignment(draft, &access, slot, offset);
    for (size_t i = 2; i < access.ins; i++) {
        if (draft->rows[access.in[i]].slot != number)
            continue; // or else the moves could overwrite it before they read it
        Row copy = new_row(draft);
        add_move(draft, copy, access.in[i]);
        access.in[i] = copy;
    }
    add_moves(draft, &access, slot, offset);
}

Program *decode_kernel(PtxFunction *kernel, bool watched)
{
    Program *program = emu_zeroed(1, sizeof *program);
    Draft draft = {.program = program, .watched = watched};
    program->kernel = kernel;
    for (int given = 0; given < GIVEN_COUNT; given++) {
        Row row = new_row(&draft);
        draft.rows[row].fixed = true;
    }
    lower_kernel(&draft);
    simplify(&draft);
    place_rows(&draft);
    find_shortcuts(program);
    free(draft.rows);
    pool_free(&draft.pool);
    return program;
}

void program_free(Program *program)
{
    free(program->ops);
    pool_free(&program->pool);
    free(program);
}
