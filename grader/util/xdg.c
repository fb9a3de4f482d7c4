// The user's own folders.

#include "util/xdg.h"

#include <stdlib.h>

static char *folder_for(Arena *arena, const char *variable, const char *in_home)
{
    const char *base = getenv(variable);
    if (base && base[0] == '/')
        return arena_printf(arena, "%s/interlab", base);
    const char *home = getenv("HOME");
    return home && home[0] == '/' ? arena_printf(arena, "%s/%s/interlab", home, in_home) : NULL;
}

char *xdg_cache_folder(Arena *arena)
{
    return folder_for(arena, "XDG_CACHE_HOME", ".cache");
}

char *xdg_config_folder(Arena *arena)
{
    return folder_for(arena, "XDG_CONFIG_HOME", ".config");
}
