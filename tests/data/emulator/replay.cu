// Reads cases in the format of textures.txt, and prints the result of each fetch.

#include <stdio.h>
#include <string.h>

__global__ void fetch(cudaTextureObject_t texture, int dimensions, const float *at, float *out)
{
    const float *p = at + blockIdx.x * dimensions;
    out[blockIdx.x] = dimensions == 1   ? tex1D<float>(texture, p[0])
                      : dimensions == 2 ? tex2D<float>(texture, p[0], p[1])
                                        : tex3D<float>(texture, p[0], p[1], p[2]);
}

static void read_texels(cudaPitchedPtr texels, int rows, int bits)
{
    for (int row = 0; row < rows; row++)
        for (size_t x = 0; x < texels.xsize; x++) {
            char *at = (char *)texels.ptr + row * texels.pitch + x * bits / 8;
            scanf(bits == 32 ? "%f" : bits == 16 ? "%hu" : "%hhu", at);
        }
}

static cudaResourceDesc resource_of(cudaPitchedPtr texels, int dimensions, size_t depth, int bits,
                                    bool pitched)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc(
        bits, 0, 0, 0, bits == 32 ? cudaChannelFormatKindFloat : cudaChannelFormatKindUnsigned);
    cudaResourceDesc resource = {pitched ? cudaResourceTypePitch2D : cudaResourceTypeArray};
    if (pitched) {
        resource.res.pitch2D = {texels.ptr, format, texels.xsize, texels.ysize, texels.pitch};
        return resource;
    }
    cudaMalloc3DArray(
        &resource.res.array.array, &format,
        {texels.xsize, dimensions > 1 ? texels.ysize : 0, dimensions > 2 ? depth : 0});
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = texels;
    copy.dstArray = resource.res.array.array;
    copy.extent = {texels.xsize, texels.ysize, depth};
    copy.kind = cudaMemcpyDefault;
    cudaMemcpy3D(&copy);
    return resource;
}

int main()
{
    int dimensions, width, height, depth, bits, count;
    char memory[16], filter[16], mode[16], coordinates[16];
    while (scanf(" case %d %d %d %d %*c%d %15s %15s %15s %15s %d", &dimensions, &width, &height,
                 &depth, &bits, memory, filter, mode, coordinates, &count) == 10) {
        cudaPitchedPtr texels = make_cudaPitchedPtr(NULL, (width + 7) / 8 * 32, width, height);
        cudaMallocManaged(&texels.ptr, texels.pitch * height * depth);
        read_texels(texels, height * depth, bits);
        cudaResourceDesc resource = resource_of(texels, dimensions, depth, bits, *memory == 'p');

        cudaTextureDesc how = {};
        for (auto &axis : how.addressMode)
            axis = (cudaTextureAddressMode)strcspn("wcmb", (mode[1] = 0, mode));
        how.filterMode = *filter == 'l' ? cudaFilterModeLinear : cudaFilterModePoint;
        how.readMode = bits == 32 ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
        how.normalizedCoords = *coordinates == 'n';
        cudaTextureObject_t texture;
        cudaCreateTextureObject(&texture, &resource, &how, NULL);

        float *at, *out;
        cudaMallocManaged(&at, count * dimensions * sizeof *at);
        cudaMallocManaged(&out, count * sizeof *out);
        for (int i = 0; i < count * dimensions; i++)
            scanf(i % dimensions == dimensions - 1 ? "%f %*f" : "%f", &at[i]);
        fetch<<<count, 1>>>(texture, dimensions, at, out);
        cudaDeviceSynchronize();
        for (int i = 0; i < count; i++)
            printf("%.9g\n", out[i]);
    }
    cudaDeviceReset();
}
