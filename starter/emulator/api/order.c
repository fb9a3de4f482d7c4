// Each stream has a vector clock. The legacy default stream waits for every blocking stream, and
// they all wait for it.

#include "api/order.h"

#include "profile/hooks.h"

#include "checks/pending.h"
#include "execution/engine.h"

Moment emu_host_moment;

static Moment legacy_end, blocking_end, all_end;
static uint64_t issued;
static unsigned queues_made; // the legacy one has the first track, and these the next

static void join(Moment *moment, const Moment *other)
{
    for (unsigned track = 0; track < TRACKS && track <= queues_made; track++)
        if (other->ended[track] > moment->ended[track])
            moment->ended[track] = other->ended[track];
}

Queue emu_new_queue(QueueKind kind)
{
    return (Queue){.kind = kind, .track = 1 + queues_made++ % (TRACKS - 1)};
}

Ticket emu_enqueue(Queue *queue, const Moment *after)
{
    join(&queue->end, &emu_host_moment);
    if (after)
        join(&queue->end, after);
    if (queue->kind != QUEUE_NON_BLOCKING)
        join(&queue->end, queue->kind == QUEUE_LEGACY ? &blocking_end : &legacy_end);
    queue->end.ended[queue->track] = ++issued;

    if (queue->kind == QUEUE_LEGACY)
        legacy_end = queue->end;
    if (queue->kind != QUEUE_NON_BLOCKING)
        join(&blocking_end, &queue->end);
    join(&all_end, &queue->end);
    return (Ticket){queue->track, issued};
}

void emu_wait_until(const Moment *moment)
{
    emu_profile_wait();
    join(&emu_host_moment, moment);
    emu_forget_ended_work();
    emu_flush_printf();
}

void emu_wait_for_device(void)
{
    emu_wait_until(&all_end);
}

void emu_wait_for_call_queue(void)
{
    Queue *queue = emu_call_queue();
    emu_enqueue(queue, NULL);
    emu_wait_until(&queue->end);
}
