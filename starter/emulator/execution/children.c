// The device's side of the runtime API. A kernel that calls it runs on one core.

#include "execution/children.h"

#include <stdlib.h>
#include <string.h>

#include "checks/findings.h"
#include "decoder/linker.h"

enum { TAIL_STREAM = 3, OWN_STREAM = 16 }; // cudaStreamTailLaunch, and any that a kernel makes

// A launch, or without a kernel a copy.
typedef struct {
    Kernel *kernel;
    Shape shape;
    Region *buffer; // where the parent stores the arguments, until it launches
    char *bytes;    // and then their copy
    char *to, *from;
    size_t size;
    bool is_tail;
} Work;

typedef struct {
    uint3 block;
    unsigned thread;
} Thread;

// Of the kernel that is running.
static Work *works;
static size_t work_count, first_unlaunched;
static Thread *refused; // those with a launch that failed, which have not asked since
static size_t refused_count;

static Work *add_work(Work work)
{
    works = emu_grow(works, work_count, sizeof *works);
    works[work_count] = work;
    return &works[work_count++];
}

// The offset of each parameter in a buffer, and after the last the buffer's size.
static size_t offset_of(const Kernel *kernel, size_t number)
{
    const PtxFunction *function = function_of(kernel);
    size_t offset = 0;
    for (size_t i = 0; i <= number && i < function->parameter_count; i++) {
        const PtxSymbol *parameter = function->parameters[i];
        offset = (offset + parameter->alignment - 1) / parameter->alignment * parameter->alignment;
        offset += i < number ? parameter->size : 0;
    }
    return offset;
}

static bool card_accepts(const Kernel *kernel, Shape shape)
{
    dim3 grid = shape.grid, block = shape.block;
    uint64_t threads = (uint64_t)block.x * block.y * block.z;
    return grid.x && grid.y && grid.z && grid.x <= INT32_MAX && grid.y <= UINT16_MAX &&
           grid.z <= UINT16_MAX && threads && block.z <= 64 &&
           threads <= (kernel->most_threads ? kernel->most_threads : MOST_THREADS) &&
           kernel->static_shared + shape.shared_bytes <= emu_card.sharedMemPerBlock;
}

// The operands are the kernel, the bytes of shared memory, the grid and the block.
static uint64_t prepare(const Warp *warp, const Op *op, unsigned lane)
{
    uint32_t words[8];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = row_in(warp, op->in[i])[lane];
    Kernel *kernel = kernel_at(words[0]);
    Shape shape = {{words[2], words[3], words[4]}, {words[5], words[6], words[7]}, words[1], false};
    Region *buffer =
        kernel && card_accepts(kernel, shape)
            ? emu_allocate(SPACE_DEVICE, offset_of(kernel, kernel->parameter_count) + 1, op->site)
            : NULL;
    if (buffer)
        return (uintptr_t)add_work((Work){kernel, shape, .buffer = buffer})->buffer->start;
    refused = emu_grow(refused, refused_count, sizeof *refused);
    refused[refused_count++] = (Thread){warp->block->index, warp->first_thread + lane};
    return 0;
}

static uint64_t launch(const Op *op, uint64_t address, uint64_t stream)
{
    while (first_unlaunched < work_count && !works[first_unlaunched].buffer)
        first_unlaunched++;
    for (Work *work = works + first_unlaunched; work < works + work_count; work++) {
        if (!work->buffer || (uintptr_t)work->buffer->start != address)
            continue;
        work->bytes =
            memcpy(emu_zeroed(work->buffer->size, 1), work->buffer->bytes, work->buffer->size);
        work->is_tail = stream == TAIL_STREAM;
        emu_release(work->buffer, op->site);
        work->buffer = NULL;
        return cudaSuccess;
    }
    return cudaErrorInvalidConfiguration;
}

static uint64_t last_error(const Warp *warp, unsigned lane, bool clears)
{
    Thread own = {warp->block->index, warp->first_thread + lane};
    size_t count = refused_count, kept = 0;
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        bool is_own = memcmp(&refused[i], &own, sizeof own) == 0;
        found |= is_own;
        if (!is_own || !clears)
            refused[kept++] = refused[i];
    }
    refused_count = kept;
    return found ? cudaErrorInvalidConfiguration : cudaSuccess;
}

static char *device_bytes(uint64_t address, size_t size)
{
    Region *region = emu_region_at((void *)address);
    size_t offset = region ? address - (uintptr_t)region->start : 0;
    return region && !region->freed && offset <= region->size && size <= region->size - offset
               ? emu_bytes_at(region, (const void *)address)
               : NULL;
}

static uint64_t give_handle(Warp *warp, const Op *op, unsigned lane, uint64_t handle)
{
    move_bytes(warp, op, lane, wide_in(warp, op->in, lane), &handle, sizeof handle, ACCESS_WRITE);
    return handle ? cudaSuccess : cudaErrorMemoryAllocation;
}

uint64_t call_device_runtime(Warp *warp, const Op *op, unsigned lane)
{
    uint64_t given[4] = {0};
    for (size_t i = 0; 2 * i < op->ins; i++)
        given[i] = wide_in(warp, op->in + 2 * i, lane);
    switch (op->variant) {
    case LIBRARY_PREPARE_CHILD:
        return prepare(warp, op, lane);
    case LIBRARY_LAUNCH_CHILD:
        return launch(op, given[0], given[1]);
    case LIBRARY_GET_ERROR:
    case LIBRARY_PEEK_AT_ERROR:
        return last_error(warp, lane, op->variant == LIBRARY_GET_ERROR);
    case LIBRARY_MAKE_HANDLE:
        return give_handle(warp, op, lane, OWN_STREAM);
    case LIBRARY_DEVICE_MALLOC:
        return give_handle(warp, op, lane, allocate_for_kernel(op, given[1]));
    case LIBRARY_COPY_LATER:
        if (!device_bytes(given[0], given[2]) || !device_bytes(given[1], given[2]))
            return cudaErrorInvalidValue;
        add_work((Work){.to = (char *)given[0], .from = (char *)given[1], .size = given[2]});
        return cudaSuccess;
    default: // what only orders work, which runs in order anyway
        return cudaSuccess;
    }
}

static cudaError_t run_work(const Work *work)
{
    if (!work->kernel) {
        char *to = device_bytes((uintptr_t)work->to, work->size);
        const char *from = device_bytes((uintptr_t)work->from, work->size);
        if (!to || !from)
            return cudaErrorIllegalAddress;
        memmove(to, from, work->size);
        return cudaSuccess;
    }
    void **arguments = emu_zeroed(work->kernel->parameter_count + 1, sizeof *arguments);
    for (size_t i = 0; i < work->kernel->parameter_count; i++)
        arguments[i] = work->bytes + offset_of(work->kernel, i);
    cudaError_t fault = emu_run_kernel(work->kernel, &work->shape, arguments);
    free((void *)arguments);
    return fault;
}

cudaError_t run_children(cudaError_t fault)
{
    Work *own = works;
    size_t count = work_count;
    works = NULL;
    work_count = first_unlaunched = refused_count = 0;
    for (int tails = 0; tails < 2; tails++)
        for (size_t i = 0; i < count && !fault; i++)
            if (own[i].is_tail == tails && !own[i].buffer)
                fault = run_work(&own[i]);
    for (size_t i = 0; i < count; i++)
        free(own[i].bytes);
    free(own);
    return fault;
}
