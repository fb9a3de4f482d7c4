// CUDA's qualifiers. In a .cu file those that say where things live stay in the text, for the
// rewriter to find. Anywhere else they mean nothing.

#ifndef EMU_QUALIFIERS_H
#define EMU_QUALIFIERS_H

#ifdef __CUDACC__
#define __host__ __host__
#define __device__ __device__
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__ __launch_bounds__
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __forceinline__ inline
#define __grid_constant__
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB

// Our own functions melt into their caller even without optimization, so that what they do is
// charged to the caller's line.
#ifndef __cplusplus
#define __EMU_INLINE static inline __attribute__((unused))
#elif defined(__clang__)
#define __EMU_INLINE inline __attribute__((always_inline, nodebug))
#else
#define __EMU_INLINE inline __attribute__((always_inline, artificial))
#endif

// Parameters that C++ may leave out.
#ifdef __cplusplus
#define __EMU_DEFAULT(value) = value
#else
#define __EMU_DEFAULT(value)
#endif

#endif
