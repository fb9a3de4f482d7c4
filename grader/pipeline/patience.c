// How much work an answer's longer cases may take on the emulator. A slow answer that may yet earn
// a mark is waited for, and one that cannot is not.

#include <math.h>

#include "judge/limits.h"
#include "pipeline/stages.h"

// In the emulator's units of work.
enum {
    VALUES_WORK = 150000000,
    ALL_VALUES_WORK = 300000000,
    CURED_WORK = VALUES_WORK / 4, // with an edit that is to cure a timeout
    COUNTED_WORK = 20000000,
    PREDICTED_WORK = 100000000, // the counted case's, if only a prediction is left to earn
    LARGE_WORK = 100000000,
};

// For each element, a large case may also take some work of its own, and a multiple of what any
// smaller case did. Tiny cases do not count, since they are all overhead.
enum { ELEMENT_WORK = 300, MOST_GROWTH = 4, FEWEST_ELEMENTS = 1000 };

enum { COUNTING_SLOWS_BY = 4 };

// The counted case is looked at again when, at its pace so far, a count is this far past its limit.
#define PAST_A_LIMIT 1.5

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
static RunFinding *limit_reached(const Cases *cases, const Run *run)
{
    RunFinding *last = run->finding_count ? &run->findings[run->finding_count - 1] : NULL;
    const EmuCounts *counts = last ? run->results[last->case_index].counts : NULL;
    if (!counts || !counts->is_partial)
        return NULL;
    const Case *c = &cases->items[last->case_index];
    uint64_t in_run = 0;
    for (size_t i = 0; i <= last->case_index; i++)
        in_run += run->results[i].counts ? run->results[i].counts->work : 0;
    return c->most_work &&
                   (counts->work > c->most_work || (c->most_in_run && in_run > c->most_in_run))
               ? last
               : NULL;
}

static bool has_lost_all(const Attempt *attempt, const Verdict *verdict)
{
    return verdict_share_lost(verdict, &attempt->grader->marking) >= 1;
}

// Judges the counted case as far as it got. Returns the work after which to look again, or 0.
static uint64_t look_at_counts(Verdict *verdict, const Case *c, const EmuCounts *counts)
{
    double units = units_of_work(verdict->exercise, c);
    double share = share_of_limits(verdict->exercise, units, counts);
    judge_counts(verdict, units, counts);
    return c->most_work == COUNTED_WORK && share > 0 && share <= 1
               ? (uint64_t)fmin(PAST_A_LIMIT * (double)counts->work / share, 1e18)
               : 0;
}

typedef struct {
    bool is_right, is_hopeless;
    bool has_large_cases; // still to come
    uint64_t most_work;   // after which to look again, or 0
} Outlook;

// Judges the cases before the one that was stopped, into a verdict that nobody sees.
static Outlook outlook_of(const Attempt *attempt, const Answer *answer, const Cases *finished,
                          const Run *run)
{
    const Case *stopped = &finished->items[finished->count];
    Verdict verdict = {.exercise = attempt->verdict->exercise};
    Attempt trial = {attempt->arena, attempt->grader, &verdict, .is_variant = true};
    Error ignored;
    attempt_judge(&trial, answer, finished, run, &ignored);

    Outlook outlook = {.is_right = !trial.wrong_values};
    bool is_first_look = stopped->most_work == COUNTED_WORK;
    if (stopped->purpose == PURPOSE_COUNT && is_first_look && outlook.is_right &&
        !attempt->is_variant && prediction_is_wanted(attempt)) {
        outlook.most_work = PREDICTED_WORK; // even outside the work limits, which takes all counts
    } else if (stopped->purpose == PURPOSE_COUNT) {
        outlook.most_work = look_at_counts(&verdict, stopped, run->results[finished->count].counts);
    }
    bool all_failed = trial.wrong_values;
    for (size_t i = 0; i < finished->count; i++)
        all_failed &= trial.group_failed[finished->items[i].group];
    for (int group = 0; group < GROUPS && stopped->purpose == PURPOSE_COUNT; group++)
        all_failed &= trial.group_failed[group];
    outlook.is_hopeless =
        all_failed || has_lost_all(attempt, &verdict) ||
        (attempt->is_variant && (trial.wrong_values || stopped->purpose != PURPOSE_COUNT));
    outlook.has_large_cases = !trial.group_failed[GROUP_SIZES] && large_cases_matter(attempt);
    arena_free(&verdict.arena);
    return outlook;
}

