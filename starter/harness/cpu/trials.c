// Calling an answer on one case again and again, with another edit each time.
//
// An edit can crash the host, so a child process does the trying, and keeps its progress in a file.
// When a child dies, the next goes on from the edit after.

#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../edits.h"
#include "../trial.h"
#include "emulator.h"
#include "trials.h"

enum { REPLY_BYTES = 24 << 20, MOST_SAMPLES = 768, NEAR_WRONG = 32, MOST_FOCUSED = 96 };
enum { FORK_WORK = 30000, LEAST_WORK = 20000, WHOLE_WORK = 16 << 20, BYTES_A_UNIT = 128 };
enum { BLOCKED_SECONDS = 5 }; // a call that sleeps or waits for so long ends the search
#define PROGRESS_FILE "trials.bin"

// What a child must know of those before it.
typedef struct {
    size_t next;      // 0 is the answer as it is, and the candidates follow
    uint64_t work[2]; // spent on this case, on the device's edits and on the host's
    size_t length;    // of the reply
    EmuFocus focus;
    EmuTrial plain[2]; // without an edit: on the whole case, and on the focus
    size_t plain_at[2];
    bool passed[2][EMU_MOST_SPOTS];
    _Alignas(Sample) unsigned char reply[REPLY_BYTES];
} Progress;

typedef struct {
    const EditRequest *request;
    Element wrong;
    Call *call;
    const HarnessShape *shape;
    Answer *answer;
    Progress *progress;
    int file;                           // laid out as the progress is
    size_t saved;                       // of the reply
    unsigned char *now[MOST_BUFFERS];   // the outputs after the last trial,
    unsigned char *blank[MOST_BUFFERS]; // and after one whose focus was empty
} Trials;

static const EmuEdit no_edit;
static uint64_t kept_laps;

static void save(const Trials *trials, size_t from, size_t to)
{
    if (pwrite(trials->file, (const char *)trials->progress + from, to - from, (off_t)from) < 0)
        _exit(EXIT_SUCCESS);
}

// The records that are new, and then the counters.
static void save_progress(Trials *trials)
{
    size_t start = offsetof(Progress, reply);
    if (trials->progress->length > trials->saved)
        save(trials, start + trials->saved, start + trials->progress->length);
    trials->saved = trials->progress->length;
    save(trials, 0, offsetof(Progress, focus));
}

static void end_record(const Trials *trials, const TrialRecord *record)
{
    trials->progress->length += sizeof *record + record->sample_count * sizeof(Sample);
}

static void call_answer(void *context)
{
    const Trials *trials = context;
    trials->call->calls = 0;
    trials->shape->call(trials->call, trials->answer);
}

// A copy that fails means that an edit has freed the harness's buffers.
static void copy(void *to, const void *from, const Buffer *buffer, enum cudaMemcpyKind kind)
{
    size_t size = layout_size(&buffer->layout);
    if (buffer->home == IN_HOST_MEMORY)
        memcpy(to, from, size);
    else if (cudaMemcpy(to, from, size, kind) != cudaSuccess)
        _exit(EXIT_FAILURE);
}

static EmuTrial try_edit(Trials *trials, const EmuEdit *edit, EmuFocus focus, uint64_t most_work)
{
    const Argument *arguments = trials->call->arguments;
    size_t bytes = 0;
    for (const Argument *next = arguments; next < arguments + MOST_BUFFERS; next++) {
        if (!next->buffer || next->array)
            continue;
        copy(next->data, next->before, next->buffer, cudaMemcpyHostToDevice);
        if (trials->request->checks == EMU_ALL_CHECKS && next->buffer->home != IN_HOST_MEMORY)
            backend_describe(next);
        bytes += layout_size(&next->buffer->layout);
    }
    alarm(BLOCKED_SECONDS);
    EmuTrial trial = emu_try_edit(edit, focus, most_work, call_answer, trials);
    for (int i = 0; i < MOST_BUFFERS && !trial.failed; i++)
        if (trials->now[i])
            copy(trials->now[i], arguments[i].data, arguments[i].buffer, cudaMemcpyDeviceToHost);
    trial.work += bytes / BYTES_A_UNIT;
    return trial;
}

