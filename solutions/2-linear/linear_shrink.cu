// Resizing without aliasing (handout 2, "Shrinking").
//
// Stretch src so that it covers dst exactly. Column col of dst is centered on
//
//     x = (col + 0.5) * src.width / dst.width - 0.5
//
// and gives column k of src the weight max(0, 1 - |k - x| / s), where s is the larger of 1 and
// src.width / dst.width. Only columns inside src count, and their weights are rescaled to sum
// to 1. Rows do the same with the heights, and a pixel's weight is its column's times its row's.
// Either axis may grow or shrink.

#include "interlab.h"

#ifndef STARTER
// The weights along one axis.
typedef struct {
    float center, radius;
    int first, last; // the taps under the tent that lie inside the picture
} Tent;

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

// The tent of sample i, when `from` samples become `to`.
static __device__ Tent tent_of(int i, int from, int to)
{
    float ratio = (float)from / to;
    Tent tent;
    tent.center = (i + 0.5f) * ratio - 0.5f;
    tent.radius = fmaxf(ratio, 1.0f);
    tent.first = max((int)ceilf(tent.center - tent.radius), 0);
    tent.last = min((int)floorf(tent.center + tent.radius), from - 1);
    return tent;
}

static __device__ float weight_of(Tent tent, int k)
{
    return fmaxf(1.0f - fabsf(k - tent.center) / tent.radius, 0.0f);
}

static __device__ float row_average(const float *pixels, Tent across)
{
    float sum = 0.0f, total = 0.0f;
    for (int k = across.first; k <= across.last; k++) {
        float weight = weight_of(across, k);
        sum += weight * pixels[k];
        total += weight;
    }
    return sum / total;
}

#endif
static __global__ void shrink_kernel(Image src, Image dst)
{
#ifdef STARTER
    // TODO: on each axis, find the center, the radius s, and the taps within reach.
    // TODO: add up the weighted pixels, and the weights themselves.
#else
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    Tent across = tent_of(col, src.width, dst.width);
    Tent down = tent_of(row, src.height, dst.height);
    float sum = 0.0f, total = 0.0f;
    for (int k = down.first; k <= down.last; k++) {
        float weight = weight_of(down, k);
        sum += weight * row_average(row_of(src, k), across);
        total += weight;
    }
    row_of(dst, row)[col] = sum / total;
#endif
}

extern "C" void linear_shrink(Image src, Image dst)
{
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    shrink_kernel<<<blocks, threads>>>(src, dst);
    INTERLAB_CHECK(cudaGetLastError());
}
