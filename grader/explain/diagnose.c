// Saying why an answer failed, from what its code did. docs/findings.md gives the method. In short:
//
//   1. a fault that a check caught is traced back to its index, and its effects go untold;
//   2. the chapter's reference names the usual mistakes, where one gives the very same outputs;
//   3. any other wrong output is replayed as a sum of weight * sample, and the first thing in which
//      it parts from the reference is told;
//   4. if even that says nothing, the numbers around a wrong output are shown.

#include "explain/diagnose.h"

void tell(Diagnosis *diagnosis, const char *id, const Comparison *comparison, const char *format,
          ...)
{
    va_list arguments;
    va_start(arguments, format);
    verdict_add(diagnosis->verdict, id, NULL, 0, "%s",
                arena_vprintf(diagnosis->oracle->arena, format, arguments));
    va_end(arguments);
    if (!diagnosis->to_show)
        diagnosis->to_show = comparison;
}

static bool has_any(const Verdict *verdict, const char *const *ids)
{
    while (*ids && !verdict_find(verdict, *ids))
        ids++;
    return *ids != NULL;
}

#define HAS_ANY(verdict, ...) has_any(verdict, (const char *const[]){__VA_ARGS__, NULL})

// Whether the checks caught something after which the values could be anything.
static bool is_spoiled(const Verdict *verdict)
{
    return HAS_ANY(verdict, "host-pointer", "race", "barrier", "uninitialized", "input-changed",
                   "out-of-bounds", "misaligned", "texture-misfit", "texture-format");
}

// Whether a call that failed, or a kernel that was stopped, is why outputs are missing.
static bool was_cut_short(const Verdict *verdict)
{
    return HAS_ANY(verdict, "launch", "cuda-error", "device-reset", "host-pointer",
                   "device-pointer", "barrier", "out-of-bounds", "misaligned", "uninitialized");
}

// Where the reference has no taps, the answer's own may still be a surprise to its author.
static const char *describe_own_sum(Diagnosis *diagnosis, const Study *study)
{
    Readings readings;
    Wanted wanted = {&study->comparison->score.first, .count = 1};
    if (!study->typical || has_taps(&study->typical->detail) || !study->typical->sum.count ||
        study->typical->sum.curve ||
        !readings_take(diagnosis->oracle, diagnosis->answer, study->comparison->c, wanted,
                       &readings))
        return "";
    const Trace *trace = readings.trace;
    const Reading *reading = readings.items;
    diagnosis->verdict->story = story_of(diagnosis, &readings, reading, false);
    const Buffer *source = source_of(trace, reading);
    if (!reading->sum.count || reading->sum.curve || reading->sum.strays[STRAY_UNKNOWN] ||
        !source->layout.is_list)
        return "";
    Profile profile = profile_along(trace, reading, 0);
    return arena_printf(trace->arena, "\n  Yours is made of %s of %s.",
                        shares_name(trace->arena, "element", &profile, true), source->name);
}

static void tell_wrong_values(Diagnosis *diagnosis, Study *study, const Cause *sign)
{
    Arena *arena = diagnosis->oracle->arena;
    const Comparison *comparison = study->comparison;
    if (study->departure != DEPARTS_UNKNOWN)
        study_round(diagnosis->oracle, diagnosis->answer, study);
    Account account = account_of(study);
    const char *likeness = describe_likeness(diagnosis, study, *sign->id != '\0');
    likeness = *likeness ? arena_printf(arena, "\n %s", likeness) : "";
    const char *opening = *sign->id ? arena_printf(arena, "%s\n", sign->message) : "";
    Cause cause = {.outcome = -1};
    snprintf(cause.id, sizeof cause.id, "%s", *sign->id ? sign->id : account.id);
    const char *message = NULL;
    if (account.cause && study->shown.trace) {
        message = arena_printf(arena, "%s%s%s%s\nThe case: %s.\n%s", opening, account.cause,
                               likeness, text_string(&account.evidence),
                               setting_of(arena, study->shown.trace->c, study->is_rounded),
                               account.question);
        if (study->departure == DEPARTS_SAMPLES || study->departure == DEPARTS_WEIGHTS) {
            diagnosis->verdict->question =
                arena_strdup(&diagnosis->verdict->arena, account.question);
            diagnosis->verdict->question_guesses = account.question == account.guess;
        }
        diagnosis->verdict->story =
            story_of(diagnosis, &study->shown, study->example, study->is_rounded);
    } else {
        message = arena_printf(
            arena, "%s%s\n%s%s", *sign->id ? sign->message : "Your values are wrong.", likeness,
            describe_window(diagnosis->oracle, comparison), describe_own_sum(diagnosis, study));
    }
    snprintf(cause.message, sizeof cause.message, "%s", message);
    verdict_add_cause(diagnosis->verdict, &cause);
    diagnosis->to_show = diagnosis->to_show ? diagnosis->to_show : comparison;
}

