// The two files through which the grader and a harness talk.
//
// The grader writes the cases: for each, a CaseHeader, then the bytes of its source and of its
// queries. It holds no expected values. The harness answers with records: for each, a RecordHeader
// and its payload. Both programs come from one build of the kit, so the structs go as they are.

#ifndef HARNESS_PROTOCOL_H
#define HARNESS_PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// An array of pixels, x fastest. Where a case has no such buffer, all of this is zero.
typedef struct {
    int width, height, depth, channels;
    int sample_size; // 4 for float, 1 for unsigned char
    size_t pitch;    // bytes from one row to the next
    bool is_list;    // the answer sees a pointer and a length, and no rows
} Layout;

static inline size_t layout_row_size(const Layout *layout)
{
    return (size_t)layout->width * (size_t)layout->channels * (size_t)layout->sample_size;
}

static inline size_t layout_rows(const Layout *layout)
{
    return (size_t)layout->height * (size_t)layout->depth;
}

static inline size_t layout_size(const Layout *layout)
{
    return layout->pitch * layout_rows(layout);
}

// Outputs and padding start as these. As floats both are NaNs, which spoil whatever they touch.
#define POISON_UNWRITTEN UINT32_C(0xffa5a5a5)
#define POISON_PADDING UINT32_C(0xffdbdbdb)

// The byte that a poison puts at an offset. For a buffer of bytes, that is always its lowest.
static inline unsigned char poison_byte(uint32_t poison, const Layout *layout, size_t offset)
{
    return (unsigned char)(poison >> (8 * (offset % (size_t)layout->sample_size)));
}

// Fills every pixel with one poison, and the padding with the other.
static inline void poison_buffer(unsigned char *bytes, const Layout *layout)
{
    if (!layout_size(layout))
        return;
    for (size_t i = 0; i < layout->pitch; i++) {
        uint32_t poison = i < layout_row_size(layout) ? POISON_UNWRITTEN : POISON_PADDING;
        bytes[i] = poison_byte(poison, layout, i);
    }
    for (size_t row = 1; row < layout_rows(layout); row++)
        memcpy(bytes + row * layout->pitch, bytes, layout->pitch);
}

typedef enum {
    PURPOSE_VALUES,
    PURPOSE_COUNT,         // values, and all the emulator's counts
    PURPOSE_SKIP_KERNELS,  // a probe: without its kernels, the output should come out wrong
    PURPOSE_SPOIL_FETCHES, // a probe: with spoiled textures, likewise
    PURPOSE_TIME,          // on a GPU; the inputs are made there, and no bytes follow the header
} Purpose;

typedef struct {
    char shape[24];
    Purpose purpose;
    Layout source, queries, output;
    float map[6];         // a to f
    int filter;           // a cudaTextureFilterMode
    int modes[2];         // a cudaTextureAddressMode for x and for y
    double cpu_seconds;   // the emulator's time limit, or 0
    uint64_t seed;        // for a timed case's inputs
    double give_up_ratio; // a timed case stops early once it is this much slower than the copy
} CaseHeader;

typedef enum {
    RECORD_READY,   // the harness works, and is about to load the answer
    RECORD_CASE,    // the next case begins
    RECORD_OUTPUT,  // the whole output buffer
    RECORD_COUNTS,  // an EmuCounts
    RECORD_FINDING, // a FindingRecord
    RECORD_ROUND,   // a RoundRecord
    RECORD_FAULT,   // text: the harness failed, through no fault of the answer
    RECORD_DONE,
} RecordKind;

// The exit status of a harness that could not write a record, as on a full disk.
enum { EXIT_NO_RECORDS = 74 };

typedef struct {
    uint64_t kind, size;
} RecordHeader;

typedef struct {
    char id[24];
    char file[256];
    int line;
    char message[1024];
} FindingRecord;

enum { WARM_UP_ROUNDS = 2, TIMED_ROUNDS = 15 };
enum { PATCHES = 48, PATCH_PITCH = 64, PATCH_HEIGHT = 4 };

static inline int patch_width(const Layout *output)
{
    return PATCH_PITCH / (output->channels * output->sample_size);
}

static inline int patch_height(const Layout *output)
{
    return output->is_list ? 1 : PATCH_HEIGHT;
}

// A small piece of a timed call's output.
typedef struct {
    int col, row;
    unsigned char bytes[PATCH_HEIGHT * PATCH_PITCH];
} Patch;

// One timed call.
typedef struct {
    float ms, copy_ms;
    uint64_t bad_outputs;    // floats of the whole output that are unwritten, or not finite
    uint64_t changed_inputs; // words of the inputs that the call changed
    Patch patches[PATCHES];
} RoundRecord;

#endif
