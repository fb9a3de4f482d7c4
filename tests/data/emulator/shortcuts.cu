// The sequences of ops that the decoder runs as one, on the device and on the host. It prints how
// many results differ.

#include <cstdint>
#include <cstdio>

enum { THREADS = 4096, RESULTS = 12 };

// Numbers of every length and of both signs, so that sums carry from one half into the other.
static __host__ __device__ uint64_t number(int thread, int which)
{
    uint64_t bits = (uint64_t)(3 * thread + which + 1) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9u;
    return (uint64_t)((int64_t)bits >> (bits >> 8) % 64);
}

static __host__ __device__ void compute(int thread, uint64_t *results)
{
    uint64_t base = number(thread, 0), wide = number(thread, 1), size = number(thread, 2);
    int index = (int)wide;
    results[0] = base + wide;
    results[1] = base + index;
    results[2] = base + ((uint64_t)index << 2);
    results[3] = base + ((uint64_t)index << 31);
    results[4] = base + ((uint64_t)index << 32);
    results[5] = base + (wide << 3);
    results[6] = base + index * size;
    results[7] = base + wide * size;

    // A term that is needed again, and a sum that only some lanes make.
    uint64_t term = index * size;
    results[8] = (base + term) ^ term;
    for (int lap = 0; lap < thread % 5; lap++)
        base = base + ((uint64_t)index << 4);
    results[9] = base;

    unsigned product = (unsigned)index * (unsigned)size;
    results[10] = (product + (unsigned)base) ^ product;
    results[11] = wide < size ? (unsigned)index * 3u + (unsigned)size : 0;
}

static __global__ void compute_all(uint64_t *results)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    compute(thread, results + thread * RESULTS);
}

int main()
{
    uint64_t *results = nullptr, expected[RESULTS];
    cudaMallocManaged(&results, THREADS * sizeof expected);
    compute_all<<<THREADS / 64, 64>>>(results);
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int thread = 0; thread < THREADS; thread++) {
        compute(thread, expected);
        for (int i = 0; i < RESULTS; i++)
            wrong += results[thread * RESULTS + i] != expected[i];
    }
    printf("%d wrong\n", wrong);
    cudaFree(results);
}
