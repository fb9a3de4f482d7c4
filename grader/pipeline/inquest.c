// After grading: which lines to suspect. The marks are settled by now.

#include "pipeline/stages.h"

void attempt_note_failure(Attempt *attempt, const Case *c, const Key *key, Score score,
                          const char *caught)
{
    if (!key || (c->purpose != PURPOSE_VALUES && c->purpose != PURPOSE_COUNT &&
                 c->purpose != PURPOSE_LARGE))
        return;
    attempt->failures =
        arena_grow(attempt->arena, attempt->failures, attempt->failure_count, sizeof(Failure));
    attempt->failures[attempt->failure_count++] = (Failure){*c, key, score, caught};
}

// The variant is graded as the answer was, into a verdict that nobody sees.
static bool variant_passes(void *context, const Answer *variant, double *work)
{
    Attempt *original = context;
    Arena arena = {0};
    Verdict verdict = {.exercise = original->verdict->exercise};
    Attempt attempt = {&arena,
                       original->grader,
                       &verdict,
                       .oracle = original->oracle,
                       .gave_up = original->gave_up,
                       .is_variant = true,
                       .cures_timeout = verdict_find(original->verdict, "timeout") != NULL};
    memcpy(attempt.suites, original->suites, sizeof attempt.suites);
    Error ignored;
    bool passes = run_on_emulator(&attempt, variant, &ignored) && !attempt.wrong_values;
    for (size_t i = 0; i < verdict.finding_count; i++)
        passes &= is_warning(verdict.exercise, &verdict.findings[i]);
    *work += attempt.work;
    arena_free(&verdict.arena);
    arena_free(&arena);
    return passes;
}

void name_suspects(Attempt *attempt)
{
    Inquest inquest = {
        .arena = attempt->arena,
        .verdict = attempt->verdict,
        .source = &attempt->source,
        .answer = attempt->emulated.harness ? &attempt->emulated : NULL,
        .usual = &attempt->suites[SUITE_USUAL].cases,
        .failures = attempt->failures,
        .failure_count = attempt->failure_count,
        .laps = attempt->most_laps,
        .work = attempt->work,
        .effort = attempt->grader->effort,
        .passes = variant_passes,
        .context = attempt,
    };
    find_suspects(&inquest);
}
