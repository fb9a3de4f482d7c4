// Predicting an answer's time: it is built again, optimized, and profiled on its timed case.

#include <pthread.h>

#include "pipeline/stages.h"

enum { PROFILE_SECONDS = 20 };

// An answer has to write its outputs, and to go through what it is timed against.
#define LEAST_SHARE_WRITTEN 0.5
#define LEAST_SHARE_MOVED 0.4
enum { LARGE_OUTPUT = 1 << 20 }; // a smaller one may be written by blocks outside the sample

static bool is_right(const Attempt *attempt)
{
    const Verdict *verdict = attempt->verdict;
    for (const Finding *f = verdict->findings; f < verdict->findings + verdict->finding_count; f++)
        if (f->kind->cost != COST_WARNING && f != verdict_find(verdict, "work-limit") &&
            f != verdict_find(verdict, "time-limit") && f != verdict_find(verdict, "untouched"))
            return false;
    return verdict->counted && !attempt->wrong_values;
}

bool prediction_is_wanted(const Attempt *attempt)
{
    const Grader *grader = attempt->grader;
    const Exercise *exercise = attempt->verdict->exercise;
    if (grader->predicting == PREDICT_IN_FULL)
        return exercise->time_limits.loose > 0;
    return is_speed_exercise(exercise) &&
           (grader->predicting != PREDICT_FOR_MARKS || grader->marking.by_prediction);
}

static bool does_little(const Case *c, const EmuProfile *profile)
{
    double outputs = 0, moved = profile->host.copied_bytes + profile->host.array_bytes;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        if (is_output(buffer) && buffer->home != IN_HOST_MEMORY)
            outputs +=
                (double)(layout_samples(&buffer->layout) * (size_t)buffer->layout.sample_size);
    double read = 0;
    for (const EmuLaunchProfile *l = profile->launches;
         l < profile->launches + profile->launch_count; l++) {
        moved += l->repeats * (l->first_read_bytes + l->dram_write_bytes);
        read += l->first_read_bytes;
    }
    return !read || moved < LEAST_SHARE_MOVED * (double)c->copy_size ||
           (outputs >= LARGE_OUTPUT && profile->output_bytes < LEAST_SHARE_WRITTEN * outputs);
}

static bool is_in_output(const Case *c, Element at)
{
    if (at.buffer < 0 || at.buffer >= c->buffer_count || !is_output(&c->buffers[at.buffer]))
        return false;
    const Layout *layout = &c->buffers[at.buffer].layout;
    return at.col >= 0 && at.col < layout->width && at.row >= 0 &&
           (size_t)at.row < layout_rows(layout) && at.channel >= 0 && at.channel < layout->channels;
}

// Sets `*wrong` to a description of one of the sample's outputs that is wrong, if any is.
static bool check_stored(const Attempt *attempt, const Case *c, const CaseResult *result,
                         const char **wrong, Error *error)
{
    enum { MOST_CHECKED = 24 }; // the reference may have to filter a patch of the input for each
    Element at[MOST_CHECKED];
    double got[MOST_CHECKED];
    size_t count = 0, step = result->stored_count / MOST_CHECKED + 1;
    for (size_t i = 0; i < result->stored_count; i += step)
        if (is_in_output(c, result->stored[i].at)) {
            at[count] = result->stored[i].at;
            got[count++] = result->stored[i].value;
        }
    const Detail *details =
        count ? oracle_details(&attempt->oracle, c, at, count, false, error) : NULL;
    for (size_t i = 0; details && i < count; i++)
        if (!detail_accepts(&details[i], c->buffers[at[i].buffer].layout.type, got[i]))
            return (*wrong = oracle_describe(&attempt->oracle, c, at[i], got[i], error)) != NULL;
    return details || !count;
}

