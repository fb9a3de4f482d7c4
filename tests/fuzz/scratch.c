// Files for the fuzzers, in a folder that is removed when the program ends.

#include "fuzz.h"
#include "util/files.h"

static char folder[] = "/tmp/interlab-fuzz-XXXXXX";

static void remove_folder(void)
{
    folder_remove(folder);
}

const char *fuzz_file(const char *name, const uint8_t *data, size_t size)
{
    static char path[256];
    if (!path[0])
        REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    remove(path); // quicker than truncating it, which some file systems answer with a flush
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    return path;
}
