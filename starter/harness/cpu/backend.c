// A harness on the emulator: its checks become findings, and its counts are recorded.

#include "../trial.h"
#include "emulator.h"
#include "emulator/trace/trace.h"
#include "profiled.h"
#include "trials.h"

enum { LOADING_SECONDS = 5 };

static void report(const EmuFinding *finding)
{
    if (!finding->is_warning)
        emu_trace_fault();
    record_finding(finding->id, finding->file, finding->line, finding->message);
    if (strcmp(finding->id, "timeout") == 0) {
        EmuCounts counts = emu_counts_so_far();
        record(RECORD_COUNTS, &counts, sizeof counts);
    }
}

void backend_start(void)
{
    emu_start_checks(report);
    emu_set_time_limit(LOADING_SECONDS);
}

static EmuProbe probe_for(Purpose purpose)
{
    return purpose == PURPOSE_SKIP_KERNELS    ? EMU_PROBE_SKIP_KERNELS
           : purpose == PURPOSE_SPOIL_FETCHES ? EMU_PROBE_SPOIL_FETCHES
           : purpose == PURPOSE_LAUNCHES      ? EMU_PROBE_LAUNCHES_ONLY
                                              : EMU_PROBE_NONE;
}

void backend_begin_case(const Case *c, Parcels *rest)
{
    if (c->purpose == PURPOSE_PROFILE)
        emu_stop_checks();
    emu_set_light_checks(c->purpose == PURPOSE_LARGE);
    emu_set_following(c->follows_values);
    emu_set_skipping(!c->traced); // a trace may have to say why a thread did nothing
    if (!has_contents(c))         // so that the harness's own huge buffers cost nothing
        emu_begin_call(false, EMU_PROBE_LAUNCHES_ONLY);
    const TraceRequest *request = c->traced ? parcel_take(rest, 1, sizeof *request) : NULL;
    if (request)
        emu_trace_begin(request);
}

void backend_describe(const Argument *argument)
{
    const Layout *layout = &argument->buffer->layout;
    Role role = argument->buffer->role;

    EmuLayout description = {
        .name = argument->buffer->name,
        .element_size = (size_t)layout->channels * (size_t)layout->sample_size,
        .width = (size_t)layout->width,
        .height = layout_rows(layout),
        .pitch = layout->is_list ? 0 : layout->pitch,
        .unwritten = role == ROLE_OUTPUT || role == ROLE_SCRATCH,
        .output = is_output(argument->buffer),
    };
    emu_describe(argument->data, &description);
}

// A texture's array has been filled from its buffer by now, so the tracer is told of that copy
// again.
static void start_tracing(const Call *c)
{
    for (int i = 0; i < c->c->buffer_count; i++) {
        const Argument *argument = &c->arguments[i];
        const Buffer *buffer = argument->buffer;
        if (buffer)
            emu_trace_buffer((unsigned)i, argument->data, layout_size(&buffer->layout),
                             buffer->name, is_input(buffer));
        if (argument->array)
            copy_to_array(argument);
    }
    emu_trace_call();
}

static void record_trace(void)
{
    size_t size = 0;
    void *trace = emu_trace_end(&size);
    record(RECORD_TRACE, trace, size);
    free(trace);
}

static uint64_t work_in_run;

static uint64_t work_allowed(const Case *c)
{
    uint64_t left = c->most_in_run > work_in_run ? c->most_in_run - work_in_run : 1;
    return c->most_in_run && left < c->most_work ? left : c->most_work;
}

bool next_call(Call *c)
{
    if (c->c->purpose == PURPOSE_PROFILE)
        return next_profiled_call(c);
    if (c->in_trials)
        return c->calls++ == 0;
    if (c->calls++ == 0) {
        if (c->c->traced)
            start_tracing(c);
        note_answer_has_run();
        emu_set_time_limit(c->c->cpu_seconds);
        emu_limit_work(work_allowed(c->c), c->c->most_of_a_warp);
        limit_kept_edit(c->c);
        emu_begin_call(c->c->purpose == PURPOSE_COUNT, probe_for(c->c->purpose));
        return true;
    }
    if (c->c->traced)
        record_trace();
    if (cudaDeviceSynchronize() != cudaSuccess)
        exit(EXIT_FAILURE); // a kernel has failed for good, and the emulator has said why
    EmuCounts counts = emu_end_call();
    work_in_run += counts.work;
    emu_set_time_limit(0);
    cudaGetLastError(); // the emulator has reported it, and the next case starts clean
    record(RECORD_COUNTS, &counts, sizeof counts);
    return false;
}
