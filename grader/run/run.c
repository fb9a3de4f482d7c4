// Starting a harness, and telling the answer's failures from our own.

#include "run/run.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "util/files.h"

#define CASES_FILE "cases.bin"
#define RECORDS_FILE "records.bin"

// A kernel that never ends uses no processor time, so on a GPU the limit is by the clock.
enum { GPU_SECONDS = 60, PRINTED_LIMIT = 4096, TOOL_OUTPUT_LIMIT = 64 << 10 };

// The answer may have left anything in its folder, so the file is made anew.
static bool write_cases(Arena *arena, const Answer *answer, const Cases *cases,
                        const TraceRequest *trace, Error *error)
{
    const char *path = path_join(arena, answer->folder, CASES_FILE);
    unlink(path_join(arena, answer->folder, RECORDS_FILE));
    unlink(path);
    FILE *file = fopen(path, "wbxe");
    if (!file)
        return fault(error, "cannot write %s: %s", path, strerror(errno));
    parcel_write(file, &cases->count, sizeof cases->count);
    size_t size =
        answer->edits ? sizeof(EditRequest) + answer->edits->count * sizeof(Candidate) : 0;
    parcel_write(file, &size, sizeof size);
    if (size)
        parcel_write(file, answer->edits, size);
    for (size_t i = 0; i < cases->count; i++) {
        case_write(file, &cases->items[i]);
        if (cases->items[i].traced)
            parcel_write(file, trace, sizeof *trace);
    }
    bool written = !ferror(file);
    return (fclose(file) == 0 && written) ||
           fault(error, "cannot write %s: %s", path, strerror(errno));
}

// The emulator stops each case by itself. These limits are for an answer that gets past that.
static void set_limits(Process *process, const Cases *cases)
{
    double seconds = 10;
    size_t bytes = 0;
    for (const Case *c = cases->items; c < cases->items + cases->count; c++) {
        seconds += c->cpu_seconds;
        for (int i = 0; i < c->buffer_count && has_contents(c); i++)
            bytes += layout_size(&c->buffers[i].layout);
    }
    process->cpu_seconds = (int)ceil(seconds);
    process->wall_seconds = process->uses_gpu ? GPU_SECONDS : 2 * process->cpu_seconds;
    process->file_limit = ((size_t)64 << 20) + bytes;
    process->memory_limit = ((size_t)(process->uses_gpu ? 4 : 1) << 30) + 32 * bytes;
}

static const char *signal_name(int number)
{
    return number == SIGSEGV   ? "a segmentation fault"
           : number == SIGABRT ? "abort, or a failed assertion"
           : number == SIGFPE  ? "an integer division by zero"
                               : strsignal(number);
}

// The emulator reports a line once, so the finding behind a stop may be from an earlier case.
static bool has_failed(const Run *run)
{
    for (size_t i = 0; i < run->finding_count; i++)
        if (run->findings[i].finding.kind->cost != COST_WARNING)
            return true;
    return false;
}

// Says why the harness stopped early, unless one of its own findings has.
static void explain_stop(Arena *arena, const Process *process, const ProcessResult *end, Run *run)
{
    const char *id = "crash";
    const char *message = NULL;
    if (end->end == PROCESS_TIMED_OUT) {
        id = "timeout";
        message = process->uses_gpu
                      ? arena_printf(arena, "On the GPU, your code had not finished after %d s.",
                                     process->wall_seconds)
                      : "Your code did not finish: look for a loop or a wait that never ends.";
    } else if (end->end == PROCESS_TOO_LARGE) {
        message =
            arena_printf(arena,
                         "Your code was stopped for using more than %zu MiB of memory, or too many "
                         "processes or files.",
                         process->memory_limit >> 20);
    } else if (end->end == PROCESS_SIGNALED) {
        message = arena_printf(arena, "Your code was stopped by %s.", signal_name(end->code));
    } else {
        if (has_failed(run))
            return;
        message =
            arena_printf(arena, "Your code ended the program, with exit status %d.", end->code);
    }
    run_add_finding(arena, run, (Finding){.kind = finding_kind(id), .message = message});
}

