// Filling sources, and choosing the cases for an exercise's geometry.

#include "cases/maker.h"

#include "datasets/patterns.h"

// A piece of the photograph, a different one for each seed, unless the source is as large as it.
static double photo_at(const Picture *photo, const Layout *source, int x, int y, uint64_t seed)
{
    if (source->width != photo->width || source->height != photo->height) {
        x += (int)(seed % (uint64_t)photo->width);
        y += (int)((seed >> 32) % (uint64_t)photo->height);
    }
    size_t pixel = (size_t)(y % photo->height) * (size_t)photo->width + (size_t)(x % photo->width);
    return (double)photo->samples[pixel * (size_t)photo->channels] / photo->maxval;
}

const char *maker_fill(Maker *maker, Case *c, Content content)
{
    static const struct {
        const char *name;
        Pattern *pattern;
    } contents[] = {
        [CONTENT_NOISE] = {"noise", pattern_noise},
        [CONTENT_SIGNED] = {"strong noise", pattern_noise},
        [CONTENT_STEPS] = {"steps", pattern_steps},
        [CONTENT_ZONE_PLATE] = {"fine rings", pattern_zone_plate},
        [CONTENT_PHOTO] = {"a photograph", NULL},
    };
    case_allocate(maker->cases.arena, c);
    const Layout *source = &c->header.source;
    Pattern *pattern = contents[content].pattern;
    int rows = (int)layout_rows(source);
    for (int channel = 0; channel < source->channels; channel++) {
        uint64_t seed = random_bits(&maker->random);
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < source->width; x++) {
                double value = pattern ? pattern(x, y, source->width, rows, seed)
                                       : photo_at(maker->photo, source, x, y, seed);
                if (source->sample_size == 1)
                    value *= 255;
                else if (content == CONTENT_SIGNED)
                    value = 200 * value - 100;
                buffer_set(source, c->source, x, y, channel, value);
            }
        }
    }
    return contents[content].name;
}

void maker_add(Maker *maker, Case c, Group group)
{
    c.group = group;
    if (!maker->exercise->shape->takes_filter) {
        cases_add(&maker->cases, c);
        return;
    }
    const char *title = c.title;
    c.title = arena_printf(maker->cases.arena, "%s, with the linear filter", title);
    cases_add(&maker->cases, c);
    c.title = arena_printf(maker->cases.arena, "%s, with the point filter", title);
    c.header.filter = FILTER_POINT;
    cases_add(&maker->cases, c);
}

Cases seeded_cases(Arena *arena, const Exercise *exercise, uint64_t seed, const Picture *photo)
{
    // Each exercise has a sequence of its own, whichever others are graded with it.
    for (const char *letter = exercise->name; *letter; letter++)
        seed = scramble(seed, (unsigned char)*letter);
    Maker maker = {{.arena = arena}, exercise, {.seed = seed}, photo};
    if (exercise->shape->geometry == GEOMETRY_WARP)
        add_warp_cases(&maker);
    else if (exercise->shape->geometry == GEOMETRY_RESIZE)
        add_resize_cases(&maker);
    else
        add_query_cases(&maker);
    return maker.cases;
}
