// Errors travel up as values, and main prints them once.

#ifndef UTIL_ERROR_H
#define UTIL_ERROR_H

#include <stdbool.h>

#include "util/arena.h"

typedef enum {
    EXIT_PASSED = 0,
    EXIT_NOT_PASSED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_FAULT = 3, // ours, or the machine's
} ExitStatus;

typedef struct {
    ExitStatus status;
    char message[2048]; // names the cause and, where there is one, the fix
} Error;

void error_set(Error *error, ExitStatus status, const char *format, ...) PRINTF_LIKE(3, 4);

// Both are false, so that a function can end with `return bad_input(error, ...)`.
#define bad_input(error, ...) (error_set(error, EXIT_BAD_INPUT, __VA_ARGS__), error_false())
#define fault(error, ...) (error_set(error, EXIT_FAULT, __VA_ARGS__), error_false())

static inline bool error_false(void)
{
    return false;
}

#endif
