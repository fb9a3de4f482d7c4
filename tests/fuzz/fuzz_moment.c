// Any text that is taken for a moment means the same moment when it is printed and read again.

#include "course/deadline.h"
#include "fuzz.h"
#include "util/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Moment moment, again;
    if (moment_parse(arena_copy(&arena, data, size), 0, &moment)) {
        REQUIRE(moment_parse(moment_text(&arena, moment.seconds, moment.zone), 0, &again));
        REQUIRE(again.seconds == moment.seconds && again.zone == moment.zone);
    }
    arena_free(&arena);
    return 0;
}
