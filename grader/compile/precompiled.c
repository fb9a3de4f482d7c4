// Making and finding precompiled headers.

#include "compile/precompiled.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "compile/bitstream.h"
#include "compile/cache.h"
#include "util/files.h"
#include "util/kit.h"
#include "util/sha256.h"

// clang's numbers, which it keeps from one release to the next.
enum { AST_BLOCK = 8, DECLS_TO_CHECK_FOR_DEFERRED_DIAGS = 64 };

// The file lists every inline function, and each build would load them all, for a third of its
// time, to see whether one is emitted of its own accord. None is. Those that an answer calls are
// checked from the answer's own functions.
static void drop_list_of_functions(const char *path)
{
    Arena arena = {0};
    Text file = {.arena = &arena};
    Error ignored;
    if (file_read(path, 64 << 20, &file, &ignored) &&
        bitstream_disable_record(&file, AST_BLOCK, DECLS_TO_CHECK_FOR_DEFERRED_DIAGS))
        file_write(path, file.bytes, file.length, &ignored);
    arena_free(&arena);
}

const char *precompiled_headers(Arena *arena, const char *compiler_name, const Strings *command)
{
    const char *folder = cache_folder(arena, "headers");
    if (!folder)
        return NULL;
    // The library's templates are instantiated here, or else each build would do it.
    Strings argv = {.arena = arena};
    strings_add_each(&argv, command->items);
    STRINGS_ADD(&argv, "-S", "-emit-llvm", "-Xclang", "-emit-pch", "-fpch-instantiate-templates",
                kit_path(arena, "starter/emulator/include/emu/precompiled.h"), "-o");
    const char *recipe = arena_printf(arena, "%s\n%s", compiler_name, strings_join(&argv, "\n"));
    const char *path =
        arena_printf(arena, "%s/%s.pch", folder, sha256(arena, recipe, strlen(recipe)));
    if (is_file(path)) {
        utimensat(AT_FDCWD, path, NULL, 0); // the cache keeps what is used
        return path;
    }

    // clang writes under another name and then renames, so builds can share the cache.
    strings_add(&argv, path);
    Process process = {.argv = argv.items, .folder = folder, .wall_seconds = 120};
    ProcessResult run;
    Error ignored;
    if (!process_run(arena, &process, &run, &ignored) || !is_file(path))
        return NULL;
    drop_list_of_functions(path);
    return path;
}

bool precompiled_was_refused(const BuildResult *result)
{
    return result->status != BUILD_OK && !result->line &&
           (strstr(result->message, "precompiled") || strstr(result->message, "PCH file") ||
            strstr(result->message, "AST file"));
}
