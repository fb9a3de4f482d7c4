// Planted mistakes: `mistakes NAME` makes one. The line that should be reported ends in a comment
// that gives the name, the finding, and words that its message must hold.

#include <cuda_pipeline.h>
#include <thread>
#include <utility>

struct Triple {
    float a, b, c;
};

__constant__ float table[8];
__device__ int counter;
static float *data, *other, *pitched, host[64];
static size_t pitch;

__device__ Triple triple(float x)
{
    return {x, x, x};
}

__device__ float4 quad(float x)
{
    return make_float4(x, x, x, x);
}

__device__ float first(float4 v)
{
    return v.x;
}

template <class F>
__global__ void each(F f, float *p, float *q)
{
    f((int)(blockIdx.x * blockDim.x + threadIdx.x), p, q);
}

// Each is a kernel of 2 blocks of 32 threads. p has 64 written floats, and q 64 unwritten ones.
#define KERNEL(name) __device__ void name(int i, float *p, float *q)

// clang-format off
KERNEL(read_past) { q[i] = p[i + 1]; } // read_past: out-of-bounds: Read of element 64 of the memory allocated at mistakes.cu
KERNEL(write_before) { q[i - 1] = 0; } // write_before: out-of-bounds: element -1
KERNEL(far_away) { q[i] = p[i * 100000000L]; } // far_away: out-of-bounds: thread 1 of block 0
KERNEL(null_read) { q[i] = *(float *)(size_t)p[0]; } // null_read: out-of-bounds: null pointer
KERNEL(bytes_past) { ((char *)q)[4 * i + 4] = 0; } // bytes_past: out-of-bounds: element 256
KERNEL(add_past) { p[i + 1] += 1; } // add_past: out-of-bounds: element 64
KERNEL(vector_past) { if (i <= 16) ((float4 *)q)[i] = make_float4(1, 2, 3, 4); } // vector_past: out-of-bounds: element 16
KERNEL(result_past) { if (i <= 16) ((float4 *)q)[i] = quad(1); } // result_past: out-of-bounds: element 16
KERNEL(struct_past) { if (i <= 21) ((Triple *)q)[i] = triple(1); } // struct_past: out-of-bounds: byte 252
KERNEL(argument_past) { q[i] = first(((float4 *)p)[i / 2]); } // argument_past: out-of-bounds: element 16
KERNEL(ldg_past) { q[i] = __ldg(p + i + 1); } // ldg_past: out-of-bounds: element 64
KERNEL(memcpy_past) { memcpy(q + i, p + i + 1, 4 + (i < 0)); } // memcpy_past: out-of-bounds: element 64
KERNEL(atomic_past) { atomicAdd(p + i + 1, 1.0f); } // atomic_past: out-of-bounds: Atomic operation
KERNEL(swap_past) { float x = std::move(p[i + 1]); p[i + 1] = x; } // swap_past: out-of-bounds: element 64
KERNEL(constant_past) { q[i] = table[i % 9]; } // constant_past: out-of-bounds: element 8 of table
KERNEL(shared_past) { __shared__ float a[32], b[32]; b[i % 32] = a[i % 32 + 1] = 0; } // shared_past: out-of-bounds: element 32 of __shared__ a
KERNEL(dynamic_past) { extern __shared__ float s[]; s[i % 32] = 0; } // dynamic_past: out-of-bounds: element 16 of dynamic shared
KERNEL(vector_load) { float4 v = *(float4 *)(p + 1); q[i] = v.x; } // vector_load: misaligned: multiple of 16 bytes starts at byte 4
KERNEL(vector_store) { *reinterpret_cast<float2 *>(q + 1) = make_float2(1, 2); } // vector_store: misaligned: multiple of 8
KERNEL(scalar_load) { q[i] = *(float *)((char *)p + 2); } // scalar_load: misaligned: multiple of 4
KERNEL(unwritten) { p[i] = q[i]; } // unwritten: uninitialized: element 0
KERNEL(add_unwritten) { q[i] += 1; } // add_unwritten: uninitialized: element 0
KERNEL(stale_shared) { __shared__ float s[32]; if (i < 32) s[i] = 1; __syncthreads(); q[i] = s[i % 32]; } // stale_shared: uninitialized: block 1
KERNEL(no_barrier) { __shared__ float s[32]; s[i % 32] = i; q[i] = s[31 - i % 32]; } // no_barrier: race: No barrier
KERNEL(lost_update) { p[0] += 1; } // lost_update: race: thread 0 of block 0 writes
KERNEL(lost_count) { counter++; } // lost_count: race: counter
KERNEL(one_store) { q[i / 2] = i; } // one_store: race: a matter of chance
KERNEL(two_blocks) { q[threadIdx.x] = i; } // two_blocks: race: Blocks run in any order
KERNEL(same_byte) { ((char *)q)[i / 2] = i; } // same_byte: race: element 0
KERNEL(half_warp) { __shared__ float s[32]; s[i % 32] = i; __syncwarp(0xffff << (i & 16)); q[i] = s[i % 32 ^ 16]; } // half_warp: race: No barrier
KERNEL(no_wait) { __shared__ float s[32]; __pipeline_memcpy_async(s + i % 32, p, 4); __pipeline_commit(); __syncthreads(); q[i] = s[0]; } // no_wait: race: asynchronous copy
KERNEL(split) { if (i % 2) __syncthreads(); else __syncthreads(); } // split: barrier: different barriers
KERNEL(stuck_warp) { if (i % 2) __syncwarp(); __syncthreads(); } // stuck_warp: barrier: waits forever
KERNEL(asserts) { assert(i < 40); } // asserts: crash: thread 8 of block 1
KERNEL(local_past) { float w[4] = {}; w[i % 5] = 1; q[i] = w[0]; } // local_past: out-of-bounds: Write to w[4], but w has 4 elements
KERNEL(row_past) { __shared__ float box[16][4]; if (i == 0) box[14][i + 5] = 1; } // row_past: out-of-bounds: Write to box[14][5], but box[14] has 4 elements
KERNEL(local_row_past) { float m[3][2] = {}; q[i] = m[1][i % 3]; } // local_row_past: out-of-bounds: Read of m[1][2], but m[1] has 2 elements
KERNEL(rows_past) { __shared__ float box[16][4]; if (i == 0) box[i + 16][1] = 1; } // rows_past: out-of-bounds: box[16][1], but box has 16 rows
KERNEL(unwritten_box) { __shared__ float box[16][4]; q[i] = box[15][1]; } // unwritten_box: uninitialized: __shared__ box[15][1]
KERNEL(unset_sum) { float sum; for (int k = 0; k < i; k++) sum += p[k]; } // unset_sum: uninitialized: sum is read before it is set (it is declared on line 81), in thread 1
KERNEL(unset_element) { float w[4]; for (int k = 0; k < 3; k++) w[k] = 1; q[i] = w[i % 4]; } // unset_element: uninitialized: w[3] is read
KERNEL(missing_lane) { if (i < 16) q[i] = __shfl_down_sync(0xffff, p[i], 1); } // missing_lane: uninitialized: reads lane 16
KERNEL(not_in_mask) { q[i] = __shfl_sync(1, p[i], threadIdx.x); } // not_in_mask: barrier: leaves out the lane
KERNEL(in_step) { __shared__ float s[33]; s[i % 32] = s[32] = 1; __syncthreads(); s[i % 32] += s[i % 32 + 1]; } // in_step: race: No barrier
KERNEL(by_zero) { q[i] = 7 / (i - 3); } // by_zero: crash: divided by zero, in thread 3
__device__ int endless(int depth) { return endless(depth + 1) + 1; } // recursion: crash: stack overflowed
KERNEL(recursion) { q[i] = endless(0); }

