// Fibers: stacks that take turns on one host thread, with no system call to switch.

#ifndef EXECUTION_FIBER_H
#define EXECUTION_FIBER_H

#include <stdbool.h>
#include <stdint.h>

// A card gives a thread at most 512 KiB. The rest is for the checks and the C library.
enum { FIBER_COUNT = 1024, FIBER_STACK_SIZE = 768 * 1024 };

typedef struct Fiber {
    void *stack_pointer;
} Fiber;

extern uintptr_t emu_stacks;

static inline bool emu_on_a_stack(uintptr_t address)
{
    return address - emu_stacks < (uintptr_t)FIBER_COUNT * FIBER_STACK_SIZE;
}

// A fiber that will call `entry`, which must not return.
Fiber *emu_fiber_take(void (*entry)(void));
void emu_fiber_give_back(Fiber *fiber);
void emu_fiber_give_all_back(void);

// Suspends the caller into `from`, and resumes `to`.
void emu_fiber_switch(Fiber *from, Fiber *to);

#endif
