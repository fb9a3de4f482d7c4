// Deciding what a job can see: the system's programs, what it says that it needs, and its folder.

#include "instructor/confinement/view.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "util/files.h"
#include "util/kit.h"

// Patterns as the shell has them, between spaces.
static const struct {
    Access access;
    bool gpu_only;
    const char *patterns;
} system_places[] = {
    {READABLE, false, "/usr /bin /sbin /lib /lib32 /lib64 /nix/store"},
    {READABLE, false, "/etc/alternatives /etc/ld.so.cache /etc/nvcc.profile /etc/clang"},
    {HIDDEN, false, "/usr/src /usr/local/src /usr/lib/interlab /usr/local/lib/interlab"},
    {READABLE, false, "/sys/kernel/mm/transparent_hugepage"}, // or malloc takes small pages
    {DEVICE, false, "/dev/null /dev/zero /dev/urandom"},
    {READABLE, true, "/sys"},
    {DEVICE, true, "/dev/nvidia* /dev/dxg"},
};

bool path_within(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

bool view_shows(const View *view, const char *path)
{
    for (size_t i = view->count; i-- > 0;)
        if (path_within(path, view->places[i].path))
            return view->places[i].access != HIDDEN;
    return false;
}

// Keeps the places in order of length. Of two with one path, the later decides.
static void insert(Arena *arena, View *view, Place place)
{
    view->places = arena_grow(arena, view->places, view->count, sizeof *view->places);
    size_t at = view->count++;
    for (; at && strlen(view->places[at - 1].path) > strlen(place.path); at--)
        view->places[at] = view->places[at - 1];
    view->places[at] = place;
}

// Without "." or extra slashes. NULL unless it is absolute and has no "..".
static const char *tidied(Arena *arena, const char *path)
{
    Strings parts = split(arena, path, "/");
    Text text = {.arena = arena};
    for (size_t i = 0; i < parts.count; i++)
        if (strcmp(parts.items[i], ".") != 0)
            text_printf(&text, "/%s", parts.items[i]);
    return path[0] == '/' && !strings_contain(&parts, "..") ? text.bytes : NULL;
}

// A path that leads through a link has to work under both of its names.
static void add(Arena *arena, View *view, Access access, const char *path)
{
    const char *real = path ? path_absolute(arena, path) : NULL;
    if (!real)
        return;
    insert(arena, view, (Place){access, real});
    const char *alias = access == READABLE ? tidied(arena, path) : NULL;
    if (alias && strcmp(alias, real) != 0)
        insert(arena, view, (Place){READABLE, alias});
}

static void add_each(Arena *arena, View *view, Access access, const char *const *paths)
{
    for (; paths && *paths; paths++)
        add(arena, view, access, *paths);
}

static void add_system(Arena *arena, View *view, bool uses_gpu)
{
    for (size_t i = 0; i < COUNT_OF(system_places); i++) {
        if (system_places[i].gpu_only && !uses_gpu)
            continue;
        Strings patterns = split(arena, system_places[i].patterns, " ");
        for (size_t j = 0; j < patterns.count; j++) {
            glob_t found = {0};
            glob(patterns.items[j], 0, NULL, &found);
            for (size_t k = 0; k < found.gl_pathc; k++)
                add(arena, view, system_places[i].access, arena_strdup(arena, found.gl_pathv[k]));
            globfree(&found);
        }
    }
}

// A compiler in PREFIX/bin needs the rest of PREFIX, unless that is somebody's whole home.
static void add_program(Arena *arena, View *view, const char *program)
{
    const char *bin = path_parent(arena, program);
    const char *prefix = path_parent(arena, bin);
    const char *home = getenv("HOME");
    bool is_installation = strcmp(path_name(bin), "bin") == 0 && strcmp(prefix, "/") != 0 &&
                           !(home && path_within(home, prefix));
    add(arena, view, READABLE, is_installation ? prefix : program);
}

// Drops each place that changes nothing, such as a hidden one that nothing shows.
static View simplified(Arena *arena, const View *view)
{
    View simple = {0};
    for (const Place *place = view->places; place < view->places + view->count; place++) {
        bool shown = view_shows(&simple, place->path);
        if (place->access == HIDDEN ? shown : place->access != READABLE || !shown)
            insert(arena, &simple, *place);
    }
    return simple;
}

View view_for(Arena *arena, const Confinement *confinement, const Process *process,
              const char *program)
{
    View view = {0};
    add_system(arena, &view, process->uses_gpu);
    add_each(arena, &view, READABLE, confinement->libraries.items);
    add_each(arena, &view, READABLE, process->readable);
    add_program(arena, &view, program);
    const char *real_program = path_absolute(arena, program);
    if (real_program)
        add_program(arena, &view, real_program);
    add(arena, &view, READABLE, kit_built(arena, "warden"));

    add(arena, &view, HIDDEN, kit_path(arena, "."));
    add(arena, &view, HIDDEN, confinement->scratch);
    add_each(arena, &view, HIDDEN, confinement->hidden);
    add(arena, &view, WRITABLE, process->folder);
    return simplified(arena, &view);
}
