// The C library as a kernel sees it: printf, malloc, assert and the clock.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "checks/findings.h"
#include "execution/grid.h"
#include "memory/region.h"

// As on a card, what kernels print appears when the host next waits for them.
enum { PRINTF_ROOM = 1 << 16 };
static char printed[PRINTF_ROOM];
static size_t printed_length;

static void write_printed(void)
{
    fwrite(printed, 1, printed_length, stdout);
    printed_length = 0;
}

void emu_flush_printf(void)
{
    if (!printed_length || emu_in_kernel)
        return;
    API_CALL_ALWAYS();
    write_printed();
}

__attribute__((destructor)) static void flush_at_exit(void)
{
    write_printed();
}

int __emu_printf(const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t room = emu_in_kernel ? PRINTF_ROOM - printed_length : 0;
    int length = vsnprintf(printed + printed_length, room, format, arguments);
    if (length >= 0 && (size_t)length < room) {
        printed_length += (size_t)length;
    } else {
        if (emu_in_kernel)
            write_printed();
        vprintf(format, again);
    }
    va_end(again);
    va_end(arguments);
    return length;
}

void *__emu_malloc(size_t size)
{
    if (!emu_in_kernel)
        return malloc(size);
    Region *region = size && size <= emu_card.totalGlobalMem - emu_bytes_allocated
                         ? emu_allocate(SPACE_DEVICE, size, CALLER)
                         : NULL;
    return region ? region->start : NULL;
}

void __emu_free(void *pointer)
{
    if (!emu_in_kernel || !pointer) {
        free(pointer);
        return;
    }
    Region *region = emu_region_at(pointer);
    if (!region || region->start != pointer || region->is_variable) {
        emu_report_in_thread("crash", CALLER, "free() of a pointer that malloc() did not return");
        emu_stop_kernel(cudaErrorLaunchFailure);
    }
    emu_release(region, CALLER);
}

void __emu_assert_fail(const char *test, const char *file, unsigned line, const char *function)
{
    if (!emu_in_kernel) {
        fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, test);
        abort();
    }
    if (emu_checking)
        emu_report_in_thread("crash", CALLER, "assert(%s) failed", test);
    else
        fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                file, line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
                threadIdx.z, test);
    emu_stop_kernel(cudaErrorAssert);
}

void __emu_trap(void)
{
    if (!emu_in_kernel)
        abort();
    if (emu_checking)
        emu_report_in_thread("crash", CALLER, "__trap() was called");
    emu_stop_kernel(cudaErrorLaunchFailure);
}

long long __emu_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}