static void add_sample(const Trials *trials, TrialRecord *record, int buffer, size_t offset)
{
    Type type = trials->call->c->buffers[buffer].layout.type;
    ((Sample *)(record + 1))[record->sample_count++] = (Sample){
        (uint32_t)buffer, (uint32_t)offset, sample_load(type, trials->now[buffer] + offset)};
}

static size_t offset_of(const Case *c, Element at)
{
    return layout_offset(&c->buffers[at.buffer].layout, at.col, at.row, at.channel);
}

// Samples from all over an output, and those beside the wrong one.
static void add_spread_samples(const Trials *trials, TrialRecord *record, int buffer)
{
    const Layout *layout = &trials->call->c->buffers[buffer].layout;
    size_t total = layout_samples(layout), size = (size_t)layout->sample_size;
    size_t in_row = layout_row_size(layout) / size, step = (total / MOST_SAMPLES + 1) | 1;
    for (size_t i = 0, row = 0, col = 0; i < total; i += step, col += step) {
        for (; col >= in_row; col -= in_row)
            row++;
        add_sample(trials, record, buffer, row * layout->pitch + col * size);
    }
    if (step == 1 || trials->wrong.buffer != buffer)
        return;
    size_t first = offset_of(trials->call->c, trials->wrong);
    for (size_t i = 0; i < NEAR_WRONG && first % layout->pitch + i * size < in_row * size; i++)
        add_sample(trials, record, buffer, first + i * size);
}

// The samples that the focus wrote, starting from the wrong one's row.
static void add_written_samples(const Trials *trials, TrialRecord *record, int buffer)
{
    enum { STRETCH = 64 };
    const Layout *layout = &trials->call->c->buffers[buffer].layout;
    const unsigned char *now = trials->now[buffer], *blank = trials->blank[buffer];
    size_t size = (size_t)layout->sample_size, total = layout_size(layout);
    size_t most = record->sample_count + MOST_FOCUSED;
    size_t stretches = (total + STRETCH - 1) / STRETCH;
    size_t first =
        trials->wrong.buffer == buffer ? offset_of(trials->call->c, trials->wrong) / STRETCH : 0;
    for (size_t i = 0; i < stretches && record->sample_count < most; i++) {
        size_t at = (first + i) % stretches * STRETCH,
               end = at + STRETCH < total ? at + STRETCH : total;
        if (memcmp(now + at, blank + at, end - at) == 0)
            continue;
        for (; at < end; at += size)
            if (memcmp(now + at, blank + at, size) != 0)
                add_sample(trials, record, buffer, at);
    }
}

static void add_record(const Trials *trials, int candidate, const EmuTrial *trial, bool focused)
{
    Progress *progress = trials->progress;
    TrialRecord *record = (TrialRecord *)(progress->reply + progress->length);
    *record = (TrialRecord){candidate, .failed = trial->failed, .focused = focused};
    for (int i = 0; i < MOST_BUFFERS && !trial->failed; i++)
        if (trials->now[i])
            (focused ? add_written_samples : add_spread_samples)(trials, record, i);

    const TrialRecord *plain = (TrialRecord *)(progress->reply + progress->plain_at[focused]);
    if (candidate == NO_EDIT) {
        progress->plain_at[focused] = progress->length;
        progress->plain[focused] = *trial;
        for (unsigned spot = 0; spot < EMU_MOST_SPOTS; spot++)
            progress->passed[focused][spot] = emu_spot_was_passed(spot);
        save(trials, offsetof(Progress, focus), offsetof(Progress, reply));
    } else if (!trial->failed && !plain->failed && plain->sample_count == record->sample_count &&
               memcmp(plain + 1, record + 1, record->sample_count * sizeof(Sample)) == 0) {
        record->unchanged = true;
        record->sample_count = 0;
    }
    end_record(trials, record);
}

// ---- Finding the focus

// Whether a part of the last launch is enough to go wrong as the whole does.
static bool shows_mistake(Trials *trials, EmuFocus part, const unsigned char *wrong_value)
{
    bool failed = try_edit(trials, &no_edit, part, WHOLE_WORK).failed;
    if (trials->progress->plain[false].failed || failed)
        return failed && trials->progress->plain[false].failed;
    const Case *c = trials->call->c;
    Element at = trials->wrong;
    return memcmp(trials->now[at.buffer] + offset_of(c, at), wrong_value,
                  (size_t)c->buffers[at.buffer].layout.sample_size) == 0;
}

