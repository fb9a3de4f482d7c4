// Reaching into cases, and carrying them in files.

#include "case.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PARCEL_ALIGNMENT = 16 };

int case_find(const Case *c, const char *name)
{
    for (int i = 0; i < c->buffer_count; i++)
        if (c->buffers[i].name[0] == name[0] && strcmp(c->buffers[i].name, name) == 0)
            return i;
    return -1;
}

const Buffer *case_first_output(const Case *c)
{
    const Buffer *buffer = c->buffers;
    while (!is_output(buffer) && buffer < c->buffers + c->buffer_count - 1)
        buffer++;
    return buffer;
}

size_t case_elements(const Case *c)
{
    size_t most = 0;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        if (layout_samples(&buffer->layout) > most)
            most = layout_samples(&buffer->layout);
    return most;
}

Element element_numbered(const Case *c, int buffer, size_t index)
{
    const Layout *layout = &c->buffers[buffer].layout;
    size_t pixel = index / (size_t)layout->channels;
    return (Element){buffer, (int)(pixel % (size_t)layout->width),
                     (int)(pixel / (size_t)layout->width), (int)(index % (size_t)layout->channels)};
}

double buffer_sample(const Buffer *buffer, int col, int row, int channel)
{
    const Layout *layout = &buffer->layout;
    if (buffer->bytes)
        return buffer_get(layout, buffer->bytes, col, row, channel);
    uint64_t pixel = (uint64_t)row * (uint64_t)layout->width + (uint64_t)col;
    return noise_at(&buffer->noise, layout, pixel * (uint64_t)layout->channels + (uint64_t)channel);
}

void buffer_fill(const Buffer *buffer, unsigned char *bytes)
{
    const Layout layout = buffer->layout;
    const Noise noise = buffer->noise;
    if (buffer->bytes) {
        memcpy(bytes, buffer->bytes, layout_size(&layout));
        return;
    }
    poison_buffer(bytes, &layout);
    size_t count = (size_t)layout.width * (size_t)layout.channels;
    for (size_t row = 0; row < layout_rows(&layout) && is_input(buffer); row++)
        noise_store(&noise, &layout, row * count, count, bytes + row * layout.pitch);
}

Case case_in_round(const Case *c, int round)
{
    Case changed = *c;
    for (Buffer *buffer = changed.buffers; buffer < changed.buffers + c->buffer_count; buffer++)
        if (buffer->home != IN_HOST_MEMORY)
            buffer->noise.seed = scramble(buffer->noise.seed, (uint64_t)round);
    return changed;
}

static size_t padding_after(size_t size)
{
    return -size % PARCEL_ALIGNMENT;
}

void parcel_write(FILE *file, const void *bytes, size_t size)
{
    static const char zeros[PARCEL_ALIGNMENT];
    if (size)
        fwrite(bytes, size, 1, file);
    fwrite(zeros, padding_after(size), 1, file);
}

void *parcel_take(Parcels *parcels, size_t count, size_t size)
{
    if (size && count > parcels->left / size)
        return NULL;
    size_t padded = count * size + padding_after(count * size);
    if (padded > parcels->left)
        return NULL;
    void *bytes = parcels->next;
    parcels->next += padded;
    parcels->left -= padded;
    return bytes;
}

bool parcels_map(const char *path, Parcels *parcels)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    void *bytes = MAP_FAILED;
    if (fstat(file, &status) == 0)
        bytes = mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes != MAP_FAILED)
        *parcels = (Parcels){bytes, (size_t)status.st_size};
    return bytes != MAP_FAILED;
}

void parcels_release(Parcels whole)
{
    if (whole.next)
        munmap(whole.next, whole.left);
}

void case_write(FILE *file, const Case *c)
{
    parcel_write(file, c, sizeof *c);
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        if (buffer->bytes)
            parcel_write(file, buffer->bytes, layout_size(&buffer->layout));
}

bool case_take(Parcels *parcels, Case *c)
{
    const Case *written = parcel_take(parcels, 1, sizeof *c);
    if (!written || written->buffer_count < 1 || written->buffer_count > MOST_BUFFERS)
        return false;
    *c = *written;
    c->memo = NULL;
    for (Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++) {
        if (!buffer->bytes) // in a file, the pointer only says whether bytes follow
            continue;
        buffer->bytes = parcel_take(parcels, 1, layout_size(&buffer->layout));
        if (!buffer->bytes)
            return false;
    }
    return true;
}
