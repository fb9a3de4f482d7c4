// The host program around the exercises on linear interpolation.
//
// For each case it puts the inputs on the device, makes room for the output, and calls your
// function: once to check it, or many times under a stopwatch. starter/harness/harness.h says
// what each step does.

#include "harness/harness.h"

// m positions in x, read from the n samples in f.
typedef void Line(const float *f, int n, const float *x, float *y, int m);

static void run_line(Case *c, Answer *answer)
{
    const float *f = device_input(c, &c->source, "f");
    const float *x = device_input(c, &c->queries, "x");
    float *y = device_output(c, &c->output, "y");
    while (next_call(c))
        ((Line *)answer)(f, c->source.layout.width, x, y, c->queries.layout.width);
}

// Each pixel of dst reads src where the map says.
typedef void Warp(Image src, Image dst, Affine map);

static void run_warp(Case *c, Answer *answer)
{
    Image src = input_image(c, "src");
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((Warp *)answer)(src, dst, c->map);
}

// A warp with a rule, on each axis, for what lies outside the picture.
typedef void Edges(Image src, Image dst, Affine map, enum cudaTextureAddressMode mode_x,
                   enum cudaTextureAddressMode mode_y);

static void run_edges(Case *c, Answer *answer)
{
    Image src = input_image(c, "src");
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((Edges *)answer)(src, dst, c->map, c->mode_x, c->mode_y);
}

// A warp of bytes, with 1, 3 or 4 channels.
typedef void Bytes(ByteImage src, ByteImage dst, Affine map);

static void run_bytes(Case *c, Answer *answer)
{
    ByteImage src = input_bytes(c, "src");
    ByteImage dst = output_bytes(c, "dst");
    while (next_call(c))
        ((Bytes *)answer)(src, dst, c->map);
}

// From one picture to another, with only their sizes to go by.
typedef void Convert(Image src, Image dst);

static void run_image(Case *c, Answer *answer)
{
    Image src = input_image(c, "src");
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((Convert *)answer)(src, dst);
}

int main(int argc, char **argv)
{
    static const HarnessShape shapes[] = {
        {"line", run_line},   {"warp", run_warp},   {"edges", run_edges},
        {"bytes", run_bytes}, {"image", run_image}, {0},
    };
    return harness_main(argc, argv, shapes);
}