static EmuFocus find_focus(Trials *trials)
{
    const EmuTrial *whole = &trials->progress->plain[false];
    const Case *c = trials->call->c;
    unsigned char wrong_value[sizeof(double)] = {0};
    EmuFocus part = whole->last, nothing = {.launch = part.launch};
    if (!whole->failed && trials->wrong.buffer >= 0)
        memcpy(wrong_value, trials->now[trials->wrong.buffer] + offset_of(c, trials->wrong),
               (size_t)c->buffers[trials->wrong.buffer].layout.sample_size);
    else if (!whole->fault.launch || whole->fault.launch != part.launch)
        return (EmuFocus){0};

    // Later launches would go unfocused, and hide what the focus wrote.
    EmuTrial empty = try_edit(trials, &no_edit, nothing, WHOLE_WORK);
    if (empty.failed || empty.last.launch != part.launch ||
        shows_mistake(trials, nothing, wrong_value))
        return (EmuFocus){0};
    if (whole->failed)
        part =
            (EmuFocus){part.launch, whole->fault.first_block, whole->fault.end_block, part.warps};
    while (part.end_block - part.first_block > 1) {
        EmuFocus half = part;
        half.end_block = (part.first_block + part.end_block) / 2;
        if (shows_mistake(trials, half, wrong_value))
            part = half;
        else
            part.first_block = half.end_block;
    }
    for (uint32_t rest = whole->cooperates ? 0 : part.warps; rest; rest &= rest - 1) {
        EmuFocus warp = {part.launch, part.first_block, part.end_block, rest & -rest};
        if (shows_mistake(trials, warp, wrong_value))
            return warp;
    }
    return shows_mistake(trials, part, wrong_value) ? part : (EmuFocus){0};
}

static void try_unedited(Trials *trials)
{
    Progress *progress = trials->progress;
    EmuTrial trial = try_edit(trials, &no_edit, (EmuFocus){0}, WHOLE_WORK);
    add_record(trials, NO_EDIT, &trial, false);
    save_progress(trials);
    // Finding a focus takes a dozen more runs.
    if (trial.failed ? trials->request->on_faults
                     : trials->request->focuses && trial.work < WHOLE_WORK / 8)
        progress->focus = find_focus(trials);
}

static void take_blank(Trials *trials)
{
    const Case *c = trials->call->c;
    try_edit(trials, &no_edit, (EmuFocus){.launch = trials->progress->focus.launch}, WHOLE_WORK);
    for (int i = 0; i < c->buffer_count; i++)
        if (trials->now[i])
            memcpy(trials->blank[i], trials->now[i], layout_size(&c->buffers[i].layout));
}

// ---- The candidates

static void try_candidate(Trials *trials, size_t number)
{
    Progress *progress = trials->progress;
    const Candidate *candidate = &trials->request->candidates[number];
    bool focused = progress->focus.launch && !candidate->on_host, reached = false;
    for (size_t i = 0; i < candidate->edit.count; i++)
        reached |= progress->passed[focused][candidate->edit.changes[i].spot % EMU_MOST_SPOTS];
    uint64_t offer = candidate->on_host ? trials->request->host_work : trials->request->work;
    uint64_t *spent = &progress->work[candidate->on_host];
    if (!reached) {
        bool failed = progress->plain[focused].failed;
        TrialRecord *record = (TrialRecord *)(progress->reply + progress->length);
        *record = (TrialRecord){(int)number, failed, focused, .unchanged = !failed};
        end_record(trials, record);
    }
    if (!reached || *spent >= offer)
        return;

    // An edit may rightly give more threads work, or get past a fault.
    const EmuTrial *plain = &progress->plain[focused];
    uint64_t most = LEAST_WORK + plain->work * (candidate->on_host ? 40 : 4);
    if (plain->failed)
        most = plain->work < WHOLE_WORK ? most + offer / (focused ? 50 : 4) : offer / 200;
    uint64_t cap = LEAST_WORK + 2 * plain->work + (plain->failed ? offer : offer - *spent);
    most = most < cap ? most : cap;
    *spent += FORK_WORK; // in case this process does not live to say
    save_progress(trials);
    EmuTrial trial =
        try_edit(trials, &candidate->edit, focused ? progress->focus : (EmuFocus){0}, most);
    *spent += trial.work - FORK_WORK;
    add_record(trials, (int)number, &trial, focused);
}

