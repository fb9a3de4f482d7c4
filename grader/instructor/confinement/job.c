// A job's user, environment, limits and command line.

#include "instructor/confinement/job.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "instructor/confinement/bubblewrap.h"
#include "util/files.h"
#include "util/kit.h"

enum {
    FIRST_JOB_USER = 0x70000000, // of a range that neither Debian nor systemd gives out
    JOB_USERS = 1 << 27,
    NOBODY = 65534,
    MOST_TASKS = 128, // processes and threads; the CUDA runtime starts a few
    SPARE_TASKS = 512,
    FOLDER_LIMIT = 512 << 20,
};

// Under root, each folder has a user of its own, named after its inode, so jobs that work in it
// side by side can all write there. A container may have too few users for that.
static bool hand_over(const char *folder, uid_t *user, Error *error)
{
    struct stat status;
    if (stat(folder, &status) != 0)
        return fault(error, "cannot work in %s: %s", folder, strerror(errno));
    *user = FIRST_JOB_USER + (uid_t)(status.st_ino % JOB_USERS);
    if (chown(folder, *user, *user) != 0)
        *user = NOBODY;
    return folder_give(folder, *user, error);
}

// The kernel limits tasks by user, so a job that shares its user has to allow for the rest.
static size_t tasks_of(uid_t user)
{
    Arena arena = {0};
    Strings names = {.arena = &arena};
    Error ignored;
    folder_list("/proc", &names, &ignored);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        struct stat tasks;
        if (stat(arena_printf(&arena, "/proc/%s/task", names.items[i]), &tasks) == 0 &&
            tasks.st_uid == user)
            count += tasks.st_nlink > 2 ? tasks.st_nlink - 2 : 1;
    }
    arena_free(&arena);
    return count;
}

// PATH without the folders that the job cannot see, where a search would stop at what it cannot
// run.
static const char *visible_path(Arena *arena, const View *view)
{
    const char *path = getenv("PATH");
    Strings all = split(arena, path ? path : "", ":");
    STRINGS_ADD(&all, "/usr/bin", "/bin");
    Strings kept = {.arena = arena};
    for (size_t i = 0; i < all.count; i++)
        if (view_shows(view, all.items[i]) && !strings_contain(&kept, all.items[i]))
            strings_add(&kept, all.items[i]);
    return arena_printf(arena, "PATH=%s", strings_join(&kept, ":"));
}

static const char *const *environment_for(Arena *arena, const Process *process, const View *view)
{
    static const char *const passed_on[] = {
        "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER",
        "NVCC_CCBIN",      "NVCC_PREPEND_FLAGS",   "NVCC_APPEND_FLAGS",
    };
    Strings environment = {.arena = arena};
    strings_add_each(&environment, process->environment);
    STRINGS_ADD(&environment, visible_path(arena, view), "TMPDIR=.", "CCACHE_DISABLE=1",
                "CUDA_CACHE_DISABLE=1", arena_printf(arena, "HOME=%s", process->folder));
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        const char *value = getenv(passed_on[i]);
        if (value)
            strings_add(&environment, arena_printf(arena, "%s=%s", passed_on[i], value));
    }
    return environment.items;
}

static void add_warden(Strings *command, Mechanism mechanism, const Process *process, uid_t user,
                       const View *view)
{
    Arena *arena = command->arena;
    size_t tasks =
        user >= FIRST_JOB_USER && user != geteuid() ? MOST_TASKS + 1 : tasks_of(user) + SPARE_TASKS;
    STRINGS_ADD(command, kit_built(arena, "warden"), mechanism_names[mechanism],
                process->uses_gpu ? "gpu" : "cpu", arena_printf(arena, "%lu", (unsigned long)user),
                arena_printf(arena, "%zu", tasks));
    for (const Place *place = view->places; place < view->places + view->count; place++)
        strings_add(command, arena_printf(arena, "%c%s", place->access, place->path));
    strings_add(command, "--");
}

bool confine_job(const Sandbox *sandbox, Arena *arena, Process *process, Error *error)
{
    const Confinement *confinement = (const Confinement *)sandbox;
    const char *name = process->argv[0];
    const char *program = strchr(name, '/') ? name : find_program(arena, name);
    if (!program)
        return fault(error, "cannot start %s: it is not installed, or not on PATH", name);
    if (!process->folder)
        return fault(error, "cannot confine %s, which has no folder to work in", name);
    uid_t user = geteuid();
    if (user == 0 && !hand_over(process->folder, &user, error))
        return false;

    View view = view_for(arena, confinement, process, program);
    Strings command = {.arena = arena};
    if (confinement->mechanism == CONFINE_BUBBLEWRAP)
        bubblewrap_command(&command, &view, process->folder);
    add_warden(&command, confinement->mechanism, process, user, &view);
    strings_add(&command, program);
    strings_add_each(&command, process->argv + 1);

    process->argv = command.items;
    process->environment = environment_for(arena, process, &view);
    process->inherits_nothing = true;
    process->task_limit = MOST_TASKS;
    process->folder_limit = FOLDER_LIMIT + process->file_limit;
    return true;
}
