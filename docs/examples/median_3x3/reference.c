// The cases for the median filter, and what its outputs should be.

#include "reference.h"

static Buffer *add_arguments(Case *c, int width, int height)
{
    Buffer *src = add_picture(c, "src", ROLE_INPUT, TYPE_BYTE, width, height);
    add_picture(c, "dst", ROLE_OUTPUT, TYPE_BYTE, width, height);
    return src;
}

static Buffer *add_case(Group group, int width, int height)
{
    return add_arguments(new_case(group, "%d x %d pixels", width, height), width, height);
}

static void make_cases(void)
{
    // These sizes are whole blocks, so that a missing guard costs only the other groups.
    add_case(GROUP_INTERIOR, 32, 32);
    add_case(GROUP_INTERIOR, 64, 64);
    fill_photograph(add_case(GROUP_INTERIOR, 64, 32));

    add_case(GROUP_EDGES, 32, 32);
    add_case(GROUP_EDGES, 3, 2);

    add_case(GROUP_SIZES, 1, 1);
    add_case(GROUP_SIZES, 9, 5);
    add_case(GROUP_SIZES, random_int(33, 63), random_int(33, 63));
    add_case(GROUP_SIZES, 1031, 1);
    add_case(GROUP_SIZES, 2, 1031);
    add_arguments(large_case("1031 x 1027 pixels"), 1031, 1027);
    add_arguments(large_case("66013 x 2 pixels"), 66013, 2);

    add_arguments(counted_case(), 256, 256);
    add_arguments(timed_case(), 16384, 16384);
}

static int clamp(int k, int n)
{
    return k < 0 ? 0 : k >= n ? n - 1 : k;
}

// A median is not a weighted sum, so this sets the value and adds no taps.
static void expect(Case *c, Expected *e)
{
    const Buffer *src = buffer_named(c, "src");
    double sorted[9];
    int count = 0;

    for (int y = e->row - 1; y <= e->row + 1; y++) {
        for (int x = e->col - 1; x <= e->col + 1; x++) {
            int col = clamp(x, src->layout.width);
            int row = clamp(y, src->layout.height);
            bool outside = col != x || row != y;
            e->at_edge |= outside;
            double value = outside && with_mistake("zero-border") ? 0 : get(src, col, row, 0);

            int k = count++;
            for (; k > 0 && sorted[k - 1] > value; k--)
                sorted[k] = sorted[k - 1];
            sorted[k] = value;
        }
    }
    e->value = sorted[with_mistake("wrong-rank") ? 5 : 4];
}

static const UsualMistake mistakes[] = {
    {"zero-border", "Your code counts the pixels outside src as 0.",
     "Which value should a pixel outside src take?"},
    {"wrong-rank", "Your values are the sixth smallest of the nine, not the fifth.",
     "Which index is the middle of nine, if the first is 0?"},
    {0},
};

const Reference references[] = {
    {"median_3x3", make_cases, expect, .mistakes = mistakes},
    {0},
};
