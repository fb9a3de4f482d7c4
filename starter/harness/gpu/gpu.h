// Inside a harness on a real GPU.

#ifndef HARNESS_GPU_H
#define HARNESS_GPU_H

#include "../protocol.h"

#ifdef __cplusplus
extern "C" {
#endif

// contents.cu: what a buffer without padding holds in a timed call.
typedef enum { CONTENT_SAMPLES, CONTENT_BYTES, CONTENT_QUERIES, CONTENT_POISON } ContentKind;

typedef struct {
    ContentKind kind;
    uint64_t seed;
    int axes, size; // for queries; see timed_query
} Content;

void fill_words(void *data, size_t words, Content content);

// Each adds to a counter in device memory.
void count_changed_words(const void *data, size_t words, Content content,
                         unsigned long long *count);
void count_not_finite(const void *data, size_t words, unsigned long long *count);

// backend.c: waits for the device, and reports what the answer's call left wrong.
void finish_call(void);

// stopwatch.c: next_call for a timed case.
struct Trial;
bool next_timed_call(struct Trial *trial);

#ifdef __cplusplus
}
#endif

#endif
