// Built files, kept under the hash of everything that went into them. An entry appears in one step,
// so any number of gradings can share a cache. A cache that cannot be used only costs time.

#ifndef COMPILE_CACHE_H
#define COMPILE_CACHE_H

#include <stdbool.h>

#include "util/arena.h"

typedef struct {
    const char *folder; // NULL keeps nothing
    const char *kit;    // the hash of the program and of the headers and sources that builds use
} Cache;

// The user's cache. Entries that have not been used for two weeks are removed.
Cache cache_open(Arena *arena);

// One of its folders, for files that another program writes, or NULL.
const char *cache_folder(Arena *arena, const char *name);

// The name of the entry for what `recipe` describes, built with this kit.
const char *cache_key(Arena *arena, const Cache *cache, const void *recipe, size_t size);

// Copies an entry to `path`, and is true, if there is one.
bool cache_fetch(const Cache *cache, const char *key, const char *path);
void cache_store(const Cache *cache, const char *key, const char *path);

#endif
