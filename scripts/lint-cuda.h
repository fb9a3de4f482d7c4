// What clang-tidy reads before each .cu file. scripts/lint turns `kernel<<<grid, block>>>(x)` into
// `lint_launch(grid, block), kernel(x)`.

// First the qualifiers, as nothing, and then everything that device code can use.
#include <emu/qualifiers.h>
#define __CUDACC__
#include <cuda_runtime.h>

// Other threads write shared memory, so it must not look like a local that nobody has set.
#undef __shared__
#define __shared__ static

void lint_launch(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0);
