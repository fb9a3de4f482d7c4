// The texture unit, as measured on an H100: which texels a fetch takes, and how it blends them.
// docs/emulator.md states the rules.

#include <math.h>
#include <string.h>

#include "checks/access.h"
#include "checks/findings.h"
#include "execution/grid.h"
#include "texture/texture.h"

enum { BORDER = -1, WHOLE = 256 };

typedef struct {
    const Texture *texture;
    const Region *to_check; // the texels' region, if a read from it can be a mistake
    Site site;
} Fetch;

// Two neighbors on one axis, and the second one's weight in 256ths.
typedef struct {
    int index[2], fraction;
} Pair;

static int64_t floor_of(double x)
{
    int64_t whole = (int64_t)x;
    return whole - (x < (double)whole);
}

static int address(int64_t index, int64_t size, enum cudaTextureAddressMode mode)
{
    if (index >= 0 && index < size)
        return (int)index;
    if (mode == cudaAddressModeBorder)
        return BORDER;
    if (mode == cudaAddressModeClamp)
        return index < 0 ? 0 : (int)size - 1;
    int64_t period = mode == cudaAddressModeWrap ? size : 2 * size;
    index = (index % period + period) % period;
    return (int)(index < size ? index : period - 1 - index);
}

// A coordinate in texels. Every step is exact in double precision.
static double position(const Texture *texture, int axis, float coordinate)
{
    double x = fabsf(coordinate) < 0x1p32f ? coordinate
               : isnan(coordinate)         ? 0
                                           : copysign(0x1p32, coordinate);
    if (!texture->description.normalizedCoords)
        return x;
    int size = texture->size[axis];
    bool deep = texture->size[2] > 2300;
    double steps = size <= 8192 && !deep ? 0x1p21 : size <= 65536 ? 0x1p22 : 0x1p23;
    return (double)floor_of(x * steps) / steps * size;
}

static Pair locate(const Texture *texture, int axis, float coordinate, bool filtered)
{
    double x = position(texture, axis, coordinate);
    int size = texture->size[axis];
    enum cudaTextureAddressMode mode = texture->modes[axis];
    if (!filtered)
        return (Pair){{address(floor_of(x), size, mode), BORDER}, 0};
    int64_t q = floor_of((x - 0.5) * WHOLE + 0.5);
    bool outside = q < 0 || q >= (int64_t)(size - 1) * WHOLE;
    return (Pair){{address(q >> 8, size, mode), address((q >> 8) + 1, size, mode)},
                  mode == cudaAddressModeClamp && outside ? 0 : (int)(q & 255)};
}

// The four weights of a slice that has `share` of the whole. They are not products of the
// fractions: each is a whole number of 256ths, and they sum to the share.
static void share_out(int share, int a, int b, int weights[4])
{
    int right = (share * a + 128) >> 8, left = share - right;
    weights[3] = (right * b + 128) >> 8;
    weights[2] = (left * b + 127) >> 8;
    weights[1] = right - weights[3];
    weights[0] = left - weights[2];
}

static float half_to_float(unsigned half)
{
    unsigned exponent = half >> 10 & 31, fraction = half & 1023;
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                 : exponent     ? ldexpf((float)(1024 + fraction), (int)exponent - 25)
                                : ldexpf((float)fraction, -24);
    return half >> 15 ? -size : size;
}

static bool normalizes(const Texture *texture)
{
    return texture->description.readMode == cudaReadModeNormalizedFloat;
}

static int largest(const Texture *texture, int bits)
{
    return (int)(((int64_t)1 << (bits - (texture->kind == cudaChannelFormatKindSigned))) - 1);
}

static bool is_half(const Texture *texture)
{
    return texture->kind == cudaChannelFormatKindFloat && texture->bits == 16;
}

// The spacing of halves around a value.
static double half_step(double value)
{
    int exponent = isnormal(value) ? ilogb(value) : 0;
    return ldexp(1, (exponent < -14 ? -14 : exponent) - 10);
}

