// How much work an answer's longer cases may take on the emulator. A slow answer that may yet earn
// a mark is waited for, and one that cannot is not.

#include <math.h>

#include "judge/limits.h"
#include "pipeline/stages.h"

// In the emulator's units of work. The solutions' counted cases take less than the first, and their
// large ones less than the second.
enum { COUNTED_WORK = 20000000, LARGE_WORK = 400000000 };

// A large case may also take this many times as much for each element as any smaller one did.
// Tiny cases do not count, since they are all overhead.
enum { MOST_GROWTH = 4, FEWEST_ELEMENTS = 1000 };

enum { COUNTING_SLOWS_BY = 4 };

void attempt_note_work(Attempt *attempt, const Case *c, const EmuCounts *counts)
{
    double elements = (double)case_elements(c), work = (double)counts->work;
    attempt->work += work * (c->purpose == PURPOSE_COUNT ? COUNTING_SLOWS_BY : 1);
    attempt->verdict->was_blocked |= counts->was_blocked;
    if (c->purpose == PURPOSE_LARGE || counts->is_partial)
        return;
    attempt->most_laps = counts->laps > attempt->most_laps ? counts->laps : attempt->most_laps;
    if (elements >= FEWEST_ELEMENTS)
        attempt->work_per_element = fmax(attempt->work_per_element, work / elements);
}

// The finding with which the limit on a case's work ended a run, or NULL.
static Finding *limit_reached(const Cases *cases, const Run *run)
{
    RunFinding *last = run->finding_count ? &run->findings[run->finding_count - 1] : NULL;
    const EmuCounts *counts = last ? run->results[last->case_index].counts : NULL;
    uint64_t most = last ? cases->items[last->case_index].most_work : 0;
    return counts && counts->is_partial && most && counts->work > most ? &last->finding : NULL;
}

// Judges what there is of a run, into a verdict that nobody sees. Right values are worth a
// prediction even outside the work limits, and that takes the whole counts.
static bool has_lost_all(const Attempt *attempt, const Answer *answer, const Cases *finished,
                         const Run *run)
{
    Verdict verdict = {.exercise = attempt->verdict->exercise};
    Attempt trial = {attempt->arena, attempt->grader, &verdict, .is_variant = true};
    Error ignored;
    attempt_judge(&trial, answer, finished, run, &ignored);
    if (trial.wrong_values || attempt->is_variant || !prediction_is_wanted(attempt))
        judge_counts(&verdict, units_of_work(verdict.exercise, &finished->items[finished->count]),
                     run->results[finished->count].counts);
    bool all_failed = true;
    for (int group = 0; group < GROUPS; group++)
        all_failed &= trial.group_failed[group];
    bool lost = all_failed || verdict_share_lost(&verdict, &attempt->grader->marking) >= 1 ||
                (attempt->is_variant && trial.wrong_values);
    arena_free(&verdict.arena);
    return lost;
}

bool run_with_counted_case(Attempt *attempt, const Answer *answer, Cases *cases, size_t counted,
                           Run *run, Error *error)
{
    cases->items[counted].most_work = COUNTED_WORK;
    if (!answer_run(attempt->arena, answer, cases, NULL, run, error))
        return false;
    if (!limit_reached(cases, run))
        return true;
    attempt_note_work(attempt, &cases->items[counted], run->results[counted].counts);
    run->finding_count--;
    Cases finished = *cases;
    finished.count = counted;
    if (attempt->gave_up || has_lost_all(attempt, answer, &finished, run)) {
        attempt->gave_up = true;
        *cases = finished;
        return true;
    }
    cases->items[counted].most_work = 0;
    return answer_run(attempt->arena, answer, cases, NULL, run, error);
}

// The smaller ones come first: work that grows with the length of a row shows soonest in a strip.
bool run_within_growth(Attempt *attempt, const Answer *answer, Cases *cases, Run *run, Error *error)
{
    cases_sort_by_size(cases);
    for (Case *c = cases->items; c < cases->items + cases->count; c++)
        c->most_work = (uint64_t)fmin(
            LARGE_WORK + MOST_GROWTH * attempt->work_per_element * (double)case_elements(c), 1e18);
    if (!answer_run(attempt->arena, answer, cases, NULL, run, error))
        return false;
    Finding *stop = limit_reached(cases, run);
    if (stop)
        stop->message = arena_printf(attempt->arena,
                                     "%s They had done over %d times as much for each element as "
                                     "on the smaller cases: look for a loop that is longer, or "
                                     "never ends, when the data is large.",
                                     stop->message, MOST_GROWTH);
    return true;
}
