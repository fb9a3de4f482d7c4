// Cases for the answers that take a list of positions: on a line, in a volume, or fractions.

#include <math.h>

#include "common/cases/maker.h"

typedef enum {
    SPREAD_INSIDE, // far enough from the ends that no tap falls outside
    SPREAD_GRID,   // on samples, and halfway between
    SPREAD_RIM,    // within two samples of either end
    SPREAD_FAR,    // up to 2^20 outside
    SPREAD_ALL,
} Spread;

typedef struct {
    Group group;
    Content content;
    int length;    // of a line
    int volume[3]; // of a volume
    int count;
    Spread spread;
} Recipe;

// The interior's counts are whole blocks, so that a wrong grid costs only the other groups. Two of
// its cases have the same sizes, which an answer that remembers its last call gets wrong.
static const Recipe recipes[] = {
    {GROUP_INTERIOR, CONTENT_NOISE, 8, {8, 7, 6}, 1024, SPREAD_INSIDE},
    {GROUP_INTERIOR, CONTENT_STEPS, 40, {12, 9, 10}, 1024, SPREAD_INSIDE},
    {GROUP_INTERIOR, CONTENT_SIGNED, 40, {12, 9, 10}, 1024, SPREAD_INSIDE},
    {GROUP_INTERIOR, CONTENT_PHOTO, 300, {20, 16, 5}, 1024, SPREAD_INSIDE},
    {GROUP_INTERIOR, CONTENT_NOISE, 16, {6, 8, 7}, 1024, SPREAD_GRID},
    {GROUP_EDGES, CONTENT_NOISE, 6, {5, 4, 6}, 1024, SPREAD_RIM},
    {GROUP_EDGES, CONTENT_SIGNED, 33, {9, 11, 7}, 1024, SPREAD_RIM},
    {GROUP_EDGES, CONTENT_NOISE, 7, {4, 5, 6}, 1024, SPREAD_FAR},
    {GROUP_SIZES, CONTENT_NOISE, 1, {1, 1, 1}, 3, SPREAD_ALL},
    {GROUP_SIZES, CONTENT_NOISE, 2, {2, 3, 1}, 33, SPREAD_ALL},
    {GROUP_SIZES, CONTENT_NOISE, 3, {3, 1, 2}, 257, SPREAD_ALL},
    {GROUP_SIZES, CONTENT_NOISE, 5, {1, 2, 3}, 1, SPREAD_ALL},
    {GROUP_SIZES, CONTENT_NOISE, 1031, {37, 5, 3}, 2, SPREAD_ALL},
    {GROUP_SIZES, CONTENT_NOISE, 3001, {17, 13, 11}, 5003, SPREAD_ALL},
};

static double pick_position(Spread spread, int n)
{
    switch (spread) {
    case SPREAD_INSIDE:
        return random_between(1.01, n - 2.01);
    case SPREAD_GRID:
        return random_int(2, 2 * (n - 2)) / 2.0;
    case SPREAD_RIM:
        return random_int(0, 1) * (n - 1) + random_between(-2, 2);
    case SPREAD_FAR:
        return random_sign() * exp2(random_between(-2, 20));
    default:
        return random_between(-1.5, n + 0.5);
    }
}

static double pick_fraction(Spread spread)
{
    if (spread == SPREAD_GRID)
        return random_int(0, 255) / 256.0;
    if (spread != SPREAD_RIM && spread != SPREAD_FAR)
        return random_int(0, (1 << 24) - 1) / 0x1p24;
    double gap = exp2(random_between(-24, -1));
    return random_bits() & 1 ? 1 - gap : gap - 0x1p-24;
}

static void add_recipe(const Task *task, const Recipe *recipe)
{
    static const char *const spreads[] = {
        [SPREAD_INSIDE] = "",
        [SPREAD_GRID] = " on a grid",
        [SPREAD_RIM] = " near the ends",
        [SPREAD_FAR] = " up to far outside",
        [SPREAD_ALL] = "",
    };
    Geometry geometry = task->shape->geometry;
    const int *size = geometry == GEOMETRY_VOLUME ? recipe->volume : (int[]){recipe->length, 1, 1};
    Problem c = problem_describe_queries(task, size, recipe->count);
    const char *content = fill_source(&c, recipe->content);

    int axes = c.setup.queries.channels;
    for (int i = 0; i < recipe->count * axes; i++)
        put(&c.queries, i / axes, 0, i % axes,
            geometry == GEOMETRY_FRACTIONS ? pick_fraction(recipe->spread)
                                           : pick_position(recipe->spread, size[i % axes]));

    const char *spread = spreads[recipe->spread];
    if (geometry == GEOMETRY_FRACTIONS)
        c.title = format("m = %d fractions", recipe->count);
    else if (geometry == GEOMETRY_VOLUME)
        c.title = format("%d x %d x %d samples of %s, m = %d points%s", size[0], size[1], size[2],
                         content, recipe->count, spread);
    else
        c.title = format("n = %d sample%s of %s, m = %d positions%s", size[0],
                         size[0] == 1 ? "" : "s", content, recipe->count, spread);
    add_problem(task, c, recipe->group);
}

static void add_book_example(const Task *task)
{
    static const float samples[] = {0, 0.2F, 0.4F, 0.6F, 0.8F};
    static const float positions[] = {-0.6F, -0.1F, 0.6F, 1.5F, 2.1F, 2.9F, 4.7F};
    Problem c =
        problem_describe_queries(task, (int[]){COUNT_OF(samples), 1, 1}, COUNT_OF(positions));
    for (int i = 0; i < (int)COUNT_OF(samples); i++)
        put(&c.source, i, 0, 0, samples[i]);
    for (int i = 0; i < (int)COUNT_OF(positions); i++)
        put(&c.queries, i, 0, 0, positions[i]);
    c.title = "the book's example, with samples 0, 0.2, 0.4, 0.6, 0.8";
    add_problem(task, c, GROUP_SIZES);
}

void add_query_cases(const Task *task)
{
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        add_recipe(task, &recipes[i]);
    if (task->shape->geometry == GEOMETRY_LINE)
        add_book_example(task);
}
