// The emulator's part of grading: values, checks and work limits.

#include "judge/compare.h"
#include "judge/limits.h"
#include "pipeline/stages.h"

// A call that runs no kernel is over in a moment, unless it does the work on the host.
enum { LAUNCHES_SECONDS = 2 };

// Counts can be padded with work that goes nowhere. A probe sabotages the work that the exercise is
// about, and an honest answer then comes out wrong.
static void add_probe(Cases *cases, Purpose purpose)
{
    Case probe = cases->items[0];
    probe.purpose = purpose;
    cases_add(cases, &probe, cases->keys[0]);
}

static void judge_probe(Verdict *verdict, const Case *c, const Key *key, const CaseResult *result)
{
    if (!result->finished || compare_outputs(c, key, &result->outputs).score.wrong)
        return;
    verdict_add(verdict, "work-limit", NULL, 0, "%s",
                c->purpose == PURPOSE_SKIP_KERNELS
                    ? "Your output is the same when its kernels are not run, so it is computed on "
                      "the host. The work belongs in a kernel."
                    : "Your output is the same whatever the texture fetches return. This exercise "
                      "is about reading the samples through a texture.");
}

// The timed case is too large to emulate, but not to see whether a GPU would accept its launches.
static void add_launch_probe(Cases *cases, const Case *timed)
{
    if (!timed)
        return;
    Case *probe = cases_add(cases, timed, NULL);
    probe->purpose = PURPOSE_LAUNCHES;
    probe->cpu_seconds = LAUNCHES_SECONDS;
    const Layout *output = &case_first_output(timed)->layout;
    if (output->is_list)
        snprintf(probe->title, sizeof probe->title, "the size that is timed, %d outputs",
                 output->width);
    else
        snprintf(probe->title, sizeof probe->title, "the size that is timed, %d x %d outputs",
                 output->width, output->height);
}

static bool run_usual_cases(Attempt *attempt, const Answer *answer, Error *error)
{
    Verdict *verdict = attempt->verdict;
    const Exercise *exercise = verdict->exercise;
    const Cases *usual = attempt_cases(attempt, SUITE_USUAL, error);
    if (!usual)
        return false;
    Cases cases = {.arena = attempt->arena};
    cases_add_all(&cases, usual, PURPOSE_VALUES);
    size_t counted = cases.count;
    cases_add_all(&cases, usual, PURPOSE_COUNT);
    size_t first_probe = cases.count;
    add_probe(&cases, PURPOSE_SKIP_KERNELS);
    if (exercise->work_limits[COUNT_FETCHES].least > 0)
        add_probe(&cases, PURPOSE_SPOIL_FETCHES);
    size_t after_probes = cases.count;
    add_launch_probe(&cases, cases_find(usual, PURPOSE_TIME));

    Run run;
    if (!run_while_hopeful(attempt, answer, &cases, &run, error) ||
        !attempt_judge(attempt, answer, &cases, &run, error))
        return false;
    const EmuCounts *counts = run.results[counted].counts;
    if (counts && (!counts->is_partial || attempt->gave_up))
        judge_counts(verdict, units_of_work(exercise, &cases.items[counted]), counts);
    else if (!verdict->finding_count)
        return fault(error, "the harness gave no counts");
    for (size_t i = first_probe; i < after_probes; i++)
        judge_probe(verdict, &cases.items[i], cases.keys[i], &run.results[i]);
    return true;
}

bool large_cases_matter(const Attempt *attempt)
{
    if (attempt->is_variant && (attempt->wrong_values || !attempt->suites[SUITE_LARGE].cases.arena))
        return false; // it has only to pass what the answer was tried on
    return !attempt->group_failed[GROUP_SIZES] &&
           verdict_share_lost(attempt->verdict, &attempt->grader->marking) < 1;
}

static bool run_large_cases(Attempt *attempt, const Answer *answer, Error *error)
{
    if (attempt->preparation)
        prediction_begin(attempt);
    const Cases *large = attempt_cases(attempt, SUITE_LARGE, error);
    if (!large)
        return false;
    Cases cases = {.arena = attempt->arena};
    cases_add_all(&cases, large, PURPOSE_LARGE);
    Run run;
    return !cases.count || (run_within_growth(attempt, answer, &cases, &run, error) &&
                            attempt_judge(attempt, answer, &cases, &run, error));
}

// A warning is told where it may be the cause of a failure, and no check has named its line.
static void tell_warning(Verdict *verdict, const BuildWarnings *warnings)
{
    for (const BuildWarning *w = warnings->items; w < warnings->items + warnings->count; w++) {
        bool failed = false, is_named = false;
        for (const Finding *f = verdict->findings; f < verdict->findings + verdict->finding_count;
             f++) {
            failed |= !is_warning(verdict->exercise, f);
            is_named |= f->kind->cost == COST_EXERCISE && f->line == w->line;
        }
        if (failed && !is_named && !strchr(w->file, '/') && !verdict_find(verdict, "untouched"))
            verdict_add(verdict, "compiler-warning", w->file, w->line, "The compiler says: %s.",
                        w->message);
    }
}

bool run_on_emulator(Attempt *attempt, const Answer *answer, Error *error)
{
    return run_usual_cases(attempt, answer, error) &&
           (!large_cases_matter(attempt) || run_large_cases(attempt, answer, error));
}

bool grade_on_emulator(Attempt *attempt, Error *error)
{
    Answer *answer = &attempt->emulated;
    bool ok = attempt_build(attempt, BACKEND_CPU, answer, error) &&
              (answer->refusal.kind || run_on_emulator(attempt, answer, error));
    tell_warning(attempt->verdict, &answer->warnings);
    if (!ok || answer->refusal.kind)
        return ok;
    attempt_story(attempt, answer);
    return !attempt->grader->curiosity.announce || debug_case(attempt, error);
}
