// What compiled CUDA code calls in the emulator's runtime, besides CUDA's own API.

#ifndef EMU_ABI_H
#define EMU_ABI_H

#include "../texture_types.h"

#ifdef __cplusplus
extern "C" {
#endif

// The widest stray index that still lands in the unused room around a __shared__ variable.
#define __EMU_SHARED_MARGIN (256 * 1024)

typedef struct {
    const char *name; // of the kernel, as the launch spells it
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
} __emu_shape;

// Calls `thread(arguments)` once for each thread. `kernel` is NULL if overloading hides it.
cudaError_t __emu_launch(const __emu_shape *shape, const void *kernel, void (*thread)(const void *),
                         const void *arguments, size_t size);

// A pointer as a kernel receives it: one into plain host memory is changed so that using it faults.
void *__emu_pointer_argument(const volatile void *pointer);

// Says that a pointer to a vector type has been made that lacks the type's alignment.
void __emu_misaligned_pointer(const volatile void *pointer, size_t alignment);

enum { __EMU_DEVICE, __EMU_CONSTANT, __EMU_MANAGED, __EMU_SHARED };
int __emu_variable(const volatile void *address, size_t size, size_t element_size, const char *name,
                   int space);
extern char __emu_dynamic_shared[];

int __emu_check_program(int print_counts); // turns the checks on until it exits
void __emu_launch_bounds(int threads);
void __emu_result_ignored(void); // that of the API call just made
int __emu_on_device(void);

// Waits for the block, and returns how many of its threads voted.
int __emu_barrier(int vote);

// Each of these waits for the lanes in `mask` that have not returned.
enum { __EMU_FROM_LANE, __EMU_FROM_BELOW, __EMU_FROM_ABOVE, __EMU_FROM_XOR };
enum { __EMU_SUM, __EMU_MIN, __EMU_MAX, __EMU_AND, __EMU_OR, __EMU_XOR };
unsigned long long __emu_shuffle(unsigned mask, unsigned long long value, int how, int operand,
                                 int width);
unsigned __emu_ballot(unsigned mask, int vote);
unsigned __emu_match(unsigned mask, unsigned long long value);
long long __emu_reduce(unsigned mask, long long value, int how);
void __emu_warp_sync(unsigned mask);
unsigned __emu_active_mask(void);

// Comes before an atomic operation. `hands_over` is for those that locks are made of.
void __emu_atomic(const volatile void *address, size_t size, int hands_over);
void __emu_fence(void);
void __emu_yield(void);

void __emu_copy_async(void *dst, const void *src, size_t size, size_t zeros);
void __emu_copy_commit(void);
void __emu_copy_wait(size_t batches_left);

// A fetch gives four channels of 32 bits, whether floats or integers.
typedef union {
    float f[4];
    int i[4];
    unsigned u[4];
} __emu_texel;
__emu_texel __emu_fetch(cudaTextureObject_t texture, float x, float y, float z);
__emu_texel __emu_fetch_index(cudaTextureObject_t texture, int index);
__emu_texel __emu_gather(cudaTextureObject_t texture, float x, float y, int channel);

// a + b, a * b, a / b, sqrt(a) or a * b + c, rounded as the last letter of an intrinsic says.
enum { __EMU_ADD, __EMU_MUL, __EMU_DIV, __EMU_SQRT, __EMU_FMA };
enum { __EMU_rn, __EMU_rz, __EMU_ru, __EMU_rd };
float __emu_float_op(int operation, int rounding, float a, float b, float c);
double __emu_double_op(int operation, int rounding, double a, double b, double c);
float __emu_round_to_float(long double value, int rounding);
double __emu_round_to_double(long double value, int rounding);
double __emu_erfcinv(double y);

// The C library as device code sees it.
int __emu_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *__emu_malloc(size_t size);
void __emu_free(void *pointer);
void __emu_assert_fail(const char *test, const char *file, unsigned line, const char *function)
    __attribute__((noreturn));
void __emu_trap(void) __attribute__((noreturn));
void __emu_unsupported(const char *what) __attribute__((noreturn));
long long __emu_clock(void);

#ifdef __cplusplus
}
#endif

#endif
