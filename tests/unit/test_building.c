// Reading what compilers and harnesses leave behind, and the cache.

#include <string.h>

#include "compile/bitstream.h"
#include "compile/compiler.h"
#include "compile/symbols.h"
#include "run/run.h"
#include "suite.h"
#include "util/files.h"

static bool points_at(const char *output, const char *file, int line)
{
    BuildRequest request = {.prelude = "prelude.h"};
    BuildResult result = compiler_read_errors(arena, output, &request);
    return result.file && strcmp(result.file, file) == 0 && result.line == line;
}

static void an_error_points_into_the_students_file(void)
{
    CU_ASSERT(points_at("a.cu: In function 'f':\na.cu:12:5: error: expected ';'", "a.cu", 12));
    CU_ASSERT(points_at("a.cu(7): error: identifier \"x\" is undefined", "a.cu", 7));
    CU_ASSERT(points_at("a.cu:9:3:   required from here\n/kit/x.h:40:1: error: no", "a.cu", 9));
    CU_ASSERT(points_at("/kit/x.h:40:1: error: no\na.cu:9:3: note: from here", "a.cu", 9));
    CU_ASSERT(points_at("./prelude.h:2:1: error: no\n./mine.h:3:1: note: here", "mine.h", 3));
}

static void add_record(Text *bytes, RecordKind kind, const void *payload, size_t size)
{
    text_append(bytes, &(RecordHeader){kind, size}, sizeof(RecordHeader));
    text_append(bytes, payload, size);
}

static void records_are_read_as_far_as_they_make_sense(void)
{
    Cases cases = {.arena = arena};
    cases_add(&cases,
              &(Case){.buffers = {{"y", ROLE_OUTPUT, .layout = list_layout(TYPE_FLOAT, 2, 1)}}, 1},
              NULL);
    Text bytes = {.arena = arena};
    add_record(&bytes, RECORD_READY, NULL, 0);
    add_record(&bytes, RECORD_CASE, NULL, 0);
    add_record(&bytes, RECORD_FINDING, &(FindingRecord){"race", "/tmp/x/a.cu", 4, "Two."},
               sizeof(FindingRecord));
    size_t before_output = bytes.length;
    add_record(&bytes, RECORD_OUTPUT, (float[]){1, 2}, 2 * sizeof(float));
    add_record(&bytes, RECORD_DONE, NULL, 0);

    Run run = records_read(arena, &cases, bytes.bytes, bytes.length);
    CU_ASSERT_FATAL(run.done && run.results[0].finished && run.finding_count == 1);
    CU_ASSERT_STRING_EQUAL(run.findings[0].finding.file, "a.cu");
    for (size_t size = 0; size < bytes.length; size++)
        CU_ASSERT(!records_read(arena, &cases, arena_copy(arena, bytes.bytes, size), size).done);

    bytes.length = before_output;
    add_record(&bytes, RECORD_OUTPUT, (float[]){1}, sizeof(float));
    add_record(&bytes, RECORD_DONE, NULL, 0);
    run = records_read(arena, &cases, bytes.bytes, bytes.length);
    CU_ASSERT(!run.done && !run.results[0].finished);
}

static void a_programs_symbols_are_read_and_a_cut_one_is_refused(void)
{
    Text program = {.arena = arena};
    Error error;
    Symbols symbols;
    CU_ASSERT_FATAL(file_read("/proc/self/exe", 1 << 28, &program, &error));
    CU_ASSERT(symbols_read(arena, program.bytes, program.length, "bilinear", &symbols));
    CU_ASSERT(symbols.forbidden && !symbols.defines_function); // this program opens files
    CU_ASSERT(!symbols_read(arena, program.bytes, program.length / 2, "bilinear", &symbols));
}

