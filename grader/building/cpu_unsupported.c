// Telling a mistake from a part of CUDA that the emulator lacks. grader/assets/unsupported.txt
// lists those parts by the names that a compiler would stumble over.

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "building/cpu.h"
#include "util/kit.h"

// The names in the first error, without the compiler's guess at what was meant.
static Strings names_in_error(Arena *arena, const char *message)
{
    char *line = arena_copy(arena, message, strcspn(message, "\n"));
    char *guess = strstr(line, "; did you mean"), *error = strstr(line, "error: ");
    if (guess)
        *guess = '\0';
    static const char *const about_a_name[] = {"declared",   "not name a type", "No such file",
                                               "not found",  "unknown type",    "member",
                                               "no template"};
    for (size_t i = 0; error && i < COUNT_OF(about_a_name); i++)
        if (strstr(error, about_a_name[i]))
            return split(arena, error, " ':;,<>");
    return (Strings){.arena = arena};
}

static const char *first_match(const Strings *patterns, const Strings *names)
{
    for (size_t n = 0; n < names->count; n++)
        for (size_t p = 0; p < patterns->count; p++)
            if (fnmatch(patterns->items[p], names->items[n], 0) == 0)
                return names->items[n];
    return NULL;
}

void cpu_read_any_place(Arena *arena, BuildResult *result)
{
    size_t length = strcspn(result->message, ":\n");
    long line = result->message[length] == ':' ? strtol(result->message + length + 1, NULL, 10) : 0;
    if (line > 0 && line < INT32_MAX) {
        result->file = arena_copy(arena, result->message, length);
        result->line = (int)line;
    }
}

bool cpu_explain_rejection(Arena *arena, BuildResult *result, Error *error)
{
    if (result->status != BUILD_REJECTED)
        return true;
    const char *list = kit_asset(arena, "unsupported.txt", error), *topic = "";
    if (!list)
        return false;
    Strings names = names_in_error(arena, result->message), lines = split(arena, list, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (line[0] == '=')
            topic = line + 2;
        if (line[0] == '=' || line[0] == '#')
            continue;
        Strings patterns = split(arena, line, " ");
        const char *name = first_match(&patterns, &names);
        if (name) {
            result->status = BUILD_UNSUPPORTED;
            result->message =
                arena_printf(arena, "The emulator does not support %s (%s).", name, topic);
            break;
        }
    }
    return true;
}
