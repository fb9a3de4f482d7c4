// Starting a child process, and watching it until it ends or passes a limit.

#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/clock.h"
#include "util/files.h"
#include "util/interrupt.h"
#include "util/usage.h"

enum { DEFAULT_OUTPUT_LIMIT = 64 << 10, CHECK_EVERY_MS = 25 };

static void echo_command(Arena *arena, const Process *process)
{
    flockfile(process->echo); // two threads start compilers at once
    fputc('$', process->echo);
    for (const char *const *word = process->argv; *word; word++)
        fprintf(process->echo, " %s", shell_word(arena, *word));
    fputc('\n', process->echo);
    fflush(process->echo);
    funlockfile(process->echo);
}

static const char *const *child_environment(Arena *arena, const Process *process)
{
    Strings all = {.arena = arena};
    strings_add_each(&all, process->environment);
    size_t added = all.count;
    for (char **entry = environ; *entry && !process->inherits_nothing; entry++) {
        bool replaced = false;
        for (size_t i = 0; i < added; i++)
            replaced |= strncmp(*entry, all.items[i], strcspn(all.items[i], "=") + 1) == 0;
        if (!replaced)
            strings_add(&all, *entry);
    }
    return all.items;
}

static void set_limit(int resource, rlim_t soft, rlim_t hard)
{
    setrlimit(resource, &(struct rlimit){soft, hard});
}

// Runs between vfork and exec, in the parent's memory, so it makes nothing but system calls.
static _Noreturn void become_child(const Process *process, const char *program,
                                   const char *const *environment, int output, int report)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!process->interactive) {
        setpgid(0, 0);
        dup2(process->input ? process->input : open("/dev/null", O_RDONLY | O_CLOEXEC),
             STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        set_limit(RLIMIT_CORE, 0, 0);
    }
    if (process->cpu_seconds)
        set_limit(RLIMIT_CPU, (rlim_t)process->cpu_seconds, (rlim_t)process->cpu_seconds + 1);
    if (process->file_limit)
        set_limit(RLIMIT_FSIZE, process->file_limit, process->file_limit);
    if (!process->folder || chdir(process->folder) == 0)
        execve(program, (char *const *)process->argv, (char *const *)environment);
    _exit(write(report, &errno, sizeof errno) < 0 ? 126 : 127);
}

// Returns the child, or -1. A child that cannot exec sends its errno back through a pipe.
static pid_t start(Arena *arena, const Process *process, int output, Error *error)
{
    const char *program =
        strchr(process->argv[0], '/') ? process->argv[0] : find_program(arena, process->argv[0]);
    const char *const *environment = child_environment(arena, process);
    int report[2];
    if (!program || pipe2(report, O_CLOEXEC) != 0) {
        fault(error, "cannot start %s: %s", process->argv[0],
              program ? strerror(errno) : "it is not installed, or not on PATH");
        return -1;
    }
    // To copy this process's memory would cost more than many a child does in all.
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        become_child(process, program, environment, output, report[1]); // NOLINT(*.Vfork)
    }
    int reason = errno;
    close(report[1]);
    if (child > 0 && read(report[0], &reason, sizeof reason) > 0) {
        waitpid(child, NULL, 0);
        child = -1;
    }
    close(report[0]);
    if (child < 0)
        fault(error, "cannot start %s: %s", process->argv[0], strerror(reason));
    return child;
}

typedef struct {
    int pipe; // -1 once it is closed
    Text kept;
    size_t limit;
    bool cut;
} Capture;

// Waits a little for output, and keeps what fits. True if there was some.
static bool capture_some(Capture *capture, int wait_ms)
{
    struct pollfd ready = {.fd = capture->pipe, .events = POLLIN};
    if (poll(&ready, 1, capture->pipe < 0 && wait_ms ? 1 : wait_ms) <= 0)
        return false;
    char block[1 << 16];
    ssize_t size = read(capture->pipe, block, sizeof block);
    if (size <= 0) {
        close(capture->pipe);
        capture->pipe = -1;
        return false;
    }
    size_t room = capture->limit - capture->kept.length;
    capture->cut |= (size_t)size > room;
    text_append(&capture->kept, block, (size_t)size > room ? room : (size_t)size);
    return true;
}

// The child is left unreaped, so that its number cannot be reused before its group is killed.
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static bool is_too_large(pid_t child, const Process *process)
{
    Usage usage = process->memory_limit || process->task_limit ? usage_of(child) : (Usage){0};
    return (process->memory_limit && usage.memory > process->memory_limit) ||
           (process->task_limit && usage.tasks > process->task_limit) ||
           (process->folder_limit && folder_usage(process->folder) > process->folder_limit);
}

// Returns the limit that the child passed, or PROCESS_EXITED for none.
static ProcessEnd watch(pid_t child, const Process *process, Capture *capture)
{
    double started = clock_seconds();
    double weighed = started;
    while (!has_ended(child) && !interrupted()) {
        capture_some(capture, CHECK_EVERY_MS);
        if (process->interactive)
            interrupt_forget();
        double now = clock_seconds();
        if ((process->wall_seconds && now - started > process->wall_seconds) ||
            (process->abandoned && *process->abandoned))
            return PROCESS_TIMED_OUT;
        if (now - weighed > CHECK_EVERY_MS / 1000.0) {
            if (is_too_large(child, process))
                return PROCESS_TOO_LARGE;
            weighed = now;
        }
    }
    return PROCESS_EXITED;
}

static void describe_end(int status, const Sandbox *sandbox, ProcessResult *result)
{
    bool signaled = WIFSIGNALED(status);
    result->code = signaled ? WTERMSIG(status) : WEXITSTATUS(status);
    if (sandbox && sandbox->signals_as_status && result->code > 128 && result->code < 128 + NSIG) {
        signaled = true;
        result->code -= 128;
    }
    if (result->end == PROCESS_EXITED && signaled)
        result->end = result->code == SIGXCPU ? PROCESS_TIMED_OUT : PROCESS_SIGNALED;
}

static bool sandbox_failed(const Sandbox *sandbox, const ProcessResult *result)
{
    if (!sandbox || result->end != PROCESS_EXITED || result->code == 0)
        return false;
    for (const char *const *start = sandbox->complaints; start && *start; start++)
        if (starts_with(result->output, *start))
            return true;
    return false;
}

bool process_run(Arena *arena, const Process *process, ProcessResult *result, Error *error)
{
    if (process->echo)
        echo_command(arena, process);
    Process confined = *process;
    if (process->sandbox && !process->sandbox->confine(process->sandbox, arena, &confined, error))
        return false;

    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0)
        return fault(error, "cannot start %s: %s", process->argv[0], strerror(errno));
    pid_t child = start(arena, &confined, output[1], error);
    close(output[1]);
    if (child < 0) {
        close(output[0]);
        return false;
    }

    Capture capture = {output[0], {.arena = arena}, confined.output_limit, false};
    if (!capture.limit)
        capture.limit = DEFAULT_OUTPUT_LIMIT;
    *result = (ProcessResult){.end = watch(child, &confined, &capture)};
    kill(process->interactive ? child : -child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    while (!capture.cut && capture_some(&capture, 0))
        continue;
    if (capture.pipe >= 0)
        close(capture.pipe);

    describe_end(status, process->sandbox, result);
    result->output = printable(arena, text_string(&capture.kept), capture.kept.length);
    result->output_cut = capture.cut;
    if (sandbox_failed(process->sandbox, result))
        return fault(error, "%.1000s", result->output);
    return !interrupted() || fault(error, "interrupted");
}
