// Running another program, with limits. Any thread may call this.
//
// The child leads its own process group, and the whole group is killed when the child ends, when
// a limit is passed, or when the user interrupts us. Nothing outlives its job.

#ifndef UTIL_PROCESS_H
#define UTIL_PROCESS_H

#include <stdatomic.h>
#include <stdio.h>

#include "util/error.h"
#include "util/text.h"

typedef struct Sandbox Sandbox;

// A limit of zero is no limit.
typedef struct {
    const char *const *argv;        // the program is looked up on PATH
    const char *folder;             // where it starts; NULL for ours
    const char *const *environment; // NAME=VALUE strings to add, up to a NULL
    bool inherits_nothing;          // those are its whole environment
    int cpu_seconds, wall_seconds;
    size_t memory_limit;          // bytes resident, with its descendants
    size_t task_limit;            // processes and threads at once
    size_t folder_limit;          // bytes in all the files of its folder
    size_t file_limit;            // bytes in any one file
    size_t output_limit;          // bytes of output to keep; 0 keeps 64 KiB
    int input;                    // a file for its standard input; 0 gives it none
    bool interactive;             // give it our terminal, and capture nothing
    const atomic_bool *abandoned; // if set, another thread can end it, as if it had timed out
    FILE *echo;                   // if set, the command line is printed here first

    const Sandbox *sandbox;      // NULL runs it with the user's own rights
    const char *const *readable; // paths that it needs besides the system's, up to a NULL
    bool uses_gpu;
} Process;

// Confines a process by rewriting it, so that it can write only in its `folder`.
struct Sandbox {
    bool (*confine)(const Sandbox *sandbox, Arena *arena, Process *process, Error *error);
    bool signals_as_status;        // a child killed by signal n is reported as exit status 128 + n
    const char *const *complaints; // how output begins when the sandbox itself has failed
};

typedef enum {
    PROCESS_EXITED,
    PROCESS_SIGNALED,
    PROCESS_TIMED_OUT,
    PROCESS_TOO_LARGE, // in memory, tasks or files
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;           // the exit status, or the signal
    const char *output; // standard output and error together, as printable text
    bool output_cut;
} ProcessResult;

// False only if the program could not be started, or the user interrupted it.
bool process_run(Arena *arena, const Process *process, ProcessResult *result, Error *error);

static inline bool process_succeeded(const ProcessResult *result)
{
    return result->end == PROCESS_EXITED && result->code == 0;
}

#endif
