// The four checks of an exercise: its solution passes on every seed, its starter earns nothing,
// outputs that are a little off fail, and so do small mutations of the solution.

#include "instructor/authoring/verify.h"

#include <math.h>

#include "course/starter.h"
#include "instructor/authoring/mutants.h"
#include "instructor/authoring/tightness.h"
#include "instructor/authoring/trial.h"
#include "report/verdict_text.h"
#include "util/files.h"
#include "util/kit.h"

#define LITTLE_ROOM 0.5 // of the tolerance

enum { INDENT = 18 };

typedef struct {
    Arena *arena;
    Verification *all;
    const Exercise *exercise;
    Oracle oracle;
    const char *path; // of the solution
    Source source;
    Answer solution;
    Suite small; // of the first seed,
    Trial trial; // and the solution's outputs on them
    double used; // the most of any tolerance that it used, on any seed
} Job;

static PRINTF_LIKE(4, 5) void say(Job *job, bool good, const char *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Text text = {.arena = job->arena};
    text_wrap(&text, style_of(stdout), INDENT, arena_vprintf(job->arena, format, arguments));
    va_end(arguments);
    status_line_clear();
    printf("  %s  %-11s%s",
           inked(job->arena, style_of(stdout), good ? INK_GOOD : INK_BAD, good ? "ok " : "FIX"),
           subject, text_string(&text) + INDENT);
    fflush(stdout);
    job->all->problems += !good;
}

static void show_details(Job *job, const Verdict *verdict)
{
    Text text = {.arena = job->arena};
    Exercise bare = *verdict->exercise; // its author knows the debrief
    bare.debrief = NULL;
    Verdict shown = *verdict;
    shown.exercise = &bare;
    verdict_details(&text, style_of(stdout), INDENT, job->all->grader, &shown);
    fputs(text_string(&text), stdout);
}

// Grades a file as a student's would be. Free the verdict's arena afterward.
static bool grade_file(const Job *job, const char *path, uint64_t seed, Verdict *verdict,
                       Error *error)
{
    Grader grader = *job->all->grader;
    grader.seed = seed;
    grade_exercise(&grader, job->exercise, path, verdict);
    const Finding *failure = verdict_find(verdict, "grader-fault");
    const char *reason = failure ? strchr(failure->message, ':') : NULL;
    return !failure || fault(error, "%s", reason ? reason + 2 : failure->message);
}

// Sets `*failing` to how many seeds passed before one did not.
static bool try_seeds(Job *job, size_t *failing, Error *error)
{
    const Grader *grader = job->all->grader;
    const char *name = arena_printf(job->arena, "%s.cu", job->exercise->name);
    if (!source_read(job->arena, job->path, name, &job->source, error) ||
        !answer_build(job->arena, &grader->workshop, job->exercise, &job->source, BACKEND_CPU,
                      &job->solution, error))
        return false;
    if (job->solution.refusal.kind)
        return bad_input(error, "the emulator cannot run %s: %s", job->path,
                         job->solution.refusal.message);
    bool ok = true;
    for (*failing = 0; ok && *failing < job->all->seeds; ++*failing) {
        status_line_show("Trying seed %zu of %zu", *failing + 1, job->all->seeds);
        Suite suite;
        Trial trial = {0};
        ok = suite_make(&job->oracle, SUITE_SMALL, grader->seed + *failing, &suite, error) &&
             trial_run(job->arena, &job->solution, &suite.cases, &trial, error);
        if (trial.passed)
            job->used = fmax(job->used, tolerance_used(&suite.cases, trial.outputs));
        if (*failing == 0) {
            job->small = suite;
            job->trial = trial;
        } else {
            suite_release(&suite);
        }
        if (!trial.passed)
            break;
    }
    return ok;
}

static bool check_solution(Job *job, bool *passes, Error *error)
{
    uint64_t seed = job->all->grader->seed;
    size_t good_seeds = 0;
    Verdict verdict;
    bool ok = grade_file(job, job->path, seed, &verdict, error) &&
              (verdict.status != STATUS_PASSED || try_seeds(job, &good_seeds, error));
    *passes = good_seeds == job->all->seeds;
    if (ok && !*passes && verdict.status == STATUS_PASSED) {
        arena_free(&verdict.arena);
        ok = grade_file(job, job->path, seed += good_seeds, &verdict, error);
    }
    if (ok && *passes)
        say(job, true, "solution", "passes on %zu seed%s from %llu", good_seeds,
            good_seeds == 1 ? "" : "s", (unsigned long long)seed);
    else if (ok)
        say(job, false, "solution",
            "fails with --seed %llu. The fault may be its own, the reference's or a limit's. A "
            "student would be told:",
            (unsigned long long)seed);
    if (ok)
        show_details(job, &verdict);
    arena_free(&verdict.arena);
    return ok;
}

// What is wrong with a starter that was graded so, or NULL.
static const char *starter_problem(Arena *arena, const Verdict *verdict)
{
    if (verdict_find(verdict, "compile") || verdict_find(verdict, "forbidden") ||
        verdict->status == STATUS_ERROR)
        return "does not build, and a student's first run should:";
    if (verdict->status == STATUS_PASSED)
        return "passes as it is. Leave more to the student, or set a work limit that it breaks.";
    if (verdict->score > 0)
        return arena_printf(arena,
                            "earns %g points as it is. Every group needs a case that it fails.",
                            verdict->score);
    for (int group = 0; group < GROUPS && is_speed_exercise(verdict->exercise); group++)
        if (!verdict->group_passed[group])
            return "has wrong values, but a speed exercise starts from right ones:";
    return NULL;
}

