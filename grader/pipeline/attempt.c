// What both stages of grading do: build the answer, and judge a run of it.

#include "explain/diagnose.h"
#include "pipeline/stages.h"
#include "suspects/leads.h"

static void add_finding(Verdict *verdict, const Finding *finding, const Case *c)
{
    verdict_add(verdict, finding->kind->id, finding->file, finding->line, "%s%s%s%s",
                finding->message, c ? "\nThe case: " : "", c ? c->title : "", c ? "." : "");
}

bool attempt_build(Attempt *attempt, Backend backend, Answer *answer, Error *error)
{
    if (!answer_build(attempt->arena, &attempt->grader->workshop, attempt->verdict->exercise,
                      &attempt->source, backend, answer, error))
        return false;
    if (!answer->refusal.kind)
        return true;
    add_finding(attempt->verdict, &answer->refusal, NULL);
    for (int group = 0; group < GROUPS; group++)
        attempt->group_failed[group] = true;
    return true;
}

const Cases *attempt_cases(Attempt *attempt, SuiteKind kind, Error *error)
{
    const Grader *grader = attempt->grader;
    Suite *suite = &attempt->suites[kind];
    return suite->cases.arena ||
                   (attempt->preparation && preparation_take(attempt->preparation, kind, suite)) ||
                   shelf_suite(grader->shelf, &attempt->oracle, kind, grader->seed, suite, error)
               ? &suite->cases
               : NULL;
}

static bool is_probe(const Case *c)
{
    return c->purpose == PURPOSE_SKIP_KERNELS || c->purpose == PURPOSE_SPOIL_FETCHES ||
           c->purpose == PURPOSE_LAUNCHES;
}

static bool is_kind(const Finding *finding, const char *id)
{
    return strcmp(finding->kind->id, id) == 0;
}

// Whether a finding only follows from an earlier one, although its kind is listed before that.
// After a stray access every CUDA call fails. Threads that overrun a row collide in the next, and
// those that go far enough land in the host's memory.
static bool is_aftermath(const Run *run, size_t index)
{
    const Finding *finding = &run->findings[index].finding;
    for (size_t i = 0; i < index; i++) {
        const Finding *earlier = &run->findings[i].finding;
        bool stray = is_kind(earlier, "out-of-bounds") || is_kind(earlier, "misaligned");
        if (stray && is_kind(finding, "cuda-error") &&
            (strstr(finding->message, "cudaErrorIllegalAddress") ||
             strstr(finding->message, "cudaErrorMisalignedAddress")))
            return true;
        if (stray && (is_kind(finding, "race") || is_kind(finding, "host-pointer")) &&
            finding->line == earlier->line)
            return true;
    }
    return false;
}

static void take_findings(Verdict *verdict, const Cases *cases, const Run *run)
{
    for (size_t i = 0; i < run->finding_count; i++) {
        const Finding *finding = &run->findings[i].finding;
        const Case *c = &cases->items[run->findings[i].case_index];
        bool any_case = !run->begun || is_kind(finding, "leak") || is_kind(finding, "unsupported");
        // What a sabotaged call does wrong is our doing, but for the sizes of its launches.
        bool is_ours =
            is_probe(c) && !(c->purpose == PURPOSE_LAUNCHES && is_kind(finding, "launch"));
        if (!is_ours && !is_aftermath(run, i))
            add_finding(verdict, finding, any_case ? NULL : c);
    }
    if (!verdict->printed && *run->printed)
        verdict->printed = arena_printf(&verdict->arena, "%s%s", run->printed,
                                        run->printed_cut ? "\n(the rest is left out)" : "");
}

// A mistake at the edges costs the edges' group, even where it shows in one of the interior's
// cases.
static Group group_to_blame(const Comparison *comparison)
{
    Group group = comparison->c->group;
    return group == GROUP_INTERIOR && !comparison->score.wrong_inside ? GROUP_EDGES : group;
}

static void note_failures(Attempt *attempt, const Cases *cases, const Run *run,
                          const Comparison *comparisons, size_t count)
{
    for (size_t i = 0; i < run->finding_count; i++) {
        const RunFinding *found = &run->findings[i];
        if (run->begun && is_about_running(&found->finding) &&
            !is_warning(attempt->verdict->exercise, &found->finding))
            attempt_note_failure(attempt, &cases->items[found->case_index],
                                 cases->keys[found->case_index], (Score){0},
                                 found->finding.kind->id);
    }
    for (const Comparison *next = comparisons; next < comparisons + count; next++)
        if (next->score.wrong)
            attempt_note_failure(attempt, next->c, next->key, next->score, NULL);
}

bool attempt_run(Attempt *attempt, const Answer *answer, const Cases *cases, Run *run, Error *error)
{
    return answer_run(attempt->arena, answer, cases, NULL, run, error) &&
           attempt_judge(attempt, answer, cases, run, error);
}

bool attempt_judge(Attempt *attempt, const Answer *answer, const Cases *cases, const Run *run,
                   Error *error)
{
    Verdict *verdict = attempt->verdict;
    take_findings(verdict, cases, run);

    Comparison *comparisons = arena_alloc(attempt->arena, cases->count, sizeof *comparisons);
    size_t count = 0;
    bool wrong = false;
    for (size_t i = 0; i < cases->count; i++) {
        const Case *c = &cases->items[i];
        if (is_probe(c) || c->purpose == PURPOSE_TIME)
            continue;
        if (run->results[i].counts)
            attempt_note_work(attempt, c, run->results[i].counts);
        if (!run->results[i].finished) {
            attempt->group_failed[c->group] = attempt->wrong_values = true;
            continue;
        }
        Comparison *comparison = &comparisons[count++];
        *comparison = compare_outputs(c, cases->keys[i], &run->results[i].outputs);
        if (comparison->score.wrong)
            wrong = attempt->group_failed[group_to_blame(comparison)] = true;
        if (comparison->overrun)
            verdict_add(verdict, "out-of-bounds", NULL, 0,
                        "Your code wrote between the end of a row of %s and the start of the "
                        "next.\nThe case: %s.",
                        comparison->overrun, c->title);
    }
    attempt->wrong_values |= wrong;
    if (attempt->is_variant)
        return true;
    if (answer->backend == BACKEND_CPU)
        note_failures(attempt, cases, run, comparisons, count);
    Diagnosis diagnosis = {&attempt->oracle,
                           answer,
                           &attempt->source,
                           &attempt->grader->curiosity,
                           verdict,
                           cases,
                           run,
                           comparisons,
                           .count = count};
    return diagnose(&diagnosis, error);
}

void attempt_story(Attempt *attempt, const Answer *answer)
{
    Diagnosis diagnosis = {&attempt->oracle, answer, &attempt->source, &attempt->grader->curiosity,
                           .verdict = attempt->verdict};
    satisfy_curiosity(&diagnosis, attempt->suites[SUITE_USUAL].cases.items);
}
