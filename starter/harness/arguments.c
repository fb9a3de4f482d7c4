// The buffers that an answer is handed: putting them on the device, and taking them back.

#include <string.h>

#include "trial.h"

enum { ALIGNMENT = 512 };

static void *host_allocate(size_t size)
{
    void *data = aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    if (!data)
        stop_with_fault("the harness is out of memory");
    return data;
}

Argument *add_argument(Case *c, const Buffer *buffer, Role role, const char *name, bool on_host)
{
    Trial *trial = c->trial;
    if (trial->argument_count == MOST_ARGUMENTS)
        stop_with_fault("a shape may have at most %d buffers", MOST_ARGUMENTS);
    Argument *argument = &trial->arguments[trial->argument_count++];
    *argument = (Argument){.name = name, .role = role, .buffer = *buffer, .on_host = on_host};

    size_t size = layout_size(&buffer->layout);
    if (on_host) {
        argument->data = memcpy(host_allocate(size), buffer->host, size);
        return argument;
    }
    MUST(cudaMalloc(&argument->data, size));
    if (buffer->host) // a timed case is filled on the device
        MUST(cudaMemcpy(argument->data, buffer->host, size, cudaMemcpyHostToDevice));
    backend_describe(argument);
    return argument;
}

static Role input_role(const Case *c, const Buffer *buffer)
{
    return buffer == &c->queries ? ROLE_QUERIES : ROLE_SOURCE;
}

void *device_input(Case *c, const Buffer *buffer, const char *name)
{
    return add_argument(c, buffer, input_role(c, buffer), name, false)->data;
}

void *device_output(Case *c, const Buffer *buffer, const char *name)
{
    return add_argument(c, buffer, ROLE_OUTPUT, name, false)->data;
}

const void *host_input(Case *c, const Buffer *buffer, const char *name)
{
    return add_argument(c, buffer, input_role(c, buffer), name, true)->data;
}

void *host_output(Case *c, const Buffer *buffer, const char *name)
{
    return add_argument(c, buffer, ROLE_OUTPUT, name, true)->data;
}

static Image as_image(void *data, const Layout *layout)
{
    return (Image){data, layout->width, layout->height, layout->pitch};
}

static ByteImage as_bytes(void *data, const Layout *layout)
{
    return (ByteImage){data, layout->width, layout->height, layout->channels, layout->pitch};
}

Image input_image(Case *c, const char *name)
{
    return as_image(device_input(c, &c->source, name), &c->source.layout);
}

Image output_image(Case *c, const char *name)
{
    return as_image(device_output(c, &c->output, name), &c->output.layout);
}

ByteImage input_bytes(Case *c, const char *name)
{
    return as_bytes(device_input(c, &c->source, name), &c->source.layout);
}

ByteImage output_bytes(Case *c, const char *name)
{
    return as_bytes(device_output(c, &c->output, name), &c->output.layout);
}

Image scratch_image(Case *c, const char *name)
{
    Buffer scratch = {.layout = c->source.layout};
    if (c->source.host) {
        scratch.host = host_allocate(layout_size(&scratch.layout));
        poison_buffer(scratch.host, &scratch.layout);
    }
    Argument *argument = add_argument(c, &scratch, ROLE_SCRATCH, name, false);
    free(scratch.host);
    argument->buffer.host = NULL;
    return as_image(argument->data, &scratch.layout);
}

Buffer buffer_row(const Buffer *buffer, int row)
{
    Buffer part = *buffer;
    part.layout.height = 1;
    if (part.host)
        part.host = (char *)part.host + (size_t)row * part.layout.pitch;
    return part;
}

static void copy_back(void *host, const Argument *argument)
{
    size_t size = layout_size(&argument->buffer.layout);
    if (argument->on_host)
        memcpy(host, argument->data, size);
    else
        MUST(cudaMemcpy(host, argument->data, size, cudaMemcpyDeviceToHost));
}

static void check_unchanged(const Argument *argument)
{
    size_t size = layout_size(&argument->buffer.layout);
    void *now = host_allocate(size);
    copy_back(now, argument);
    if (memcmp(now, argument->buffer.host, size) != 0) {
        char message[200];
        snprintf(message, sizeof message,
                 "Your code changed %s, which is an input: the caller still needs it as it was.",
                 argument->name);
        record_finding("input-changed", NULL, 0, message);
    }
    free(now);
}

void collect_arguments(Case *c)
{
    for (int i = 0; i < c->trial->argument_count; i++) {
        const Argument *argument = &c->trial->arguments[i];
        if (argument->buffer.host && argument->role == ROLE_OUTPUT)
            copy_back(argument->buffer.host, argument);
        else if (argument->buffer.host && !argument->array)
            check_unchanged(argument);

        if (argument->array) {
            MUST(cudaDestroyTextureObject(argument->texture));
            MUST(cudaFreeArray(argument->array));
        }
        if (argument->on_host)
            free(argument->data);
        else
            MUST(cudaFree(argument->data));
    }
}
