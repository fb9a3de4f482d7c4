// Looking for clang, or else nvcc.

#include "compile/front_end.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "compile/cache.h"
#include "compile/toolkit.h"
#include "util/files.h"
#include "util/sha256.h"

enum { OLDEST_CLANG = 14, NEWEST_CLANG = 30 };

static Strings command_in(Arena *arena, const char *variable)
{
    const char *value = getenv(variable);
    return split(arena, value ? value : "", " ");
}

static bool check_exists(Arena *arena, const char *variable, const Strings *command, Error *error)
{
    return !command->count || find_program(arena, command->items[0]) ||
           fault(error, "%s names %s, and there is no such program", variable, command->items[0]);
}

static const char *run_for_version(Arena *arena, const Strings *command, Error *error)
{
    Strings argv = {.arena = arena};
    ProcessResult run;
    strings_add_each(&argv, command->items);
    strings_add(&argv, "--version");
    if (!process_run(arena, &(Process){.argv = argv.items, .wall_seconds = 60}, &run, error))
        return NULL;
    if (!process_succeeded(&run))
        error_set(error, EXIT_FAULT, "%s --version failed: %.1000s", argv.items[0], run.output);
    return process_succeeded(&run) ? run.output : NULL;
}

// Starting clang takes a tenth of a small build, so its answer is kept until the program changes.
// That of a wrapper, such as ccache, is not: what it runs may change unseen.
static const char *kept_version_path(Arena *arena, const Strings *command)
{
    const char *found = find_program(arena, command->items[0]),
               *folder = cache_folder(arena, "builds");
    const char *program = found ? path_absolute(arena, found) : NULL;
    struct stat status;
    if (!program || !folder || !starts_with(path_name(program), "clang") ||
        stat(program, &status) != 0)
        return NULL;
    const char *recipe = arena_printf(arena, "%s %s %lld %lld.%ld", found,
                                      strings_join(command, " "), (long long)status.st_ino,
                                      (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    return arena_printf(arena, "%s/%s.version", folder, sha256(arena, recipe, strlen(recipe)));
}

static const char *ask_version(Arena *arena, const Strings *command, Error *error)
{
    const char *path = kept_version_path(arena, command);
    Text kept = {.arena = arena};
    Error ignored;
    if (path && file_read(path, 1 << 16, &kept, &ignored) && kept.length)
        return kept.bytes;
    const char *about = run_for_version(arena, command, error);
    if (path && about)
        file_write(path, about, strlen(about), &ignored);
    return about;
}

// `about` is what it says to --version: "Debian clang version 14.0.6", and lines about its folders.
static bool take_clang(Arena *arena, const Strings *command, const char *about, FrontEnd *front_end,
                       Error *error)
{
    const char *name = arena_copy(arena, about, strcspn(about, "\n"));
    const char *version = strstr(name, "clang version "), *folder = strstr(about, "InstalledDir: ");
    if (!version || strtol(version + strlen("clang version"), NULL, 10) < OLDEST_CLANG)
        return fault(error,
                     "the emulator needs clang++ %d or later, and %s is '%.200s'; install a newer "
                     "one, and name it in INTERLAB_COMPILER if it is not on PATH",
                     OLDEST_CLANG, command->items[0], name);
    folder = folder ? folder + strlen("InstalledDir: ") : "/usr/bin";
    front_end->root = path_parent(arena, arena_copy(arena, folder, strcspn(folder, "\n")));
    front_end->name = name;
    front_end->clang = *command;
    return true;
}

static bool take_nvcc(Arena *arena, const char *nvcc, FrontEnd *front_end, Error *error)
{
    Toolkit toolkit;
    if (!(nvcc ? toolkit_open(arena, nvcc, &toolkit, error) : toolkit_find(arena, &toolkit, error)))
        return false;
    front_end->name = toolkit.name;
    front_end->nvcc = toolkit.nvcc;
    front_end->root = toolkit.root;
    return true;
}

static bool take_chosen(Arena *arena, const Strings *chosen, FrontEnd *front_end, Error *error)
{
    const char *about = ask_version(arena, chosen, error);
    if (about && strstr(about, "Cuda compilation tools") && !strstr(about, TOOLKIT_STAND_IN))
        return take_nvcc(arena, find_program(arena, chosen->items[0]), front_end, error);
    return about && take_clang(arena, chosen, about, front_end, error);
}

// The system's usual clang comes first, and then those with a number, from the newest.
static bool search(Arena *arena, FrontEnd *front_end, Error *error)
{
    error_set(error, EXIT_FAULT,
              "the emulator needs clang++ %d or later, and there is none on PATH; install the "
              "package clang (clangxx on conda-forge), or run 'interlab doctor' for the command",
              OLDEST_CLANG);
    for (int version = NEWEST_CLANG + 1; version >= OLDEST_CLANG; version--) {
        Strings command = {.arena = arena};
        strings_add(&command, version > NEWEST_CLANG ? "clang++"
                                                     : arena_printf(arena, "clang++-%d", version));
        const char *about =
            find_program(arena, command.items[0]) ? ask_version(arena, &command, error) : NULL;
        if (about && take_clang(arena, &command, about, front_end, error))
            return true;
    }
    Error no_toolkit;
    return take_nvcc(arena, NULL, front_end, &no_toolkit);
}

static bool find(Arena *arena, FrontEnd *front_end, Error *error)
{
    Strings chosen = command_in(arena, "INTERLAB_COMPILER"), host = command_in(arena, "CXX");
    *front_end = (FrontEnd){.clang = {.arena = arena}, .host = host};
    if (!check_exists(arena, "INTERLAB_COMPILER", &chosen, error) ||
        !check_exists(arena, "CXX", &host, error))
        return false;
    if (!chosen.count && host.count && strstr(strings_join(&host, " "), "clang"))
        chosen = host;
    Error problem; // a search that succeeds leaves its earlier failures here
    if (!(chosen.count ? take_chosen(arena, &chosen, front_end, &problem)
                       : search(arena, front_end, &problem))) {
        *error = problem;
        return false;
    }

    // A clang that is not the system's, as conda's, may have a newer C++ library of its own.
    bool is_systems = starts_with(front_end->root, "/usr") && find_program(arena, "c++");
    if (!host.count && (is_systems || !front_end->clang.count))
        strings_add(&front_end->host, "c++");
    else if (!host.count)
        front_end->host = front_end->clang;
    return true;
}

const FrontEnd *front_end_find(Error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Arena arena;
    static FrontEnd front_end;
    static bool found;

    pthread_mutex_lock(&lock);
    found = found || find(&arena, &front_end, error);
    const FrontEnd *result = found ? &front_end : NULL;
    pthread_mutex_unlock(&lock);
    return result;
}