static _Noreturn void work_as_child(Trials *trials)
{
    enum { LONGEST_RECORD = MOST_BUFFERS * (MOST_SAMPLES + MOST_FOCUSED) * sizeof(Sample) };
    Progress *progress = trials->progress;
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    bool first = progress->next == 0;
    trials->saved = progress->length;
    progress->next += first;
    save_progress(trials);
    if (first)
        try_unedited(trials);
    if (progress->focus.launch)
        take_blank(trials);
    if (progress->focus.launch && first) {
        EmuTrial trial = try_edit(trials, &no_edit, progress->focus, WHOLE_WORK);
        add_record(trials, NO_EDIT, &trial, true);
    }
    while (progress->next <= trials->request->count &&
           progress->length < REPLY_BYTES - LONGEST_RECORD)
        try_candidate(trials, progress->next++ - 1);
    save_progress(trials);
    _exit(EXIT_SUCCESS);
}

// An answer that crashes the host as it is may have come to any spot.
static void note_crash(const Trials *trials)
{
    Progress *progress = trials->progress;
    *(TrialRecord *)progress->reply = (TrialRecord){NO_EDIT, .failed = true};
    progress->length = sizeof(TrialRecord);
    progress->plain[false].failed = true;
    memset(progress->passed, true, sizeof progress->passed);
    save(trials, 0, offsetof(Progress, reply) + progress->length);
}

void backend_take_edits(const EditRequest *request)
{
    if (request->keeps) {
        emu_keep_edit(&request->candidates[0].edit);
        kept_laps = request->laps;
        return;
    }
    emu_set_time_limit(0);
    emu_start_trials();
}

// An edit that only passes by going round and round is no repair, and is not waited for.
void limit_kept_edit(const Case *c)
{
    if (!kept_laps || c->purpose == PURPOSE_LARGE)
        return;
    uint64_t laps = kept_laps;
    for (int i = 0; i < c->buffer_count; i++)
        laps += layout_samples(&c->buffers[i].layout) / 2;
    emu_limit_laps(laps);
}

void backend_try_edits(const EditRequest *request, Call *c, const HarnessShape *shape,
                       Answer *answer)
{
    static size_t cases_done;
    Element wrong =
        cases_done < MOST_FOCUSED_CASES ? request->wrong[cases_done++] : (Element){.buffer = -1};
    Trials trials = {request, wrong, c, shape, .answer = answer};
    Progress *progress = trials.progress = calloc(1, sizeof *progress);
    trials.file = open(PROGRESS_FILE, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    if (!progress || trials.file < 0)
        stop_with_fault("there is no room to try edits");
    emu_check_trials(request->checks);
    c->in_trials = true;
    c->calls = 1; // so that the arguments are placed, and the answer is not called
    shape->call(c, answer);
    for (int i = 0; i < c->c->buffer_count; i++)
        if (is_output(&c->c->buffers[i])) {
            trials.now[i] = host_copy(&c->c->buffers[i]);
            trials.blank[i] = host_copy(&c->c->buffers[i]);
        }

    for (int status = 1; status && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);) {
        pid_t child = fork();
        if (child == 0)
            work_as_child(&trials);
        if (child < 0 || waitpid(child, &status, 0) < 0 ||
            pread(trials.file, progress, sizeof *progress, 0) <= 0)
            break;
        if (!progress->length)
            note_crash(&trials);
        if (progress->next > request->count)
            break;
    }
    record(RECORD_TRIALS, progress->reply, progress->length);
    close(trials.file);
    free(progress);
    for (int i = 0; i < c->c->buffer_count; i++) {
        free(trials.now[i]);
        free(trials.blank[i]);
    }
}
