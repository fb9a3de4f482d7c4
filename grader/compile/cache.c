// The cache of built files.

#include "compile/cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "util/files.h"
#include "util/kit.h"
#include "util/sha256.h"
#include "util/xdg.h"

enum { DAY = 24 * 60 * 60, KEPT_DAYS = 14, LARGEST_ENTRY = 64 << 20 };

static void describe_file(Text *text, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        text_printf(text, "%s %lld %lld.%ld\n", path_name(path), (long long)status.st_size,
                    (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static const char *hash_kit(Arena *arena)
{
    Text text = {.arena = arena};
    describe_file(&text, "/proc/self/exe");
    Strings paths = {.arena = arena};
    STRINGS_ADD(&paths, kit_path(arena, "starter/include"), kit_path(arena, "starter/harness"),
                kit_path(arena, "starter/emulator/include"));
    for (size_t i = 0; i < paths.count; i++) {
        Strings names = {.arena = arena};
        Error ignored;
        if (!is_folder(paths.items[i]))
            describe_file(&text, paths.items[i]);
        else if (folder_list(paths.items[i], &names, &ignored))
            for (size_t j = 0; j < names.count; j++)
                strings_add(&paths, path_join(arena, paths.items[i], names.items[j]));
    }
    return sha256(arena, text_string(&text), text.length);
}

static bool older_than(const char *path, int days)
{
    struct stat status;
    return stat(path, &status) != 0 || time(NULL) - status.st_mtime > (time_t)days * DAY;
}

// At most once a day.
static void prune(Arena *arena, const char *folder)
{
    const char *stamp = path_join(arena, folder, "pruned");
    Strings names = {.arena = arena};
    Error ignored;
    if (!older_than(stamp, 1) || !file_write(stamp, "", 0, &ignored) ||
        !folder_list(folder, &names, &ignored))
        return;
    for (size_t i = 0; i < names.count; i++)
        if (older_than(path_join(arena, folder, names.items[i]), KEPT_DAYS))
            unlink(path_join(arena, folder, names.items[i]));
}

const char *cache_folder(Arena *arena, const char *name)
{
    const char *base = xdg_cache_folder(arena);
    const char *folder = base ? path_join(arena, base, name) : NULL;
    Error ignored;
    if (!folder || !folder_make(folder, &ignored))
        return NULL;
    prune(arena, folder);
    return path_absolute(arena, folder);
}

Cache cache_open(Arena *arena)
{
    const char *folder = cache_folder(arena, "builds");
    return (Cache){folder, folder ? hash_kit(arena) : NULL};
}

const char *cache_key(Arena *arena, const Cache *cache, const void *recipe, size_t size)
{
    Text text = {.arena = arena};
    text_printf(&text, "%s\n", cache->folder ? cache->kit : "");
    text_append(&text, recipe, size);
    return sha256(arena, text.bytes, text.length);
}

// An entry ends with the hash of its contents, so one that a power cut has damaged is not used.
enum { HASH_LENGTH = 64 };

bool cache_fetch(const Cache *cache, const char *key, const char *path)
{
    if (!cache->folder)
        return false;
    Arena arena = {0};
    Text entry = {.arena = &arena};
    Error ignored;
    const char *entry_path = path_join(&arena, cache->folder, key);
    bool found = file_read(entry_path, LARGEST_ENTRY, &entry, &ignored) &&
                 entry.length >= HASH_LENGTH &&
                 starts_with(entry.bytes + entry.length - HASH_LENGTH,
                             sha256(&arena, entry.bytes, entry.length - HASH_LENGTH)) &&
                 file_write(path, entry.bytes, entry.length - HASH_LENGTH, &ignored);
    if (found)
        utimensat(AT_FDCWD, entry_path, NULL, 0);
    arena_free(&arena);
    return found;
}

void cache_store(const Cache *cache, const char *key, const char *path)
{
    Arena arena = {0};
    Text entry = {.arena = &arena};
    Error ignored;
    if (cache->folder && !is_link(path) && file_read(path, LARGEST_ENTRY, &entry, &ignored)) {
        text_append(&entry, sha256(&arena, entry.bytes, entry.length), HASH_LENGTH);
        file_write(path_join(&arena, cache->folder, key), entry.bytes, entry.length, &ignored);
    }
    arena_free(&arena);
}
