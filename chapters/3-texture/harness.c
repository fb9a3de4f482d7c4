// The host program around the exercises on textures.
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

// The same, with the texture unit's filter to use.
typedef void FilterLine(const float *f, int n, const float *x, float *y, int m,
                        enum cudaTextureFilterMode filter);

static void run_filter_line(Case *c, Answer *answer)
{
    const float *f = device_input(c, &c->source, "f");
    const float *x = device_input(c, &c->queries, "x");
    float *y = device_output(c, &c->output, "y");
    while (next_call(c))
        ((FilterLine *)answer)(f, c->source.layout.width, x, y, c->queries.layout.width, c->filter);
}

// A warp from a gray picture of bytes, as a PGM file holds them, to floats.
typedef void FilterBytes(ByteImage src, Image dst, Affine map, enum cudaTextureFilterMode filter);

static void run_filter_bytes(Case *c, Answer *answer)
{
    ByteImage src = input_bytes(c, "src");
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((FilterBytes *)answer)(src, dst, c->map, c->filter);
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

// A warp from a texture that is ready to read.
typedef void Texture(cudaTextureObject_t src, Image dst, Affine map);

static void run_texture(Case *c, Answer *answer)
{
    cudaTextureObject_t src = input_texture(c, 2);
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((Texture *)answer)(src, dst, c->map);
}

int main(int argc, char **argv)
{
    static const HarnessShape shapes[] = {
        {"line", run_line},   {"filter-line", run_filter_line}, {"filter-bytes", run_filter_bytes},
        {"edges", run_edges}, {"texture", run_texture},         {0},
    };
    return harness_main(argc, argv, shapes);
}
