// A perspective warp: the cases, and each expected pixel. The answer takes a struct of its own.

#include "reference.h"

// A view that spans `reach` times the source, and recedes toward the bottom right.
static void add_view(Case *c, int width, int height, int new_width, int new_height, double reach)
{
    add_picture(c, "src", ROLE_INPUT, TYPE_FLOAT, width, height);
    add_picture(c, "dst", ROLE_OUTPUT, TYPE_FLOAT, new_width, new_height);
    double w = reach * width, h = reach * height, skew = random_between(0.05, 0.15);
    float m[9] = {
        w / new_width, skew * w / new_height, (width - w) / 2,
        skew * h / new_width, h / new_height, (height - h) / 2,
        random_between(0.1, 0.3) / new_width, random_between(0.1, 0.3) / new_height, 1,
    };
    add_floats(c, "h", m, 9);
}

static void make_cases(void)
{
    add_view(new_case(GROUP_INTERIOR, "the middle of 16 x 16 pixels"), 16, 16, 32, 32, 0.6);
    add_view(new_case(GROUP_INTERIOR, "the middle of 40 x 28 pixels"), 40, 28, 64, 32, 0.6);
    add_view(new_case(GROUP_EDGES, "9 x 7 pixels, and beyond"), 9, 7, 32, 32, 2);
    add_view(new_case(GROUP_SIZES, "one pixel"), 1, 1, 3, 5, 2);
    add_view(new_case(GROUP_SIZES, "67 x 45 pixels to 53 x 71"), 67, 45, 53, 71, 1.2);
    add_view(large_case("800 x 600 pixels to 1031 x 1027"), 800, 600, 1031, 1027, 1.2);
    add_view(counted_case(), 256, 256, 256, 256, 1);
    add_view(timed_case(), 8192, 8192, 8192, 8192, 1);
}

static void expect(Case *c, Expected *e)
{
    const Buffer *src = buffer_named(c, "src");
    const float(*m)[3] = struct_named(c, "h");
    double part[3], size[3];
    for (int i = 0; i < 3; i++) {
        double across = (double)m[i][0] * e->col, down = (double)m[i][1] * e->row;
        part[i] = across + down + m[i][2];
        size[i] = fabs(across) + fabs(down) + fabs(m[i][2]);
    }
    double w = with_mistake("no-division") ? 1 : part[2];
    double x = part[0] / w, y = part[1] / w;
    reads_at(e, src, (double[]){x, y}, 2);
    remark(e, ", which should read (%.3f, %.3f)", x, y);

    for (int row = (int)floor(y); row <= floor(y) + 1; row++) {
        for (int col = (int)floor(x); col <= floor(x) + 1; col++) {
            if (col < 0 || col >= src->layout.width || row < 0 || row >= src->layout.height)
                e->at_edge = true;
            else
                add_tap(e, src, col, row, 0, (1 - fabs(x - col)) * (1 - fabs(y - row)));
        }
    }
    // Each part is off by a few epsilons of its terms' sizes, and the division passes that on.
    // Between samples from 0 to 1, the value changes by at most 1 for each pixel that it moves.
    double moved = 8 * (size[0] + size[1] + (fabs(x) + fabs(y)) * size[2]) / w;
    e->tolerance = (moved + 20) * FLT_EPSILON;
}

static const UsualMistake mistakes[] = {
    {"no-division", "Your map is affine: parallel lines stay parallel.",
     "What is the matrix's last row for?"},
    {0},
};

const Reference references[] = {
    {"perspective", make_cases, expect, .mistakes = mistakes},
    {0},
};
