// Where the kit's own files are. The program finds them from its own place, so a checkout, an
// installed tree and an exported bundle all work alike.

#ifndef UTIL_KIT_H
#define UTIL_KIT_H

#include "util/error.h"
#include "util/text.h"

const char *kit_version(void);

// What to type to run this program again: "interlab", or a relative path such as "./interlab".
const char *kit_command(Arena *arena);

// The absolute path of a file that ships with the kit, such as "starter/include".
char *kit_path(Arena *arena, const char *relative);

// The absolute path of something that `make` built, such as "libemulator.a".
char *kit_built(Arena *arena, const char *relative);

// The text of a file in grader/assets, or NULL.
const char *kit_asset(Arena *arena, const char *name, Error *error);

#endif
