// The host program around the exercises on bicubic interpolation.
//
// For each case it puts the inputs on the device, makes room for the output, and calls your
// function: once to check it, or many times under a stopwatch. starter/harness/harness.h says
// what each step does.

#include "harness/harness.h"

// A warp from a texture that is ready to read.
typedef void Texture(cudaTextureObject_t src, Image dst, Affine map);

static void run_texture(Case *c, Answer *answer)
{
    cudaTextureObject_t src = input_texture(c, 2);
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((Texture *)answer)(src, dst, c->map);
}

// m points in p, read from a volume behind a texture.
typedef void Volume(cudaTextureObject_t f, const float3 *p, float *y, int m);

static void run_volume(Case *c, Answer *answer)
{
    cudaTextureObject_t f = input_texture(c, 3);
    const float3 *p = device_input(c, &c->queries, "p");
    float *y = device_output(c, &c->output, "y");
    while (next_call(c))
        ((Volume *)answer)(f, p, y, c->queries.layout.width);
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

// From one picture to another, with only their sizes to go by.
typedef void Convert(Image src, Image dst);

static void run_image(Case *c, Answer *answer)
{
    Image src = input_image(c, "src");
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((Convert *)answer)(src, dst);
}

// A warp in two steps, with room for what lies between them.
typedef void ScratchWarp(Image src, Image scratch, Image dst, Affine map);

static void run_scratch_warp(Case *c, Answer *answer)
{
    Image src = input_image(c, "src");
    Image scratch = scratch_image(c, "scratch");
    Image dst = output_image(c, "dst");
    while (next_call(c))
        ((ScratchWarp *)answer)(src, scratch, dst, c->map);
}

int main(int argc, char **argv)
{
    static const HarnessShape shapes[] = {
        {"texture", run_texture},
        {"volume", run_volume},
        {"warp", run_warp},
        {"image", run_image},
        {"scratch-warp", run_scratch_warp},
        {0},
    };
    return harness_main(argc, argv, shapes);
}
