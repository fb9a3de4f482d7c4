// interlab export: make a kit for students, or a bundle for a course platform.

#include <inttypes.h>

#include "cli/grading_options.h"
#include "instructor/platforms/chapter_copy.h"
#include "instructor/platforms/course_copy.h"
#include "instructor/platforms/giveaways.h"
#include "instructor/platforms/lateness.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "util/interrupt.h"
#include "util/kit.h"

enum { FEWEST_SECONDS = 10, USUAL_SECONDS = 600 };

static const Target *find_target(Arena *arena, const Strings *operands, Error *error)
{
    Strings names = {.arena = arena};
    for (const Target *target = export_targets; target->name; target++) {
        if (operands->count && strcmp(operands->items[0], target->name) == 0)
            return target;
        strings_add(&names, target->name);
    }
    if (operands->count)
        bad_input(error, "cannot export '%s'.%s The targets are: %s", operands->items[0],
                  did_you_mean(arena, operands->items[0], &names), strings_join(&names, ", "));
    else
        bad_input(error, "say what to export: %s", strings_join(&names, ", "));
    return NULL;
}

static bool read_seconds(const char *given, Export *export, Error *error)
{
    const Target *target = export->target;
    export->seconds = USUAL_SECONDS;
    if (!target->most_seconds && (given || export->unconfined))
        return bad_input(error, "--seconds and --unconfined are for a platform's bundle");
    if (given && (!parse_whole(given, &export->seconds) || export->seconds < FEWEST_SECONDS ||
                  export->seconds > target->most_seconds))
        return bad_input(error,
                         "--seconds is '%s', but must be from %d to %" PRIu64
                         ", the longest timeout that %s allows",
                         given, FEWEST_SECONDS, target->most_seconds, target->name);
    return true;
}

static bool write_target(Arena *arena, const Export *export, const char *path, Error *error)
{
    const Target *target = export->target;
    Bundle bundle = {.arena = arena};
    if (!target->make(&bundle, export, error))
        return false;
    if (!target->archive_folder || !is_archive_name(path))
        return bundle_write(&bundle, path, error);
    Bundle nested = {.arena = arena};
    bundle_nest(&nested, target->archive_folder, &bundle);
    return bundle_write(&nested, path, error);
}

static void report(const Export *export, const Catalog *shipped, const char *path)
{
    size_t count = export->has_course ? export->grader->catalog.count : shipped->count;
    printf("Wrote %s: %zu exercise%s", path, count, plural(count));
    if (shipped->count > count)
        printf(" and %zu more for practice", shipped->count - count);
    if (export->has_course)
        printf(", seed %" PRIu64, export->grader->seed);
    printf(", no solutions%s.\nIts README.md says how to use it.\n",
           export->no_hints ? " or hints" : "");
    if (export->has_course && !export->course->has_seed)
        print_wrapped(stdout, 0,
                      "To grade a class on the same cases, give 'class' --seed %" PRIu64
                      ", or put that seed in the course file.",
                      export->grader->seed);
    if (export->target->lateness && lateness_costs(&export->course->deadline))
        print_wrapped(stdout, 0, "%s", export->target->lateness);
}

// Students would otherwise be the first to meet a reference that does not work.
static void warn_of_broken_references(Arena *arena, const Grader *grader)
{
    Workshop workshop = {0};
    Error error;
    const Catalog *catalog = &grader->catalog;
    for (const Exercise *e = catalog->exercises; e < catalog->exercises + catalog->count; e++) {
        if (starts_with(e->reference, kit_path(arena, "chapters/")))
            continue;
        Suite suite = {0};
        bool works = (workshop.scratch || workshop_open(arena, BACKEND_CPU, &workshop, &error)) &&
                     suite_make(&(Oracle){arena, &workshop, .exercise = e}, SUITE_USUAL,
                                grader->seed, &suite, &error);
        suite_release(&suite);
        if (!works && !interrupted())
            fprintf(stderr, "Warning: %s could not be graded here: %s\n", e->name, error.message);
    }
    workshop_close(&workshop);
}

// The export is written by now, so a check that cannot be made is only a warning too.
static bool warn_of_giveaways(Arena *arena, const Export *export, const Catalog *shipped,
                              Error *error)
{
    Strings warnings = {.arena = arena};
    status_line_show("Trying whether one starter answers another exercise");
    bool checked = find_giveaways(arena, export->grader, shipped, &warnings, error);
    status_line_clear();
    if (interrupted())
        return false;
    for (size_t i = 0; i < warnings.count; i++)
        print_wrapped(stderr, 0, "Warning: %s", warnings.items[i]);
    if (warnings.count)
        print_wrapped(stderr, 0, "Hand out such a starter after the other exercise is due.");
    if (!checked)
        print_wrapped(stderr, 0,
                      "Warning: whether one starter answers another exercise was not checked: %s",
                      error->message);
    return true;
}

static ExitStatus run(Arena *arena, const char *const *arguments, Error *error)
{
    GradingOptions given = {0};
    Course course;
    Grader grader;
    Export export = {.course = &course, .grader = &grader};
    const char *path = NULL;
    const char *seconds = NULL;
    const Option options[] = {
        CATALOG_OPTIONS(given),
        {"backend", .value = &given.backend},
        {"seed", .value = &given.seed},
        {"limits", .value = &given.limits},
        {"out", .value = &path},
        {"all", .flag = &export.all},
        {"no-hints", .flag = &export.no_hints},
        {"seconds", .value = &seconds},
        {"unconfined", .flag = &export.unconfined},
        {0},
    };
    Strings operands = {.arena = arena};
    if (!parse_options(arguments, options, 2, &operands, error))
        return error->status;
    const Target *target = export.target = find_target(arena, &operands, error);
    if (!target || !read_seconds(seconds, &export, error) ||
        !grading_options_load(arena, &given, &course, &grader, error))
        return error->status;
    if (operands.count > 1 && path) {
        bad_input(error, "give PATH or --out, but not both");
        return error->status;
    }
    if (!path)
        path = operands.count > 1 ? operands.items[1] : target->usual_path;

    export.has_course = target->most_seconds || course.ini.path || given.only || given.seed ||
                        given.backend || given.limits;
    if (!course.has_seed && !given.seed)
        grader.seed = standing_seed(arena, &grader.catalog);
    Catalog shipped;
    if (!shipped_exercises(arena, &export, &shipped, error) ||
        !write_target(arena, &export, path, error))
        return error->status;
    report(&export, &shipped, path);
    fflush(stdout);
    warn_of_broken_references(arena, &grader);
    return warn_of_giveaways(arena, &export, &shipped, error) ? EXIT_PASSED : error->status;
}

const Command export_command = {"export", "make a kit for students, or a platform's bundle", 120,
                                run};
