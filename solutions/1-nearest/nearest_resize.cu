// Resizing a picture by nearest neighbor (handout 1, "Pixel centers").
//
// Stretch src so that it covers dst exactly, edge to edge. Column col of dst then reads
//
//     x = (col + 0.5) * src.width / dst.width - 0.5
//
// and takes column floor(x + 0.5), clamped to src. Rows do the same with the heights.
// Either axis may grow or shrink.

#include "interlab.h"

#ifndef STARTER
static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

// Which of `from` samples lies under the center of sample i of `to`.
static __device__ int nearest_index(int i, int from, int to)
{
    float x = (i + 0.5f) * from / to - 0.5f;
    return min(max((int)floorf(x + 0.5f), 0), from - 1);
}

#endif
static __global__ void resize_kernel(Image src, Image dst)
{
#ifdef STARTER
    // TODO: find this thread's pixel of dst, as in nearest_2d.
    // TODO: find the pixel of src that lies under its center, and copy it.
#else
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    int src_col = nearest_index(col, src.width, dst.width);
    int src_row = nearest_index(row, src.height, dst.height);
    row_of(dst, row)[col] = row_of(src, src_row)[src_col];
#endif
}

extern "C" void nearest_resize(Image src, Image dst)
{
#ifdef STARTER
    dim3 threads(16, 16);
    // TODO: cover dst with blocks.
    dim3 blocks(1, 1);
#else
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
#endif
    resize_kernel<<<blocks, threads>>>(src, dst);
    INTERLAB_CHECK(cudaGetLastError());
}