// The border color is first stored as a texel would be. An integer goes by way of four more bits.
static __emu_texel border(const Texture *texture)
{
    __emu_texel texel = {{0}};
    memcpy(texel.f, texture->description.borderColor, (size_t)texture->channels * sizeof(float));
    double lowest = texture->kind == cudaChannelFormatKindSigned ? -1 : 0;
    for (int c = 0; c < texture->channels; c++) {
        double color = texel.f[c];
        if (color != 0 && is_half(texture)) {
            texel.f[c] = (float)(trunc(color / half_step(color)) * half_step(color));
        } else if (color != 0 && normalizes(texture)) {
            double most = largest(texture, texture->bits), steps = 16 * (most + 1);
            color = trunc(fmin(fmax(color, lowest), 1) * steps) / steps;
            texel.i[c] = (int)ceil(color * most - 0.5);
        }
    }
    return texel;
}

// A texel's channels, widened to 32 bits.
static __emu_texel load(const Fetch *fetch, int x, int y, int z)
{
    const Texture *texture = fetch->texture;
    if (x == BORDER || y == BORDER || z == BORDER)
        return border(texture);
    const char *at = texture->texels + (size_t)x * texture->stride[0] +
                     (size_t)y * texture->stride[1] + (size_t)z * texture->stride[2];
    if (fetch->to_check)
        emu_check_texel(fetch->to_check, at, texture->stride[0], fetch->site);

    __emu_texel texel = {{0}};
    bool is_signed = texture->kind == cudaChannelFormatKindSigned;
    for (int c = 0; c < texture->channels; c++) {
        if (texture->bits == 32)
            texel.u[c] = ((const uint32_t *)at)[c];
        else if (texture->kind == cudaChannelFormatKindFloat)
            texel.f[c] = half_to_float(((const uint16_t *)at)[c]);
        else if (texture->bits == 16)
            texel.i[c] = is_signed ? ((const int16_t *)at)[c] : ((const uint16_t *)at)[c];
        else
            texel.i[c] = is_signed ? ((const int8_t *)at)[c] : ((const uint8_t *)at)[c];
    }
    return texel;
}

static __emu_texel read_point(const Fetch *fetch, int x, int y, int z)
{
    const Texture *texture = fetch->texture;
    __emu_texel texel = load(fetch, x, y, z);
    for (int c = 0; c < texture->channels && normalizes(texture); c++)
        texel.f[c] = fmaxf((float)texel.i[c] / (float)largest(texture, texture->bits), -1);
    return texel;
}

// Floats round with ties away from zero. Integers are blended to 16 bits, and then scaled.
static float round_blend(const Texture *texture, double sum)
{
    if (is_half(texture))
        return (float)(round(sum / WHOLE / half_step(sum / WHOLE)) * half_step(sum / WHOLE));
    if (!normalizes(texture))
        return (float)(sum / WHOLE * (1 + 0x1p-52));
    double scale = largest(texture, 16);
    int64_t whole = (int64_t)sum,
            wide = floor_of(sum * scale / largest(texture, texture->bits) / WHOLE + 0.5);
    if (texture->kind == cudaChannelFormatKindSigned && texture->bits == 8)
        wide = whole + ((whole * 256 + (whole & -4096) + 16384) >> 15);
    return fmaxf((float)((double)wide / scale), -1);
}

// Halves are lined up with the largest of them, and keep four bits below its last.
static void align_halves(__emu_texel texels[4], int channel)
{
    float most = 0;
    for (int i = 0; i < 4; i++)
        most = fmaxf(most, fabsf(texels[i].f[channel]));
    double step = half_step(most) / 16;
    for (int i = 0; i < 4; i++)
        texels[i].f[channel] = (float)(trunc(texels[i].f[channel] / step) * step);
}

static void add_slice(const Fetch *fetch, Pair x, Pair y, int z, int share, double sums[4])
{
    const Texture *texture = fetch->texture;
    int weights[4];
    __emu_texel texels[4] = {{{0}}};
    share_out(share, x.fraction, y.fraction, weights);
    for (int i = 0; i < 4; i++)
        if ((!(i & 1) || x.fraction) && (!(i & 2) || y.fraction))
            texels[i] = load(fetch, x.index[i & 1], y.index[i >> 1], z);
    for (int c = 0; c < texture->channels; c++) {
        if (is_half(texture))
            align_halves(texels, c);
        for (int i = 0; i < 4; i++) {
            double value = normalizes(texture) ? texels[i].i[c] : (double)texels[i].f[c];
            sums[c] += isfinite(value) ? weights[i] * value : value; // even at weight 0
        }
    }
}

