// Fibers for x86-64 and AArch64. A switch saves the registers that a call must preserve.

#include "execution/fiber.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { GUARD_SIZE = 64 * 1024 };

// A new fiber's stack looks as if it had been suspended in emu_fiber_start, with `entry` in a saved
// register. That frame tells debuggers that the call chain ends there.
void emu_fiber_start(void);

#if defined(__x86_64__)
enum { FRAME_WORDS = 7, ENTRY_WORD = 4, RETURN_WORD = 6 };
__asm__(".pushsection .text\n"
        ".globl emu_fiber_switch, emu_fiber_start\n"
        ".type emu_fiber_switch, @function\n"
        "emu_fiber_switch:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov (%rsi), %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".type emu_fiber_start, @function\n"
        "emu_fiber_start:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined %rip\n"
        "    call *%rbx\n"
        "    ud2\n"
        "    .cfi_endproc\n"
        ".popsection");
#elif defined(__aarch64__)
enum { FRAME_WORDS = 20, ENTRY_WORD = 0, RETURN_WORD = 11 };
__asm__(".pushsection .text\n"
        ".globl emu_fiber_switch, emu_fiber_start\n"
        ".balign 4\n"
        ".type emu_fiber_switch, %function\n"
        "emu_fiber_switch:\n"
        "    stp x19, x20, [sp, #-160]!\n"
        "    stp x21, x22, [sp, #16]; stp x23, x24, [sp, #32]; stp x25, x26, [sp, #48]\n"
        "    stp x27, x28, [sp, #64]; stp x29, x30, [sp, #80]; stp d8, d9, [sp, #96]\n"
        "    stp d10, d11, [sp, #112]; stp d12, d13, [sp, #128]; stp d14, d15, [sp, #144]\n"
        "    mov x2, sp; str x2, [x0]\n"
        "    ldr x2, [x1]; mov sp, x2\n"
        "    ldp x21, x22, [sp, #16]; ldp x23, x24, [sp, #32]; ldp x25, x26, [sp, #48]\n"
        "    ldp x27, x28, [sp, #64]; ldp x29, x30, [sp, #80]; ldp d8, d9, [sp, #96]\n"
        "    ldp d10, d11, [sp, #112]; ldp d12, d13, [sp, #128]; ldp d14, d15, [sp, #144]\n"
        "    ldp x19, x20, [sp], #160\n"
        "    ret\n"
        ".type emu_fiber_start, %function\n"
        "emu_fiber_start:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined x30\n"
        "    blr x19\n"
        "    brk #0\n"
        "    .cfi_endproc\n"
        ".popsection");
#else
#error "The emulator runs on x86-64 and AArch64."
#endif

uintptr_t emu_stacks = (uintptr_t)1 << 62; // nowhere, until the first launch

static Fiber fibers[FIBER_COUNT], *spare[FIBER_COUNT];
static size_t made, spare_count;

static _Noreturn void no_room(void)
{
    perror("The emulator cannot make a stack for a thread");
    _Exit(EXIT_FAILURE);
}

static Fiber *make_fiber(void)
{
    if (!made) {
        void *room = mmap(NULL, (size_t)FIBER_COUNT * FIBER_STACK_SIZE, PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (room == MAP_FAILED)
            no_room();
        emu_stacks = (uintptr_t)room;
    }
    void *stack = (void *)(emu_stacks + made * FIBER_STACK_SIZE + GUARD_SIZE);
    if (mprotect(stack, FIBER_STACK_SIZE - GUARD_SIZE, PROT_READ | PROT_WRITE) != 0)
        no_room();
    return &fibers[made++];
}

Fiber *emu_fiber_take(void (*entry)(void))
{
    Fiber *fiber = spare_count ? spare[--spare_count] : make_fiber();

    // The tops are staggered, or they would all compete for the same lines of the cache.
    size_t index = (size_t)(fiber - fibers);
    uintptr_t top = emu_stacks + (index + 1) * FIBER_STACK_SIZE - index % 64 * 320;
    uintptr_t *frame = (uintptr_t *)top - FRAME_WORDS;
    memset(frame, 0, FRAME_WORDS * sizeof *frame);
    frame[ENTRY_WORD] = (uintptr_t)entry;
    frame[RETURN_WORD] = (uintptr_t)emu_fiber_start;
    fiber->stack_pointer = frame;
    return fiber;
}

void emu_fiber_give_back(Fiber *fiber)
{
    spare[spare_count++] = fiber;
}

void emu_fiber_give_all_back(void)
{
    for (spare_count = 0; spare_count < made; spare_count++)
        spare[spare_count] = &fibers[made - 1 - spare_count];
}
