// Laying out cases, and reaching into their buffers.

#include "cases/case.h"

#include <math.h>
#include <stdio.h>

#include "reference/samples.h"

enum { PITCH_STEP = 32 };

void cases_add(Cases *cases, Case c)
{
    cases->items = arena_grow(cases->arena, cases->items, cases->count, sizeof *cases->items);
    cases->items[cases->count++] = c;
}

Layout picture_layout(int width, int height, int channels, bool bytes, int padding)
{
    Layout layout = {width, height, 1, channels, .sample_size = bytes ? 1 : (int)sizeof(float)};
    size_t steps = (layout_row_size(&layout) + PITCH_STEP - 1) / PITCH_STEP;
    layout.pitch = (steps + (size_t)padding) * PITCH_STEP;
    return layout;
}

Layout list_layout(int length, int channels)
{
    Layout layout = {length, 1, 1, channels, sizeof(float), .is_list = true};
    layout.pitch = layout_row_size(&layout);
    return layout;
}

Case case_describe(const Exercise *exercise, Layout source, Layout queries, Layout output)
{
    // The emulator takes a few microseconds an output. This leaves room for a much slower answer.
    double outputs =
        fmax((double)output.width * output.height, source.width * 0.25 * source.height);
    bool linear = exercise->linear_texture || exercise->shape->takes_filter;
    CaseHeader header = {
        .source = source,
        .queries = queries,
        .output = output,
        .map = {1, 0, 0, 0, 1, 0},
        .filter = linear ? FILTER_LINEAR : FILTER_POINT,
        .modes = {EDGE_CLAMP, EDGE_CLAMP},
        .cpu_seconds = 3 + 100e-6 * outputs,
    };
    snprintf(header.shape, sizeof header.shape, "%s", exercise->shape->name);
    return (Case){.header = header, .title = ""};
}

Case case_describe_queries(const Exercise *exercise, const int size[3], int count)
{
    Geometry geometry = exercise->shape->geometry;
    Layout source = list_layout(size[0], 1);
    Layout output = list_layout(count, 1);
    if (geometry == GEOMETRY_VOLUME) {
        source = picture_layout(size[0], size[1], 1, false, 0);
        source.depth = size[2];
    }
    if (geometry == GEOMETRY_FRACTIONS) {
        source = (Layout){0};
        output = list_layout(count, 4);
        output.height = 2; // the weights, then the fetches
    }
    return case_describe(exercise, source, list_layout(count, geometry == GEOMETRY_VOLUME ? 3 : 1),
                         output);
}

void case_allocate(Arena *arena, Case *c)
{
    c->source = arena_alloc(arena, layout_size(&c->header.source), 1);
    c->queries = arena_alloc(arena, layout_size(&c->header.queries), 1);
    poison_buffer(c->source, &c->header.source);
}

static size_t offset_of(const Layout *layout, int col, int row, int channel)
{
    size_t sample = (size_t)col * (size_t)layout->channels + (size_t)channel;
    return (size_t)row * layout->pitch + sample * (size_t)layout->sample_size;
}

double buffer_get(const Layout *layout, const void *bytes, int col, int row, int channel)
{
    const unsigned char *sample =
        (const unsigned char *)bytes + offset_of(layout, col, row, channel);
    if (layout->sample_size == 1)
        return *sample;
    float value = 0;
    memcpy(&value, sample, sizeof value);
    return value;
}

void buffer_set(const Layout *layout, void *bytes, int col, int row, int channel, double value)
{
    unsigned char *sample = (unsigned char *)bytes + offset_of(layout, col, row, channel);
    if (layout->sample_size == 1)
        *sample = (unsigned char)fmin(fmax(floor(value + 0.5), 0), 255);
    else
        memcpy(sample, &(float){(float)value}, sizeof(float));
}

bool buffer_holds_poison(const Layout *layout, const void *bytes, int col, int row, int channel)
{
    const unsigned char *sample =
        (const unsigned char *)bytes + offset_of(layout, col, row, channel);
    for (size_t i = 0; i < (size_t)layout->sample_size; i++)
        if (sample[i] != poison_byte(POISON_UNWRITTEN, layout, i))
            return false;
    return true;
}

void case_set_view(Case *c, double degrees, double zoom, double shift_x, double shift_y)
{
    const Layout *source = &c->header.source;
    const Layout *output = &c->header.output;
    double cosine = cos(degrees * M_PI / 180);
    double sine = sin(degrees * M_PI / 180);
    if (fmod(degrees, 90) == 0) { // so that a quarter turn moves pixels exactly
        cosine = round(cosine);
        sine = round(sine);
    }
    double col = (output->width - 1) / 2.0 + shift_x;
    double row = (output->height - 1) / 2.0 + shift_y;
    double map[6] = {cosine / zoom, -sine / zoom, 0, sine / zoom, cosine / zoom, 0};
    map[2] = (source->width - 1) / 2.0 - map[0] * col - map[1] * row;
    map[5] = (source->height - 1) / 2.0 - map[3] * col - map[4] * row;
    for (int i = 0; i < 6; i++)
        c->header.map[i] = (float)map[i];
}
