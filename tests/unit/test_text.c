// Strings, text files and hashes.

#include <string.h>

#include "suite.h"
#include "util/files.h"
#include "util/sha256.h"
#include "util/text_file.h"

static void hashes_match_the_standards_examples(void)
{
    static const char two_blocks[] = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
    CU_ASSERT_STRING_EQUAL(sha256(arena, "", 0),
                           "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    CU_ASSERT_STRING_EQUAL(sha256(arena, two_blocks, strlen(two_blocks)),
                           "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
    char *million = memset(arena_alloc(arena, 1000000, 1), 'a', 1000000);
    CU_ASSERT_STRING_EQUAL(sha256(arena, million, 1000000),
                           "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

static void splitting_trims_and_drops_empty_pieces(void)
{
    Strings pieces = split(arena, " a b ,, c,", ",");
    CU_ASSERT_STRING_EQUAL(strings_join(&pieces, "|"), "a b|c");
    CU_ASSERT_PTR_NULL(pieces.items[2]);
}

static void numbers_must_be_all_of_the_text(void)
{
    double number = 0;
    uint64_t whole = 0;
    CU_ASSERT(parse_number(" -2.5 ", &number) && number == -2.5);
    CU_ASSERT(!parse_number("2,5", &number) && !parse_number("nan", &number));
    CU_ASSERT(!parse_number("", &number));
    CU_ASSERT(parse_whole("42", &whole) && whole == 42);
    CU_ASSERT(!parse_whole("-1", &whole) && !parse_whole("99999999999999999999", &whole));
}

static void only_a_near_name_is_suggested(void)
{
    Strings known = split(arena, "bilinear bicubic_4 prefilter", " ");
    CU_ASSERT_STRING_EQUAL(did_you_mean(arena, "BiLinaer", &known), " Did you mean 'bilinear'?");
    CU_ASSERT_STRING_EQUAL(did_you_mean(arena, "lanczos", &known), "");
}

static void printable_text_has_no_escapes_or_broken_characters(void)
{
    static const char raw[] = "caf\xc3\xa9 \x1b[2J \xe9 \xed\xa0\x80\r\n";
    CU_ASSERT_STRING_EQUAL(printable(arena, raw, strlen(raw)), "caf\xc3\xa9 ?[2J ? ???\n");
}

static void words_are_quoted_for_a_shell(void)
{
    CU_ASSERT_STRING_EQUAL(shell_word(arena, "work/1-nearest"), "work/1-nearest");
    CU_ASSERT_STRING_EQUAL(shell_word(arena, "it's mine"), "'it'\\''s mine'");
}

static const char *read_back(const char *bytes, size_t size)
{
    const char *path = path_join(arena, temporary_folder(), "file");
    Text text = {.arena = arena};
    Error error;
    return file_write(path, bytes, size, &error) && text_file_read(path, 16, &text, &error)
               ? text_string(&text)
               : arena_strdup(arena, error.message);
}

static void text_files_read_alike_however_they_were_saved(void)
{
    CU_ASSERT_STRING_EQUAL(read_back("\xef\xbb\xbfx\r\ny\rz", 9), "x\ny\nz");
    CU_ASSERT_STRING_EQUAL(read_back("\xff\xfex\0\r\0\n\0\xe9\0", 10), "x\n\xc3\xa9");
    CU_ASSERT_STRING_EQUAL(read_back("\0x\0y", 4), "xy");
    CU_ASSERT_STRING_EQUAL(read_back("", 0), "");
    CU_ASSERT_PTR_NOT_NULL(strstr(read_back("\xff\xfex\0y", 5), "damaged"));
    CU_ASSERT_PTR_NOT_NULL(strstr(read_back("seventeen letters", 17), "larger than 16 bytes"));
}

SUITE("text", TEST(hashes_match_the_standards_examples),
      TEST(splitting_trims_and_drops_empty_pieces), TEST(numbers_must_be_all_of_the_text),
      TEST(only_a_near_name_is_suggested), TEST(printable_text_has_no_escapes_or_broken_characters),
      TEST(words_are_quoted_for_a_shell), TEST(text_files_read_alike_however_they_were_saved));
