// CUDA's headers, precompiled by clang and kept in the user's cache. Reading their text takes five
// times as long as the rest of a small file's build.

#ifndef COMPILE_PRECOMPILED_H
#define COMPILE_PRECOMPILED_H

#include "compile/build.h"

// The file for `command`, which is clang and its flags without a source. It is made if it is not
// there, from the kit's headers alone, and so outside any sandbox. NULL if it cannot be made.
const char *precompiled_headers(Arena *arena, const char *compiler_name, const Strings *command);

// Whether clang refused the file itself, as it does once a header in it has changed.
bool precompiled_was_refused(const BuildResult *result);

#endif
