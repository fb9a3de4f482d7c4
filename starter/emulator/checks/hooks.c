// The functions that instrumented code calls. Programs are compiled for ThreadSanitizer and for
// the alignment check of UndefinedBehaviorSanitizer, and are linked with these in place of theirs.

#include <string.h>

#include "checks/access.h"
#include "checks/findings.h"
#include "checks/races.h"
#include "execution/fiber.h"
#include "execution/grid.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes" // the compiler itself declares them

enum { ATOMICS_IN_A_TURN = 1024 };

static inline void watch(const volatile void *pointer, size_t size, unsigned how, Site site)
{
    uintptr_t address = (uintptr_t)pointer;
    if (emu_on_a_stack(address) || !emu_checking)
        return;
    if (emu_in_kernel)
        emu_check_access(address, size, how, site);
    else
        emu_check_host_access(address, size, how, site);
}

// Lanes take turns at volatile accesses. Older code counts on a warp moving in step through them,
// and a thread that spins on a flag has to let the one that sets it run.
static void watch_volatile(const void *pointer, size_t size, unsigned how, Site site)
{
    if (emu_in_kernel && !emu_on_a_stack((uintptr_t)pointer))
        __emu_yield();
    watch(pointer, size, how | ACCESS_VOLATILE, site);
}

// clang-format off
#define HOOK(name, function, size, how)                                                            \
    void __tsan_##name(void *pointer) { function(pointer, size, how, CALLER); }
#define HOOKS_OF_KIND(kind, function, size)                                                        \
    HOOK(kind##read##size, function, size, ACCESS_READ)                                            \
    HOOK(kind##write##size, function, size, ACCESS_WRITE)
#define HOOKS(size)                                                                                \
    HOOKS_OF_KIND(, watch, size) HOOKS_OF_KIND(unaligned_, watch, size)                            \
    HOOKS_OF_KIND(volatile_, watch_volatile, size)                                                 \
    HOOKS_OF_KIND(unaligned_volatile_, watch_volatile, size)

HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)
HOOK(vptr_read, watch, sizeof(void *), ACCESS_READ)
HOOK(vptr_update, watch, sizeof(void *), ACCESS_WRITE)

void __tsan_read_range(void *pointer, size_t size) { watch(pointer, size, ACCESS_READ, CALLER); }
void __tsan_write_range(void *pointer, size_t size) { watch(pointer, size, ACCESS_WRITE, CALLER); }

void __tsan_init(void) {}
void __tsan_func_entry(void *caller) { (void)caller; }
void __tsan_func_exit(void) {}
void __tsan_ignore_thread_begin(void) {}
void __tsan_ignore_thread_end(void) {}

// The atomics of host code, as in std::shared_ptr, are only carried out.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define SC __ATOMIC_SEQ_CST
#define UPDATE(bits, name, builtin)                                                                \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *p, uint##bits##_t v)               \
    { return __atomic_##builtin(p, v, SC); }
#define ATOMICS(bits, T)                                                                           \
    UPDATE(bits, exchange, exchange_n) UPDATE(bits, fetch_add, fetch_add)                          \
    UPDATE(bits, fetch_sub, fetch_sub) UPDATE(bits, fetch_and, fetch_and)                          \
    UPDATE(bits, fetch_or, fetch_or) UPDATE(bits, fetch_xor, fetch_xor)                            \
    T __tsan_atomic##bits##_load(const T *p) { return __atomic_load_n(p, SC); }                    \
    void __tsan_atomic##bits##_store(T *p, T v) { __atomic_store_n(p, v, SC); }                    \
    int __tsan_atomic##bits##_compare_exchange_strong(T *p, T *old, T v)                           \
    { return __atomic_compare_exchange_n(p, old, v, false, SC, SC); }                              \
    int __tsan_atomic##bits##_compare_exchange_weak(T *p, T *old, T v)                             \
    { return __atomic_compare_exchange_n(p, old, v, false, SC, SC); }                              \
    T __tsan_atomic##bits##_compare_exchange_val(T *p, T old, T v)                                 \
    { __atomic_compare_exchange_n(p, &old, v, false, SC, SC); return old; }
// NOLINTEND(bugprone-macro-parentheses)

ATOMICS(8, uint8_t) ATOMICS(16, uint16_t) ATOMICS(32, uint32_t) ATOMICS(64, uint64_t)
void __tsan_atomic_thread_fence(void) { __atomic_thread_fence(SC); }
void __tsan_atomic_signal_fence(void) {}
// clang-format on

// The alignments that the launch's misaligned pointers to vectors should have had, as bits.
static size_t broken_alignments;

void __emu_misaligned_pointer(const volatile void *pointer, size_t alignment)
{
    (void)pointer;
    broken_alignments |= alignment;
}

bool emu_has_misaligned_pointer(void)
{
    return broken_alignments != 0;
}

void emu_forget_misaligned_pointers(void)
{
    broken_alignments = 0;
}

// clang copies a vector with memcpy, whatever its alignment.
static void watch_bytes(const void *pointer, size_t size, unsigned how, Site site)
{
    uintptr_t address = (uintptr_t)pointer;
    bool is_vector = size & broken_alignments && !(size & (size - 1));
    if (is_vector && address % size && emu_in_kernel && !emu_on_a_stack(address))
        emu_misaligned(address, size, site);
    if (size)
        watch(pointer, size, how, site);
}

void *__emu_memmove(void *dst, const void *src, size_t size)
{
    watch_bytes(src, size, ACCESS_READ, CALLER);
    watch_bytes(dst, size, ACCESS_WRITE, CALLER);
    return memmove(dst, src, size);
}

void *__emu_memset(void *dst, int value, size_t size)
{
    if (size)
        watch(dst, size, ACCESS_WRITE, CALLER);
    return memset(dst, value, size);
}

void *__emu_memcpy(void *, const void *, size_t) __attribute__((alias("__emu_memmove")));
void *__tsan_memcpy(void *, const void *, size_t) __attribute__((alias("__emu_memmove")));
void *__tsan_memmove(void *, const void *, size_t) __attribute__((alias("__emu_memmove")));
void *__tsan_memset(void *, int, size_t) __attribute__((alias("__emu_memset")));

typedef struct {
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char log_alignment;
} TypeMismatch;

// A local array is in registers on a card, where alignment means nothing.
void __ubsan_handle_type_mismatch_v1(const TypeMismatch *mismatch, uintptr_t address)
{
    if (emu_in_kernel && !emu_on_a_stack(address) && emu_region_near((void *)address))
        emu_misaligned(address, (size_t)1 << mismatch->log_alignment, CALLER);
}

void __ubsan_handle_alignment_assumption(void)
{
}

void __emu_atomic(const volatile void *address, size_t size, int hands_over)
{
    static unsigned count, last_thread;
    if (!emu_in_kernel)
        return;
    count = last_thread == emu_grid.thread ? count + 1 : 0;
    last_thread = emu_grid.thread;
    if (count > ATOMICS_IN_A_TURN) { // it may be spinning on a lock
        count = 0;
        __emu_yield();
    }
    if ((uintptr_t)address % size)
        emu_misaligned((uintptr_t)address, size, CALLER);
    unsigned how =
        ACCESS_READ | ACCESS_WRITE | ACCESS_ATOMIC | (hands_over ? ACCESS_HANDS_OVER : 0);
    watch(address, size, how, CALLER);
    if (emu_checking)
        emu_races_signal(hands_over);
}
