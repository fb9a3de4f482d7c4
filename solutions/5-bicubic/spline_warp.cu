// The capstone: a warp by true cubic spline interpolation (handout 5, "The whole pipeline").
//
// Prefilter src as in prefilter_fast, then warp the result to dst as in bicubic_tiled. scratch is
// as large as src, and yours to use. It must be right for every map and size, and fast.

#include "interlab.h"
#ifndef STARTER
#include <cuda_pipeline.h>
#endif

// The filter is sum = f[k] + POLE * sum, run forward and then backward, times GAIN.
#define POLE (-0.26794919f) // sqrt(3) - 2
#define GAIN 1.6076952f     // -6 * POLE

// After this many steps, what is left of a sample is below a float's precision.
enum { HORIZON = 12 };

static __device__ float *row_of(Image image, unsigned row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ int clamp_index(int k, int n)
{
    return min(max(k, 0), n - 1);
}

// The end conditions are those of a line that goes on as its mirror image: ... 1 0 | 0 1 2 ...
static __device__ int reflect(int k, int n)
{
    if (k >= 0 && k < n)
        return k;
    k = (k < 0 ? -1 - k : k) % (2 * n);
    return k < n ? k : 2 * n - 1 - k;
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

static __global__ void bicubic_kernel(Image src, Image dst, Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < dst.width && row < dst.height)
        row_of(dst, row)[col] = bicubic_at(src, position(map, col, row));
}

#ifdef STARTER
// TODO: both stages are right, and slow. Time each one before you change either.
// TODO: bring in what you learned in prefilter_fast and bicubic_tiled. This file is built alone,
//       so copy what you need.

// Sample k of a line whose samples lie `stride` bytes apart.
static __device__ float *sample(float *line, size_t stride, int k)
{
    return (float *)((char *)line + k * stride);
}

// Filters n samples from `in` to `out`, which may be the same line.
static __device__ void filter_line(float *in, size_t in_stride, float *out, size_t out_stride,
                                   int n)
{
    float sum = 0.0f;
    for (int k = -HORIZON; k < 0; k++)
        sum = *sample(in, in_stride, reflect(k, n)) + POLE * sum;
    for (int k = 0; k < n; k++) {
        sum = *sample(in, in_stride, k) + POLE * sum;
        *sample(out, out_stride, k) = sum;
    }
    sum /= 1.0f - POLE; // what the backward pass would bring in from the mirror image
    for (int k = n - 1; k >= 0; k--) {
        sum = *sample(out, out_stride, k) + POLE * sum;
        *sample(out, out_stride, k) = GAIN * sum;
    }
}

static __global__ void rows_kernel(Image src, Image dst)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < src.height)
        filter_line(row_of(src, row), sizeof(float), row_of(dst, row), sizeof(float), src.width);
}

static __global__ void columns_kernel(Image image)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col < image.width)
        filter_line(image.data + col, image.pitch, image.data + col, image.pitch, image.height);
}

extern "C" void spline_warp(Image src, Image scratch, Image dst, Affine map)
{
    rows_kernel<<<(src.height + 63) / 64, 64>>>(src, scratch);
    columns_kernel<<<(src.width + 63) / 64, 64>>>(scratch);

    dim3 threads(16, 16);
    dim3 blocks((dst.width + 15) / 16, (dst.height + 15) / 16);
    bicubic_kernel<<<blocks, threads>>>(scratch, dst, map);
}
#else
// The filter forgets, so a run of samples needs only the HORIZON on either side of it. A block
// filters a patch one run high and eight wide, along both axes, in one trip through memory.
enum { RUN = 32, SPAN = RUN + 2 * HORIZON };
enum { PATCH_WIDTH = 8 * RUN, PATCH_SPAN = PATCH_WIDTH + 2 * HORIZON };

