// Weighing a process tree through /proc.

#include "sandbox/memory_use.h"

#include <stdlib.h>
#include <unistd.h>

#include "util/files.h"

// The numbers in a file of /proc. A process that has just ended has none.
static Strings read_numbers(Arena *arena, const char *path)
{
    Text text = {.arena = arena};
    Error ignored;
    file_read(path, 1 << 20, &text, &ignored);
    return split(arena, text_string(&text), " ");
}

size_t memory_in_use(pid_t process)
{
    Arena arena = {0};
    Strings tree = {.arena = &arena};
    strings_add(&tree, arena_printf(&arena, "%ld", (long)process));
    size_t pages = 0;
    for (size_t i = 0; i < tree.count; i++) {
        const char *id = tree.items[i];
        Strings sizes = read_numbers(&arena, arena_printf(&arena, "/proc/%s/statm", id));
        if (sizes.count > 1)
            pages += strtoul(sizes.items[1], NULL, 10);
        const char *children = arena_printf(&arena, "/proc/%s/task/%s/children", id, id);
        strings_add_each(&tree, read_numbers(&arena, children).items);
    }
    arena_free(&arena);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}
