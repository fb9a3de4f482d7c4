// The texture that some answers are handed: floats in a CUDA array, clamped and unnormalized.

#include <string.h>

#include "trial.h"

void copy_to_array(const Argument *argument)
{
    const Layout *layout = &argument->buffer.layout;
    size_t width = (size_t)layout->width;
    size_t height = (size_t)layout->height;
    if (argument->dimensions < 3) {
        MUST(cudaMemcpy2DToArray(argument->array, 0, 0, argument->data, layout->pitch,
                                 layout_row_size(layout), height, cudaMemcpyDeviceToDevice));
        return;
    }
    struct cudaMemcpy3DParms copy;
    memset(&copy, 0, sizeof copy);
    copy.srcPtr = make_cudaPitchedPtr(argument->data, layout->pitch, width, height);
    copy.dstArray = argument->array;
    copy.extent = make_cudaExtent(width, height, (size_t)layout->depth);
    copy.kind = cudaMemcpyDeviceToDevice;
    MUST(cudaMemcpy3D(&copy));
}

static cudaArray_t make_array(const Layout *layout, int dimensions)
{
    struct cudaChannelFormatDesc format =
        cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
    size_t width = (size_t)layout->width;
    size_t height = (size_t)layout->height;
    cudaArray_t array = NULL;
    if (dimensions == 1)
        MUST(cudaMallocArray(&array, &format, width, 0, 0));
    else if (dimensions == 2)
        MUST(cudaMallocArray(&array, &format, width, height, cudaArrayTextureGather));
    else
        MUST(cudaMalloc3DArray(&array, &format,
                               make_cudaExtent(width, height, (size_t)layout->depth), 0));
    return array;
}

cudaTextureObject_t input_texture(Case *c, int dimensions)
{
    Argument *argument = add_argument(c, &c->source, ROLE_SOURCE, "the texture", false);
    argument->dimensions = dimensions;
    argument->array = make_array(&c->source.layout, dimensions);
    if (c->source.host)
        copy_to_array(argument);

    struct cudaResourceDesc resource;
    memset(&resource, 0, sizeof resource);
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = argument->array;

    struct cudaTextureDesc sampling;
    memset(&sampling, 0, sizeof sampling);
    for (int axis = 0; axis < 3; axis++)
        sampling.addressMode[axis] = cudaAddressModeClamp;
    sampling.filterMode = c->filter;
    sampling.readMode = cudaReadModeElementType;

    MUST(cudaCreateTextureObject(&argument->texture, &resource, &sampling, NULL));
    return argument->texture;
}
