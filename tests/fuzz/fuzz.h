// What a file fuzz_NAME.c defines: one try of a parser on some bytes.

#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// Returns 0. A broken promise ends the program.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// For a parser that reads from disk: the path of a file with this name and these bytes.
const char *fuzz_file(const char *name, const uint8_t *data, size_t size);

// Like assert, but no build flag turns it off.
#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
