// Warping an 8-bit picture through a texture (handout 3, "Bytes as fractions").
//
// src has one channel, as a PGM file does. Its bytes 0 to 255 stand for 0.0 to 1.0, and dst
// takes values on that scale. Pixel (col, row) of dst reads src at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// by nearest neighbor if filter is cudaFilterModePoint, or bilinearly if it is
// cudaFilterModeLinear, with each tap clamped to src. Let a texture do the converting, the
// clamping and the filtering. Free all that you allocate.

#include "interlab.h"

#ifndef STARTER
static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

// A CUDA array that holds a copy of src. The caller frees it.
static cudaArray_t make_array(ByteImage src)
{
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned char>();
    INTERLAB_CHECK(cudaMallocArray(&array, &format, src.width, src.height));
    INTERLAB_CHECK(cudaMemcpy2DToArray(array, 0, 0, src.data, src.pitch, src.width, src.height,
                                       cudaMemcpyDeviceToDevice));
    return array;
}

// The caller destroys the texture.
static cudaTextureObject_t make_texture(cudaArray_t array, enum cudaTextureFilterMode filter)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;

    cudaTextureDesc reading = {};
    reading.addressMode[0] = cudaAddressModeClamp;
    reading.addressMode[1] = cudaAddressModeClamp;
    reading.filterMode = filter;
    reading.readMode = cudaReadModeNormalizedFloat; // 255 reads as 1.0

    cudaTextureObject_t texture;
    INTERLAB_CHECK(cudaCreateTextureObject(&texture, &resource, &reading, NULL));
    return texture;
}

#endif
static __global__ void warp_kernel(cudaTextureObject_t src, Image dst, Affine map)
{
#ifdef STARTER
    // TODO: find this thread's pixel and its source position, and fetch with tex2D<float>.
#else
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
    row_of(dst, row)[col] = tex2D<float>(src, x + 0.5f, y + 0.5f); // the center of a texel
#endif
}

extern "C" void texture_pgm(ByteImage src, Image dst, Affine map, enum cudaTextureFilterMode filter)
{
#ifdef STARTER
    // TODO: make a 2D texture of src that reads its bytes as floats from 0 to 1.
    cudaTextureObject_t texture = 0;
#else
    cudaArray_t array = make_array(src);
    cudaTextureObject_t texture = make_texture(array, filter);
#endif

    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(texture, dst, map);
    INTERLAB_CHECK(cudaGetLastError());

#ifdef STARTER
    // TODO: release what you made.
#else
    INTERLAB_CHECK(cudaDeviceSynchronize()); // the kernel still needs both
    INTERLAB_CHECK(cudaDestroyTextureObject(texture));
    INTERLAB_CHECK(cudaFreeArray(array));
#endif
}
