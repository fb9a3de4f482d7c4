// Asynchronous copies from global to shared memory. With the checks on, to read what a copy brings
// before waiting for it is a race.

#ifndef EMU_CUDA_PIPELINE_PRIMITIVES_H
#define EMU_CUDA_PIPELINE_PRIMITIVES_H

#include "cuda_runtime.h"

__EMU_INLINE void __pipeline_memcpy_async(void *dst, const void *src, size_t size, size_t zeros = 0)
{
    __emu_copy_async(dst, src, size, zeros);
}

__EMU_INLINE void __pipeline_commit()
{
    __emu_copy_commit();
}

__EMU_INLINE void __pipeline_wait_prior(size_t batches_left)
{
    __emu_copy_wait(batches_left);
}

#endif
