// SHA-256 (FIPS 180-4), for recognizing files.

#ifndef UTIL_SHA256_H
#define UTIL_SHA256_H

#include "util/arena.h"

// 64 hexadecimal digits, as sha256sum prints them.
char *sha256(Arena *arena, const void *bytes, size_t size);

#endif
