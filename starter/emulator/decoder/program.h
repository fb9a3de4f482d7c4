// A kernel, decoded for the executor: one flat list of operations on rows.
//
// Calls are inlined, and local memory is rows too, so a variable that unoptimized PTX keeps in
// memory costs no more than a register. Every access to global or shared memory that the PTX makes
// is kept. Only a function that calls itself, or is called through a pointer, stays apart, as a
// routine with its frame on a stack.

#ifndef DECODER_PROGRAM_H
#define DECODER_PROGRAM_H

#include "execution/lanes.h"
#include "execution/observer.h"
#include "ptx/source.h"

// The upper half of an address tells what it points to. No host address has these.
enum { SHARED_WINDOW = 0xa00000, LOCAL_WINDOW = 0xb00000, FUNCTION_WINDOW = 0xc00000 };

// Each __shared__ variable lies in the middle of a stretch of its own, so a stray index hits no
// other.
enum { SHARED_STRETCH = 1 << 20 };

// Likewise each slot of local memory has a whole window, in which it starts here.
#define SLOT_ORIGIN 0x40000000u
enum { STACK_SLOT, ARGUMENT_SLOT };
enum { STACK_BYTES = 256 * 1024, ARGUMENT_BYTES = 1024 }; // of one thread

typedef enum {
    OP_COMPUTE, // variant: Operation
    OP_ROUNDED, // the same, with a `rounding` that is not to nearest
    OP_MATH,    // detail: MathFunction; each argument takes two rows
    OP_ACTIVE_MASK,
    OP_CLOCK,

    OP_LOAD,   // in: address, and how many bytes to read if that is not `size`
    OP_STORE,  // in: address, value
    OP_ATOMIC, // in: address, operands; variant: AtomicKind
    OP_FETCH,  // detail: a FetchRequest to complete; in: handle, layer, coordinates, level
    OP_SURFACE,
    OP_LIBRARY, // variant: LibraryCall
    OP_SPOT,    // see edits/spots.c; variant: SpotType; target: its number; offset: its variable
    OP_EVENT,   // only for observers; variant: EventKind
    OP_UNSUPPORTED, // detail: what

    // These end a stretch in which the same lanes run.
    OP_LABEL,
    OP_JUMP,
    OP_BRANCH, // if in[0] differs from `variant`
    OP_EXIT,
    OP_CALL,    // in: the address of a function
    OP_ENTER,   // target: its Routine; out: the frame
    OP_RETURN,  // likewise
    OP_BARRIER, // variant: BarrierKind; in: which one, how many threads or 0, a vote
    OP_MEET,    // variant: MeetingKind; in: the mask, operands
} OpCode;

typedef enum {
    ATOMIC_ADD,
    ATOMIC_ADD_FLOAT,
    ATOMIC_ADD_HALVES,
    ATOMIC_ADD_BFLOATS,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MIN_SIGNED,
    ATOMIC_MAX_SIGNED,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_INCREMENT,
    ATOMIC_DECREMENT,
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE_AND_SWAP,
} AtomicKind;

typedef enum {
    LIBRARY_PRINTF,
    LIBRARY_MALLOC,
    LIBRARY_FREE,
    LIBRARY_MEMMOVE,
    LIBRARY_MEMSET,
    LIBRARY_ASSERT,
    LIBRARY_TRAP,
    LIBRARY_SLEEP,
    LIBRARY_PREPARE_CHILD, // the rest are the device's runtime API
    LIBRARY_LAUNCH_CHILD,
    LIBRARY_GET_ERROR,
    LIBRARY_PEEK_AT_ERROR,
    LIBRARY_MAKE_HANDLE,
    LIBRARY_DEVICE_MALLOC,
    LIBRARY_COPY_LATER,
    LIBRARY_ORDER,
} LibraryCall;

typedef enum {
    EVENT_FENCE,
    EVENT_COMMIT_COPIES,
    EVENT_WAIT_FOR_COPIES, // all but the last `offset` batches
    EVENT_OVERRUN,         // in: an array's bound, and an index that is not below it
    EVENT_ZERO_DIVISOR,
    EVENT_VARIABLE,    // detail: a SourceVariable that the next stop shows; in: its address
    EVENT_STOP,        // detail: a Stop; see debugger/stops.h
    EVENT_SLOT_BEGINS, // target: the slot, which holds nothing yet
    EVENT_SLOT_READ,   // `size` bytes from `offset` on
    EVENT_SLOT_WRITTEN,
} EventKind;

