// The main function of every CUnit program.

#include "suite.h"

#include <stdlib.h>

#include "util/files.h"

static Arena test_arena;
Arena *const arena = &test_arena;
static Strings folders = {.arena = &test_arena};

const char *temporary_folder(void)
{
    char *path = arena_strdup(arena, "/tmp/interlab-test-XXXXXX");
    CU_ASSERT_PTR_NOT_NULL_FATAL(mkdtemp(path));
    strings_add(&folders, path);
    return path;
}

static void clean_up(void)
{
    for (size_t i = 0; i < folders.count; i++)
        folder_remove(folders.items[i]);
    folders = (Strings){.arena = arena};
    arena_free(arena);
}

int main(void)
{
    CU_SuiteInfo suites[] = {
        {.pName = suite_name, .pTearDownFunc = clean_up, .pTests = suite_tests},
        CU_SUITE_INFO_NULL,
    };
    if (CU_initialize_registry() != CUE_SUCCESS || CU_register_suites(suites) != CUE_SUCCESS)
        return EXIT_FAILURE;
    CU_basic_set_mode(CU_BRM_SILENT);
    CU_basic_run_tests();
    unsigned failed = CU_get_number_of_tests_failed();
    if (failed) {
        CU_basic_show_failures(CU_get_failure_list());
        putchar('\n');
    }
    printf("%s: %u passed, %u failed\n", suite_name, CU_get_number_of_tests_run() - failed, failed);
    CU_cleanup_registry();
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
