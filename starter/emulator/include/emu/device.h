// A thread's view of the launch: its place, barriers and fences, and room for __shared__ variables.

#ifndef EMU_DEVICE_H
#define EMU_DEVICE_H

// nvcc's own headers bring these in, and programs rely on it.
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "abi.h"
#include "traits.h"

// Constant for as long as any one thread can tell.
extern "C" const uint3 threadIdx, blockIdx;
extern "C" const dim3 blockDim, gridDim;
constexpr int warpSize = 32;

// With the checks on, these three are watched like any load or store. Compilers call them too.
#ifdef __EMU_WATCHED
asm("memcpy = __emu_memcpy\n"
    "memmove = __emu_memmove\n"
    "memset = __emu_memset");
#endif

#ifdef __EMU_CHECK_PROGRAM
__attribute__((constructor(101))) static void __emu_start()
{
    __emu_check_program(__EMU_CHECK_PROGRAM);
}
#endif

namespace __emu
{

template <class T>
struct alignas(1024) shared {
    char before[__EMU_SHARED_MARGIN];
    T value;
    char after[__EMU_SHARED_MARGIN];
};

} // namespace __emu

// clang-format off
__EMU_INLINE void __syncthreads() { __emu_barrier(0); }
__EMU_INLINE int __syncthreads_count(int vote) { return __emu_barrier(vote); }
__EMU_INLINE int __syncthreads_or(int vote) { return __emu_barrier(vote) != 0; }
__EMU_INLINE int __syncthreads_and(int vote) { return __emu_barrier(!vote) == 0; }

__EMU_INLINE void __threadfence() { __emu_fence(); }
__EMU_INLINE void __threadfence_block() { __emu_fence(); }
__EMU_INLINE void __threadfence_system() { __emu_fence(); }
__EMU_INLINE void __nanosleep(unsigned) { __emu_yield(); }
__EMU_INLINE void __trap() { __emu_trap(); }
__EMU_INLINE long long clock64() { return __emu_clock(); }

// The cache hints change nothing here.
#define __EMU_LOAD(name) template <class T> __EMU_INLINE T name(const T *p) { T v = *p; return v; }
__EMU_LOAD(__ldg) __EMU_LOAD(__ldca) __EMU_LOAD(__ldcg) __EMU_LOAD(__ldcs) __EMU_LOAD(__ldlu)
__EMU_LOAD(__ldcv)

#define __EMU_STORE(name) template <class T> __EMU_INLINE void name(T *p, __emu::plain<T> v) { *p = v; }
__EMU_STORE(__stwb) __EMU_STORE(__stcg) __EMU_STORE(__stcs) __EMU_STORE(__stwt)

#ifndef __clang__
#define __builtin_assume(test) ((void)0)
#endif
#define __assume(test) ((void)0)
// clang-format on

#endif
