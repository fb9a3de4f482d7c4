// CUDA arrays, and the copies that involve them.

#include <stdio.h>

#include "checks/findings.h"
#include "memory/region.h"

// A handle lies just outside its array's texels, so that using it as a pointer is caught.
enum { HANDLE_OFFSET = 4096 };

static Array *arrays;
static size_t array_count;

static size_t at_least_1(size_t size)
{
    return size ? size : 1;
}

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

size_t emu_texel_size(const struct cudaChannelFormatDesc *format)
{
    int bits = format->x;
    bool is_float = format->f == cudaChannelFormatKindFloat;
    if ((unsigned)format->f >= cudaChannelFormatKindNone ||
        (bits != 32 && bits != 16 && (bits != 8 || is_float)))
        return 0;
    if (format->z != format->w || (format->z && format->z != format->y) ||
        (format->y && format->y != bits))
        return 0;
    return (size_t)(bits + format->y + format->z + format->w) / 8;
}

// An entry stands for as long as its region does, which a reset of the device can end.
static bool is_live(const Array *array)
{
    return array->handle && emu_region_at((char *)array->handle + HANDLE_OFFSET) == array->region &&
           array->region->space == SPACE_ARRAY;
}

Array *emu_find_array(cudaArray_const_t handle)
{
    for (size_t i = 0; i < array_count; i++)
        if (arrays[i].handle == handle && is_live(&arrays[i]))
            return &arrays[i];
    emu_fail(cudaErrorInvalidResourceHandle, "the array was never allocated, or has been freed");
    return NULL;
}

static bool fits_a_texture(struct cudaExtent size, unsigned flags)
{
    const int *most = size.depth                       ? emu_card.maxTexture3D
                      : flags & cudaArrayTextureGather ? emu_card.maxTexture2DGather
                                                       : emu_card.maxTexture2D;
    if (flags & cudaArrayTextureGather && (!size.height || size.depth))
        return false;
    return size.width && size.width <= (size_t)most[0] && size.height <= (size_t)most[1] &&
           (!size.depth || (size.height && size.depth <= (size_t)emu_card.maxTexture3D[2]));
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags)
{
    API_CALL();
    if (flags & (cudaArrayLayered | cudaArrayCubemap))
        emu_unsupported(emu_api_site(), "a layered or cubemap array");
    if (!array || !format)
        return emu_fail(cudaErrorInvalidValue, "one of its pointers is NULL");
    size_t texel_size = emu_texel_size(format);
    if (!texel_size)
        return emu_fail(cudaErrorInvalidChannelDescriptor,
                        "a texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits");
    if (!fits_a_texture(extent, flags))
        return emu_fail(cudaErrorInvalidValue, "no array of this kind can be %zu x %zu x %zu",
                        extent.width, extent.height, extent.depth);

    size_t pitch = extent.width * texel_size;
    size_t rows = at_least_1(extent.height) * at_least_1(extent.depth);
    cudaError_t status = cudaMalloc((void **)array, pitch * rows);
    if (status)
        return status;
    Region *region = emu_region_at(*array);
    *array = (cudaArray_t)(region->start - HANDLE_OFFSET);
    region->space = SPACE_ARRAY;
    region->element_size = texel_size;
    region->row_bytes = region->pitch = pitch;
    region->rows = rows;

    size_t index = 0;
    while (index < array_count && arrays[index].handle != *array && is_live(&arrays[index]))
        index++;
    if (index == array_count)
        arrays = emu_grow(arrays, array_count++, sizeof *arrays);
    arrays[index] = (Array){*array, region, *format, extent, texel_size, flags};
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags)
{
    API_CALL();
    return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    API_CALL();
    if (!array)
        return cudaSuccess;
    Array *found = emu_find_array(array);
    if (!found)
        return cudaErrorInvalidResourceHandle;
    emu_release(found->region, emu_api_site());
    found->handle = NULL;
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array)
{
    API_CALL();
    const Array *found = emu_find_array(array);
    if (!found)
        return cudaErrorInvalidResourceHandle;
    if (format)
        *format = found->format;
    if (extent)
        *extent = found->extent;
    if (flags)
        *flags = found->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    API_CALL();
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)array);
}

// The rows of a box in an array. Both `at.x` and the width are in bytes.
static cudaError_t array_rows(cudaArray_const_t handle, struct cudaPos at, struct cudaExtent box,
                              Rows *rows)
{
    const Array *array = emu_find_array(handle);
    if (!array)
        return cudaErrorInvalidResourceHandle;
    size_t pitch = array->region->pitch, height = at_least_1(array->extent.height);
    if (at.x + box.width > pitch || at.y + box.height > height ||
        at.z + box.depth > at_least_1(array->extent.depth))
        return emu_fail(cudaErrorInvalidValue,
                        "%zu rows of %zu bytes do not fit an array with %zu rows of %zu bytes",
                        box.height, box.width, height, pitch);
    if (at.x % array->texel_size || box.width % array->texel_size)
        return emu_fail(cudaErrorInvalidValue, "its width counts bytes, and %zu is no whole texels",
                        box.width);
    *rows =
        (Rows){array->region->start + (at.z * height + at.y) * pitch + at.x, pitch, pitch * height};
    return cudaSuccess;
}