static bool judge_profile(Attempt *attempt, const Case *c, const CaseResult *result, Error *error)
{
    Verdict *verdict = attempt->verdict;
    Arena *arena = &verdict->arena;
    const EmuProfile *profile = result->profile;
    Prediction *predicted = predict(arena, &attempt->grader->card, profile, (double)c->copy_size);
    if (!predicted->doubt && does_little(c, profile))
        predicted->doubt = "the blocks that were run do too little to make the whole output";
    const char *wrong = NULL;
    if (!predicted->doubt && !check_stored(attempt, c, result, &wrong, error))
        return false;
    if (wrong)
        predicted->doubt =
            arena_printf(arena, "at the size that is timed, a value is wrong (%s)", wrong);
    if (attempt->grader->predicting == PREDICT_IN_FULL)
        predicted->profile = profile_read(arena, profile, emu_profile_size(profile));
    verdict->predicted = predicted;
    return true;
}

// The noise does not change with the seed, so neither does the prediction.
static bool run_profile(Attempt *attempt, const Answer *answer, Error *error)
{
    Verdict *verdict = attempt->verdict;
    const Cases *usual = attempt_cases(attempt, SUITE_USUAL, error);
    const Case *timed = usual ? cases_find(usual, PURPOSE_TIME) : NULL;
    if (!timed)
        return usual != NULL;
    Cases cases = {.arena = attempt->arena};
    Case *c = cases_add(&cases, timed, NULL);
    c->purpose = PURPOSE_PROFILE;
    c->cpu_seconds = PROFILE_SECONDS;
    c->card = attempt->grader->card.sizes;
    for (int i = 0; i < c->buffer_count; i++)
        c->buffers[i].noise.seed = (uint64_t)i + 1;
    Run run;
    if (!answer_run(attempt->arena, answer, &cases, NULL, &run, error))
        return false;
    c->purpose = PURPOSE_TIME; // as the reference knows it
    if (run.done && run.results->profile)
        return judge_profile(attempt, c, run.results, error);
    verdict->unpredicted = arena_printf(
        &verdict->arena, "At the size that is timed, your code did not run to its end. %s",
        run.finding_count ? run.findings[0].finding.message : "");
    return true;
}

struct OptimizedBuild {
    Arena arena;
    const Attempt *attempt;
    Workshop workshop;
    Answer answer;
    Error error;
    bool worked, is_running;
    pthread_t thread;
};

static void *build_optimized(void *data)
{
    OptimizedBuild *own = data;
    own->worked = answer_build(&own->arena, &own->workshop, own->attempt->verdict->exercise,
                               &own->attempt->source, BACKEND_CPU, &own->answer, &own->error);
    return NULL;
}

void prediction_begin(Attempt *attempt)
{
    if (attempt->optimized || !prediction_is_wanted(attempt) || !is_right(attempt))
        return;
    OptimizedBuild *own = attempt->optimized = arena_alloc(attempt->arena, 1, sizeof *own);
    *own = (OptimizedBuild){.attempt = attempt, .workshop = attempt->grader->workshop};
    own->workshop.for_profile = true;
    own->is_running =
        attempt->preparation && pthread_create(&own->thread, NULL, build_optimized, own) == 0;
    if (!own->is_running)
        build_optimized(own);
}

static void wait_for(OptimizedBuild *own)
{
    if (own->is_running)
        pthread_join(own->thread, NULL);
    own->is_running = false;
}

void prediction_end(Attempt *attempt)
{
    if (!attempt->optimized)
        return;
    wait_for(attempt->optimized);
    answer_discard(&attempt->optimized->answer);
    arena_free(&attempt->optimized->arena);
    attempt->optimized = NULL;
}

bool predict_time(Attempt *attempt, Error *error)
{
    if (!prediction_is_wanted(attempt) || !is_right(attempt))
        return true;
    prediction_begin(attempt);
    OptimizedBuild *own = attempt->optimized;
    wait_for(own);
    const Finding *refusal = &own->answer.refusal;
    if (!own->worked)
        *error = own->error;
    bool ok = own->worked && (refusal->kind || run_profile(attempt, &own->answer, error));
    Verdict *verdict = attempt->verdict;
    if (!ok || refusal->kind)
        verdict->unpredicted = arena_printf(&verdict->arena, "%s %.600s",
                                            ok ? "Optimized, your code was refused:"
                                               : "It failed, through no fault of yours:",
                                            ok ? refusal->message : error->message);
    prediction_end(attempt);
    return ok || !attempt->grader->marking.by_prediction;
}
