// The cases that measure an answer: the same work, small for counting and large for timing.

#include "cases/maker.h"

enum { COUNTED_SIDE = 256, CROWDED_SIDE = 528, TIMED_SIDE = 8192, TURN_DEGREES = 30 };

// A square picture turned, enlarged twice, shrunk twice or prefiltered. `side` is the larger one's.
static Case picture_work(const Exercise *exercise, int side)
{
    const Shape *shape = exercise->shape;
    int source_side = side;
    int output_side = side;
    if (exercise->method == METHOD_TENT)
        output_side /= 2;
    else if (shape->geometry == GEOMETRY_RESIZE && exercise->method != METHOD_PREFILTER)
        source_side /= 2;

    int channels = shape->output_bytes ? 4 : 1;
    Case c = case_describe(
        exercise, picture_layout(source_side, source_side, channels, shape->source_bytes, 0),
        (Layout){0}, picture_layout(output_side, output_side, channels, shape->output_bytes, 0));
    if (shape->geometry == GEOMETRY_WARP)
        case_set_view(&c, TURN_DEGREES, 1, 0, 0);
    return c;
}

static Case query_work(const Exercise *exercise, int line_length, int volume_side, int count)
{
    int side = exercise->shape->geometry == GEOMETRY_VOLUME ? volume_side : line_length;
    return case_describe_queries(exercise, (int[]){side, side, side}, count);
}

Case counted_case(Arena *arena, const Exercise *exercise)
{
    bool larger = exercise->method == METHOD_TENT || exercise->method == METHOD_PREFILTER;
    Case c = shape_is_picture(exercise->shape)
                 ? picture_work(exercise, larger ? 2 * COUNTED_SIDE : COUNTED_SIDE)
                 : query_work(exercise, 2048, 12, COUNTED_SIDE * COUNTED_SIDE);
    Maker maker = {.cases = {.arena = arena}, .exercise = exercise};
    maker_fill(&maker, &c, CONTENT_NOISE);

    const Layout *queries = &c.header.queries;
    for (int i = 0; i < queries->width * queries->channels; i++)
        c.queries[i] = timed_query(0, (uint64_t)i, queries->channels, query_span(&c.header));
    c.header.purpose = PURPOSE_COUNT;
    c.group = GROUP_SIZES;
    c.title = "the large case on which work is counted";
    return c;
}

Case crowded_case(Arena *arena, const Exercise *exercise)
{
    int side = exercise->method == METHOD_TENT ? 2 * CROWDED_SIDE : CROWDED_SIDE;
    Case c = shape_is_picture(exercise->shape)
                 ? picture_work(exercise, side)
                 : query_work(exercise, 2048, 12, CROWDED_SIDE * CROWDED_SIDE);
    case_allocate(arena, &c);
    c.header.purpose = PURPOSE_SKIP_KERNELS;
    c.title = arena_printf(arena, "one of %d outputs", CROWDED_SIDE * CROWDED_SIDE);
    return c;
}

Case timed_case(const Exercise *exercise, uint64_t seed)
{
    // Every kind has 256 MiB in its largest buffer, or near it: well above any card's L2 cache.
    Geometry geometry = exercise->shape->geometry;
    int count = TIMED_SIDE * TIMED_SIDE;
    count /= geometry == GEOMETRY_FRACTIONS ? 8 : geometry == GEOMETRY_VOLUME ? 4 : 1;
    Case c = shape_is_picture(exercise->shape) ? picture_work(exercise, TIMED_SIDE)
                                               : query_work(exercise, 2048, 128, count);
    c.header.purpose = PURPOSE_TIME;
    c.header.seed = seed;
    c.header.give_up_ratio = 2 * exercise->time_limits.loose;
    c.title = "the large case that is timed";
    return c;
}
