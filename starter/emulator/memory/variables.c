// __device__, __constant__ and __shared__ variables. The rewriter has each one announce itself.

#include <stdio.h>
#include <stdlib.h>

#include "checks/findings.h"
#include "checks/shadow.h"
#include "execution/grid.h"

#define TEXT_OF(macro) SPELLED(macro)
#define SPELLED(text) #text

enum { NEARBY = 1024 }; // device variables are aligned to this, so a short overrun hits no other

enum { MOST_VARIABLES = 16384 };

// It never moves, since the checks on other host threads read it without the lock.
static Region *variables[MOST_VARIABLES];
static size_t variable_count;

static _Alignas(1024) char dynamic_room[2 * __EMU_SHARED_MARGIN + MOST_SHARED_BYTES]
    __attribute__((used));
__asm__(".globl __emu_dynamic_shared\n"
        ".set __emu_dynamic_shared, dynamic_room + " TEXT_OF(__EMU_SHARED_MARGIN));

Region *emu_add_variable(Space space, const void *address, size_t size, const char *name)
{
    Region *region = emu_zeroed(1, sizeof *region);
    *region = (Region){.start = (char *)address, .size = size, .space = space, .is_variable = true};
    snprintf(region->name, sizeof region->name, "%s", name);
    if (variable_count == MOST_VARIABLES)
        emu_unsupported(0, "more than %d variables in device memory", MOST_VARIABLES);
    variables[variable_count] = region;
    __atomic_add_fetch(&variable_count, 1, __ATOMIC_RELEASE);
    return region;
}

void emu_remove_variable(Region *region)
{
    for (size_t i = 0; i < variable_count; i++)
        if (variables[i] == region)
            variables[i] = variables[--variable_count];
    emu_drop_shadow(region);
    free(region);
}

Region *emu_next_variable(size_t *cursor)
{
    return *cursor < variable_count ? variables[(*cursor)++] : NULL;
}

Region *emu_variable_near(uintptr_t address)
{
    for (size_t i = variable_count; i-- > 0;)
        if (address - (uintptr_t)variables[i]->start < variables[i]->size)
            return variables[i];

    Region *nearest = NULL;
    size_t least = NEARBY;
    for (size_t i = 0; i < variable_count; i++) {
        Region *region = variables[i];
        uintptr_t start = (uintptr_t)region->start;
        if (region->space == SPACE_SHARED && emu_in_margin(region, address, 1))
            return region;
        size_t gap = address < start ? start - address : address - start - region->size;
        if (gap < least && region->space != SPACE_PINNED)
            nearest = region, least = gap;
    }
    return nearest;
}

int __emu_variable(const volatile void *address, size_t size, size_t element_size, const char *name,
                   int space)
{
    static const Space spaces[] = {[__EMU_DEVICE] = SPACE_DEVICE,
                                   [__EMU_CONSTANT] = SPACE_CONSTANT,
                                   [__EMU_MANAGED] = SPACE_MANAGED,
                                   [__EMU_SHARED] = SPACE_SHARED};
    Region *region = emu_variable_near((uintptr_t)address);
    if (!region || region->start != address) {
        region = emu_add_variable(spaces[space], (const void *)address, size, name);
        region->element_size = element_size;
    }
    if (space == __EMU_SHARED && emu_in_kernel && region->launch_seen != emu_grid.launch_number) {
        region->launch_seen = emu_grid.launch_number;
        emu_use_static_shared(size, CALLER);
    }
    return 0;
}

void emu_set_dynamic_shared(size_t size)
{
    static Region *region;
    if (!region)
        region = emu_add_variable(SPACE_SHARED, dynamic_room + __EMU_SHARED_MARGIN, 0,
                                  "dynamic shared memory");
    if (region->size != size)
        emu_drop_shadow(region);
    region->size = size;
}

static Region *find_symbol(const void *symbol)
{
    Region *region = emu_region_at(symbol);
    if (region && region->is_variable && region->start == symbol && region->space != SPACE_SHARED &&
        region->space != SPACE_PINNED)
        return region;
    emu_fail(cudaErrorInvalidSymbol,
             "it takes a __device__ or __constant__ variable itself, not its address or its name");
    return NULL;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    API_CALL();
    Region *region = find_symbol(symbol);
    if (!region)
        return cudaErrorInvalidSymbol;
    region->address_given = true;
    *pointer = region->start;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    API_CALL();
    const Region *region = find_symbol(symbol);
    if (!region)
        return cudaErrorInvalidSymbol;
    *size = region->size;
    return cudaSuccess;
}

static cudaError_t copy_symbol(const void *symbol, size_t offset, void *dst, const void *src,
                               size_t size, enum cudaMemcpyKind kind)
{
    Region *region = find_symbol(symbol);
    if (!region)
        return cudaErrorInvalidSymbol;
    if (offset > region->size || size > region->size - offset)
        return emu_fail(cudaErrorInvalidValue,
                        "%zu bytes from byte %zu on do not fit in %s, of %zu", size, offset,
                        region->name, region->size);
    bool to_symbol = dst == symbol;
    if (kind == cudaMemcpyHostToHost ||
        kind == (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice))
        return emu_fail(cudaErrorInvalidMemcpyDirection, "the variable is on the device");

    bool given = region->address_given;
    region->address_given = true;
    cudaError_t status = to_symbol ? cudaMemcpy(region->start + offset, src, size, kind)
                                   : cudaMemcpy(dst, region->start + offset, size, kind);
    region->address_given = given;
    return status;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    API_CALL();
    return copy_symbol(symbol, offset, (void *)symbol, src, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    API_CALL();
    return copy_symbol(symbol, offset, dst, symbol, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream)
{
    API_CALL();
    REQUIRE_STREAM(stream);
    return cudaMemcpyToSymbol(symbol, src, size, offset, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    API_CALL();
    REQUIRE_STREAM(stream);
    return cudaMemcpyFromSymbol(dst, symbol, size, offset, kind);
}