// A story is of the output that the first finding shows. It takes another replay, so that is done
// only for someone who will read it.
static void find_story(Diagnosis *diagnosis, const Causes *causes, const Comparison *shown)
{
    Verdict *verdict = diagnosis->verdict;
    if (verdict->story || !diagnosis->can_replay ||
        !(diagnosis->curiosity->wanted || diagnosis->curiosity->for_page || verdict->printed))
        return;
    bool has_example = causes->named && causes->first.has_example && causes->first.outcome >= 0 &&
                       &diagnosis->comparisons[causes->first.outcome] == shown;
    tell_story_at(diagnosis, shown->c,
                  has_example               ? causes->first.example
                  : shown->score.not_finite ? shown->score.worst
                                            : shown->score.first);
}

static bool explain_values(Diagnosis *diagnosis, const Comparison *plainest, Error *error)
{
    Verdict *verdict = diagnosis->verdict;
    bool spoiled = is_spoiled(verdict), cut_short = was_cut_short(verdict);
    Study study = {.comparison = plainest};
    if (diagnosis->can_replay && !spoiled && plainest->score.wrong > plainest->score.unwritten)
        study = study_failure(diagnosis->oracle, diagnosis->answer, plainest);
    const Comparison *smallest = smallest_failure(diagnosis->comparisons, diagnosis->count);
    if (study.readings.count && !study.readings.items->sum.root && smallest && smallest != plainest)
        study = study_failure(diagnosis->oracle, diagnosis->answer, plainest = smallest);
    if (study.typical) {
        Account account = account_of(&study);
        leave_clues(diagnosis, &study, &account);
    }
    Causes causes = {0};
    if (!tell_causes(diagnosis, &study, spoiled, &causes, error))
        return false;

    // Effects are left out where their cause is known.
    if (!causes.misplaced && !cut_short && study.departure != DEPARTS_STORE)
        tell_unwritten(diagnosis);
    bool reads_astray = study.departure == DEPARTS_STRAY;
    bool has_cause = (causes.named || study.departure == DEPARTS_SAMPLES ||
                      study.departure == DEPARTS_WEIGHTS) &&
                     2 * plainest->score.not_finite < plainest->score.wrong;
    if (!causes.misplaced && !spoiled && !reads_astray && !has_cause &&
        !tell_not_finite(diagnosis, error))
        return false;
    bool unaccounted = has_wrong_numbers(&plainest->score) || reads_astray ||
                       !(cut_short || HAS_ANY(verdict, "unwritten", "not-finite"));
    bool is_gap = study.departure <= DEPARTS_UNWRITTEN ||
                  (reads_astray && study.typical && study.typical->stray == STRAY_UNSET);
    bool is_told = (is_gap && HAS_ANY(verdict, "unwritten")) ||
                   (HAS_ANY(verdict, "not-finite") &&
                    10 * plainest->score.not_finite >= 9 * plainest->score.wrong);
    if (!causes.named && !spoiled && unaccounted && !is_told)
        tell_wrong_values(diagnosis, &study, &causes.first);

    const Comparison *shown =
        diagnosis->to_show && diagnosis->to_show->score.wrong ? diagnosis->to_show : plainest;
    find_story(diagnosis, &causes, shown);
    if (diagnosis->curiosity->for_page && diagnosis->can_replay)
        show_photograph(diagnosis, shown->c);
    verdict->shown = show_comparison(diagnosis->oracle, shown, &verdict->arena, error);
    return verdict->shown != NULL;
}

// A replay takes as long as its case did, and several may be needed.
static bool took_long(const Diagnosis *diagnosis)
{
    enum { MOST_WORK = 400000000 };
    uint64_t work = 0;
    for (size_t i = 0; i < diagnosis->cases->count; i++)
        if (diagnosis->cases->items[i].purpose == PURPOSE_LARGE &&
            diagnosis->run->results[i].counts)
            work += diagnosis->run->results[i].counts->work;
    return work > MOST_WORK;
}

bool diagnose(Diagnosis *diagnosis, Error *error)
{
    Verdict *verdict = diagnosis->verdict;
    diagnosis->can_replay = diagnosis->answer->backend == BACKEND_CPU &&
                            !HAS_ANY(verdict, "timeout") &&
                            (diagnosis->curiosity->wanted || !took_long(diagnosis));
    if (diagnosis->can_replay)
        trace_fault(diagnosis);
    const Comparison *plainest = plainest_failure(diagnosis->comparisons, diagnosis->count);
    return !plainest || verdict->shown || explain_values(diagnosis, plainest, error);
}
