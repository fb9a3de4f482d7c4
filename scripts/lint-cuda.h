// What clang-tidy reads before each .cu file. scripts/lint turns `kernel<<<grid, block>>>(x)` into
// `lint_launch(grid, block), kernel(x)`.

#include <cuda_runtime.h>

void lint_launch(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0);
