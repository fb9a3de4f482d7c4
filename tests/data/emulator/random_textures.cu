// Fetches from random textures of every kind: random_textures SEED CASES.
// Each case prints what it is, and then the four channels of each fetch.

#include <vector>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FETCHES = 48 };

static unsigned long long state;

static unsigned below(unsigned limit)
{
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return (unsigned)(state >> 33) % limit;
}

static float unit()
{
    return below(1 << 24) / 16777216.0f;
}

__global__ void fetch(cudaTextureObject_t texture, int dimensions, int gather, const float3 *at,
                      float4 *out)
{
    float3 p = at[threadIdx.x];
    out[threadIdx.x] = gather >= 0       ? tex2Dgather<float4>(texture, p.x, p.y, gather)
                       : dimensions == 1 ? tex1D<float4>(texture, p.x)
                       : dimensions == 2 ? tex2D<float4>(texture, p.x, p.y)
                                         : tex3D<float4>(texture, p.x, p.y, p.z);
}

static const struct Format {
    const char *name;
    int bits;
    cudaChannelFormatKind kind;
} formats[] = {
    {"f32", 32, cudaChannelFormatKindFloat},    {"f16", 16, cudaChannelFormatKindFloat},
    {"u8", 8, cudaChannelFormatKindUnsigned},   {"s8", 8, cudaChannelFormatKindSigned},
    {"u16", 16, cudaChannelFormatKindUnsigned}, {"s16", 16, cudaChannelFormatKindSigned}};

static const char *const twists[] = {"plain", "wide",       "gather",    "pitch2d",
                                     "color", "odd-texels", "odd-places"};
enum { PLAIN, WIDE, GATHER, PITCH2D, COLOR, ODD_TEXELS, ODD_PLACES, TWISTS };

static void fill(std::vector<char> &bytes, const Format &format, bool odd)
{
    static const float oddities[] = {INFINITY, -INFINITY, NAN, 1e-40f};
    for (size_t i = 0; i < bytes.size(); i += format.bits / 8) {
        float value = odd && below(8) == 0 ? oddities[below(4)] : 2 * unit() - 1;
        unsigned bits = below(65536);
        if (format.kind == cudaChannelFormatKindFloat)
            bits = (bits & 0x83ff) | (11 + below(4)) << 10;
        memcpy(&bytes[i], format.bits == 32 ? (void *)&value : &bits, format.bits / 8);
    }
}

static float coordinate(size_t size, bool normalized, bool odd)
{
    static const float oddities[] = {INFINITY, -INFINITY, NAN, 1e30f, -1e30f, 3e9f};
    if (odd && below(3) == 0)
        return oddities[below(6)];
    float x = below(4) ? unit() * size : ((int)below(5 << 9) - (2 << 9)) / 512.0f * size;
    return normalized ? x / size : x;
}

// Normalized coordinates gain a bit after 8192 texels, and another after 65536.
static size_t long_side(unsigned most)
{
    static const unsigned edges[] = {8191, 8192, 8193, 65535, 65536, 65537};
    return min(most, below(2) ? edges[below(6)] : 3002 + below(most - 3002));
}

static void run_case(int twist)
{
    const Format &format = formats[twist == ODD_TEXELS || twist == ODD_PLACES ? 0 : below(6)];
    int dimensions = twist == GATHER || twist == PITCH2D ? 2 : 1 + below(3);
    int channels = 1 << below(3), gather = twist == GATHER ? (int)below(channels) : -1;
    size_t size[3] = {1, 1, 1};
    for (int axis = 0; axis < dimensions; axis++)
        size[axis] = 1 + below(twist == WIDE ? 3 : 12);
    if (twist == WIDE) {
        int axis = below(dimensions);
        size[axis] = long_side(dimensions == 3 ? 16384 : axis ? 65536 : 131072);
    }
    size_t row = size[0] * channels * format.bits / 8, pitch = (row + 31) / 32 * 32;
    std::vector<char> texels(pitch * size[1] * size[2]);
    fill(texels, format, twist == ODD_TEXELS);

    int b = format.bits;
    cudaChannelFormatDesc channel = {b, channels > 1 ? b : 0, channels > 2 ? b : 0,
                                     channels > 2 ? b : 0, format.kind};
    cudaResourceDesc resource = {};
    cudaArray_t array = NULL;
    void *memory = NULL;
    if (twist == PITCH2D) {
        cudaMalloc(&memory, texels.size());
        cudaMemcpy(memory, texels.data(), texels.size(), cudaMemcpyHostToDevice);
        resource.resType = cudaResourceTypePitch2D;
        resource.res.pitch2D = {memory, channel, size[0], size[1], pitch};
    } else {
        cudaExtent extent = {size[0], dimensions > 1 ? size[1] : 0, dimensions > 2 ? size[2] : 0};
        cudaMalloc3DArray(&array, &channel, extent, gather >= 0 ? cudaArrayTextureGather : 0);
        cudaMemcpy3DParms copy = {};
        copy.srcPtr = make_cudaPitchedPtr(texels.data(), pitch, size[0], size[1]);
        copy.dstArray = array;
        copy.extent = make_cudaExtent(size[0], size[1], size[2]);
        copy.kind = cudaMemcpyHostToDevice;
        cudaMemcpy3D(&copy);
        resource.res.array.array = array;
    }

    cudaTextureDesc how = {};
    for (auto &mode : how.addressMode)
        mode = twist == COLOR ? cudaAddressModeBorder : (cudaTextureAddressMode)below(4);
    for (float &color : how.borderColor)
        color = twist == COLOR ? 2.5f * unit() - 1.25f : 0;
    how.filterMode = below(3) ? cudaFilterModeLinear : cudaFilterModePoint;
    how.normalizedCoords = below(2);
    if (format.kind != cudaChannelFormatKindFloat)
        how.readMode = cudaReadModeNormalizedFloat;
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &how, NULL);

    float3 *at;
    float4 *out;
    cudaMallocManaged(&at, FETCHES * sizeof *at);
    cudaMallocManaged(&out, FETCHES * sizeof *out);
    for (int i = 0; i < FETCHES; i++)
        at[i] = {coordinate(size[0], how.normalizedCoords, twist == ODD_PLACES),
                 coordinate(size[1], how.normalizedCoords, false),
                 coordinate(size[2], how.normalizedCoords, false)};
    fetch<<<1, FETCHES>>>(texture, dimensions, gather, at, out);
    cudaDeviceSynchronize();

    printf("case %s %s %s %s %dD x%d %zux%zux%zu modes=%d%d%d %s\n", twists[twist], format.name,
           how.filterMode ? "linear" : "point",
           how.normalizedCoords ? "normalized" : "unnormalized", dimensions, channels, size[0],
           size[1], size[2], how.addressMode[0], how.addressMode[1], how.addressMode[2],
           cudaGetErrorName(cudaGetLastError()));
    for (int i = 0; i < FETCHES; i++)
        printf("%.9g %.9g %.9g: %.9g %.9g %.9g %.9g\n", at[i].x, at[i].y, at[i].z, out[i].x,
               out[i].y, out[i].z, out[i].w);
    cudaDestroyTextureObject(texture);
    cudaFreeArray(array);
    cudaFree(memory);
    cudaFree(at);
    cudaFree(out);
}

int main(int, char **argv)
{
    state = strtoull(argv[1], NULL, 10);
    for (int i = 0; i < atoi(argv[2]); i++)
        run_case(i % TWISTS);
}
