// A course file is refused with a reason, or loads, and then so does its rewritten copy.

#include <string.h>

#include "course/course_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Course course, copy;
    Error error = {0};
    if (course_load(&arena, fuzz_file("course.ini", data, size), &course, &error)) {
        const char *text = course_rewritten(&arena, &course, (const char *const[]){NULL});
        const char *path = fuzz_file("course.ini", (const uint8_t *)text, strlen(text));
        REQUIRE(course_load(&arena, path, &copy, &error));
        REQUIRE(copy.catalog.count == course.catalog.count && copy.seed == course.seed);
        REQUIRE(copy.deadline.due.seconds == course.deadline.due.seconds);
    } else {
        REQUIRE(error.status == EXIT_BAD_INPUT && error.message[0]);
    }
    arena_free(&arena);
    return 0;
}
