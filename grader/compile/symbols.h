// Reading which functions a built answer defines and calls, before any of it runs.
//
// This catches the plain ways around a grader, and tells an honest student what is wrong. It is not
// a wall: confinement is.

#ifndef COMPILE_SYMBOLS_H
#define COMPILE_SYMBOLS_H

#include "util/error.h"

typedef struct {
    bool defines_function; // the one that the exercise asks for
    const char *forbidden; // a sentence about the first thing that is not allowed, or NULL
} Symbols;

// `library` holds the bytes of a 64-bit ELF shared library. False if they are not that.
bool symbols_read(Arena *arena, const void *library, size_t size, const char *function,
                  Symbols *symbols);

// Whether an object file calls only CUDA and the C library, and not C++'s or the compiler's.
bool symbols_are_plain_c(Arena *arena, const void *object, size_t size);

#endif
