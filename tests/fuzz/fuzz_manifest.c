// A manifest is refused with a reason, or gives exercises that each have a name.

#include <string.h>

#include "course/catalog.h"
#include "fuzz.h"
#include "util/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Catalog catalog = {0};
    Error error = {0};
    const char *folder = path_parent(&arena, fuzz_file("manifest.ini", data, size));
    if (!catalog_add_chapter(&arena, &catalog, folder, &error))
        REQUIRE(error.status == EXIT_BAD_INPUT && strstr(error.message, "manifest.ini"));
    for (size_t i = 0; i < catalog.count; i++)
        REQUIRE(catalog.exercises[i].name[0]);
    arena_free(&arena);
    return 0;
}
