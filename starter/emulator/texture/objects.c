// Creating and destroying texture and surface objects, with the driver's rules for a valid one.

#include <stdlib.h>
#include <string.h>

#include "api/handles.h"
#include "checks/findings.h"
#include "checks/pending.h"
#include "profile/hooks.h"
#include "texture/texture.h"

#define ZERO_IT "Declare the description with = {}, so that the fields that you do not set are 0"

Texture *emu_textures;
size_t emu_texture_count;

static cudaError_t add_level(Texture *texture, const void *texels,
                             const struct cudaChannelFormatDesc *format, struct cudaExtent extent,
                             size_t pitch)
{
    size_t texel_size = emu_texel_size(format), height = emu_at_least_1(extent.height);
    Region *region = emu_region_at(texels);
    if (!texel_size)
        return emu_fail(cudaErrorInvalidChannelDescriptor,
                        "a texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits");
    if (!region)
        return emu_fail(cudaErrorInvalidValue, "its pointer is not to device memory");
    if (!region->is_variable && (uintptr_t)texels % emu_card.textureAlignment)
        return emu_fail(cudaErrorInvalidValue, "its pointer is not a multiple of 512 bytes");
    size_t room = region->size - (size_t)((const char *)texels - region->start);
    texture->format = (Format){format->f, (int)texel_size * 8 / format->x, format->x, false};
    texture->levels[texture->level_count++] =
        (Level){.start = texels,
                .bytes = emu_bytes_at(region, texels),
                .serial = region->serial,
                .size = {(int)extent.width, (int)height, (int)emu_at_least_1(extent.depth)},
                .stride = {texel_size, pitch, pitch * height},
                .room = room,
                .overhangs = room < pitch * (height - 1) + texel_size * extent.width};
    return cudaSuccess;
}

static Geometry geometry_of(const Array *array)
{
    bool layered = array->flags & cudaArrayLayered;
    if (array->flags & cudaArrayCubemap)
        return layered ? GEOMETRY_LAYERED_CUBE : GEOMETRY_CUBE;
    if (layered)
        return array->extent.height ? GEOMETRY_LAYERED_2D : GEOMETRY_LAYERED_1D;
    return array->extent.depth ? GEOMETRY_3D : array->extent.height ? GEOMETRY_2D : GEOMETRY_1D;
}

static cudaError_t use_array(Texture *texture, cudaArray_t handle)
{
    const Array *array = emu_find_array(handle);
    if (!array)
        return emu_fail(cudaErrorInvalidResourceHandle,
                        "its resType says cudaResourceTypeArray, which is also what 0 means, but "
                        "res.array.array is not an array that is allocated");
    texture->geometry = geometry_of(array);
    return add_level(texture, array->region->start, &array->format, array->extent,
                     array->region->pitch);
}

static cudaError_t use_mipmap(Texture *texture)
{
    const Mipmap *mipmap = emu_object_of(texture->resource.res.mipmap.mipmap, HANDLE_MIPMAP);
    cudaError_t status = mipmap ? cudaSuccess : cudaErrorInvalidResourceHandle;
    for (unsigned level = 0; !status && level < mipmap->level_count; level++)
        status = use_array(texture, mipmap->levels[level]);
    return status;
}

static cudaError_t use_linear(Texture *texture)
{
    const struct cudaResourceDesc *resource = &texture->resource;
    size_t texel_size = emu_texel_size(&resource->res.linear.desc);
    size_t width = texel_size ? resource->res.linear.sizeInBytes / texel_size : 0;
    if (width > (size_t)emu_card.maxTexture1DLinear)
        return emu_fail(cudaErrorInvalidValue, "no texture can have %zu texels", width);
    return add_level(texture, resource->res.linear.devPtr, &resource->res.linear.desc,
                     make_cudaExtent(width, 0, 0), 0);
}

static cudaError_t use_pitched(Texture *texture)
{
    const struct cudaResourceDesc *resource = &texture->resource;
    size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height;
    size_t pitch = resource->res.pitch2D.pitchInBytes;
    const int *most = emu_card.maxTexture2DLinear;
    if (pitch % emu_card.texturePitchAlignment || pitch > (size_t)most[2])
        return emu_fail(cudaErrorInvalidValue, "a pitch is a multiple of 32 bytes, not %zu", pitch);
    if (!width || !height || width > (size_t)most[0] || height > (size_t)most[1])
        return emu_fail(cudaErrorInvalidValue, "no texture can be %zu x %zu", width, height);
    texture->geometry = GEOMETRY_2D;
    return add_level(texture, resource->res.pitch2D.devPtr, &resource->res.pitch2D.desc,
                     make_cudaExtent(width, height, 0), pitch);
}

static cudaError_t use_resource(Texture *texture)
{
    switch (texture->resource.resType) {
    case cudaResourceTypeArray:
        return use_array(texture, texture->resource.res.array.array);
    case cudaResourceTypeMipmappedArray:
        return use_mipmap(texture);
    case cudaResourceTypeLinear:
        return use_linear(texture);
    case cudaResourceTypePitch2D:
        return use_pitched(texture);
    default:
        return emu_fail(cudaErrorInvalidValue, "its resType is not an array, linear or pitch2D");
    }
}

