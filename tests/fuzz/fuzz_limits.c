// A file of timing limits is refused with a reason, or survives being written and read.

#include <string.h>

#include "course/limits_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    LimitsFile limits = {0}, again = {0};
    Error error = {0};
    const char *path = fuzz_file("limits.ini", data, size);
    if (limits_file_read(&arena, path, &limits, &error)) {
        REQUIRE(limits_file_write(path, &limits, &error));
        REQUIRE(limits_file_read(&arena, path, &again, &error) && again.count == limits.count);
    } else {
        REQUIRE(error.status == EXIT_BAD_INPUT && strstr(error.message, "limits.ini"));
    }
    arena_free(&arena);
    return 0;
}