// An untouched starter scores 0 whatever it does, so this one has been touched.
static bool check_starter(Job *job, Error *error)
{
    Arena *arena = job->arena;
    const Exercise *exercise = job->exercise;
    bool by_hand = !exercise->starter_sha256 && is_file(starter_path(arena, exercise));
    const char *starter = (by_hand ? starter_pristine : starter_generate)(arena, exercise, error);
    if (!starter)
        return false;
    const char *touched = arena_printf(arena, "%s\n// Begun.\n", starter);
    const char *path = path_join(arena, job->all->grader->workshop.scratch, "starter.cu");
    Verdict verdict = {0};
    bool ok = file_write(path, touched, strlen(touched), error) &&
              grade_file(job, path, job->all->grader->seed, &verdict, error);
    const char *problem = ok ? starter_problem(arena, &verdict) : NULL;
    const char *kept =
        exercise->starter_sha256 || by_hand ? starter_pristine(arena, exercise, &(Error){0}) : NULL;
    if (problem) {
        say(job, false, "starter", "%s", problem);
        if (ends_with(problem, ":"))
            show_details(job, &verdict);
    } else if (ok && (!kept || strcmp(kept, starter) != 0)) {
        say(job, false, "starter", "is out of date. Run: %s starters %s", kit_command(arena),
            shell_word(arena, job->all->folder));
    } else if (ok) {
        say(job, true, "starter", "builds, and earns nothing (%s)",
            verdict.finding_count ? verdict.findings[0].kind->id : "wrong");
    }
    arena_free(&verdict.arena);
    return ok;
}

static void check_tolerance(Job *job)
{
    const Cases *cases = &job->small.cases;
    bool whole = is_whole_type(case_first_output(cases->items)->layout.type);
    double share = 0;
    for (Group group = 0; group < GROUPS; group++) {
        if (job->exercise->points[group] <= 0)
            continue;
        Departure passing;
        share = fmax(share, least_failing_share(cases, job->trial.outputs, group, &passing));
        if (!passing.beyond_rounding && isfinite(share))
            continue;
        say(job, false, "tolerance",
            "is too loose: the group '%s' passes with every output %s too large.",
            group_names[group],
            whole || !passing.size ? "a little"
                                   : arena_printf(job->arena, "about %.2g%%", 100 * passing.size));
        return;
    }
    if (whole && share < 1e-6)
        say(job, true, "tolerance", "outputs that are 1 too large fail in every group");
    else
        say(job, true, "tolerance",
            "outputs that are %g%% too large fail in every group; the solution uses %.0f%% of it%s",
            100 * share, 100 * job->used,
            job->used > LITTLE_ROOM ? ", so a right answer that rounds otherwise may fail" : "");
}

typedef struct {
    size_t built, failed;
    Text harmless, escaped; // a line for each
} Tally;

static bool try_mutant(Job *job, const Mutant *mutant, Tally *tally, Error *error)
{
    Arena arena = {0};
    const char *text = mutant_text(&arena, text_string(&job->source.files[0].text), mutant);
    bool compiles = false;
    Trial trial = {0};
    bool ok = trial_of_text(&arena, &job->solution, &job->source, text, &job->small.cases,
                            &compiles, &trial, error);
    tally->built += compiles;
    tally->failed += compiles && !trial.passed;
    if (trial.passed) {
        Departure moved = departure(&job->small.cases, job->trial.outputs, trial.outputs);
        Text *list = moved.beyond_rounding ? &tally->escaped : &tally->harmless;
        text_printf(list, "\n  solutions/%s:%d:%d  %s to %s", job->source.files[0].name,
                    mutant->line, mutant->column, mutant->from, mutant->to);
        if (moved.beyond_rounding)
            text_printf(list, "  moves the outputs by %.2g%%", 100 * moved.size);
    }
    arena_free(&arena);
    return ok;
}

static bool check_mutants(Job *job, Error *error)
{
    Mutants mutants =
        mutants_of(job->arena, text_string(&job->source.files[0].text), job->all->mutants);
    Tally tally = {.harmless.arena = job->arena, .escaped.arena = job->arena};
    for (size_t i = 0; i < mutants.count; i++) {
        status_line_show("Trying mutant %zu of %zu", i + 1, mutants.count);
        if (!try_mutant(job, &mutants.items[i], &tally, error))
            return false;
    }
    if (tally.escaped.length)
        say(job, false, "mutants", "pass with other values than the solution's:%s",
            tally.escaped.bytes);
    else if (tally.harmless.length)
        say(job, true, "mutants",
            "%zu of %zu fail. The others give the solution's values; if one is a real mistake, "
            "add a case that shows it:%s",
            tally.failed, tally.built, tally.harmless.bytes);
    else if (tally.built)
        say(job, true, "mutants", "%zu of %zu fail", tally.failed, tally.built);
    return true;
}

bool verify_exercise(Verification *verification, const Exercise *exercise, Error *error)
{
    Arena arena = {0};
    Job job = {&arena,
               verification,
               exercise,
               {&arena, &verification->grader->workshop, .exercise = exercise},
               .path = solution_path(&arena, exercise)};
    puts(inked(&arena, style_of(stdout), INK_BOLD, exercise->name));
    fflush(stdout);
    status_line_show("Grading the solution");
    bool passes = false;
    bool ok = (is_file(job.path) || bad_input(error, "there is no solution %s", job.path)) &&
              check_solution(&job, &passes, error) && check_starter(&job, error);
    if (ok && passes) {
        check_tolerance(&job);
        ok = check_mutants(&job, error);
    }
    status_line_clear();
    answer_discard(&job.solution);
    suite_release(&job.small);
    arena_free(&arena);
    return ok;
}
