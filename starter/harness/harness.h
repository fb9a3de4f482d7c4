// What a chapter's harness is made of.
//
// A harness is the host program around an answer. For each case it puts the inputs on the device,
// makes room for the output, and calls the answer. The same program runs on the emulator and on a
// GPU, where it also times the calls. It never sees what the output should be.

#ifndef HARNESS_H
#define HARNESS_H

#include <stdbool.h>

#include "interlab.h"
#include "protocol.h"

// An array in host memory.
typedef struct {
    Layout layout;
    void *host;
} Buffer;

typedef struct {
    Buffer source;  // the samples or the picture
    Buffer queries; // the positions, for shapes that have them
    Buffer output;
    Affine map;
    enum cudaTextureFilterMode filter;
    enum cudaTextureAddressMode mode_x, mode_y;
    struct Trial *trial; // the support code's own
} Case;

// cudaMalloc and cudaMemcpy. The name is the answer's parameter, for messages. After the case,
// outputs are copied back, inputs are checked for changes, and everything is freed.
void *device_input(Case *c, const Buffer *buffer, const char *name);
void *device_output(Case *c, const Buffer *buffer, const char *name);

// The same, with the sizes and the pitch beside the pointer.
Image input_image(Case *c, const char *name);
Image output_image(Case *c, const char *name);
Image scratch_image(Case *c, const char *name); // as large as the source
ByteImage input_bytes(Case *c, const char *name);
ByteImage output_bytes(Case *c, const char *name);

// The source in a CUDA array of 1 to 3 dimensions, behind a clamped, unnormalized texture.
cudaTextureObject_t input_texture(Case *c, int dimensions);

// For an answer that takes host memory.
const void *host_input(Case *c, const Buffer *buffer, const char *name);
void *host_output(Case *c, const Buffer *buffer, const char *name);

// One row of a buffer, as a buffer of its own.
Buffer buffer_row(const Buffer *buffer, int row);

// True once for a case that checks values. For a timed case it is true many times, and each time
// it refills the inputs and runs a stopwatch until the device has finished.
bool next_call(Case *c);

// The answer's function. Each shape casts it to its real type.
typedef void Answer(void);

typedef struct {
    const char *name;
    void (*run)(Case *c, Answer *answer);
} HarnessShape;

// Usage: harness LIBRARY FUNCTION CASES RECORDS. The list of shapes ends with {0}.
int harness_main(int argc, char **argv, const HarnessShape *shapes);

#endif
