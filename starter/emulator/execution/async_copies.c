// The __pipeline copies. The bytes move at once, but the checks hold them to be on their way until
// the thread waits for their batch.

#include <string.h>

#include "checks/access.h"
#include "checks/findings.h"
#include "checks/races.h"
#include "execution/grid.h"

typedef struct {
    uintptr_t dst;
    size_t size, batch;
    Site site;
} Copy;

typedef struct {
    Copy *copies;
    size_t count, room_for, batches;
} Queue;

static Queue queues[MOST_THREADS];
static bool any_queued;

void emu_forget_async_copies(void)
{
    for (size_t t = 0; t < MOST_THREADS && any_queued; t++)
        queues[t].count = queues[t].batches = 0;
    any_queued = false;
}

static void check_copy(uintptr_t dst, uintptr_t src, size_t size, size_t zeros, Site site)
{
    if (size > zeros)
        emu_check_access(src, size - zeros, ACCESS_READ, site);
    emu_check_access(dst, size, ACCESS_WRITE | ACCESS_IN_FLIGHT, site);

    Queue *queue = &queues[emu_grid.thread];
    if (queue->count == queue->room_for)
        queue->copies = emu_grow(queue->copies, queue->room_for++, sizeof(Copy));
    queue->copies[queue->count++] = (Copy){dst, size, queue->batches, site};
    any_queued = true;
}

void __emu_copy_async(void *dst, const void *src, size_t size, size_t zeros)
{
    const Region *to = emu_region_near(dst);
    if ((size != 4 && size != 8 && size != 16) || zeros > size || !to ||
        to->space != SPACE_SHARED) {
        emu_report_in_thread("crash", CALLER,
                             "__pipeline_memcpy_async copies 4, 8 or 16 bytes into shared memory");
        emu_stop_kernel(cudaErrorIllegalInstruction);
    }
    if ((uintptr_t)dst % size || (uintptr_t)src % size)
        emu_misaligned((uintptr_t)((uintptr_t)dst % size ? dst : src), size, CALLER);
    if (emu_checking)
        check_copy((uintptr_t)dst, (uintptr_t)src, size, zeros, CALLER);
    memmove(dst, src, size - zeros);
    memset((char *)dst + size - zeros, 0, zeros);
}

void __emu_copy_commit(void)
{
    queues[emu_grid.thread].batches++;
}

void __emu_copy_wait(size_t batches_left)
{
    Queue *queue = &queues[emu_grid.thread];
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        Copy copy = queue->copies[i];
        if (copy.batch + batches_left < queue->batches)
            emu_races_copy_arrived(copy.dst, copy.size, copy.site);
        else
            queue->copies[kept++] = copy;
    }
    queue->count = kept;
}