// Filters a run in registers, but for the gain. The HORIZON at each end is left unfinished.
static __device__ void filter_run(float v[SPAN])
{
#pragma unroll
    for (int k = 1; k < SPAN; k++)
        v[k] += POLE * v[k - 1];
#pragma unroll
    for (int k = SPAN - 2; k >= HORIZON; k--)
        v[k] += POLE * v[k + 1];
}

// There is a thread for each column of the patch and of its margins.
static __global__ void prefilter_kernel(Image src, Image dst)
{
    __shared__ float patch[RUN][PATCH_SPAN + 1]; // an odd pitch spreads a column over the banks
    __shared__ size_t row_starts[SPAN];
    int left = blockIdx.x * PATCH_WIDTH, top = blockIdx.y * RUN, thread = threadIdx.x;
    if (thread < SPAN)
        row_starts[thread] = reflect(top - HORIZON + thread, src.height) * src.pitch;
    __syncthreads();

    // Down the columns. Both margins go to the last warp, so that the others' loads are aligned.
    int i = (thread + HORIZON) % PATCH_SPAN;
    const char *column = (const char *)(src.data + reflect(left - HORIZON + i, src.width));
    float v[SPAN];
#pragma unroll
    for (int k = 0; k < SPAN; k++)
        v[k] = *(const float *)(column + row_starts[k]); // NOLINT: other threads wrote these
    filter_run(v);
#pragma unroll
    for (int k = 0; k < RUN; k++)
        patch[k][i] = v[HORIZON + k];
    __syncthreads();

    // Along the rows. A run's margins are its neighbors' samples, so all read before any writes.
    float *run = &patch[thread % RUN][thread / RUN * RUN];
    if (thread < PATCH_WIDTH) {
#pragma unroll
        for (int k = 0; k < SPAN; k++)
            v[k] = run[k];
        filter_run(v);
    }
    __syncthreads();
    if (thread < PATCH_WIDTH) {
#pragma unroll
        for (int k = 0; k < RUN; k++)
            run[k] = GAIN * GAIN * v[HORIZON + k];
    }
    __syncthreads();

    if (thread < PATCH_WIDTH && left + thread < dst.width)
        for (int k = 0; k < min(RUN, dst.height - top); k++)
            row_of(dst, top + k)[left + thread] = patch[k][thread];
}

// A block makes a square tile of dst from a box of src, which it first copies to shared memory.
// The box has room for the largest tile turned by any angle.
enum { LARGE_TILE = 64, SMALL_TILE = 32, BOX_WIDTH = 100, BOX_HEIGHT = 98 };
enum { THREADS_X = 8, THREADS_Y = 16, THREADS = THREADS_X * THREADS_Y, WARPS = THREADS / 32 };

// Bank conflicts can double the time: a warp makes 8 x 4 pixels, and when they are turned,
// their taps crowd into the same banks. So each pixel counts its four rows from the nearest EVEN
// one. At any step a warp then reads only every other row, and neighbors often read the very same
// word, which costs nothing. The box is therefore kept as pairs of rows.
typedef struct {
    char *origin;                 // where pixel (0, 0) of src would be
    int pitch;                    // in bytes, from one pair to the next
    int left, top, right, bottom; // the pixels of src that it holds; top is even
} Box;

enum { ROW_BYTES = 4 * BOX_WIDTH, MAX_PITCH = 2 * ROW_BYTES + 64 };

// Which pitch staggers the pairs best over the banks depends on how a row of dst slants.
static int pitch_for(Affine map)
{
    bool flat = fabsf(map.d) < 0.4f * fabsf(map.a);
    if (map.a * map.d > 0)
        return 2 * ROW_BYTES + (flat ? 64 : 16);
    return 2 * ROW_BYTES + (flat ? 0 : 48);
}

// Changes a map so that rounding a position finds its taps: x is measured from halfway between
// two columns, and y in pairs of rows.
static Affine centered(Affine map)
{
    Affine result = {map.a, map.b, map.c - 0.5f, map.d / 2, map.e / 2, map.f / 2};
    return result;
}

