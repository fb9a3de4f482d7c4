// What every function of the CUDA API has in common: one lock, and the rules for errors.

#ifndef API_API_H
#define API_API_H

#include <stdbool.h>
#include <stdint.h>

#include "cuda_runtime_api.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

// An address in the program's code, just after one of its calls to us.
typedef uintptr_t Site;
#define CALLER ((Site)__builtin_return_address(0))

// The program's present call of the API on this thread. API functions call each other, and only the
// outermost counts.
typedef struct {
    const char *function;
    Site site;
    int depth;
    bool failed;   // with a reason that the checks can give
    bool is_async; // it names a stream
    cudaStream_t stream;
} ApiCall;

extern _Thread_local ApiCall emu_call;

// Opens an API function. It holds the lock until the function returns, so host threads take turns.
// After a kernel has faulted every call fails, as on a card, unless it opens with API_CALL_ALWAYS.
#define API_CALL_ALWAYS() API_CALL_NAMED(__func__)
#define API_CALL_NAMED(name)                                                                       \
    __attribute__((cleanup(emu_api_leave), unused)) const cudaError_t earlier_fault =              \
        emu_api_enter(name, CALLER)
#define API_CALL()                                                                                 \
    API_CALL_ALWAYS();                                                                             \
    if (earlier_fault)                                                                             \
    return emu_fail_again(earlier_fault)

// The same for a call that names a stream, or a device.
#define API_CALL_IN(stream)                                                                        \
    API_CALL();                                                                                    \
    if (!emu_use_stream(stream))                                                                   \
    return cudaErrorInvalidResourceHandle
#define API_CALL_ON(device)                                                                        \
    API_CALL_ALWAYS();                                                                             \
    if ((device) != 0)                                                                             \
    return cudaSetDevice(device)

// Takes the lock for the checks' own use, between two calls of the program's.
#define API_CALL_AS_IT_WAS() API_CALL_NAMED(NULL)

cudaError_t emu_api_enter(const char *function, Site site);
void emu_api_leave(const cudaError_t *unused);
cudaError_t emu_fail_again(cudaError_t fault);
bool emu_use_stream(cudaStream_t stream); // false if it does not exist

// Stores the answer to a question, and is the call's result.
#define ANSWER(to, value)                                                                          \
    ((to) ? (*(to) = (value), cudaSuccess)                                                         \
          : emu_fail(cudaErrorInvalidValue, "the pointer for its result is NULL"))

// NVIDIA's headers add _v2 to some names, and _ptsz or _ptds where each host thread has a default
// stream of its own. Taking that for the legacy stream orders more, and changes no result.
#define ALSO_AS(name, ending) extern __typeof__(name) name##ending __attribute__((alias(#name)))

// Fails the present call, and returns `error`. A reason lets the checks explain it if it is
// ignored.
cudaError_t emu_fail(cudaError_t error, const char *reason, ...) PRINTF_LIKE(2, 3);

// The same for a mistake that is a finding whether or not the program looks at the result.
cudaError_t emu_refuse(cudaError_t error, const char *id, const char *reason, ...)
    PRINTF_LIKE(3, 4);

// Records a kernel's fault, which lasts until the device is reset. cudaSuccess clears it.
void emu_set_fault(cudaError_t error);

// Reports the failed calls that the program never looked at. If it `went_wrong` in some other
// way, also the last one, which is the likely cause.
void emu_report_ignored_errors(bool went_wrong);

// The card that the emulator stands in for.
extern const struct cudaDeviceProp emu_card;

// Zeroed memory, and room for one more item in an array. Running out ends the program.
void *emu_zeroed(size_t count, size_t size);
void *emu_grow(void *items, size_t count, size_t size);

// Spares page faults: asks for large pages where they fit, and perhaps for all the pages at once.
#define LARGE_PAGE ((size_t)2 << 20)
void emu_ask_for_pages(void *memory, size_t size, bool at_once);

#endif
