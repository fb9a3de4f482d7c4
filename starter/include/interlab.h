// The types that every exercise is written against, and the CUDA runtime.
//
// Conventions, the same in every chapter:
//   - Sample k sits at position k. A texture is therefore read at x + 0.5.
//   - Pointers are device memory unless an exercise says otherwise. Every size is at least 1.
//   - Buffers never overlap and start on a multiple of 512 bytes.
//   - Positions are finite and within 2^20 of zero.

#ifndef INTERLAB_H
#define INTERLAB_H

#include <cuda_runtime.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

// A gray picture. Row r starts r * pitch BYTES after data. The pitch is a multiple of 32, and
// whatever lies between the end of a row and the start of the next is not yours to change.
typedef struct {
    float *data;
    int width, height;
    size_t pitch;
} Image;

// A picture of bytes, laid out like an Image, with the channels of a pixel side by side.
typedef struct {
    unsigned char *data;
    int width, height, channels;
    size_t pitch;
} ByteImage;

// Where output pixel (col, row) reads the source:
//     x = a * col + b * row + c
//     y = d * col + e * row + f
typedef struct {
    float a, b, c, d, e, f;
} Affine;

// Wrap a CUDA call in this, and a failure stops the program with the call's name and line.
// After a launch, write INTERLAB_CHECK(cudaGetLastError()).
#define INTERLAB_CHECK(call) interlab_check((call), #call, __FILE__, __LINE__)

static inline void interlab_check(cudaError_t status, const char *call, const char *file, int line)
{
    if (status == cudaSuccess)
        return;
    fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, call, cudaGetErrorString(status));
    exit(EXIT_FAILURE);
}

#endif