static cudaError_t side_rows(cudaArray_const_t array, struct cudaPitchedPtr memory,
                             struct cudaPos at, struct cudaExtent box, Rows *rows)
{
    if (!array == !memory.ptr)
        return emu_fail(cudaErrorInvalidValue, "each side is either an array or a pointer");
    if (array)
        return array_rows(array, at, box, rows);
    if (box.depth > 1 && memory.ysize < at.y + box.height)
        return emu_fail(cudaErrorInvalidValue, "a pointer's ysize is less than the height copied");
    size_t slice = memory.pitch * memory.ysize;
    *rows =
        (Rows){(char *)memory.ptr + at.z * slice + at.y * memory.pitch + at.x, memory.pitch, slice};
    return cudaSuccess;
}

// Like cudaMemcpy3D, with everything in bytes.
static cudaError_t copy_bytes(struct cudaMemcpy3DParms copy)
{
    bool both = copy.kind == cudaMemcpyDeviceToDevice || copy.kind == cudaMemcpyDefault;
    if (!both && ((copy.dstArray && copy.kind != cudaMemcpyHostToDevice) ||
                  (copy.srcArray && copy.kind != cudaMemcpyDeviceToHost)))
        return emu_fail(cudaErrorInvalidMemcpyDirection, "an array is on the device");
    if (copy.srcPtr.ptr && copy.extent.width > copy.srcPtr.pitch)
        return emu_fail(cudaErrorInvalidPitchValue,
                        "a row of %zu bytes is wider than the source's pitch, %zu bytes",
                        copy.extent.width, copy.srcPtr.pitch);
    Rows dst = {0}, src = {0};
    cudaError_t status = side_rows(copy.dstArray, copy.dstPtr, copy.dstPos, copy.extent, &dst);
    if (!status)
        status = side_rows(copy.srcArray, copy.srcPtr, copy.srcPos, copy.extent, &src);
    return status ? status : emu_copy(dst, src, copy.extent, copy.kind);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    API_CALL();
    struct cudaMemcpy3DParms bytes = *copy;
    if (copy->srcArray || copy->dstArray) {
        const Array *array = emu_find_array(copy->srcArray ? copy->srcArray : copy->dstArray);
        if (!array)
            return cudaErrorInvalidResourceHandle;
        bytes.extent.width *= array->texel_size;
        bytes.srcPos.x *= copy->srcArray ? array->texel_size : 1;
        bytes.dstPos.x *= copy->dstArray ? array->texel_size : 1;
    }
    return copy_bytes(bytes);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind)
{
    API_CALL();
    return copy_bytes((struct cudaMemcpy3DParms){.dstArray = dst,
                                                 .dstPos = {x, y, 0},
                                                 .srcPtr = {(void *)src, pitch, width, height},
                                                 .extent = {width, height, 1},
                                                 .kind = kind});
}

cudaError_t cudaMemcpy2DFromArray(void *dst, size_t pitch, cudaArray_const_t src, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    API_CALL();
    return copy_bytes((struct cudaMemcpy3DParms){.srcArray = (cudaArray_t)src,
                                                 .srcPos = {x, y, 0},
                                                 .dstPtr = {dst, pitch, width, height},
                                                 .extent = {width, height, 1},
                                                 .kind = kind});
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t dst_x, size_t dst_y,
                                     cudaArray_const_t src, size_t src_x, size_t src_y,
                                     size_t width, size_t height, enum cudaMemcpyKind kind)
{
    API_CALL();
    return copy_bytes((struct cudaMemcpy3DParms){.srcArray = (cudaArray_t)src,
                                                 .srcPos = {src_x, src_y, 0},
                                                 .dstArray = dst,
                                                 .dstPos = {dst_x, dst_y, 0},
                                                 .extent = {width, height, 1},
                                                 .kind = kind});
}

// These two older calls run on from one row into the next.
cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t size,
                              enum cudaMemcpyKind kind)
{
    API_CALL();
    Rows rows = {0};
    cudaError_t status = array_rows(dst, make_cudaPos(x, y, 0), make_cudaExtent(0, 1, 1), &rows);
    return status ? status : cudaMemcpy(rows.start, src, size, kind);
}

cudaError_t cudaMemcpyFromArray(void *dst, cudaArray_const_t src, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind)
{
    API_CALL();
    Rows rows = {0};
    cudaError_t status = array_rows(src, make_cudaPos(x, y, 0), make_cudaExtent(0, 1, 1), &rows);
    return status ? status : cudaMemcpy(dst, rows.start, size, kind);
}