static __device__ float clamp_position(float x, float low, float high)
{
    return fminf(fmaxf(x, low), high);
}

// The positions of a tile along one axis.
typedef struct {
    float low, high;
} Extent;

// An affine map has its extremes at the corners. Nothing changes beyond the edges of src, so
// positions stop just past them, and a tile that lies outside loads next to nothing.
static __device__ Extent extent_of(float p, float q, float r, float s, float end)
{
    Extent extent;
    extent.low = clamp_position(fminf(fminf(p, q), fminf(r, s)), -2, end);
    extent.high = clamp_position(fmaxf(fmaxf(p, q), fmaxf(r, s)), -2, end);
    return extent;
}

// A warp copies a row at a time, 16 bytes a thread, and no copy waits for the one before. Unless
// the box is inside src, taps are clamped here, once.
static __device__ void load_box(Box box, Image src, bool inside)
{
    unsigned thread = threadIdx.y * THREADS_X + threadIdx.x;
    int col = box.left + thread % 32 * 4, row = box.top + thread / 32;
    char *to = box.origin + ((row >> 1) * box.pitch + (row & 1) * ROW_BYTES + 4 * col);
    int step = WARPS / 2 * box.pitch;
    if (col <= box.right && inside) {
        const char *from = (const char *)(row_of(src, row) + col);
#pragma unroll
        for (int k = 0; k < BOX_HEIGHT; k += WARPS, to += step, from += WARPS * src.pitch)
            if (k <= box.bottom - row)
                __pipeline_memcpy_async(to, from, 16);
    } else if (col <= box.right) {
#pragma unroll 4
        for (; row <= box.bottom; row += WARPS, to += step) {
            const float *from = row_of(src, clamp_index(row, src.height));
            if (col >= 0 && col + 4 <= src.width)
                __pipeline_memcpy_async(to, from + col, 16);
            else
                for (int k = 0; k < 4; k++)
                    __pipeline_memcpy_async(to + 4 * k, from + clamp_index(col + k, src.width), 4);
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

static __device__ float blend_row(float4 w, const char *second)
{
    const float *tap = (const float *)second;
    return blend(w, tap[-1], tap[0], tap[1], tap[2]);
}

// p comes from a centered map, so u and v lie within a half of zero. In their terms, two taps that
// mirror each other share most of a weight's arithmetic.
static __device__ float bicubic_in_box(Box box, float2 p)
{
    int i = __float2int_rn(p.x), pair = __float2int_rn(p.y);
    float u = p.x - i, v = p.y - pair, uu = u * u, vv = v * v, vvv = vv * fabsf(v);

    // The B-spline at u + 3/2, u + 1/2, u - 1/2 and u - 3/2, times 4/3.
    float outer = 1.0f / 36 + uu * (1.0f / 3), outer_tilt = 1.0f / 6 + uu * (2.0f / 9);
    float inner = 23.0f / 36 - uu * (1.0f / 3), inner_tilt = 5.0f / 6 - uu * (2.0f / 3);
    float4 across = make_float4(outer - u * outer_tilt, inner - u * inner_tilt,
                                inner + u * inner_tilt, outer + u * outer_tilt);

    // The B-spline at 2v + 1, 2v, 2v - 1 and 2 - |2v|, times 3/4.
    float odd = fmaf(-2, vvv, 0.125f + 1.5f * vv), tilt = 0.75f - vv;
    float4 down = make_float4(odd - v * tilt, fmaf(3, vvv, 0.5f - 3 * vv), odd + v * tilt, vvv);

    const char *even = box.origin + pair * box.pitch + 4 * i;
    const char *before = even - box.pitch, *far = v < 0 ? before : even + box.pitch;
    return blend(down, blend_row(across, before + ROW_BYTES), blend_row(across, even),
                 blend_row(across, even + ROW_BYTES), blend_row(across, far));
}

// Most tiles are large, whole and inside src, and need neither guards nor clamps.
static __device__ void make_inner_tile(Box box, Image dst, Affine map, int left, int top)
{
    int col = left + threadIdx.x;
#pragma unroll 1
    for (int row = top + threadIdx.y; row < top + LARGE_TILE; row += THREADS_Y) {
        float *out = row_of(dst, row) + col;
#pragma unroll
        for (int k = 0; k < LARGE_TILE; k += THREADS_X)
            out[k] = bicubic_in_box(box, position(map, col + k, row));
    }
}

// Five boxes fit a multiprocessor. Told so, the compiler spends the registers that this leaves.
static __global__ void __launch_bounds__(THREADS, 5)
    tile_kernel(Image src, Image dst, Affine map, int tile, int pitch)
{
    __shared__ __align__(16) float pixels[BOX_HEIGHT / 2 * MAX_PITCH / 4];
    int left = blockIdx.x * tile, right = min(left + tile, dst.width) - 1;
    int top = blockIdx.y * tile, bottom = min(top + tile, dst.height) - 1;
    float2 p = position(map, left, top), q = position(map, right, top);
    float2 r = position(map, left, bottom), s = position(map, right, bottom);
    Extent x = extent_of(p.x, q.x, r.x, s.x, src.width);
    Extent y = extent_of(p.y, q.y, r.y, s.y, 0.5f * src.height);

    Box box;
    box.pitch = pitch;
    box.left = (__float2int_rn(x.low) - 1) & ~3; // a copy of 16 bytes starts on a multiple of 16
    box.right = __float2int_rn(x.high) + 2;
    box.top = 2 * __float2int_rn(y.low) - 2;
    box.bottom = 2 * __float2int_rn(y.high) + 2;
    box.origin = (char *)(pixels - (box.top / 2 * (pitch / 4) + box.left));
    bool inside = box.left >= 0 && box.right < src.width && box.top >= 0 && box.bottom < src.height;
    load_box(box, src, inside);

    if (inside && min(right - left, bottom - top) == LARGE_TILE - 1) {
        make_inner_tile(box, dst, map, left, top);
        return;
    }
    for (int row = top + threadIdx.y; row <= bottom; row += THREADS_Y)
#pragma unroll 4
        for (int col = left + threadIdx.x; col <= right; col += THREADS_X) {
            p = position(map, col, row);
            p = make_float2(clamp_position(p.x, x.low, x.high), clamp_position(p.y, y.low, y.high));
            row_of(dst, row)[col] = bicubic_in_box(box, p);
        }
}

// Whether the box holds a tile's positions, with a margin for taps, alignment and rounding.
static bool fits(Affine map, int tile)
{
    return (tile - 1) * (fabsf(map.a) + fabsf(map.b)) <= BOX_WIDTH - 8 &&
           (tile - 1) * (fabsf(map.d) + fabsf(map.e)) <= BOX_HEIGHT - 8;
}

static dim3 blocks_for(Image dst, int tile)
{
    return dim3((dst.width + tile - 1) / tile, (dst.height + tile - 1) / tile);
}

extern "C" void spline_warp(Image src, Image scratch, Image dst, Affine map)
{
    dim3 patches((src.width + PATCH_WIDTH - 1) / PATCH_WIDTH, (src.height + RUN - 1) / RUN);
    prefilter_kernel<<<patches, PATCH_SPAN>>>(src, scratch);

    // A small picture has too few large tiles to fill the GPU.
    bool large = (size_t)dst.width * dst.height > 1024 * 1024 && fits(map, LARGE_TILE);
    int tile = large ? LARGE_TILE : SMALL_TILE;
    if (fits(map, tile))
        tile_kernel<<<blocks_for(dst, tile), dim3(THREADS_X, THREADS_Y)>>>(
            scratch, dst, centered(map), tile, pitch_for(map));
    else // a map that shrinks this much has little to share
        bicubic_kernel<<<blocks_for(dst, 16), dim3(16, 16)>>>(scratch, dst, map);
}
#endif
