// Running a compiler on a student's file, and reading its complaints.

#include "compile/compiler.h"

#include <ctype.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "util/files.h"

enum { CPU_SECONDS = 60, WALL_SECONDS = 600, LINES_SHOWN = 24, LONGEST_LINE = 300 };

// Reads "FILE:LINE" or nvcc's "FILE(LINE)" from a line about one of the student's own files, which
// are those with relative names.
static bool read_place(Arena *arena, const char *line, const BuildRequest *request,
                       BuildResult *result)
{
    static const char *const prefixes[] = {"In file included from ", "from ", "./"};
    line += strspn(line, " ");
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(line, prefixes[i]))
            line += strlen(prefixes[i]);
    size_t length = strcspn(line, ":( ");
    if (!length || strchr("/<", line[0]) || !line[length] || line[length] == ' ' ||
        !isdigit((unsigned char)line[length + 1]))
        return false;
    const char *file = arena_copy(arena, line, length);
    if (request->prelude && strcmp(file, request->prelude) == 0)
        return false;
    result->file = file;
    long number = strtol(line + length + 1, NULL, 10);
    result->line = number <= INT_MAX ? (int)number : 0;
    return true;
}

static bool is_error(const char *line)
{
    return strstr(line, " error: ") || strstr(line, " error #") || starts_with(line, "error");
}

// The first error, if it is in the student's file. If it is in a header, the line of theirs that
// led there, which g++ prints before it and clang++ after.
static void find_place(Arena *arena, const Strings *lines, size_t first_error,
                       const BuildRequest *request, BuildResult *result)
{
    for (size_t i = first_error; i < lines->count; i++) {
        if (i > first_error && is_error(lines->items[i]))
            break;
        if (read_place(arena, lines->items[i], request, result))
            return;
    }
    for (size_t i = first_error; i-- > 0;)
        if (read_place(arena, lines->items[i], request, result))
            return;
}

BuildResult compiler_read_errors(Arena *arena, const char *output, const BuildRequest *request)
{
    Strings lines = {.arena = arena};
    char *rest = NULL;
    for (const char *line = strtok_r(arena_strdup(arena, output), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        strings_add(&lines, line);

    size_t first_error = 0;
    while (first_error < lines.count && !is_error(lines.items[first_error]))
        first_error++;
    if (first_error == lines.count)
        first_error = 0;

    Text shown = {.arena = arena};
    for (size_t i = first_error; i < lines.count && i < first_error + LINES_SHOWN; i++)
        text_printf(&shown, "%s%.*s", shown.length ? "\n" : "", LONGEST_LINE, lines.items[i]);
    if (lines.count > first_error + LINES_SHOWN)
        text_printf(&shown, "\n(and %zu more lines)", lines.count - first_error - LINES_SHOWN);

    BuildResult result = {.status = BUILD_REJECTED};
    result.message = printable(arena, text_string(&shown), shown.length);
    find_place(arena, &lines, first_error, request, &result);
    return result;
}

bool compiler_run(Arena *arena, const BuildRequest *request, const char *const *argv,
                  const char *const *readable, BuildResult *result, Error *error)
{
    const char *environment[] = {"LC_ALL=C", "TMPDIR=.", NULL};
    Process process = {
        .argv = argv,
        .folder = request->folder,
        .environment = environment,
        .cpu_seconds = CPU_SECONDS,
        .wall_seconds = WALL_SECONDS,
        .memory_limit = (size_t)2 << 30,
        .file_limit = (size_t)256 << 20,
        .echo = request->echo,
        .sandbox = request->sandbox,
        .readable = readable,
    };
    ProcessResult run;
    if (!(request->resident && resident_run(arena, request->resident, &process, &run)) &&
        !process_run(arena, &process, &run, error))
        return false;
    if (process_succeeded(&run))
        *result = (BuildResult){.status = BUILD_OK};
    else if (run.end == PROCESS_SIGNALED && run.code != SIGXFSZ)
        return fault(error, "%s was stopped (%s): %.1000s", path_name(argv[0]), strsignal(run.code),
                     run.output);
    else if (run.end == PROCESS_EXITED)
        *result = compiler_read_errors(arena, run.output, request);
    else
        *result = (BuildResult){
            .status = BUILD_REJECTED,
            .message = "The compiler was stopped: this file takes it too much time or memory.",
        };
    result->output = run.output;
    return true;
}
