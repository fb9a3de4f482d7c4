// interlab grade: build, run and mark a folder of answers.

#include "commands/grading_options.h"
#include "reports/json_report.h"
#include "reports/text_report.h"
#include "util/files.h"

static bool report(const Result *result, const char *json_path, Error *error)
{
    bool json_is_printed = json_path && strcmp(json_path, "-") == 0;
    report_text(json_is_printed ? stderr : stdout, result);
    if (!json_path)
        return true;
    json_t *json = result_to_json(result);
    bool ok = json_save(json, json_path, error);
    json_decref(json);
    return ok;
}

static ExitStatus run(Arena *arena, const char *const *arguments, Error *error)
{
    GradingOptions given = {0};
    const char *json_path = NULL;
    const Option options[] = {GRADING_OPTIONS(given), {"json", .value = &json_path}, {0}};
    Strings operands = {.arena = arena};
    if (!parse_options(arguments, options, 1, &operands, error))
        return error->status;
    const char *folder = operands.count ? operands.items[0] : DEFAULT_WORKSPACE;
    if (!operands.count && !is_folder(folder)) {
        bad_input(error, "there is no folder 'work' here. 'interlab init' makes it.");
        return error->status;
    }

    Grader grader = {0};
    Result result = {0};
    bool ok = grading_options_apply(arena, &given, folder, &grader, error) &&
              grader_open(arena, &grader, error) &&
              grade_submission(&grader, folder, &result, error) &&
              report(&result, json_path, error);
    ExitStatus status = ok ? result_exit_status(&result) : error->status;
    result_free(&result);
    grader_close(&grader);
    return status;
}

const Command grade_command = {"grade", "build, run and mark your answers", 20, run};
