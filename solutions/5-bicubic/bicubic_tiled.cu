// A fast bicubic warp (handout 5, "A tile in shared memory").
//
// Each pixel of dst blends the 4 x 4 pixels of src around where the map sends it, with the cubic
// B-spline's weights. A tap outside src takes the nearest edge. It must be right for every map
// and size, and fast.

#include "interlab.h"
#ifndef STARTER
#include <cuda_pipeline.h>
#endif

static __device__ float *row_of(Image image, unsigned row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ int clamp_index(int k, int n)
{
    return min(max(k, 0), n - 1);
}

static __device__ float2 position(Affine map, int col, int row)
{
    return make_float2(fmaf(map.a, col, fmaf(map.b, row, map.c)),
                       fmaf(map.d, col, fmaf(map.e, row, map.f)));
}

// The cubic B-spline's weights for the four taps around a position t past the second, times 6.
static __device__ float4 weights(float t)
{
    float s = 1 - t;
    return make_float4(s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t);
}

static __device__ float blend(float4 w, float a, float b, float c, float d)
{
    return w.x * a + w.y * b + w.z * c + w.w * d;
}

static __device__ float bicubic_at(Image src, float2 p)
{
    int i = (int)floorf(p.x), j = (int)floorf(p.y);
    float4 across = weights(p.x - i);
    float rows[4];
    for (int k = 0; k < 4; k++) {
        const float *row = row_of(src, clamp_index(j - 1 + k, src.height));
        rows[k] = blend(across, row[clamp_index(i - 1, src.width)], row[clamp_index(i, src.width)],
                        row[clamp_index(i + 1, src.width)], row[clamp_index(i + 2, src.width)]);
    }
    return blend(weights(p.y - j), rows[0], rows[1], rows[2], rows[3]) * (1.0f / 36);
}

#ifdef STARTER
// TODO: this kernel is right, and slow. It reads each pixel of src about 16 times, and clamps
//       every time. Which part of src does one block need, and where could the block keep it?
// TODO: a map that shrinks needs more of src than a block can keep. It must still come out right.
#endif
static __global__ void bicubic_kernel(Image src, Image dst, Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < dst.width && row < dst.height)
        row_of(dst, row)[col] = bicubic_at(src, position(map, col, row));
}

#ifdef STARTER
extern "C" void bicubic_tiled(Image src, Image dst, Affine map)
{
    dim3 threads(16, 16);
    dim3 blocks((dst.width + 15) / 16, (dst.height + 15) / 16);
    bicubic_kernel<<<blocks, threads>>>(src, dst, map);
}
#else
enum { THREADS_X = 8, THREADS_Y = 16, WARPS = THREADS_X * THREADS_Y / 32 };
enum { TAPS_BEFORE = 1, TAPS_AFTER = 2 };

// A block makes a square tile of dst from a box of src, which it first copies to shared memory.
// The box has room for the largest tile turned by any angle.
enum { LARGE_TILE = 64, SMALL_TILE = 32, BOX_WIDTH = 100, BOX_HEIGHT = 96 };

// One axis of a box: positions run from low to high, and their taps from first to last.
typedef struct {
    float low, high;
    int first, last;
} Extent;

static __device__ float clamp_position(float x, float low, float high)
{
    return fminf(fmaxf(x, low), high);
}

// `corner` is the position of a tile's first pixel, and its two sides add `across` and `down`.
// Nothing changes more than a pixel outside src, so positions stop there, and a tile that lies
// outside loads next to nothing.
static __device__ Extent extent_of(float corner, float across, float down, int n)
{
    Extent extent;
    extent.low = clamp_position(corner + fminf(across, 0.0f) + fminf(down, 0.0f), -1.0f, n);
    extent.high = clamp_position(corner + fmaxf(across, 0.0f) + fmaxf(down, 0.0f), -1.0f, n);
    extent.first = (int)floorf(extent.low) - TAPS_BEFORE;
    extent.last = (int)floorf(extent.high) + TAPS_AFTER;
    return extent;
}