typedef enum {
    BARRIER_TOGETHER, // every thread must be at this very instruction
    BARRIER_APART,
    BARRIER_ARRIVE,
    BARRIER_COUNT,
    BARRIER_ALL,
    BARRIER_ANY,
} BarrierKind;

typedef enum {
    MEET_SYNC,
    MEET_SHUFFLE_UP,
    MEET_SHUFFLE_DOWN,
    MEET_SHUFFLE_XOR,
    MEET_SHUFFLE_INDEX,
    MEET_ALL,
    MEET_ANY,
    MEET_UNANIMOUS,
    MEET_BALLOT,
    MEET_MATCH_ANY,
    MEET_MATCH_ALL,
    MEET_REDUCE, // how: AtomicKind
} MeetingKind;

// What the executor runs while no observer follows each op; see shortcuts.c.
typedef struct Shortcut {
    LaneFunction run; // if it computes
    LaneTest test;    // if it is a branch, together with the op that makes its predicate
    Row out[2], in[6];
    bool masked;
    uint8_t code;                  // the op's
    const Op *op;                  // the last that it stands for
    const struct Shortcut *onward; // where a jump or a branch leads, unless that is back
} Shortcut;

struct Op {
    LaneFunction run; // of OP_COMPUTE, and otherwise NULL
    Row out[4], in[9];
    bool masked; // the other lanes of `out` must be kept
    uint8_t code, outs, ins;
    uint8_t rounding, how, size, alignment;
    uint16_t variant;
    uint32_t target; // a label, and in the end the index of an op
    int64_t offset;
    Site site;
    const void *detail;
    const PtxStatement *statement; // that it was made from
    const Shortcut *shortcut;      // to start at, if a stretch starts here
};

// A piece of each thread's local memory: a variable, a parameter, or a run of temporaries.
struct Slot {
    Row first;
    size_t size;
    const SourceVariable *variable; // or NULL
    bool addressable;               // if not, its rows are scattered, and no address reaches them
    bool watched;                   // there are events when it begins, is read and is written
    size_t first_word;              // counted through the watched slots
};

typedef struct {
    const PtxFunction *function;
    uint32_t address, entry;
    Row first;        // of its own rows, which it saves on entry
    size_t row_count; //
    size_t frame_size;
} Routine;

typedef struct {
    const PtxSymbol *symbol; // NULL for dynamic shared memory
    uint32_t address;
    size_t offset; // in a block's shared memory
} SharedVariable;

// Values that a warp is given before it starts.
typedef enum {
    GIVEN_THREAD_X,
    GIVEN_BLOCK_X = GIVEN_THREAD_X + 3,
    GIVEN_WARP = GIVEN_BLOCK_X + 3,
    GIVEN_BLOCK_SIZE_X, // from here on, the same all through a launch
    GIVEN_GRID_SIZE_X = GIVEN_BLOCK_SIZE_X + 3,
    GIVEN_LANE = GIVEN_GRID_SIZE_X + 3,
    GIVEN_DYNAMIC_SHARED,
    GIVEN_WORKSPACE_HIGH, // of a cooperative launch, for NVIDIA's grid.sync()
    GIVEN_WORKSPACE_LOW,
    GIVEN_COUNT
} Given;

// The first rows of every file: the given values in order, then two spare ones, then the constants.
enum { SPARE_ROW = GIVEN_COUNT, FIRST_CONSTANT_ROW = SPARE_ROW + 2 };

typedef struct {
    Pool pool;
    PtxFunction *kernel;
    Op *ops;
    size_t op_count, entry;
    size_t row_count;
    uint32_t givens_used; // a bit for each
    uint32_t *constants;
    size_t constant_count;
    Slot *slots; // the kernel's parameters follow the first two
    size_t slot_count, watched_words;
    Routine *routines;
    size_t routine_count;
    SharedVariable *shared;
    size_t shared_count, static_shared, local_bytes;
    bool
        keeps_order; // it prints, allocates or launches, so its blocks should run one after another
} Program;

enum { FIRST_PARAMETER_SLOT = ARGUMENT_SLOT + 1 };

// For the tracer: each word that is assigned, passed or returned goes through a move of its own,
// which no pass removes. Such a move has this as its `detail`, and the place in the variable as its
// `offset`. For a variable of 64 bits, its second input is the upper half.
typedef struct {
    const SourceVariable *variable; // or NULL
    bool is_argument;               // it gives a parameter its first value
} Assignment;
extern bool decoder_keeps_assignments;

// With `watched`, there are events for the checks to follow. What cannot be decoded becomes an
// OP_UNSUPPORTED, so it matters only if it is reached.
Program *decode_kernel(PtxFunction *kernel, bool watched);
void program_free(Program *program);

#endif
