// A test file lists its tests with SUITE, and suite.c runs them under CUnit.

#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <CUnit/Basic.h>

#include "util/arena.h"

extern CU_TestInfo suite_tests[];
extern const char suite_name[];

// Freed after each test.
extern Arena *const arena;

// A new, empty folder that is removed after the test.
const char *temporary_folder(void);

// clang-format off
#define TEST(function) {#function, function}
// clang-format on
#define SUITE(name, ...)                                                                           \
    const char suite_name[] = name;                                                                \
    CU_TestInfo suite_tests[] = {__VA_ARGS__, CU_TEST_INFO_NULL}

#endif