// A warp copies a row at a time, 16 bytes a thread, and no copy waits for the one before.
// Taps are clamped here, once.
static __device__ void load_box(float *box, Image src, Extent x, Extent y, int pair_pitch)
{
    unsigned thread = threadIdx.y * THREADS_X + threadIdx.x;
    int i = thread % 32 * 4, col = x.first + i, warp = thread / 32;
    int rows = col <= x.last ? y.last - y.first + 1 : 0;
    float *to = box + warp / 2 * pair_pitch + warp % 2 * BOX_WIDTH + i;
    if (col >= 0 && col + 4 <= src.width) {
#pragma unroll 4
        for (int j = warp; j < rows; j += WARPS, to += WARPS / 2 * pair_pitch)
            __pipeline_memcpy_async(to, row_of(src, clamp_index(y.first + j, src.height)) + col,
                                    16);
    } else {
        for (int j = warp; j < rows; j += WARPS, to += WARPS / 2 * pair_pitch) {
            const float *row = row_of(src, clamp_index(y.first + j, src.height));
            for (int k = 0; k < 4; k++)
                __pipeline_memcpy_async(to + k, row + clamp_index(col + k, src.width), 4);
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

// Bank conflicts. A warp makes 8 x 4 pixels, and turned, their taps crowd into the same banks.
// So each pixel names its four rows from the nearest EVEN one. At any step a warp then reads only
// every other row, and neighbors often read the very same word, which costs nothing.
//
// The box is kept as pairs of rows, `pair_pitch` words apart, and the pitch that staggers those
// rows best over the 32 banks depends on how a row of dst slants across src.
enum { MAX_PAIR_PITCH = 2 * BOX_WIDTH + 16 };

static int pair_pitch_for(Affine map)
{
    bool flat = fabsf(map.d) < 0.4f * fabsf(map.a);
    if (map.a * map.d > 0)
        return 2 * BOX_WIDTH + (flat ? 16 : 4);
    return 2 * BOX_WIDTH + (flat ? 0 : 12);
}

static __device__ float blend_row(float4 w, const float *tap)
{
    return blend(w, tap[-1], tap[0], tap[1], tap[2]);
}

// (left, top) is the pixel of src that the box starts with, and top is even.
static __device__ float bicubic_in_box(const float *box, int left, int top, float2 p,
                                       int pair_pitch)
{
    int i = (int)floorf(p.x), j = ((int)floorf(p.y) + 1) & ~1;
    float u = p.y - j; // from -1 up to 1
    int half = pair_pitch / 2;
    const float *even = box + (j * half + i - (top * half + left));
    const float *above = even - pair_pitch + BOX_WIDTH, *below = even + BOX_WIDTH;
    const float *far = u < 0 ? even - pair_pitch : even + pair_pitch;

    // The weights of those four rows, times 6: the B-spline at distances u + 1, u, u - 1, 2 - |u|.
    float u2 = u * u, size = fabsf(u);
    float mean = 1 + u2 * fmaf(-2, size, 3), tilt = 3 - u2;
    float4 down = make_float4(mean - u * tilt, 4 + u2 * (3 * size - 6), mean + u * tilt, u2 * size);
    float4 across = weights(p.x - i);
    return blend(down, blend_row(across, above), blend_row(across, even), blend_row(across, below),
                 blend_row(across, far)) *
           (1.0f / 36);
}

static __global__ void tile_kernel(Image src, Image dst, Affine map, int tile, int pair_pitch)
{
    __shared__ __align__(16) float box[BOX_HEIGHT / 2 * MAX_PAIR_PITCH];
    int left = blockIdx.x * tile, right = min(left + tile, dst.width) - 1;
    int top = blockIdx.y * tile, bottom = min(top + tile, dst.height) - 1;
    float2 corner = position(map, left, top);
    Extent x = extent_of(corner.x, map.a * (right - left), map.b * (bottom - top), src.width);
    Extent y = extent_of(corner.y, map.d * (right - left), map.e * (bottom - top), src.height);
    x.first &= ~3; // a copy of 16 bytes must start on a multiple of 16
    y.first &= ~1;
    load_box(box, src, x, y, pair_pitch);

    for (int row = top + threadIdx.y; row <= bottom; row += THREADS_Y) {
        float *out = row_of(dst, row);
#pragma unroll 4
        for (int col = left + threadIdx.x; col <= right; col += THREADS_X) {
            float2 p = position(map, col, row);
            p.x = clamp_position(p.x, x.low, x.high);
            p.y = clamp_position(p.y, y.low, y.high);
            out[col] = bicubic_in_box(box, x.first, y.first, p, pair_pitch);
        }
    }
}

// Whether the box holds a tile's positions, with a margin for taps, alignment and rounding.
static bool fits(Affine map, int tile)
{
    return (tile - 1) * (fabsf(map.a) + fabsf(map.b)) <= BOX_WIDTH - 8 &&
           (tile - 1) * (fabsf(map.d) + fabsf(map.e)) <= BOX_HEIGHT - 6;
}

static dim3 blocks_for(Image dst, int tile)
{
    return dim3((dst.width + tile - 1) / tile, (dst.height + tile - 1) / tile);
}

extern "C" void bicubic_tiled(Image src, Image dst, Affine map)
{
    // A small picture has too few large tiles to fill the GPU.
    bool large = (size_t)dst.width * dst.height >= 1024 * 1024 && fits(map, LARGE_TILE);
    int tile = large ? LARGE_TILE : SMALL_TILE;
    if (fits(map, tile))
        tile_kernel<<<blocks_for(dst, tile), dim3(THREADS_X, THREADS_Y)>>>(src, dst, map, tile,
                                                                           pair_pitch_for(map));
    else // a map that shrinks this much has little to share
        bicubic_kernel<<<blocks_for(dst, 16), dim3(16, 16)>>>(src, dst, map);
}
#endif
