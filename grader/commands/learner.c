// Choosing the workspace, and quoting the command line back.

#include "commands/learner.h"

#include "util/files.h"

bool choose_folder(const char *given, const char **folder, Error *error)
{
    *folder = given ? given : DEFAULT_WORKSPACE;
    if (is_folder(*folder) || is_file(*folder))
        return true;
    if (given)
        return bad_input(error, "there is no folder '%s'", given);
    return bad_input(error, "there is no folder '%s' here. 'interlab init' makes it.", *folder);
}

static const char *repeated(Arena *arena, const char *option, const char *value)
{
    return value ? arena_printf(arena, " %s %s", option, shell_word(arena, value)) : "";
}

Invocation invocation_of(Arena *arena, const GradingOptions *given, const char *folder)
{
    bool is_default = strcmp(folder, DEFAULT_WORKSPACE) == 0;
    return (Invocation){
        .folder = is_default ? "" : arena_printf(arena, " %s", shell_word(arena, folder)),
        .catalog_options = "",
        .grading_options = arena_printf(arena, "%s%s", repeated(arena, "--backend", given->backend),
                                        repeated(arena, "--limits", given->limits)),
    };
}
