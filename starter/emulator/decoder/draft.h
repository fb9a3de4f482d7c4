// A program while it is being made, and the passes that make it.

#ifndef DECODER_DRAFT_H
#define DECODER_DRAFT_H

#include "decoder/program.h"

#define NO_SLOT UINT32_MAX

typedef struct {
    bool fixed; // nothing writes it: a constant, a given value or a kernel's parameter
    bool is_constant;
    uint32_t value;
    uint32_t slot; // or NO_SLOT
} RowFacts;

// Up to 64 bits.
typedef struct {
    Row low, high;
} Value;

typedef struct {
    Program *program;
    Pool pool; // freed when the program is done
    bool watched;
    Op *ops;
    size_t op_count;
    RowFacts *rows;
    size_t row_count;
    Row *constants; // a hash table
    size_t constant_room, constant_count;
    uint32_t label_count, entry;
    Site site; // of the ops that are being added
    const PtxStatement *statement;
} Draft;

Row new_row(Draft *draft);
Row constant(Draft *draft, uint32_t value);
Value wide_constant(Draft *draft, uint64_t value);
uint32_t new_slot(Draft *draft, size_t size, const SourceVariable *variable);
Value slot_address(Draft *draft, uint32_t slot, size_t offset);

static inline uint32_t new_label(Draft *draft)
{
    return draft->label_count++;
}

// The pointer lasts until the next op is added.
Op *add_op(Draft *draft, Op op);
void add_move(Draft *draft, Row to, Row from);
void add_label(Draft *draft, uint32_t label);
void add_jump(Draft *draft, uint32_t label);
void add_branch(Draft *draft, Row predicate, bool negated, uint32_t label);

// Adds a load or a store. One at a known place in local memory becomes moves.
void add_access(Draft *draft, Op access);

// The types of an operation's result and of its operands, as operations.inc spells them.
typedef struct {
    const char *name;
    unsigned char rows[5];
} Signature;
extern const Signature signatures[OPERATION_COUNT];

// Adds an operation, and returns its result. It takes as many operands as it needs.
Value add_computation(Draft *draft, Operation operation, const Value *operands);
#define COMPUTE(draft, name, ...) add_computation(draft, DO_##name, (Value[4]){__VA_ARGS__})
#define ROW(row) ((Value){row, row})
#define NUMBER(draft, value) wide_constant(draft, value)

static inline bool is_move(const Op *op)
{
    return op->code == OP_COMPUTE && op->variant == DO_mov_b32 && !op->detail;
}

static inline bool is_addressable(const Draft *draft, Row row)
{
    uint32_t slot = draft->rows[row].slot;
    return slot != NO_SLOT && draft->program->slots[slot].addressable;
}

// Has what a store puts in a slot go through moves that are kept; see Assignment.
void keep_assignment(Draft *draft, Op *store, const Slot *slot, size_t offset);

void lower_kernel(Draft *draft);
void simplify(Draft *draft);
void place_rows(Draft *draft);
void find_shortcuts(Program *program);

#endif
