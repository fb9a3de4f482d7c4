// From a warp's coordinates to the texels on either side of them, as measured on an H100. Lanes
// that are not running are worked on too, so any bits at all must lead to a texel or to the border.

#ifndef TEXTURE_COORDINATES_H
#define TEXTURE_COORDINATES_H

#include <limits.h>

#include "texture/formats.h"

enum { BORDER = -1, FACES = 6 };

// The third coordinate counts only in a volume. Anywhere else, `slice` is the layer or the face.
typedef struct {
    float at[3][WARP_SIZE];
    int slice[WARP_SIZE];
} Positions;

// Two neighbors on one axis, and the second one's weight in 256ths.
typedef struct {
    int index[2][WARP_SIZE], fraction[WARP_SIZE];
} Pairs;

INLINED int round_down(float x)
{
    return (int)x - (x < (float)(int)x);
}

// A NaN becomes 0. This works on the bits, where compilers find no branch to keep them from
// vectors.
INLINED float limited(float x, float most)
{
    Word word = {.f = x}, limit = {.f = most};
    int32_t size = word.i & INT32_MAX, is_number = -(size <= (Word){.f = INFINITY}.i);
    word.i = ((word.i & INT32_MIN) | (size < limit.i ? size : limit.i)) & is_number;
    return word.f;
}

// In 512ths of a texel, rounded down. Every step is exact. Where a texture repeats, the result lies
// in its first two periods.
INLINED void scale_coordinates(const Texture *texture, const Level *level, int axis,
                               const float *restrict at, int *restrict scaled)
{
    if (!texture->normalized) {
        ALL_OF (lane)
            scaled[lane] = round_down(limited(at[lane], 0x1p21f) * 512);
        return;
    }
    int size = level->size[axis];
    int steps = size <= 8192 && level->size[2] <= 2300 ? 1 << 21
                : size <= 65536                        ? 1 << 22
                                                       : 1 << 23;
    enum cudaTextureAddressMode mode = texture->modes[axis];
    bool repeats = mode == cudaAddressModeWrap || mode == cudaAddressModeMirror;
    float most = repeats ? 0x1p24f : 3, period = repeats ? 2 : 0;
    int kept = repeats ? 2 * steps - 1 : -1;
    double scale = 512.0 * size / steps;
    ALL_OF (lane) {
        float x = limited(at[lane], most);
        int step = round_down((x - period * (float)(int)(x / 2)) * (float)steps) & kept;
        scaled[lane] = (int)(step * scale + 0x1p29) - (1 << 29);
    }
}

INLINED int clamped(int index, int size)
{
    return index < 0 ? 0 : index < size ? index : size - 1;
}

INLINED void address(int *index, int size, enum cudaTextureAddressMode mode)
{
    if (mode == cudaAddressModeClamp) {
        ALL_OF (lane)
            index[lane] = clamped(index[lane], size);
    } else if (mode == cudaAddressModeBorder) {
        ALL_OF (lane)
            index[lane] = (unsigned)index[lane] < (unsigned)size ? index[lane] : BORDER;
    } else {
        ALL_OF (lane) {
            int k = index[lane] < 0 ? 2 * size - 1 : index[lane] < 2 * size ? index[lane] : 0;
            index[lane] = k < size ? k : mode == cudaAddressModeWrap ? k - size : 2 * size - 1 - k;
        }
    }
}

// Without filtering, only the first of each pair is set.
INLINED void locate(const Texture *texture, const Level *level, const Positions *positions,
                    bool filtered, Pairs pairs[3])
{
    int axes = texture->geometry == GEOMETRY_3D ? 3 : 2;
    for (int axis = 0; axis < axes; axis++) {
        Pairs *pair = &pairs[axis];
        int scaled[WARP_SIZE], size = level->size[axis];
        enum cudaTextureAddressMode mode = texture->modes[axis];
        unsigned blended = mode == cudaAddressModeClamp ? (unsigned)(size - 1) * WHOLE : UINT_MAX;
        scale_coordinates(texture, level, axis, positions->at[axis], scaled);
        if (filtered) {
            ALL_OF (lane) {
                int q = (scaled[lane] - 255) >> 1; // half a texel less, to the nearest 256th
                pair->index[0][lane] = q >> 8;
                pair->index[1][lane] = (q >> 8) + 1;
                pair->fraction[lane] = (unsigned)q < blended || blended == UINT_MAX ? q & 255 : 0;
            }
            address(pair->index[1], size, mode);
        } else {
            ALL_OF (lane)
                pair->index[0][lane] = scaled[lane] >> 9, pair->fraction[lane] = 0;
        }
        address(pair->index[0], size, mode);
    }
    if (axes == 2)
        ALL_OF (lane)
            pairs[2].index[0][lane] = positions->slice[lane], pairs[2].fraction[lane] = 0;
}

// The product is rounded to a float, and the sum is not.
static inline float on_face(float part, float scale)
{
    return (float)(floor(((double)(part * scale) + 0.5) * 0x1p21) / 0x1p21);
}

// Turns a direction into the face that it points at, and the place on it, from 0 to 1.
static inline void aim_at_cube(Positions *positions, int lane)
{
    float x = positions->at[0][lane], y = positions->at[1][lane], z = positions->at[2][lane];
    int axis = fabsf(z) >= fmaxf(fabsf(x), fabsf(y)) ? 2 : fabsf(y) >= fabsf(x) ? 1 : 0;
    float major = positions->at[axis][lane], scale = major != 0 ? 0.5f / fabsf(major) : 0;
    int face = 2 * axis + (major < 0);
    const float across[FACES] = {-z, z, x, x, x, -x}, down[FACES] = {-y, -y, z, -z, -y, -y};
    positions->at[0][lane] = on_face(across[face], scale);
    positions->at[1][lane] = on_face(down[face], scale);
    positions->slice[lane] = positions->slice[lane] * FACES + face;
}

INLINED void read_positions(const Texture *texture, const TexelAddress *at, Positions *positions)
{
    static const uint32_t zeros[WARP_SIZE];
    bool is_cube = emu_is_cube(texture->geometry);
    const uint32_t *layer = at->layer ? at->layer : zeros;
    uint32_t last = (uint32_t)texture->levels->size[2] / (is_cube ? FACES : 1) - 1;
    for (int axis = 0; axis < 3; axis++)
        memcpy(positions->at[axis], at->coordinates[axis] ? at->coordinates[axis] : zeros,
               sizeof zeros);
    ALL_OF (lane)
        positions->slice[lane] = (int)(layer[lane] < last ? layer[lane] : last);
    if (is_cube)
        ALL_OF (lane)
            aim_at_cube(positions, lane);
}

// In 256ths of a level. The bias counts only for a fetch that names a level.
static inline int choose_level(const Texture *texture, const uint32_t *named, int lane)
{
    const struct cudaTextureDesc *how = &texture->description;
    double level = named ? trunc((double)(Word){named[lane]}.f * WHOLE) +
                               trunc((double)how->mipmapLevelBias * WHOLE)
                         : 0;
    level = fmin(fmax(level, trunc((double)how->minMipmapLevelClamp * WHOLE)),
                 trunc((double)how->maxMipmapLevelClamp * WHOLE));
    return (int)fmin(fmax(level, 0), (texture->level_count - 1) * WHOLE);
}

#endif
