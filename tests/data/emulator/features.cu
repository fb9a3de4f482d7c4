// A tour of device code. It prints the same on a card and on the emulator, and raises no alarm.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_pipeline.h>
#include <iostream>
#include <thread>

namespace cg = cooperative_groups;

enum { N = 64 };
static long long *out;

static void show(const char *name, int count = N)
{
    cudaError_t status = cudaDeviceSynchronize();
    std::cout << name << ' ' << cudaGetErrorName(status ? status : cudaGetLastError());
    for (int i = 0; i < count; i++)
        std::cout << ' ' << out[i];
    std::cout << std::endl;
    cudaMemset(out, 0, N * sizeof *out);
    cudaDeviceSynchronize();
}

template <class F>
__global__ void each(long long *to, F f)
{
    to[threadIdx.x] = f((int)threadIdx.x);
}

#define EACH(count, ...)                                                                           \
    each<<<1, count>>>(out, [=] __device__(int i) -> long long { return __VA_ARGS__; });           \
    show(#__VA_ARGS__, count)

__constant__ float reals[] = {0.5f, -0.5f, 1.5f, 2.5f,  -1.75f, 300.7f,   -300.7f,   70000,
                              3e9f, -3e9f, 5e9f, 1e20f, -1e20f, INFINITY, -INFINITY, NAN};
__device__ double wide[] = {-1.5, 3e9, -3e9, 1e20, -1e20, NAN};

__device__ int implicitly(float x)
{
    int k = floorf(x), both[1];
    both[0] = x;
    return k / 2 + both[0] / 4;
}

static void conversions()
{
    EACH(16, (int)reals[i]);
    EACH(16, (unsigned)reals[i]);
    EACH(16, (unsigned char)reals[i]);
    EACH(16, (short)reals[i]);
    EACH(16, static_cast<long long>(reals[i]));
    EACH(16, (unsigned long long)reals[i]);
    EACH(16, implicitly(reals[i]));
    EACH(6, int(wide[i]));
    EACH(6, (unsigned)wide[i]);
    EACH(16, __float2int_rn(reals[i]));
    EACH(16, __float2int_rd(reals[i]));
    EACH(16, __float2uint_ru(reals[i]));
    EACH(16, __float_as_int(__saturatef(reals[i])));
    EACH(8, __float_as_int(__int2float_rd(16777217 * (i - 4))));
    EACH(8, __float_as_int(__fadd_ru(reals[i], 1e-9f)));
    EACH(8, __float_as_int(__fmul_rz(reals[i], 0.1f)));
    EACH(8, __float_as_int(__fdiv_rd(reals[i], 3)));
    EACH(8, __float_as_int(__fmaf_ru(reals[i], 0.1f, 0.3f)));
    EACH(8, __double_as_longlong(__dsqrt_rz(i + 2.0)));
    EACH(8, lrintf(1000 * (rsqrtf(i + 1) + sinpif(i / 8.f) + erfinvf(i / 9.f) + __expf(i / 4.f))));
    EACH(8, lrintf(100 * (__fdividef(i, 3) + min(1.5f, 1.0f * i) + max(i, 3) + normcdff(i / 4.f))));
    EACH(8, __brev(i) + __clz(i) + __ffs(i) + __popc(i) + __mul24(i, -5) + __umulhi(i, ~0u));
    EACH(8, __byte_perm(0x33221100, 0x77665544, 0x1357 + i) + __sad(i, 3, 1));
}

static void warps()
{
    EACH(N, __shfl_sync(~0u, i, 3, 8));
    EACH(N, __shfl_up_sync(~0u, i, 3, 16));
    EACH(N, (int)__shfl_down_sync(~0u, i * 1.5, 5));
    EACH(N, __shfl_xor_sync(~0u, i, 9, 8));
    EACH(40, __ballot_sync(i < 32 ? ~0u : 255, i % 3));
    EACH(N, __any_sync(~0u, i == 40) + 2 * __all_sync(~0u, i < 50));
    EACH(N, __match_any_sync(~0u, i / 5));
    EACH(N, __reduce_add_sync(~0u, i) + __reduce_min_sync(~0u, -i));
    EACH(N, __syncthreads_count(i % 3) + 100 * __syncthreads_and(i) + 200 * __syncthreads_or(i));
    EACH(N, cg::reduce(cg::tiled_partition<8>(cg::this_thread_block()), i, cg::plus<int>()));
    EACH(N, cg::tiled_partition<16>(cg::this_thread_block()).shfl_down(i, 3));
    EACH(N, cg::tiled_partition<4>(cg::this_thread_block()).ballot(i % 3));
    EACH(N, cg::tiled_partition<16>(cg::this_thread_block()).meta_group_rank());
}

__device__ unsigned blocks_done;
__device__ int lock;
__managed__ int managed = 5;

template <class T, int Threads>
__global__ void __launch_bounds__(Threads) sum_all(T *partial, long long *total)
{
    extern __shared__ T sums[];
    __shared__ bool is_last;
    sums[threadIdx.x] = blockIdx.x * Threads + threadIdx.x;
#pragma unroll
    for (int step = Threads / 2; step > 0; step /= 2) {
        if (step >= 32)
            __syncthreads();
        else
            __syncwarp();
        if (threadIdx.x < step)
            sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sums[0];
        __threadfence();
        is_last = atomicInc(&blocks_done, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x)
        atomicAdd((unsigned long long *)total, partial[threadIdx.x]);
}

__global__ void under_lock(long long *count)
{
    while (atomicCAS(&lock, 0, 1) != 0)
        continue;
    __threadfence();
    *count += managed;
    __threadfence();
    atomicExch(&lock, 0);
}

struct Pair {
    float a, b, c;
};

__device__ Pair pair_of(int i)
{
    return {1.0f * i, 2.0f * i, 3.0f * i};
}

__global__ void fill_pairs(Pair *pairs, int count = N)
{
    if (threadIdx.x >= count)
        return;
    __syncthreads();
    pairs[threadIdx.x] = pair_of(threadIdx.x);
}

__global__ void reverse(const float *from, long long *to)
{
    __shared__ __align__(16) float tile[N], unused[2][3];
    if (threadIdx.x < N / 4)
        __pipeline_memcpy_async(&tile[4 * threadIdx.x], &from[4 * threadIdx.x], 16);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    cg::this_thread_block().sync();
    to[threadIdx.x] = tile[N - 1 - threadIdx.x];
    unused[1][2] = 1; // every thread stores the same value
}

// The last load of a row ends in its padding.
__global__ void row_ends(const char *image, size_t pitch, long long *to)
{
    float4 v = __ldg((const float4 *)(image + threadIdx.x * pitch) + 1);
    float4 w = *reinterpret_cast<const float4 *>(image + threadIdx.x * pitch + 16);
    to[threadIdx.x] = __float_as_int(v.x) + __float_as_int(w.x);
}

__host__ __device__ int side()
{
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 2;
#endif
}

namespace names
{
__global__ void overloaded(long long *to, int *nothing)
{
    to[0] = nothing ? 0 : side();
}

__global__ void overloaded(long long *to, float x, dim3 size)
{
    int *heap = (int *)malloc(sizeof(int));
    *heap = (int)x;
    if (threadIdx.z == 1 && blockIdx.y == 2)
        printf("printed by %u %u\n", threadIdx.z, blockIdx.y), to[1] = *heap + size.y;
    free(heap);
}
} // namespace names

static void programs()
{
    int *partial;
    cudaMalloc(&partial, 8 * sizeof(int));
    sum_all<int, 128><<<8, 128, 128 * sizeof(int)>>>(partial, out);
    show("sum", 1);
    cudaFree(partial);

    managed += 2;
    std::thread([] { under_lock<<<3, 5>>>(out); }).join();
    show("lock", 1);

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    Pair *pairs;
    cudaMallocAsync(&pairs, N * sizeof(Pair), stream);
    fill_pairs<<<1, 2 * N, 0, stream>>>(pairs);
    void (*kernel)(const float *, long long *) = reverse;
    (*kernel)<<<1, N, 0, stream>>>(&pairs->a, out);
    cudaFreeAsync(pairs, stream);
    show("pipeline");
    cudaStreamDestroy(stream);

    char *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 20, 3);
    cudaMemset2D(image, pitch, 1, 20, 3);
    void *arguments[] = {&image, &pitch, &out};
    cudaLaunchKernel((void *)row_ends, 1, 3, arguments);
    show("padding", 3);
    cudaFree(image);

    if (out)
        ::names::overloaded<<<1, 1>>>(out, NULL);
    names::overloaded<<<dim3(1, 3), dim3(1, 1, 2)>>>(out, 2.5f, dim3(3, 4));
    printf("the host, on side %d, prints first\n", side());
    show("overloads", 2);
}

int main()
{
    cudaMallocManaged(&out, N * sizeof *out);
    show("start", 0);
    conversions();
    warps();
    programs();
    cudaFree(out);
}
