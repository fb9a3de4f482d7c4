// A case is one call of an answer: its arguments, by name, and nothing about what it should return.
//
// A chapter's reference makes cases, the grader passes them on, and a harness calls the answer with
// them. All three come from one build of the kit, so the structs go into files as they are.

#ifndef HARNESS_CASE_H
#define HARNESS_CASE_H

#include <stdbool.h>
#include <stdio.h>

#include "../emulator/include/emulator_profile.h"
#include "layout.h"
#include "noise.h"

typedef enum {
    ROLE_INPUT,
    ROLE_OUTPUT,
    ROLE_IN_OUT,  // an input that the answer replaces by its result
    ROLE_SCRATCH, // room that the answer may use as it likes
    ROLE_VALUE,   // a number or a struct, passed by value
} Role;

// A texture is a CUDA array, clamped and unnormalized. Its bytes are read as 0 to 1.
typedef enum { IN_DEVICE_MEMORY, IN_HOST_MEMORY, IN_POINT_TEXTURE, IN_LINEAR_TEXTURE } Home;

// One argument.
typedef struct {
    char name[32]; // the parameter's
    Role role;
    Home home;
    Layout layout;
    char labels[12];      // for messages: a letter for each channel or field, as "xyz", or ""
    unsigned char *bytes; // padding included; an input without any holds the noise
    Noise noise;
} Buffer;

// An exercise's points are split over these groups of cases.
typedef enum { GROUP_INTERIOR, GROUP_EDGES, GROUP_SIZES, GROUPS } Group;

typedef enum {
    PURPOSE_VALUES,
    PURPOSE_COUNT,         // values, and all the emulator's counts
    PURPOSE_LARGE,         // values, with only the emulator's quicker checks
    PURPOSE_TIME,          // on a GPU, with new noise for each call
    PURPOSE_SKIP_KERNELS,  // a probe: without its kernels, the output should come out wrong
    PURPOSE_SPOIL_FETCHES, // a probe: with spoiled textures, likewise
    PURPOSE_LAUNCHES,      // a probe: only the sizes of the launches are checked
    PURPOSE_PROFILE,       // the timed case on the emulator, which runs a sample of its blocks
} Purpose;

enum { MOST_BUFFERS = 16 };

typedef struct {
    char title[200];  // "9 x 7 pixels of noise to 31 x 25, reaching just past the edges"
    char variety[32]; // what sets it apart from its twin, as "the point filter", or ""
    Group group;
    Purpose purpose;
    Buffer buffers[MOST_BUFFERS];
    int buffer_count;

    double cpu_seconds;                 // the emulator's time limit, or 0
    uint64_t most_work, most_of_a_warp; // and its limits on work, or 0
    uint64_t most_in_run;               // likewise, together with the cases before it
    size_t copy_size;     // a timed case is measured against a copy of this many bytes,
    double give_up_ratio; // and stops early once it is this much slower
    bool follows_values;  // the counted case: whether to count what its outputs depend on
    bool traced;          // the emulator follows its values; a TraceRequest comes after it
    EmuCardSizes card;    // that a profile is for
    void *memo;           // the reference's own
} Case;

// One sample of one of a case's buffers. The rows of a volume are counted through all its slices.
typedef struct {
    int buffer, col, row, channel;
} Element;

// What an answer left in a case's outputs, by the number of the buffer.
typedef struct {
    const void *of[MOST_BUFFERS];
} Outputs;

static inline bool is_output(const Buffer *buffer)
{
    return buffer->role == ROLE_OUTPUT || buffer->role == ROLE_IN_OUT;
}

static inline bool is_input(const Buffer *buffer)
{
    return buffer->role == ROLE_INPUT || buffer->role == ROLE_IN_OUT;
}

// Whether the case's buffers are filled before the call and read after it. Some kinds are too
// large.
static inline bool has_contents(const Case *c)
{
    return c->purpose != PURPOSE_TIME && c->purpose != PURPOSE_LAUNCHES &&
           c->purpose != PURPOSE_PROFILE;
}

// The number of the buffer with that name, or -1.
int case_find(const Case *c, const char *name);

// The first of a case's outputs. Every case has one.
const Buffer *case_first_output(const Case *c);

// The samples of its largest buffer.
size_t case_elements(const Case *c);

// Sample number `index` of an output, counting channels fastest and then columns.
Element element_numbered(const Case *c, int buffer, size_t index);

// A sample of an input or a value, whether it has bytes or noise.
double buffer_sample(const Buffer *buffer, int col, int row, int channel);

// Writes what the buffer holds before a call: its bytes or its noise, or else poison.
void buffer_fill(const Buffer *buffer, unsigned char *bytes);

// Gives a timed case the noise of one of its rounds.
Case case_in_round(const Case *c, int round);

// Files are made of parcels, each padded so that the next is aligned.
typedef struct {
    unsigned char *next;
    size_t left;
} Parcels;

void parcel_write(FILE *file, const void *bytes, size_t size);
void *parcel_take(Parcels *parcels, size_t count, size_t size); // NULL if there is too little

// A file's parcels, which stay in memory until they are released. False if it cannot be read.
bool parcels_map(const char *path, Parcels *parcels);
void parcels_release(Parcels whole);

// A case that is taken points into its parcels. False if they do not hold one.
void case_write(FILE *file, const Case *c);
bool case_take(Parcels *parcels, Case *c);

#endif
