// Runs a fuzzer's function once on each file that is named, without libFuzzer.

#include "fuzz.h"
#include "util/files.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        Arena arena = {0};
        Error error = {0};
        Text input = {.arena = &arena};
        fprintf(stderr, "%s\n", argv[i]);
        REQUIRE(file_read(argv[i], 1 << 24, &input, &error));
        LLVMFuzzerTestOneInput((const uint8_t *)text_string(&input), input.length);
        arena_free(&arena);
    }
    return EXIT_SUCCESS;
}
