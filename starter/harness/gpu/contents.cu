// Filling and checking the buffers of timed calls, on the device, where that is quick.

#include <cuda_runtime.h>

#include "../timed_inputs.h"
#include "gpu.h"

enum { BLOCKS = 4096, THREADS = 256 };

static __device__ size_t first_index(void)
{
    return (size_t)blockIdx.x * THREADS + threadIdx.x;
}

static __device__ uint32_t word_at(Content content, size_t i)
{
    switch (content.kind) {
    case CONTENT_SAMPLES:
        return __float_as_uint(timed_sample(content.seed, i));
    case CONTENT_BYTES:
        return timed_bytes(content.seed, i);
    case CONTENT_QUERIES:
        return __float_as_uint(timed_query(content.seed, i, content.axes, content.size));
    default:
        return POISON_UNWRITTEN;
    }
}

static __global__ void fill_kernel(uint32_t *data, size_t words, Content content)
{
    for (size_t i = first_index(); i < words; i += (size_t)BLOCKS * THREADS)
        data[i] = word_at(content, i);
}

static __global__ void changed_kernel(const uint32_t *data, size_t words, Content content,
                                      unsigned long long *count)
{
    unsigned long long found = 0;
    for (size_t i = first_index(); i < words; i += (size_t)BLOCKS * THREADS)
        found += data[i] != word_at(content, i);
    if (found)
        atomicAdd(count, found);
}

static __global__ void not_finite_kernel(const uint32_t *data, size_t words,
                                         unsigned long long *count)
{
    unsigned long long found = 0;
    for (size_t i = first_index(); i < words; i += (size_t)BLOCKS * THREADS)
        found += !isfinite(__uint_as_float(data[i]));
    if (found)
        atomicAdd(count, found);
}

void fill_words(void *data, size_t words, Content content)
{
    fill_kernel<<<BLOCKS, THREADS>>>((uint32_t *)data, words, content);
}

void count_changed_words(const void *data, size_t words, Content content, unsigned long long *count)
{
    changed_kernel<<<BLOCKS, THREADS>>>((const uint32_t *)data, words, content, count);
}

void count_not_finite(const void *data, size_t words, unsigned long long *count)
{
    not_finite_kernel<<<BLOCKS, THREADS>>>((const uint32_t *)data, words, count);
}