static void a_damaged_cache_entry_is_not_used(void)
{
    Cache cache = {temporary_folder(), "kit"};
    const char *path = path_join(arena, temporary_folder(), "built");
    const char *key = cache_key(arena, &cache, "recipe", 6);
    Error error;
    CU_ASSERT(!cache_fetch(&cache, key, path) && file_write(path, "code", 4, &error));
    cache_store(&cache, key, path);
    CU_ASSERT(cache_fetch(&cache, key, path));
    CU_ASSERT_STRING_NOT_EQUAL(key,
                               cache_key(arena, &(Cache){cache.folder, "new kit"}, "recipe", 6));
    CU_ASSERT(
        file_write(path_join(arena, cache.folder, key), arena_alloc(arena, 68, 1), 68, &error));
    CU_ASSERT(!cache_fetch(&cache, key, path));
}

static void add_bits(Text *stream, size_t *at, uint64_t value, unsigned width)
{
    for (unsigned i = 0; i < width; i++, ++*at) {
        if (*at % 8 == 0)
            text_append(stream, "", 1);
        ((unsigned char *)stream->bytes)[*at / 8] |= (unsigned char)((value >> i & 1) << *at % 8);
    }
}

// Block 8, with an abbreviation for a blob, a record of that form, and a plain record of this code.
static Text stream_with(unsigned code)
{
    const unsigned fields[][2] = {
        {0x48435043, 32}, {1, 2},
        {8, 8},           {3, 4},
        {0, 18},          {0, 32}, // the block
        {2, 3},           {1, 5},
        {0, 1},           {5, 3}, // the abbreviation
        {4, 3},           {2, 6},
        {0, 11},          {0xffff, 32}, // the blob
        {3, 3},           {32 | code % 32, 6},
        {code / 32, 6},   {1, 6},
        {7, 6}, // the record
    };
    Text stream = {.arena = arena};
    size_t at = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        add_bits(&stream, &at, fields[i][0], fields[i][1]);
    return stream;
}

static void only_the_wanted_record_of_a_bitstream_is_disabled(void)
{
    Text stream = stream_with(64), disabled = stream_with(1023);
    CU_ASSERT(!bitstream_disable_record(&stream, 8, 65) &&
              !bitstream_disable_record(&stream, 9, 64));
    for (size_t bit = 0; bit < 8 * stream.length; bit++) { // the sanitizers watch these
        Text damaged = stream_with(64);
        damaged.bytes[bit / 8] = (char)(damaged.bytes[bit / 8] ^ 1 << bit % 8);
        bitstream_disable_record(&damaged, 8, 64);
    }
    CU_ASSERT(bitstream_disable_record(&stream, 8, 64));
    CU_ASSERT(memcmp(stream.bytes, disabled.bytes, disabled.length) == 0);
}

static void a_toolkit_that_cannot_serve_the_card_names_one_that_can(void)
{
    Toolkit toolkit = {.name = "nvcc 13", .version = 13000, .targets = split(arena, "sm_75", " ")};
    Error error;
    CU_ASSERT(toolkit_suits(&toolkit, &(Card){"T4", .architecture = 75, .driver = 13000}, &error));
    CU_ASSERT(!toolkit_suits(&toolkit, &(Card){"P4", .architecture = 61, .driver = 13000}, &error));
    CU_ASSERT_PTR_NOT_NULL(strstr(error.message, "CUDA Toolkit 12.9"));
    CU_ASSERT(!toolkit_suits(&toolkit, &(Card){"T4", .architecture = 75, .driver = 12040}, &error));
    CU_ASSERT_PTR_NOT_NULL(strstr(error.message, "supports CUDA 12.4"));
}

SUITE("building", TEST(an_error_points_into_the_students_file),
      TEST(records_are_read_as_far_as_they_make_sense),
      TEST(a_programs_symbols_are_read_and_a_cut_one_is_refused),
      TEST(a_damaged_cache_entry_is_not_used),
      TEST(only_the_wanted_record_of_a_bitstream_is_disabled),
      TEST(a_toolkit_that_cannot_serve_the_card_names_one_that_can));