static __emu_texel blend(const Fetch *fetch, Pair x, Pair y, Pair z)
{
    double sums[4] = {0};
    add_slice(fetch, x, y, z.index[0], WHOLE - z.fraction, sums);
    if (z.fraction)
        add_slice(fetch, x, y, z.index[1], z.fraction, sums);
    __emu_texel result = {{0}};
    for (int c = 0; c < fetch->texture->channels; c++)
        result.f[c] = round_blend(fetch->texture, sums[c]);
    return result;
}

// False if there is nothing to read, in which case the card returns zeros.
static bool begin(Fetch *fetch, cudaTextureObject_t handle, Site site)
{
    emu_counts.fetches++;
    const Texture *texture = emu_find_texture(handle);
    const Region *region = texture ? emu_region_at(texture->texels) : NULL;
    if (!region || region->serial != texture->memory_serial) {
        if (emu_checking)
            emu_report_in_thread("out-of-bounds", site, "Fetch from a texture object %s",
                                 texture ? "whose memory has been freed"
                                         : "that was never created, or has been destroyed");
        return false;
    }
    bool all_good = region->space == SPACE_ARRAY && !region->written;
    *fetch = (Fetch){texture, emu_checking && !all_good ? region : NULL, site};
    return true;
}

static __emu_texel finish(const Fetch *fetch, __emu_texel texel)
{
    const Texture *texture = fetch->texture;
    for (int c = 0; c < 4 && emu_probe == EMU_PROBE_SPOIL_FETCHES; c++) {
        if (texture->kind == cudaChannelFormatKindFloat || normalizes(texture))
            texel.f[c] += 0.37f * (1 + fabsf(texel.f[c]));
        else
            texel.u[c] ^= 0x55;
    }
    return texel;
}

static bool is_linear_memory(const Texture *texture)
{
    return texture->resource.resType == cudaResourceTypeLinear;
}

__emu_texel __emu_fetch(cudaTextureObject_t texture, float x, float y, float z)
{
    Fetch fetch;
    if (!begin(&fetch, texture, CALLER) || is_linear_memory(fetch.texture))
        return (__emu_texel){{0}};
    bool filtered = fetch.texture->description.filterMode == cudaFilterModeLinear;
    Pair across = locate(fetch.texture, 0, x, filtered);
    Pair down = locate(fetch.texture, 1, y, filtered);
    Pair deep = fetch.texture->is_volume ? locate(fetch.texture, 2, z, filtered) : (Pair){{0}, 0};
    return finish(&fetch, filtered
                              ? blend(&fetch, across, down, deep)
                              : read_point(&fetch, across.index[0], down.index[0], deep.index[0]));
}

__emu_texel __emu_fetch_index(cudaTextureObject_t texture, int index)
{
    Fetch fetch;
    if (!begin(&fetch, texture, CALLER))
        return (__emu_texel){{0}};
    if (!is_linear_memory(fetch.texture))
        emu_unsupported(CALLER, "tex1Dfetch on a texture that is not over linear memory");
    bool inside = index >= 0 && index < fetch.texture->size[0];
    return finish(&fetch, inside ? read_point(&fetch, index, 0, 0) : (__emu_texel){{0}});
}

__emu_texel __emu_gather(cudaTextureObject_t texture, float x, float y, int channel)
{
    static const int corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    Fetch fetch;
    __emu_texel result = {{0}};
    if (!begin(&fetch, texture, CALLER) || is_linear_memory(fetch.texture))
        return result;
    Pair across = locate(fetch.texture, 0, x, true), down = locate(fetch.texture, 1, y, true);
    for (int i = 0; i < 4; i++) {
        __emu_texel texel = load(&fetch, across.index[corners[i][0]], down.index[corners[i][1]], 0);
        result.u[i] = texel.u[channel & 3];
        if (normalizes(fetch.texture))
            result.f[i] = round_blend(fetch.texture, (double)result.i[i] * WHOLE);
    }
    return finish(&fetch, result);
}
