// The options that every grading command shares.

#ifndef COMMANDS_GRADING_OPTIONS_H
#define COMMANDS_GRADING_OPTIONS_H

#include "commands/command.h"
#include "grading/grader.h"

#define DEFAULT_WORKSPACE "work"

// Each is NULL unless it was given.
typedef struct {
    const char *only, *backend, *seed, *limits, *jobs;
} GradingOptions;

// Rows for a command's table of options: those that choose exercises, and all of them.
// clang-format off
#define CATALOG_OPTIONS(given)                                                                     \
    {"only", .value = &(given).only}
#define GRADING_OPTIONS(given)                                                                     \
    CATALOG_OPTIONS(given),                                                                        \
    {"backend", .value = &(given).backend},                                                        \
    {"seed", .value = &(given).seed},                                                              \
    {"limits", .value = &(given).limits},                                                          \
    {"jobs", .value = &(given).jobs}
// clang-format on

// Sets up a grader, catalog included, as the options say. It is then ready for grader_open.
// `folder` is the submission or workspace, or NULL.
bool grading_options_apply(Arena *arena, const GradingOptions *given, const char *folder,
                           Grader *grader, Error *error);

#endif
