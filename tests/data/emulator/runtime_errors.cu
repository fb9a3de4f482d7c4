// Makes ordinary mistakes, and prints what the runtime answers: the rows of runtime-errors.tsv.
// A fault spoils the process, so those two rows need an argument each: host or misaligned.

#include <initializer_list>
#include <stdio.h>

__global__ void nothing()
{
}

__global__ void store(float *to)
{
    *to = 1;
}

__global__ void store_vector(float *to)
{
    *(float4 *)(to + 1) = make_float4(1, 2, 3, 4);
}

__global__ void fetch(cudaTextureObject_t texture, int how, float x, float y, float4 *out)
{
    *out = how == 2 ? tex2Dgather<float4>(texture, x, y)
                    : make_float4(how ? tex2D<float>(texture, x, y) : tex1Dfetch<float>(texture, x),
                                  0, 0, 0);
}

static float host[1024], *device;
static float4 *result;
static const cudaChannelFormatDesc floats = {32, 0, 0, 0, cudaChannelFormatKindFloat};
static cudaTextureObject_t texture;

static void row(const char *what, cudaError_t status)
{
    printf("%s\t%s\n", what, cudaGetErrorName(status));
    cudaGetLastError();
}

static void launched(const char *what)
{
    printf("%s\tlaunch %s", what, cudaGetErrorName(cudaGetLastError()));
    printf(", sync %s", cudaGetErrorName(cudaDeviceSynchronize()));
    printf(", last error %s", cudaGetErrorName(cudaGetLastError()));
    printf(", sync again %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

static void fetched(const char *what, int how, float x, float y = 0)
{
    fetch<<<1, 1>>>(texture, how, x, y, result);
    const char *status = cudaGetErrorName(cudaDeviceSynchronize());
    if (how == 2)
        printf("  %s\t%g %g %g %g\n", what, result->x, result->y, result->z, result->w);
    else
        printf("  %s\t%s, value %g\n", what, status, result->x);
}

static cudaError_t create(cudaResourceDesc resource, int filter = 0, int read = 0)
{
    cudaTextureDesc how = {};
    how.filterMode = (cudaTextureFilterMode)filter;
    how.readMode = (cudaTextureReadMode)read;
    return cudaCreateTextureObject(&texture, &resource, &how, NULL);
}

static cudaResourceDesc pitched(void *data, size_t width, size_t pitch)
{
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {data, floats, width, 2, pitch};
    return resource;
}

static cudaResourceDesc array_of(cudaChannelFormatDesc format, unsigned flags = 0)
{
    cudaResourceDesc resource = {};
    cudaMallocArray(&resource.res.array.array, &format, 8, 8, flags);
    return resource;
}

static void launches()
{
    nothing<<<1, 1025>>>(), launched("block of 1025 threads");
    nothing<<<1, dim3(64, 32)>>>(), launched("block of 64x32 threads");
    nothing<<<0, 1>>>(), launched("grid of 0 blocks");
    nothing<<<dim3(1, 65536), 1>>>(), launched("gridDim.y of 65536");
    nothing<<<1, dim3(1, 1, 65)>>>(), launched("blockDim.z of 65");
    nothing<<<1, 1, 49153>>>(), launched("49153 bytes of dynamic shared memory, no opt-in");
    fetch<<<1, 1>>>(0, 1, 0, 0, result), launched("tex2D on texture object 0");
}

static void textures()
{
    row("linear filter, u8 texels, element read mode",
        create(array_of(cudaCreateChannelDesc<unsigned char>()), 1));
    row("float texels, normalized-float read mode", create(array_of(floats), 0, 1));
    cudaResourceDesc linear = {cudaResourceTypeLinear};
    linear.res.linear = {device, floats, 64 * sizeof(float)};
    row("linear filter on a linear-memory resource", create(linear, 1));
    fetched("tex1Dfetch(3) of 1..64", 0, 3);
    fetched("tex1Dfetch(64)", 0, 64);
    fetched("tex1Dfetch(-1)", 0, -1);
    fetched("tex2D(1.25, 0.5)", 1, 1.25f, 0.5f);
    row("pitch2D, pitch 52 bytes", create(pitched(device, 13, 52)));
    row("pitch2D, pitch 64 bytes", create(pitched(device, 13, 64)));
    row("pitch2D, width 128 floats, pitch 128 bytes", create(pitched(device, 128, 128)));
    row("pitch2D, base 32 bytes off", create(pitched(device + 8, 13, 64)));
    row("pitch2D, host pointer", create(pitched(host, 13, 64)));
    row("resource description all zero", create({}));

    cudaResourceDesc gather = array_of(floats, cudaArrayTextureGather);
    cudaArray_t array = gather.res.array.array;
    cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 8, cudaMemcpyHostToDevice);
    row("gather texture of 1..64, 8 a row", create(gather));
    fetched("tex2Dgather(1, 1)", 2, 1, 1);
    fetched("tex2Dgather(1.49, 1)", 2, 1.49f, 1);
    fetched("tex2Dgather(1.499, 1)", 2, 1.499f, 1);
    fetched("tex2Dgather(1.5, 1)", 2, 1.5f, 1);
    row("cudaMemcpy2DToArray, width over source pitch",
        cudaMemcpy2DToArray(array, 0, 0, host, 16, 32, 8, cudaMemcpyHostToDevice));
    row("cudaMemcpy2DToArray, too many rows",
        cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 9, cudaMemcpyHostToDevice));
    row("cudaMallocArray, width 131073, height 2", cudaMallocArray(&array, &floats, 131073, 2));
    row("cudaMallocArray, width 131073, height 0", cudaMallocArray(&array, &floats, 131073, 0));
    row("cudaMallocArray, width 2, height 65537", cudaMallocArray(&array, &floats, 2, 65537));
    cudaChannelFormatDesc three = {32, 32, 32, 0, cudaChannelFormatKindFloat};
    row("cudaMallocArray, three channels", cudaMallocArray(&array, &three, 8, 8));
}

static void memory()
{
    void *small;
    cudaMalloc(&small, 1024);
    row("cudaMemcpy past the allocation", cudaMemcpy(small, host, 4096, cudaMemcpyHostToDevice));
    row("cudaMemcpy host to device, marked DeviceToHost",
        cudaMemcpy(small, host, 16, cudaMemcpyDeviceToHost));
    row("cudaFree of a host pointer", cudaFree(host));
    cudaFree(small);
    row("cudaFree twice", cudaFree(small));
    row("cudaFree(NULL)", cudaFree(NULL));
    row("cudaMalloc of 2^50 bytes", cudaMalloc(&small, 1ull << 50));
    for (int width : {1, 512, 513, 4000}) {
        size_t pitch;
        cudaMallocPitch(&small, &pitch, width, 2);
        printf("cudaMallocPitch, %d bytes a row\tpitch %zu\n", width, pitch);
    }
    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    printf("device\t%s, textureAlignment %zu, texturePitchAlignment %zu, maxTexture1D %d, "
           "maxTexture2D %dx%d\n",
           card.name, card.textureAlignment, card.texturePitchAlignment, card.maxTexture1D,
           card.maxTexture2D[0], card.maxTexture2D[1]);
}

int main(int argc, char **argv)
{
    for (int i = 0; i < 1024; i++)
        host[i] = i + 1;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMallocManaged(&result, sizeof *result);
    if (argc == 1)
        launches(), textures(), memory();
    else if (strcmp(argv[1], "host") == 0)
        store<<<1, 1>>>(host), launched("kernel writes through a host pointer");
    else
        store_vector<<<1, 1>>>(device), launched("float4 store 4 bytes off alignment");
}
