// The host program around the exercises on cubic B-splines.
//
// For each case it puts the inputs on the device, makes room for the output, and calls your
// function: once to check it, or many times under a stopwatch. starter/harness/harness.h says
// what each step does.

#include "harness/harness.h"

// Two results for each of m fractions. The case's output has a row for each.
typedef void Weights(const float *t, float4 *w, float4 *fetch, int m);

static void run_weights(Case *c, Answer *answer)
{
    Buffer first_row = buffer_row(&c->output, 0);
    Buffer second_row = buffer_row(&c->output, 1);
    const float *t = device_input(c, &c->queries, "t");
    float4 *w = device_output(c, &first_row, "w");
    float4 *fetch = device_output(c, &second_row, "fetch");
    while (next_call(c))
        ((Weights *)answer)(t, w, fetch, c->queries.layout.width);
}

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

// The same, with the samples behind a texture.
typedef void TextureLine(cudaTextureObject_t f, const float *x, float *y, int m);

static void run_texture_line(Case *c, Answer *answer)
{
    cudaTextureObject_t f = input_texture(c, 1);
    const float *x = device_input(c, &c->queries, "x");
    float *y = device_output(c, &c->output, "y");
    while (next_call(c))
        ((TextureLine *)answer)(f, x, y, c->queries.layout.width);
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
        {"weights", run_weights},
        {"line", run_line},
        {"texture-line", run_texture_line},
        {"image", run_image},
        {0},
    };
    return harness_main(argc, argv, shapes);
}
