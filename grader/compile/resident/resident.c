// Starting a resident compiler, and handing it steps. main.c is the other end.

#include "compile/resident/resident.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compile/resident/requests.h"
#include "util/files.h"
#include "util/kit.h"

// Large pages spare each step a thousand page faults.
#define LARGE_HEAP "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304"

enum { PATIENCE_MS = 5000, PARTING_MS = 200, LONGEST_OUTPUT = 64 << 10 };

struct Resident {
    Arena arena;
    const char *folder;
    pthread_mutex_t building, stepping;
    enum { UNSTARTED, RUNNING, ENDED } state;
    Process process;
    pthread_t watcher;
    int socket;
    atomic_bool abandoned;
};

Resident *resident_open(const char *scratch)
{
    Arena arena = {0};
    Resident *resident = arena_alloc(&arena, 1, sizeof *resident);
    const char *folder = mkdtemp(path_join(&arena, scratch, "compiler-XXXXXX"));
    *resident =
        (Resident){arena, folder, PTHREAD_MUTEX_INITIALIZER, .stepping = PTHREAD_MUTEX_INITIALIZER};
    if (!folder)
        arena_free(&arena);
    return folder ? resident : NULL;
}

// One that is idle ends when its socket does, and its processor time is then counted as ours.
static void end(Resident *resident)
{
    if (resident->state == RUNNING) {
        shutdown(resident->socket, SHUT_WR);
        struct pollfd ended = {.fd = resident->socket, .events = POLLIN};
        poll(&ended, 1, PARTING_MS);
        resident->abandoned = true;
        pthread_join(resident->watcher, NULL);
        close(resident->socket);
    }
    resident->state = ENDED;
}

void resident_close(Resident *resident)
{
    if (!resident)
        return;
    end(resident);
    folder_remove(resident->folder);
    Arena arena = resident->arena; // which holds the resident itself
    arena_free(&arena);
}

const char *resident_take(Resident *resident)
{
    pthread_mutex_lock(&resident->building);
    return resident->folder;
}

void resident_give_back(Resident *resident)
{
    Arena arena = {0};
    Strings names = {.arena = &arena};
    folder_list(resident->folder, &names, &(Error){0});
    for (size_t i = 0; i < names.count; i++)
        unlink(path_join(&arena, resident->folder, names.items[i]));
    arena_free(&arena);
    pthread_mutex_unlock(&resident->building);
}

static void *watch(void *data)
{
    const Process *process = data;
    Arena arena = {0};
    process_run(&arena, process, &(ProcessResult){0}, &(Error){0});
    close(process->input);
    arena_free(&arena);
    return NULL;
}

// A compiler that has ended or is slow to reply is given up.
static bool await_success(Resident *resident)
{
    char succeeded = 0;
    struct pollfd ready = {.fd = resident->socket, .events = POLLIN};
    if (poll(&ready, 1, PATIENCE_MS) != 1 || read(resident->socket, &succeeded, 1) != 1)
        end(resident);
    return succeeded;
}

static const char *const *copy_list(Arena *arena, const char *const *list)
{
    Strings copy = {.arena = arena};
    for (; *list; list++)
        strings_add(&copy, arena_strdup(arena, *list));
    return copy.items;
}

// LD_PRELOAD cannot hold a path with a space, so the library is copied in. `env` sets it, so that
// it is not loaded into the programs that confine the job.
static void start(Arena *arena, Resident *resident, const Process *step)
{
    Text library = {.arena = arena};
    Error ignored;
    int sockets[2];
    resident->state = ENDED;
    if (!file_read(kit_built(arena, "resident.so"), 1 << 20, &library, &ignored) ||
        !file_write(path_join(arena, resident->folder, ".resident.so"), library.bytes,
                    library.length, &ignored) ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
        return;
    const char *argv[] = {
        "env", "LD_PRELOAD=./.resident.so", "LD_BIND_NOW=1", LARGE_HEAP, step->argv[0], NULL};
    Process *process = &resident->process;
    *process = *step;
    process->argv = copy_list(&resident->arena, argv);
    process->environment = copy_list(&resident->arena, step->environment);
    process->readable = copy_list(&resident->arena, step->readable);
    process->wall_seconds = 0;
    process->abandoned = &resident->abandoned;
    process->input = sockets[1];
    resident->socket = sockets[0];
    if (pthread_create(&resident->watcher, NULL, watch, process) != 0) {
        close(sockets[0]);
        close(sockets[1]);
        return;
    }
    resident->state = RUNNING;
    await_success(resident);
}

bool resident_run(Arena *arena, Resident *resident, const Process *step, ProcessResult *result)
{
    Text request = {.arena = arena}, output = {.arena = arena};
    for (const char *const *word = step->argv; *word; word++)
        text_append(&request, *word, strlen(*word) + 1);

    pthread_mutex_lock(&resident->stepping);
    if (resident->state == UNSTARTED)
        start(arena, resident, step);
    struct stat folder; // a confined compiler has a user of its own
    if (stat(resident->folder, &folder) == 0 && folder.st_uid != geteuid())
        folder_give(resident->folder, folder.st_uid, &(Error){0});
    bool succeeded = resident->state == RUNNING && request.length <= LONGEST_REQUEST &&
                     send(resident->socket, request.bytes, request.length, MSG_NOSIGNAL) > 0 &&
                     await_success(resident) &&
                     file_read(path_join(arena, resident->folder, RESIDENT_OUTPUT), LONGEST_OUTPUT,
                               &output, &(Error){0});
    pthread_mutex_unlock(&resident->stepping);
    *result = (ProcessResult){.output = printable(arena, text_string(&output), output.length)};
    return succeeded;
}
