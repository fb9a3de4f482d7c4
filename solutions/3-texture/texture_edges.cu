// Edge rules by the texture unit (handout 3, "Address modes").
//
// The task of bilinear_edges, with one filtered fetch for each pixel. Pixel (col, row) of dst
// is the bilinear interpolation of src at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// mode_x says how each row goes on past its ends, and mode_y how each column does. For n = 3:
//
//     cudaAddressModeClamp     a a a | a b c | c c c
//     cudaAddressModeBorder    0 0 0 | a b c | 0 0 0
//     cudaAddressModeWrap      a b c | a b c | a b c    period n
//     cudaAddressModeMirror    c b a | a b c | c b a    period 2n
//
// Make the texture yourself, and free all that you allocate.

#include "interlab.h"

#ifndef STARTER
static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

// A texture over src where it lies, with no copy. The caller destroys it.
static cudaTextureObject_t make_texture(Image src, enum cudaTextureAddressMode mode_x,
                                        enum cudaTextureAddressMode mode_y)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = src.data;
    resource.res.pitch2D.desc = cudaCreateChannelDesc<float>();
    resource.res.pitch2D.width = src.width;
    resource.res.pitch2D.height = src.height;
    resource.res.pitch2D.pitchInBytes = src.pitch;

    cudaTextureDesc reading = {};
    reading.addressMode[0] = mode_x;
    reading.addressMode[1] = mode_y;
    reading.filterMode = cudaFilterModeLinear;
    reading.readMode = cudaReadModeElementType;
    reading.normalizedCoords = 1; // without this, wrap and mirror act as clamp

    cudaTextureObject_t texture;
    INTERLAB_CHECK(cudaCreateTextureObject(&texture, &resource, &reading, NULL));
    return texture;
}

static __global__ void warp_kernel(cudaTextureObject_t src, int width, int height, Image dst,
                                   Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;

    // Move to the texel's center first, then scale the whole picture to 0 to 1.
    row_of(dst, row)[col] = tex2D<float>(src, (x + 0.5f) / width, (y + 0.5f) / height);
}

#endif
extern "C" void texture_edges(Image src, Image dst, Affine map, enum cudaTextureAddressMode mode_x,
                              enum cudaTextureAddressMode mode_y)
{
#ifdef STARTER
    // TODO: make a texture of src in which all four modes work.
    // TODO: write a kernel that fetches once for each pixel, and launch it.
    // TODO: release what you made.
#else
    cudaTextureObject_t texture = make_texture(src, mode_x, mode_y);

    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(texture, src.width, src.height, dst, map);
    INTERLAB_CHECK(cudaGetLastError());

    INTERLAB_CHECK(cudaDeviceSynchronize()); // the kernel still needs the texture
    INTERLAB_CHECK(cudaDestroyTextureObject(texture));
#endif
}
