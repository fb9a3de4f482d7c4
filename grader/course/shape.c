// The table of shapes. Each has a function of the same name in the harnesses that use it.

#include "course/shape.h"

#include <string.h>

#define LINE "const float *f, int n, const float *x, float *y, int m"
#define WARP "Image src, Image dst, Affine map"
#define FILTER ", enum cudaTextureFilterMode filter"
#define MODES ", enum cudaTextureAddressMode mode_x, enum cudaTextureAddressMode mode_y"

const Shape shapes[] = {
    {"line", LINE, .geometry = GEOMETRY_LINE},
    {"host-line", LINE, GEOMETRY_LINE, .host_memory = true},
    {"filter-line", LINE FILTER, GEOMETRY_LINE, .takes_filter = true},
    {"texture-line", "cudaTextureObject_t f, const float *x, float *y, int m", GEOMETRY_LINE,
     .source_texture = true},
    {"weights", "const float *t, float4 *w, float4 *fetch, int m", .geometry = GEOMETRY_FRACTIONS},
    {"volume", "cudaTextureObject_t f, const float3 *p, float *y, int m", GEOMETRY_VOLUME,
     .source_texture = true},
    {"warp", WARP, .geometry = GEOMETRY_WARP},
    {"edges", WARP MODES, GEOMETRY_WARP, .takes_modes = true},
    {"bytes", "ByteImage src, ByteImage dst, Affine map", GEOMETRY_WARP, .source_bytes = true,
     .output_bytes = true},
    {"filter-bytes", "ByteImage src, Image dst, Affine map" FILTER, GEOMETRY_WARP,
     .takes_filter = true, .source_bytes = true},
    {"texture", "cudaTextureObject_t src, Image dst, Affine map", GEOMETRY_WARP,
     .source_texture = true},
    {"scratch-warp", "Image src, Image scratch, Image dst, Affine map", .geometry = GEOMETRY_WARP},
    {"image", "Image src, Image dst", .geometry = GEOMETRY_RESIZE},
    {0},
};

const Shape *shape_named(const char *name)
{
    for (const Shape *shape = shapes; shape->name; shape++)
        if (strcmp(shape->name, name) == 0)
            return shape;
    return NULL;
}
