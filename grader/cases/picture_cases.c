// Between pictures and cases. Floats hold the samples as they are, from 0 to maxval, so that
// nothing is rounded on the way in.

#include "cases/picture_cases.h"

#include <math.h>

// What a sample is multiplied by to fit the exercise's source.
static double scale_in(const Exercise *exercise, const Picture *picture)
{
    return exercise->shape->source_bytes && picture->maxval > 255 ? 255.0 / picture->maxval : 1;
}

static uint16_t *sample_of(const Picture *picture, int col, int row, size_t channel)
{
    size_t pixel = (size_t)row * (size_t)picture->width + (size_t)col;
    return &picture->samples[pixel * (size_t)picture->channels + channel];
}

Cases picture_cases(Arena *arena, const Exercise *exercise, const Picture *picture, int width,
                    int height)
{
    const Shape *shape = exercise->shape;
    int together = shape->output_bytes && picture->channels != 2 ? picture->channels : 1;
    Layout source =
        picture_layout(picture->width, picture->height, together, shape->source_bytes, 0);
    Layout output = picture_layout(width, height, together, shape->output_bytes, 0);
    double scale = scale_in(exercise, picture);

    Cases cases = {.arena = arena};
    for (size_t first = 0; first < (size_t)picture->channels; first += (size_t)together) {
        Case c = case_describe(exercise, source, (Layout){0}, output);
        case_allocate(arena, &c);
        for (int row = 0; row < source.height; row++)
            for (int col = 0; col < source.width; col++)
                for (int channel = 0; channel < together; channel++)
                    buffer_set(&source, c.source, col, row, channel,
                               scale * *sample_of(picture, col, row, first + (size_t)channel));
        cases_add(&cases, c);
    }
    return cases;
}

size_t picture_take_output(Picture *picture, const Exercise *exercise, const Case *c, size_t index,
                           const void *output)
{
    const Layout *layout = &c->header.output;
    double scale = 1 / (scale_in(exercise, picture) * shape_source_scale(exercise->shape));
    size_t missing = 0;
    for (int row = 0; row < layout->height; row++) {
        for (int col = 0; col < layout->width; col++) {
            for (int channel = 0; channel < layout->channels; channel++) {
                double value = scale * buffer_get(layout, output, col, row, channel);
                missing += !isfinite(value);
                value = isfinite(value) ? fmin(fmax(floor(value + 0.5), 0), picture->maxval) : 0;
                *sample_of(picture, col, row, index + (size_t)channel) = (uint16_t)value;
            }
        }
    }
    return missing;
}
