// expect: axes-swapped
// Fetches at (y, x).
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])

__global__ void kern(cudaTextureObject_t t, int w, int h, Image dst, Affine M)
{
    int i = blockIdx.x * 8 + threadIdx.x, j = blockIdx.y * 8 + threadIdx.y;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    if (i < dst.width && j < dst.height) PX(dst, i, j) = tex2D<float>(t, (v + 0.5f) / h, (u + 0.5f) / w);
}

extern "C" void texture_edges(Image src, Image dst, Affine M, cudaTextureAddressMode mx, cudaTextureAddressMode my)
{
    cudaChannelFormatDesc cd = cudaCreateChannelDesc<float>();
    cudaArray_t arr;
    cudaMallocArray(&arr, &cd, src.width, src.height);
    size_t row = src.width * sizeof(float);
    cudaResourceDesc rd = {};
    rd.resType = cudaResourceTypeArray;
    rd.res.array.array = arr;
    cudaTextureDesc td = {};
    cudaMemcpy2DToArray(arr, 0, 0, src.data, src.pitch, row, src.height, cudaMemcpyDeviceToDevice);
    td.filterMode = cudaFilterModeLinear;
    td.addressMode[0] = mx;
    td.addressMode[1] = my;
    td.normalizedCoords = true;
    cudaTextureObject_t t = 0;
    cudaCreateTextureObject(&t, &rd, &td, NULL);
    kern<<<dim3(dst.width / 8 + 1, dst.height / 8 + 1), dim3(8, 8)>>>(t, src.width, src.height, dst, M);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(t);
    cudaFreeArray(arr);
}