static bool read_run(Arena *arena, const Answer *answer, const Cases *cases, const Process *process,
                     const ProcessResult *end, Run *run, Error *error)
{
    Text records = {.arena = arena};
    const char *path = path_join(arena, answer->folder, RECORDS_FILE);
    Error ignored; // no records are read as a harness that never started
    if (!is_link(path))
        file_read(path, process->file_limit ? process->file_limit : SIZE_MAX - 1, &records,
                  &ignored);
    *run = records_read(arena, cases, records.bytes, records.length);
    run->printed = end->output;
    run->printed_cut = end->output_cut;

    if (run->done)
        return true;
    if (!workshop_has_room(answer->workshop, error))
        return false;
    if (run->fault)
        return fault(error, "the harness failed: %s", run->fault);
    if (end->end == PROCESS_EXITED && end->code == EXIT_NO_RECORDS)
        return fault(error, "the harness could not write in %s: is the disk full?", answer->folder);
    if (end->end == PROCESS_SIGNALED && end->code == SIGKILL)
        return fault(error, "the harness was killed from outside: is the machine out of memory?");
    if (!run->ready)
        return fault(error, "the harness did not start: %s", end->output);
    explain_stop(arena, process, end, run);
    return true;
}

bool answer_run(Arena *arena, const Answer *answer, const Cases *cases, const RunOptions *options,
                Run *run, Error *error)
{
    const Workshop *workshop = answer->workshop;
    bool on_gpu = answer->backend == BACKEND_GPU;
    static const RunOptions plain;
    options = options ? options : &plain;
    if (!write_cases(arena, answer, cases, options->trace, error))
        return false;

    Strings command = {.arena = arena};
    strings_add_each(&command, options->tool);
    STRINGS_ADD(&command, answer->harness, path_join(arena, ".", ANSWER_LIBRARY), answer->function,
                CASES_FILE, RECORDS_FILE,
                answer->exercise->shape ? answer->exercise->shape : answer->exercise->name);
    // Small pages, or fresh ones for each case, would cost more than its kernels do.
    static const char *const large_pages[] = {"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"
                                              ":glibc.malloc.mmap_threshold=8388608"
                                              ":glibc.malloc.trim_threshold=67108864",
                                              NULL};
    const char *readable[] = {answer->harness, on_gpu ? workshop->toolkit.root : NULL, NULL};
    Process process = {
        .argv = command.items,
        .folder = answer->folder,
        .environment = on_gpu ? NULL : large_pages,
        .output_limit = options->tool ? TOOL_OUTPUT_LIMIT : PRINTED_LIMIT,
        .interactive = options->interactive,
        .echo = workshop->echo,
        .sandbox = workshop->sandbox,
        .readable = readable,
        .uses_gpu = on_gpu,
    };
    if (!options->interactive)
        set_limits(&process, cases);

    ProcessResult end;
    int lock = on_gpu ? card_reserve(&workshop->card) : -1;
    bool ran = process_run(arena, &process, &end, error);
    card_release(lock);
    return ran && read_run(arena, answer, cases, &process, &end, run, error);
}

bool answer_resume(Arena *arena, const Answer *answer, const Cases *cases, size_t first, Run *run,
                   Error *error)
{
    Cases rest = {arena, cases->items + first, cases->keys + first, cases->count - first};
    Run later;
    if (!answer_run(arena, answer, &rest, NULL, &later, error))
        return false;
    memcpy(run->results + first, later.results, rest.count * sizeof *run->results);
    while (run->finding_count && run->findings[run->finding_count - 1].case_index >= first)
        run->finding_count--;
    for (const RunFinding *f = later.findings; f < later.findings + later.finding_count; f++) {
        run_add_finding(arena, run, f->finding);
        run->findings[run->finding_count - 1].case_index = first + f->case_index;
    }
    run->begun = first + later.begun;
    run->done = later.done;
    if (!*run->printed) {
        run->printed = later.printed;
        run->printed_cut = later.printed_cut;
    }
    return true;
}