// A grid that a GPU would refuse is often what makes an answer slow, and takes a moment to find.
// The timed size comes first: it is always tried, and shows that launches do not depend on the
// data.
static bool try_launches(Attempt *attempt, const Answer *answer, const Cases *cases, bool large_too,
                         Error *error)
{
    const Case *timed = cases_find(cases, PURPOSE_LAUNCHES);
    if (!timed)
        return true;
    Cases probes = {.arena = attempt->arena};
    cases_add(&probes, timed, NULL);
    const Cases *large = large_too ? attempt_cases(attempt, SUITE_LARGE, error) : NULL;
    if (large)
        cases_add_all(&probes, large, PURPOSE_LARGE);
    for (Case *c = probes.items; c < probes.items + probes.count; c++) {
        c->purpose = PURPOSE_LAUNCHES;
        c->cpu_seconds = timed->cpu_seconds;
    }
    Run run;
    if ((large_too && !large) || !answer_run(attempt->arena, answer, &probes, NULL, &run, error))
        return false;
    run.printed = "";
    return attempt_judge(attempt, answer, &probes, &run, error);
}

// The start of the counted case may show that a slow answer has lost its marks to a work limit.
static bool try_counting(Attempt *attempt, const Answer *answer, const Cases *cases, Error *error)
{
    Cases counted = {.arena = attempt->arena};
    cases_add_all(&counted, cases, PURPOSE_COUNT);
    Case *c = counted.items;
    c->most_work = COUNTED_WORK;
    while (c->most_work && c->most_work <= ALL_VALUES_WORK &&
           !verdict_find(attempt->verdict, "work-limit")) {
        Run run;
        if (!answer_run(attempt->arena, answer, &counted, NULL, &run, error))
            return false;
        const EmuCounts *counts = run.results->counts;
        if (!limit_reached(&counted, &run))
            break;
        Verdict trial = {.exercise = attempt->verdict->exercise};
        c->most_work = look_at_counts(&trial, c, counts);
        if (has_lost_all(attempt, &trial))
            look_at_counts(attempt->verdict, c, counts);
        arena_free(&trial.arena);
    }
    return true;
}

// Only the grader knows whether the outputs so far are right. So a long case is stopped, and if the
// answer turns out to be worth waiting for, the run goes on from that case.
bool run_while_hopeful(Attempt *attempt, const Answer *answer, Cases *cases, Run *run, Error *error)
{
    for (Case *c = cases->items; c < cases->items + cases->count; c++)
        if (c->purpose == PURPOSE_COUNT) {
            c->most_work = COUNTED_WORK;
        } else if (c->purpose == PURPOSE_VALUES && c > cases->items) { // the first tells nothing
            c->most_work = attempt->cures_timeout ? CURED_WORK : VALUES_WORK;
            c->most_in_run = ALL_VALUES_WORK;
        }
    if (!answer_run(attempt->arena, answer, cases, NULL, run, error))
        return false;
    for (const RunFinding *stop; (stop = limit_reached(cases, run));) {
        Case *stopped = &cases->items[stop->case_index];
        Cases finished = *cases;
        finished.count = stop->case_index;
        Run so_far = *run;
        so_far.finding_count--;
        bool is_counted = stopped->purpose == PURPOSE_COUNT;
        Outlook outlook = outlook_of(attempt, answer, &finished, &so_far);
        if (!outlook.is_hopeless &&
            !(try_launches(attempt, answer, cases, outlook.has_large_cases, error) &&
              (is_counted || try_counting(attempt, answer, cases, error))))
            return false;
        if (outlook.is_hopeless || (is_counted && attempt->gave_up) ||
            has_lost_all(attempt, attempt->verdict)) {
            // A small case's timeout stands, unless that case is no worse than the right ones
            // before it.
            const EmuCounts *counts = run->results[finished.count].counts;
            if (is_counted ||
                (!outlook.is_hopeless && outlook.is_right && counts->work <= stopped->most_work)) {
                attempt_note_work(attempt, stopped, counts);
                attempt->gave_up = true;
                *cases = finished;
                *run = so_far;
            }
            return true;
        }
        for (Case *c = stopped; c < cases->items + cases->count; c++)
            c->most_work = c->purpose == stopped->purpose ? outlook.most_work : c->most_work;
        if (!answer_resume(attempt->arena, answer, cases, finished.count, run, error))
            return false;
    }
    return true;
}

// The smaller ones come first: work that grows with the length of a row shows soonest in a strip.
bool run_within_growth(Attempt *attempt, const Answer *answer, Cases *cases, Run *run, Error *error)
{
    cases_sort_by_size(cases);
    double for_each = ELEMENT_WORK + MOST_GROWTH * attempt->work_per_element;
    for (Case *c = cases->items; c < cases->items + cases->count; c++)
        c->most_work = (uint64_t)fmin(LARGE_WORK + for_each * (double)case_elements(c), 1e18);
    if (!answer_run(attempt->arena, answer, cases, NULL, run, error))
        return false;
    RunFinding *stop = limit_reached(cases, run);
    if (stop)
        stop->finding.message =
            arena_printf(attempt->arena,
                         "%s They had done over %d times as much for each element as "
                         "on the smaller cases: look for a loop that is longer, or "
                         "never ends, when the data is large.",
                         stop->finding.message, MOST_GROWTH);
    return true;
}
