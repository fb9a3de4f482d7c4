// What must hold for any filtered texture of floats, tried on random ones: texture_properties SEED.

enum { TEXTURES = 200, PITCH = 32 };

static __host__ __device__ unsigned mix(unsigned x)
{
    x = (x ^ x >> 16) * 0x45d9f3b;
    x = (x ^ x >> 16) * 0x45d9f3b;
    return x ^ x >> 16;
}

// Channel 0 is noise, and channel 1 is constant. The sizes are powers of two, so that dividing by
// them is exact.
__global__ void examine(cudaTextureObject_t texture, const float2 *texels, int width, int height,
                        cudaTextureAddressMode mode, unsigned seed)
{
    auto at = [=](float x, float y) { return tex2D<float2>(texture, x / width, y / height); };
    unsigned random = mix(seed + threadIdx.x);
    int col = random % width, row = (random >> 4) % height;
    float x = (int)(random >> 8 & 4095) / 64.0f - 32, y = (random >> 20) / 512.0f;

    assert(at(col + 0.5f, row + 0.5f).x == texels[row * PITCH + col].x);
    assert(at(x, y).x >= 0 && at(x, y).x <= 1);
    if (mode != cudaAddressModeBorder)
        assert(at(x, y).y == 0.75f);
    if (mode == cudaAddressModeWrap)
        assert(at(x + width, y).x == at(x, y - 3 * height).x);
    if (mode == cudaAddressModeMirror)
        assert(at(-x, row + 0.5f).x == at(x, row + 0.5f).x);
    if (mode == cudaAddressModeClamp)
        assert(at(width + fabsf(x), row + 0.5f).x == texels[row * PITCH + width - 1].x);
    if (mode == cudaAddressModeBorder)
        assert(at(-0.5f - fabsf(x), y).x == 0);
}

int main(int, char **argv)
{
    unsigned random = atoi(argv[1]);
    float2 *texels;
    cudaMallocManaged(&texels, 16 * PITCH * sizeof *texels);
    for (int i = 0; i < TEXTURES; i++) {
        for (int k = 0; k < 16 * PITCH; k++)
            texels[k] = make_float2((random = mix(random + 1)) / 4294967296.0f, 0.75f);
        size_t width = 1 << random % 5, height = 1 << (random >> 8) % 5;
        cudaResourceDesc resource = {cudaResourceTypePitch2D};
        resource.res.pitch2D = {texels, cudaCreateChannelDesc<float2>(), width, height,
                                PITCH * sizeof *texels};
        cudaTextureDesc how = {};
        how.addressMode[0] = how.addressMode[1] = (cudaTextureAddressMode)(i % 4);
        how.filterMode = cudaFilterModeLinear;
        how.normalizedCoords = 1;
        cudaTextureObject_t texture;
        cudaCreateTextureObject(&texture, &resource, &how, NULL);
        examine<<<1, 64>>>(texture, texels, width, height, how.addressMode[0], random);
        if (cudaDeviceSynchronize() != cudaSuccess)
            return 1;
        cudaDestroyTextureObject(texture);
    }
    cudaFree(texels);
    printf("%d textures\n", TEXTURES);
}
