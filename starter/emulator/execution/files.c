// Warps' files. The rows that are the same all through a launch are filled once, so a kernel
// without barriers runs all its warps in one file, which stays in the processor's nearest cache.

#include <stdlib.h>
#include <string.h>

#include "execution/executor.h"

enum { CACHE_LINE = 64 };

static void fill(char *file, size_t row, uint32_t value)
{
    uint32_t *lanes = (uint32_t *)(file + row * ROW_BYTES);
    for (unsigned lane = 0; lane < LANES; lane++)
        lanes[lane] = value;
}

static void fill_axes(char *file, Given first, unsigned x, unsigned y, unsigned z)
{
    fill(file, first, x);
    fill(file, first + 1, y);
    fill(file, first + 2, z);
}

static void fill_parameters(char *file, const Launch *launch)
{
    for (size_t i = 0; i < launch->kernel->parameter_count; i++) {
        const Slot *slot = &launch->program->slots[FIRST_PARAMETER_SLOT + i];
        for (size_t done = 0; done < slot->size; done += 4) {
            uint32_t word = 0;
            memcpy(&word, (const char *)launch->arguments[i] + done,
                   slot->size - done < 4 ? slot->size - done : 4);
            fill(file, row_of_slot(slot, done) / ROW_BYTES, word);
        }
    }
}

static char *aligned(char *memory)
{
    return memory + -(uintptr_t)memory % CACHE_LINE;
}

static void add_file(Files *files, const Launch *launch)
{
    const Program *program = launch->program;
    dim3 block = launch->shape.block, grid = launch->shape.grid;
    files->all = emu_grow(files->all, files->count, sizeof *files->all);
    files->unused = emu_grow(files->unused, files->count, sizeof *files->unused);
    files->all[files->count] = emu_zeroed(program->row_count + 1, ROW_BYTES);
    char *file = aligned(files->all[files->count]);
    files->unused[files->unused_count++] = files->count++;

    fill_axes(file, GIVEN_BLOCK_SIZE_X, block.x, block.y, block.z);
    fill_axes(file, GIVEN_GRID_SIZE_X, grid.x, grid.y, grid.z);
    for (uint32_t lane = 0; lane < LANES; lane++)
        ((uint32_t *)file)[(size_t)GIVEN_LANE * LANES + lane] = lane;
    fill(file, GIVEN_DYNAMIC_SHARED, (uint32_t)launch->shape.shared_bytes);
    fill(file, GIVEN_WORKSPACE_HIGH, (uint32_t)(launch->workspace >> 32));
    fill(file, GIVEN_WORKSPACE_LOW, (uint32_t)launch->workspace);
    for (size_t i = 0; i < program->constant_count; i++)
        fill(file, FIRST_CONSTANT_ROW + i, program->constants[i]);
    fill_parameters(file, launch);
}

void take_file(Warp *warp)
{
    const Block *block = warp->block;
    const Launch *launch = block->launch;
    Files *files = block->files;
    if (!files->unused_count)
        add_file(files, launch);
    warp->file_number = files->unused[--files->unused_count];
    char *file = warp->file = aligned(files->all[warp->file_number]);

    uint32_t used = launch->program->givens_used;
    const unsigned index[] = {block->index.x, block->index.y, block->index.z};
    for (size_t axis = 0; axis < 3; axis++) {
        if (used >> (GIVEN_THREAD_X + axis) & 1)
            launch->code->copy(row_in(warp, (Row)(GIVEN_THREAD_X + axis) * ROW_BYTES),
                               &launch->thread_indexes[axis][warp->first_thread]);
        if (*row_in(warp, (Row)(GIVEN_BLOCK_X + axis) * ROW_BYTES) != index[axis])
            fill(file, GIVEN_BLOCK_X + axis, index[axis]);
    }
    if (used >> GIVEN_WARP & 1)
        fill(file, GIVEN_WARP, warp->first_thread / LANES);
    if (launch->program->routine_count)
        memset(warp->stack_top, 0, sizeof warp->stack_top);
}

void give_back_file(Warp *warp)
{
    Files *files = warp->block->files;
    files->unused[files->unused_count++] = warp->file_number;
    warp->file = NULL;
}

void free_files(Files *files)
{
    for (unsigned i = 0; i < files->count; i++)
        free(files->all[i]);
    free(files->all);
    free(files->unused);
}
