// Timing an answer against a copy of its output's size.
//
// Each round times the copy, gives the inputs new contents, and times one call. Both spans end with
// a wait for the whole device, so work on another stream is inside them. Then pieces of the output
// are recorded, because a fast answer has to be a right one.

#include "../timed_inputs.h"
#include "../trial.h"
#include "gpu.h"

// A process times one case at a time.
static struct {
    cudaEvent_t start, stop;
    void *original, *duplicate;   // the two ends of the copy
    unsigned long long *counters; // on the device: bad outputs, changed inputs
    RoundRecord round;
} watch;

static size_t words_in(const Argument *argument)
{
    return layout_size(&argument->buffer.layout) / sizeof(uint32_t);
}

static Content content_of(const Trial *trial, const Argument *argument, int round)
{
    const CaseHeader *header = &trial->header;
    Content content = {CONTENT_POISON, round_seed(header->seed, round), header->queries.channels,
                       query_span(header)};
    if (argument->role == ROLE_QUERIES)
        content.kind = CONTENT_QUERIES;
    else if (argument->role == ROLE_SOURCE)
        content.kind = header->source.sample_size == 1 ? CONTENT_BYTES : CONTENT_SAMPLES;
    return content;
}

static void start_span(void)
{
    MUST(cudaDeviceSynchronize());
    MUST(cudaEventRecord(watch.start, 0));
}

// The caller has waited for the device.
static float end_span(void)
{
    float ms = 0;
    MUST(cudaEventRecord(watch.stop, 0));
    MUST(cudaEventSynchronize(watch.stop));
    MUST(cudaEventElapsedTime(&ms, watch.start, watch.stop));
    return ms;
}

static void set_up(const Trial *trial)
{
    size_t size = layout_size(&trial->header.output);
    MUST(cudaEventCreate(&watch.start));
    MUST(cudaEventCreate(&watch.stop));
    MUST(cudaMalloc(&watch.original, size));
    MUST(cudaMalloc(&watch.duplicate, size));
    MUST(cudaMalloc((void **)&watch.counters, 2 * sizeof *watch.counters));
    fill_words(watch.original, size / sizeof(uint32_t),
               (Content){.kind = CONTENT_SAMPLES, .seed = trial->header.seed});
    MUST(cudaGetLastError());
}

static void tear_down(void)
{
    MUST(cudaEventDestroy(watch.start));
    MUST(cudaEventDestroy(watch.stop));
    MUST(cudaFree(watch.original));
    MUST(cudaFree(watch.duplicate));
    MUST(cudaFree(watch.counters));
}

static void begin_round(const Trial *trial, int round)
{
    // Poisoning the copy's target leaves the cache as the answer will find it.
    size_t size = layout_size(&trial->header.output);
    fill_words(watch.duplicate, size / sizeof(uint32_t), (Content){.kind = CONTENT_POISON});
    start_span();
    MUST(cudaMemcpyAsync(watch.duplicate, watch.original, size, cudaMemcpyDeviceToDevice, 0));
    MUST(cudaDeviceSynchronize());
    watch.round.copy_ms = end_span();

    for (int i = 0; i < trial->argument_count; i++) {
        const Argument *argument = &trial->arguments[i];
        fill_words(argument->data, words_in(argument), content_of(trial, argument, round));
        if (argument->array)
            copy_to_array(argument);
    }
    start_span();
    note_answer_has_run();
}

// The first four patches are the corners. The rest fall anywhere, and elsewhere in each round.
static int place_patch(int patch, int corner_bit, uint64_t random, int room)
{
    return patch < 4 ? (patch & corner_bit ? room : 0) : (int)(random % (uint64_t)(room + 1));
}

// `first_row` is where the argument starts in the case's output, which may be handed over by rows.
static void take_patch(Patch *patch, const Argument *output, int first_row)
{
    const Layout *layout = &output->buffer.layout;
    int row = patch->row - first_row;
    if (row < 0 || row >= layout->height)
        return;
    size_t pixel_size = layout_row_size(layout) / (size_t)layout->width;
    const char *from = (const char *)output->data + (size_t)row * layout->pitch;
    MUST(cudaMemcpy2D(patch->bytes, PATCH_PITCH, from + (size_t)patch->col * pixel_size,
                      layout->pitch, PATCH_PITCH, (size_t)patch_height(layout),
                      cudaMemcpyDeviceToHost));
}

static void take_patches(const Trial *trial, int round)
{
    const Layout *layout = &trial->header.output;
    for (int i = 0; i < PATCHES; i++) {
        Patch *patch = &watch.round.patches[i];
        uint64_t random = scramble(~round_seed(trial->header.seed, round), (uint64_t)i);
        patch->col = place_patch(i, 1, random >> 32, layout->width - patch_width(layout));
        patch->row = place_patch(i, 2, random & UINT32_MAX, layout->height - patch_height(layout));
        int first_row = 0;
        for (int j = 0; j < trial->argument_count; j++) {
            const Argument *argument = &trial->arguments[j];
            if (argument->role == ROLE_OUTPUT) {
                take_patch(patch, argument, first_row);
                first_row += argument->buffer.layout.height;
            }
        }
    }
}

static void scan_buffers(const Trial *trial, int round)
{
    unsigned long long counts[2];
    MUST(cudaMemset(watch.counters, 0, sizeof counts));
    for (int i = 0; i < trial->argument_count; i++) {
        const Argument *argument = &trial->arguments[i];
        if (argument->role == ROLE_OUTPUT && argument->buffer.layout.sample_size == sizeof(float))
            count_not_finite(argument->data, words_in(argument), &watch.counters[0]);
        if (argument->role == ROLE_SOURCE || argument->role == ROLE_QUERIES)
            count_changed_words(argument->data, words_in(argument),
                                content_of(trial, argument, round), &watch.counters[1]);
    }
    MUST(cudaMemcpy(counts, watch.counters, sizeof counts, cudaMemcpyDeviceToHost));
    watch.round.bad_outputs = counts[0];
    watch.round.changed_inputs = counts[1];
}

static void end_round(const Trial *trial, int round)
{
    finish_call();
    watch.round.ms = end_span();
    scan_buffers(trial, round);
    take_patches(trial, round);
    record(RECORD_ROUND, &watch.round, sizeof watch.round);
}

bool next_timed_call(Trial *trial)
{
    if (trial->calls == 0)
        set_up(trial);
    else
        end_round(trial, trial->calls - 1);

    bool hopeless = trial->calls > WARM_UP_ROUNDS + 2 &&
                    watch.round.ms > trial->header.give_up_ratio * watch.round.copy_ms;
    if (hopeless || trial->calls == WARM_UP_ROUNDS + TIMED_ROUNDS) {
        tear_down();
        return false;
    }
    begin_round(trial, trial->calls++);
    return true;
}
