// Memory with one owner. Whatever a function takes from an arena lasts until arena_free, so a
// function that is handed an arena returns nothing that its caller has to free.
// An arena belongs to one thread at a time. Running out of memory ends the program.

#ifndef UTIL_ARENA_H
#define UTIL_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Starts as {0}.
typedef struct {
    struct ArenaBlock *newest;
} Arena;

// Zeroed room for `count` items.
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

// Makes room for one more item, zeroed, in an array that only ever grew by this call:
//     list = arena_grow(arena, list, count, sizeof *list);
//     list[count++] = item;
void *arena_grow(Arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

// A copy with a zero byte after it.
void *arena_copy(Arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));
char *arena_strdup(Arena *arena, const char *text) __attribute__((returns_nonnull));
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Frees everything, and leaves the arena ready for more.
void arena_free(Arena *arena);

#endif
