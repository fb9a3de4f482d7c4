// Texture and surface references, which CUDA 12 removed. A bound reference is an object that the
// runtime owns. A program may change a reference's settings after binding it, so each launch makes
// the object anew if they have changed, and hands its handle to the kernels.

#include <string.h>

#include "api/abi.h"
#include "api/registry.h"
#include "texture/texture.h"

typedef struct {
    const void *host; // a textureReference or a surfaceReference
    const Binary *binary;
    const char *name; // in the PTX
    bool is_surface, normalizes;
    cudaTextureObject_t object; // or 0 while it is not bound
    size_t offset;              // of the pointer that was bound, from the first texel
} Reference;

static Reference *references;
static size_t reference_count;

static void enlist(Reference reference)
{
    references = emu_grow(references, reference_count, sizeof reference);
    references[reference_count++] = reference;
}

void __cudaRegisterTexture(void **binary, const struct textureReference *reference,
                           const void **unused, const char *symbol, int dimensions, int normalizes,
                           int is_extern)
{
    API_CALL_ALWAYS();
    (void)unused, (void)dimensions;
    if (!is_extern)
        enlist((Reference){reference, (Binary *)binary, symbol, false, normalizes, 0, 0});
}

void __cudaRegisterSurface(void **binary, const struct surfaceReference *reference,
                           const void **unused, const char *symbol, int dimensions, int is_extern)
{
    API_CALL_ALWAYS();
    (void)unused, (void)dimensions;
    if (!is_extern)
        enlist((Reference){reference, (Binary *)binary, symbol, true, false, 0, 0});
}

// NULL, and the present call fails, if there is none.
static Reference *find(const void *host)
{
    for (size_t i = 0; i < reference_count; i++)
        if (references[i].host == host)
            return &references[i];
    emu_fail(cudaErrorInvalidTexture, "it takes a reference that is declared at file scope");
    return NULL;
}

static void describe(const Reference *reference, struct cudaTextureDesc *description)
{
    memset(description, 0, sizeof *description);
    if (reference->is_surface)
        return;
    const struct textureReference *set = reference->host;
    memcpy(description->addressMode, set->addressMode, sizeof set->addressMode);
    description->filterMode = set->filterMode;
    description->readMode =
        reference->normalizes ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    description->sRGB = set->sRGB;
    description->normalizedCoords = set->normalized;
    description->mipmapFilterMode = set->mipmapFilterMode;
    description->mipmapLevelBias = set->mipmapLevelBias;
    description->minMipmapLevelClamp = set->minMipmapLevelClamp;
    description->maxMipmapLevelClamp = set->maxMipmapLevelClamp;
    description->disableTrilinearOptimization = set->disableTrilinearOptimization;
}

static void unbind(Reference *reference)
{
    Texture *texture = emu_find_texture(reference->object);
    if (texture)
        emu_destroy_texture(texture);
    reference->object = reference->offset = 0;
}

static cudaError_t bind(const void *host, struct cudaResourceDesc resource, size_t offset)
{
    Reference *reference = find(host);
    if (!reference)
        return cudaErrorInvalidTexture;
    unbind(reference);
    struct cudaTextureDesc description;
    describe(reference, &description);
    cudaError_t status =
        reference->is_surface
            ? cudaCreateSurfaceObject(&reference->object, &resource)
            : cudaCreateTextureObject(&reference->object, &resource, &description, NULL);
    if (status)
        return status;
    emu_find_texture(reference->object)->of_reference = true;
    reference->offset = offset;
    return cudaSuccess;
}

// One whose memory has been freed stays as it is, which matters only to a kernel that uses it.
static cudaError_t refresh(Reference *reference)
{
    const Texture *texture = emu_find_texture(reference->object);
    struct cudaTextureDesc description;
    describe(reference, &description);
    if (!texture || !emu_texels_of(texture->levels) ||
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst it binds again
        memcmp(&description, &texture->description, sizeof description) == 0)
        return cudaSuccess;
    return bind(reference->host, texture->resource, reference->offset);
}

