// The user's own folders, by the XDG Base Directory rules.

#ifndef UTIL_XDG_H
#define UTIL_XDG_H

#include "util/arena.h"

// Each is interlab's folder there, which need not exist yet, or NULL for a user with no home.
char *xdg_cache_folder(Arena *arena);
char *xdg_config_folder(Arena *arena);

#endif