__global__ void from_host(const float *p, float *q) { q[0] = p[0]; } // host_argument: host-pointer: host memory
struct Box { float *p; };
__global__ void from_box(Box box) { box.p[0] = 1; } // host_in_struct: host-pointer: host memory
__global__ void freed(float *p) { p[0] = 1; } // after_free: out-of-bounds: Use after free
__global__ void padding(char *p, size_t pitch) { ((float *)(p + 2 * pitch))[10] = 1; } // padding: out-of-bounds: padding after a row: row 2, column 10
__global__ void last_row(char *p, size_t pitch) { ((float *)(p + 37 * pitch))[0] = 1; } // last_row: out-of-bounds: row 37, column 0
__global__ void member(const uchar4 *p, float *q) { *q = p[64].y; } // member_past: out-of-bounds: element 64 of
__global__ void __launch_bounds__(32) bounded() {} // over_bounds: launch: __launch_bounds__

#define ON_DEVICE(name) {#name, [] { each<<<2, 32, 64>>>([] __device__(int i, float *p, float *q) { name(i, p, q); }, data, other); }}

static const struct {
    const char *name;
    void (*make)();
} mistakes[] = {
    ON_DEVICE(read_past), ON_DEVICE(write_before), ON_DEVICE(far_away), ON_DEVICE(null_read),
    ON_DEVICE(bytes_past), ON_DEVICE(add_past), ON_DEVICE(vector_past), ON_DEVICE(result_past),
    ON_DEVICE(struct_past), ON_DEVICE(argument_past), ON_DEVICE(ldg_past), ON_DEVICE(memcpy_past),
    ON_DEVICE(atomic_past), ON_DEVICE(swap_past), ON_DEVICE(constant_past), ON_DEVICE(shared_past),
    ON_DEVICE(dynamic_past), ON_DEVICE(vector_load), ON_DEVICE(vector_store), ON_DEVICE(scalar_load),
    ON_DEVICE(unwritten), ON_DEVICE(add_unwritten), ON_DEVICE(stale_shared), ON_DEVICE(no_barrier),
    ON_DEVICE(lost_update), ON_DEVICE(lost_count), ON_DEVICE(two_blocks), ON_DEVICE(same_byte),
    ON_DEVICE(one_store),
    ON_DEVICE(half_warp), ON_DEVICE(no_wait), ON_DEVICE(split), ON_DEVICE(stuck_warp),
    ON_DEVICE(asserts), ON_DEVICE(recursion), ON_DEVICE(local_past), ON_DEVICE(row_past),
    ON_DEVICE(local_row_past), ON_DEVICE(rows_past), ON_DEVICE(unwritten_box), ON_DEVICE(unset_sum),
    ON_DEVICE(unset_element), ON_DEVICE(missing_lane), ON_DEVICE(not_in_mask),
    ON_DEVICE(in_step), ON_DEVICE(by_zero),
    {"member_past", [] { member<<<1, 1>>>((uchar4 *)data, other); }},
    {"host_argument", [] { from_host<<<1, 1>>>(host, other); }},
    {"host_in_struct", [] { std::thread([] { from_box<<<1, 1>>>({new float}); }).join(); }},
    {"after_free", [] { float *p; cudaMalloc(&p, 4); cudaFree(p); freed<<<1, 1>>>(p); }},
    {"padding", [] { padding<<<1, 1>>>((char *)pitched, pitch); }},
    {"last_row", [] { last_row<<<1, 1>>>((char *)pitched, pitch); }},
    {"host_reads", [] { host[0] = data[3]; }}, // host_reads: device-pointer: element 3
    {"host_copies", [] { memcpy(host, data, sizeof host); }}, // host_copies: device-pointer: cudaMemcpy
    {"host_symbol", [] { counter = 1; }}, // host_symbol: device-pointer: cudaMemcpyToSymbol
    {"big_block", [] { freed<<<1, dim3(64, 32)>>>(data); }}, // big_block: launch: at most 1024 threads
    {"no_blocks", [] { freed<<<63 / 64, 64>>>(data); }}, // no_blocks: launch: 0 x 1 x 1 blocks
    {"over_bounds", [] { bounded<<<1, 64>>>(); }},
    {"ignored", [] { cudaMemcpy(data, host, 256, cudaMemcpyDeviceToHost); }}, // ignored: cuda-error: cudaMemcpy failed
    {"array_as_pointer", [] { cudaArray_t a; auto f = cudaCreateChannelDesc<float>(); cudaMallocArray(&a, &f, 64); cudaMemcpy(a, data, 4, cudaMemcpyDefault); cudaFreeArray(a); }}, // array_as_pointer: cuda-error: is a CUDA array
    {"went_on", [] { float *p; if (cudaMalloc(&p, 1ull << 50)) cudaGetLastError(); *p = 1; }}, // went_on: cuda-error: cudaMalloc failed
    {"leak", [] { float *p; cudaMalloc(&p, 100); }}, // leak: leak: 100 bytes
    {"host_crash", [] { *(volatile int *)(size_t)host[0] = 1; }}, // host_crash: crash: host code
    {"none", [] { float *p; if (cudaMalloc(&p, 1ull << 50) == cudaSuccess) abort(); }},
};
// clang-format on

int main(int, char **argv)
{
    cudaMalloc(&data, sizeof host);
    cudaMalloc(&other, sizeof host);
    cudaMallocPitch(&pitched, &pitch, 10 * sizeof(float), 37);
    cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
    for (const auto &mistake : mistakes)
        if (strcmp(mistake.name, argv[1]) == 0)
            mistake.make();
    cudaFree(data);
    cudaFree(other);
    cudaFree(pitched);
}