// Whether a switch holds a value that nobody would give it.
static bool holds_garbage(const struct cudaTextureDesc *description)
{
    return (unsigned)description->filterMode > cudaFilterModeLinear ||
           (unsigned)description->readMode > cudaReadModeNormalizedFloat ||
           (unsigned)description->sRGB > 1;
}

static cudaError_t use_description(Texture *texture)
{
    const struct cudaTextureDesc *description = &texture->description;
    if (holds_garbage(description))
        return emu_fail(cudaErrorInvalidValue, "its cudaTextureDesc holds garbage. " ZERO_IT);
    bool is_float = texture->format.kind == cudaChannelFormatKindFloat;
    bool normalizes = description->readMode == cudaReadModeNormalizedFloat;
    if (normalizes && (is_float || texture->format.bits == 32))
        return emu_fail(cudaErrorInvalidNormSetting,
                        "cudaReadModeNormalizedFloat is for integers of 8 or 16 bits");
    if (description->filterMode == cudaFilterModeLinear && !is_float && !normalizes)
        return emu_fail(cudaErrorInvalidFilterSetting,
                        "to filter integer texels, read them with cudaReadModeNormalizedFloat");
    if (description->sRGB)
        emu_unsupported(emu_call.site, "an sRGB texture");
    if (description->seamlessCubemap && emu_is_cube(texture->geometry))
        emu_unsupported(emu_call.site, "a seamless cubemap");
    texture->format.normalizes = normalizes;
    bool repeats = description->normalizedCoords || emu_is_cube(texture->geometry);
    texture->normalized = repeats || texture->level_count > 1;
    for (int axis = 0; axis < 3; axis++) {
        enum cudaTextureAddressMode mode = description->addressMode[axis];
        if ((unsigned)mode > cudaAddressModeBorder)
            return emu_fail(cudaErrorInvalidValue, "%d is no address mode. " ZERO_IT, (int)mode);
        bool acts = repeats || mode == cudaAddressModeBorder;
        texture->modes[axis] = acts ? mode : cudaAddressModeClamp;
    }
    if (texture->geometry == GEOMETRY_LAYERED_1D) // unlike a plain 1D texture, it has no y at all
        texture->modes[1] = cudaAddressModeClamp;
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *description,
                                    const struct cudaResourceViewDesc *view)
{
    API_CALL();
    if (view)
        emu_unsupported(emu_call.site, "a resource view");
    if (!texture || !resource || !description)
        return emu_fail(cudaErrorInvalidValue, "one of its pointers is NULL");
    emu_host_work.texture_objects++;
    Level levels[MOST_LEVELS];
    Texture made = {
        .live = true, .resource = *resource, .description = *description, .levels = levels};
    cudaError_t status = use_resource(&made);
    if (!status)
        status = use_description(&made);
    if (status)
        return status;
    size_t size = (size_t)made.level_count * sizeof *levels;
    made.levels = memcpy(emu_zeroed(1, size), levels, size);
    made.made_at = emu_call.site;
    made.serial = emu_allocations_made++;
    emu_textures = emu_grow(emu_textures, emu_texture_count, sizeof made);
    emu_textures[emu_texture_count] = made;
    *texture = ++emu_texture_count;
    return cudaSuccess;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource)
{
    API_CALL();
    if (resource && resource->resType != cudaResourceTypeArray)
        return emu_fail(cudaErrorInvalidValue, "a surface is made only of a CUDA array");
    cudaError_t status =
        cudaCreateTextureObject(surface, resource, &(struct cudaTextureDesc){0}, NULL);
    if (!status)
        emu_find_texture(*surface)->is_surface = true;
    return status;
}

static cudaError_t no_such_object(void)
{
    return emu_fail(cudaErrorInvalidValue, "the object was never created, or is destroyed");
}

void emu_destroy_texture(Texture *texture)
{
    texture->live = false;
    free(texture->levels);
    texture->levels = NULL;
}

void emu_destroy_textures(void)
{
    for (size_t i = 0; i < emu_texture_count; i++)
        emu_destroy_texture(&emu_textures[i]);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture)
{
    API_CALL();
    Texture *found = emu_find_texture(texture);
    if (!found)
        return texture ? no_such_object() : cudaSuccess;
    const Work *user = emu_pending_work(found->last_use);
    if (user)
        emu_warn("texture-in-use", emu_call.site,
                 "This %s is destroyed while %s, launched at %s, may still be using it. On a card "
                 "a launch returns at once, so call cudaDeviceSynchronize first.",
                 found->is_surface ? "surface" : "texture", user->name,
                 emu_site_name(user->site).text);
    emu_destroy_texture(found);
    return cudaSuccess;
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface)
{
    API_CALL();
    return cudaDestroyTextureObject(surface);
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t texture)
{
    API_CALL();
    const Texture *found = emu_find_texture(texture);
    return found ? ANSWER(resource, found->resource) : no_such_object();
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface)
{
    API_CALL();
    return cudaGetTextureObjectResourceDesc(resource, surface);
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *description,
                                            cudaTextureObject_t texture)
{
    API_CALL();
    const Texture *found = emu_find_texture(texture);
    return found ? ANSWER(description, found->description) : no_such_object();
}