cudaError_t emu_update_references(void)
{
    for (size_t i = 0; i < reference_count; i++) {
        Reference *reference = &references[i];
        cudaError_t status = refresh(reference);
        if (status)
            return status;
        const Region *variable = emu_loaded_variable(reference->binary, reference->name);
        if (variable && variable->size >= sizeof reference->object)
            memcpy(variable->bytes, &reference->object, sizeof reference->object);
    }
    return cudaSuccess;
}

// A texture starts on a multiple of 512 bytes, and the program is told how far before its pointer.
static cudaError_t bind_memory(size_t *offset, const struct textureReference *reference,
                               struct cudaResourceDesc resource)
{
    char *pointer = resource.res.linear.devPtr; // which is where pitch2D has it too
    size_t skipped = (uintptr_t)pointer % emu_card.textureAlignment;
    if (offset)
        *offset = skipped;
    else if (skipped)
        return emu_fail(cudaErrorInvalidValue, "its pointer is not a multiple of 512 bytes");
    resource.res.linear.devPtr = pointer - skipped;
    if (resource.resType == cudaResourceTypeLinear)
        resource.res.linear.sizeInBytes += skipped;
    return bind(reference, resource, skipped);
}

cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference,
                            const void *texels, const struct cudaChannelFormatDesc *format,
                            size_t size)
{
    API_CALL();
    const Region *region = emu_region_at(texels);
    if (!format)
        return emu_fail(cudaErrorInvalidChannelDescriptor, "its format is NULL");
    if (region && size == UINT_MAX) // the default, which means the rest of the allocation
        size = region->size - (size_t)((const char *)texels - region->start);
    return bind_memory(offset, reference,
                       (struct cudaResourceDesc){.resType = cudaResourceTypeLinear,
                                                 .res.linear = {(void *)texels, *format, size}});
}

cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference,
                              const void *texels, const struct cudaChannelFormatDesc *format,
                              size_t width, size_t height, size_t pitch)
{
    API_CALL();
    if (!format)
        return emu_fail(cudaErrorInvalidChannelDescriptor, "its format is NULL");
    return bind_memory(
        offset, reference,
        (struct cudaResourceDesc){.resType = cudaResourceTypePitch2D,
                                  .res.pitch2D = {(void *)texels, *format, width, height, pitch}});
}

static cudaError_t bind_array(const void *reference, cudaArray_const_t array)
{
    return bind(reference, (struct cudaResourceDesc){.res.array = {(cudaArray_t)array}}, 0);
}

// An array knows its own format.
cudaError_t cudaBindTextureToArray(const struct textureReference *reference,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format)
{
    API_CALL();
    (void)format;
    return bind_array(reference, array);
}

cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *reference,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format)
{
    API_CALL();
    (void)format;
    return bind_array(reference, array);
}

cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference *reference,
                                            cudaMipmappedArray_const_t mipmap,
                                            const struct cudaChannelFormatDesc *format)
{
    API_CALL();
    (void)format;
    return bind(reference,
                (struct cudaResourceDesc){.resType = cudaResourceTypeMipmappedArray,
                                          .res.mipmap = {(cudaMipmappedArray_t)mipmap}},
                0);
}

cudaError_t cudaUnbindTexture(const struct textureReference *reference)
{
    API_CALL();
    Reference *found = find(reference);
    if (found)
        unbind(found);
    return found ? cudaSuccess : cudaErrorInvalidTexture;
}

cudaError_t cudaGetTextureReference(const struct textureReference **reference, const void *symbol)
{
    API_CALL();
    return find(symbol) ? ANSWER(reference, symbol) : cudaErrorInvalidTexture;
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const struct textureReference *reference)
{
    API_CALL();
    const Reference *found = find(reference);
    if (!found)
        return cudaErrorInvalidTexture;
    if (!emu_find_texture(found->object))
        return emu_fail(cudaErrorInvalidTextureBinding, "the reference is not bound");
    return ANSWER(offset, found->offset);
}
