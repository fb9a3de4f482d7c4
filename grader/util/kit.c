// Finding the kit's files. The Makefile defines KIT_VERSION and KIT_BUILD.

#include "util/kit.h"

#include <errno.h>
#include <string.h>

#include "util/files.h"

const char *kit_version(void)
{
    return KIT_VERSION;
}

const char *kit_command(Arena *arena)
{
    const char *typed = program_invocation_name;
    return typed[0] != '/' && strchr(typed, '/') ? shell_word(arena, typed) : "interlab";
}

// The nearest folder above the running program that looks like the kit.
static const char *kit_root(Arena *arena)
{
    const char *program = path_absolute(arena, "/proc/self/exe");
    const char *folder = program ? path_parent(arena, program) : path_absolute(arena, ".");
    for (; folder && strcmp(folder, "/") != 0; folder = path_parent(arena, folder))
        if (is_file(path_join(arena, folder, "starter/include/interlab.h")))
            return folder;
    return program ? path_parent(arena, program) : ".";
}

char *kit_path(Arena *arena, const char *relative)
{
    return path_join(arena, kit_root(arena), relative);
}

char *kit_built(Arena *arena, const char *relative)
{
    const char *build = KIT_BUILD;
    return path_join(arena, build[0] == '/' ? build : kit_path(arena, build), relative);
}

const char *kit_asset(Arena *arena, const char *name, Error *error)
{
    Text text = {.arena = arena};
    if (file_read(path_join(arena, kit_path(arena, "grader/assets"), name), 1 << 24, &text, error))
        return text_string(&text);
    fault(error, "the kit is incomplete: %s", error->message);
    return NULL;
}
