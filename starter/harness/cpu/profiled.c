// Profiling a timed case. Its noise is made only where the sample reads it. A GPU times an answer
// after warming it up, so one that keeps memory from call to call is profiled on its second.

#include "profiled.h"

#include "emulator.h"

static Element element_at(const Layout *layout, int buffer, size_t offset)
{
    size_t sample = offset % layout->pitch / (size_t)layout->sample_size;
    return (Element){buffer, (int)(sample / (size_t)layout->channels),
                     (int)(offset / layout->pitch), (int)(sample % (size_t)layout->channels)};
}

static void fill(const void *context, size_t offset, size_t size, unsigned char *bytes)
{
    const Buffer *buffer = context;
    const Layout *layout = &buffer->layout;
    if (buffer->bytes) {
        memcpy(bytes, buffer->bytes + offset, size);
        return;
    }
    size_t row = offset / layout->pitch, in_row = offset % layout->pitch;
    size_t sample_size = (size_t)layout->sample_size, row_size = layout_row_size(layout);
    for (size_t done = 0; done < size; done += layout->pitch - in_row, in_row = 0, row++) {
        size_t left = in_row < row_size ? row_size - in_row : 0;
        noise_store(&buffer->noise, layout, (row * row_size + in_row) / sample_size,
                    (left < size - done ? left : size - done) / sample_size, bytes + done);
    }
}

static void begin_call(const Call *c)
{
    for (const Argument *argument = c->arguments; argument < c->arguments + MOST_BUFFERS;
         argument++) {
        if (!argument->buffer || argument->buffer->home == IN_HOST_MEMORY)
            continue;
        backend_describe(argument);
        if (c->calls == 1)
            emu_expect_sampling(argument->data);
        if (is_input(argument->buffer))
            emu_fill_on_demand(argument->data, fill, argument->buffer);
    }
    emu_begin_profile(&c->c->card);
    for (const Argument *argument = c->arguments; argument < c->arguments + MOST_BUFFERS;
         argument++)
        if (argument->array)
            copy_to_array(argument);
    emu_begin_profile(&c->c->card); // that copy is the harness's own
}

static void record_stores(const Call *c)
{
    const void *const *addresses = NULL;
    size_t count = emu_profiled_stores(&addresses), found = 0;
    StoredValue *values = calloc(count + 1, sizeof *values);
    for (size_t i = 0; values && i < count; i++)
        for (int b = 0; b < c->c->buffer_count; b++) {
            const Layout *layout = &c->c->buffers[b].layout;
            size_t offset = (uintptr_t)addresses[i] - (uintptr_t)c->arguments[b].data;
            if (offset < layout_size(layout) && offset % layout->pitch < layout_row_size(layout))
                values[found++] = (StoredValue){element_at(layout, b, offset),
                                                sample_load(layout->type, addresses[i])};
        }
    record(RECORD_STORED, values, found * sizeof *values);
    free(values);
}

bool next_profiled_call(Call *c)
{
    if (c->calls++ == 0) {
        emu_end_call();
        note_answer_has_run();
        emu_set_time_limit(c->c->cpu_seconds);
        begin_call(c);
        return true;
    }
    const EmuProfile *profile = emu_end_profile();
    if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess)
        stop_with_finding("crash", "A kernel or a CUDA call failed.");
    if (c->calls == 2 && emu_profile_kept_memory()) {
        begin_call(c);
        return true;
    }
    emu_set_time_limit(0);
    record(RECORD_PROFILE, profile, emu_profile_size(profile));
    record_stores(c);
    return false;
}
