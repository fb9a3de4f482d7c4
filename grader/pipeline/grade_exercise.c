// Grading one answer, from its file to its marks.

#include "course/starter.h"
#include "pipeline/stages.h"

// After a memory fault, a race or a crash, a GPU has nothing to add, and might hang.
static bool is_safe_for_gpu(const Verdict *verdict)
{
    for (size_t i = 0; i < verdict->finding_count; i++) {
        const FindingKind *kind = verdict->findings[i].kind;
        bool harmless = strcmp(kind->id, "work-limit") == 0 || strcmp(kind->id, "untouched") == 0;
        if (!harmless && kind->cost != COST_GROUP && kind->cost != COST_WARNING)
            return false;
    }
    return true;
}

// A speed exercise may use what only a GPU can run. It then starts again, and is judged there
// alone.
static void forget_emulator(Attempt *attempt)
{
    Verdict *verdict = attempt->verdict;
    verdict->finding_count = 0;
    verdict->findings = NULL;
    verdict->shown = verdict->photograph = NULL;
    verdict->story = NULL;
    verdict->counted = attempt->wrong_values = false;
    memset(attempt->group_failed, 0, sizeof attempt->group_failed);
}

static bool run_stages(Attempt *attempt, Error *error)
{
    const Grader *grader = attempt->grader;
    Verdict *verdict = attempt->verdict;
    if (!grade_on_emulator(attempt, error))
        return false;
    if (grader->workshop.backend != BACKEND_GPU)
        return true;
    if (verdict_find(verdict, "unsupported") && is_speed_exercise(verdict->exercise)) {
        forget_emulator(attempt);
        return grade_on_gpu(attempt, false, error);
    }
    return attempt->gave_up || !is_safe_for_gpu(verdict) || grade_on_gpu(attempt, true, error);
}

static void grade_file(Attempt *attempt, const char *path)
{
    Verdict *verdict = attempt->verdict;
    const Exercise *exercise = verdict->exercise;
    const char *name = arena_printf(attempt->arena, "%s.cu", exercise->name);
    Error error;
    verdict->path = arena_strdup(&verdict->arena, path);
    if (!source_read(attempt->arena, path, name, &attempt->source, &error)) {
        verdict_add(verdict, error.status == EXIT_FAULT ? "grader-fault" : "compile", name, 0, "%s",
                    error.message);
        return;
    }
    verdict->sha256 = arena_strdup(&verdict->arena, attempt->source.sha256);

    // A speed exercise's starter is right but slow, and worth running: it is the time to beat.
    if (is_untouched_starter(attempt->arena, exercise, path)) {
        verdict_add(verdict, "untouched", name, 0, "This is still the starter: see its TODOs.");
        if (!is_speed_exercise(exercise) || attempt->grader->workshop.sandbox)
            return;
    }
    const Grader *grader = attempt->grader;
    if (preparation_is_for(grader->prepared, exercise))
        attempt->preparation = grader->prepared;
    else if (!grader->shelf && (size_t)grader->jobs > grader->catalog.count)
        attempt->preparation = preparation_begin(&attempt->oracle, grader->seed);
    if (!run_stages(attempt, &error) || !predict_time(attempt, &error)) {
        verdict_add(verdict, "grader-fault", NULL, 0,
                    "Grading failed, through no fault of yours: %s", error.message);
        return;
    }
    for (int group = 0; group < GROUPS; group++)
        verdict->group_passed[group] = !attempt->group_failed[group];
    if (attempt->preparation != grader->prepared)
        preparation_abandon(attempt->preparation);
    name_suspects(attempt);
}

void grade_exercise(const Grader *grader, const Exercise *exercise, const char *path,
                    Verdict *verdict)
{
    *verdict = (Verdict){.exercise = exercise};
    Arena arena = {0};
    Attempt attempt = {&arena, grader, verdict,
                       .oracle = {&arena, &grader->workshop, .exercise = exercise}};
    if (path)
        grade_file(&attempt, path);
    else
        verdict_add(verdict, "missing", NULL, 0, "There is no file named %s.cu.", exercise->name);
    answer_discard(&attempt.emulated);
    for (size_t i = 0; i < COUNT_OF(attempt.suites); i++)
        suite_release(&attempt.suites[i]);
    prediction_end(&attempt);
    if (attempt.preparation != grader->prepared)
        preparation_end(attempt.preparation);
    arena_free(&arena);
    verdict_mark(verdict, &grader->marking);
    verdict_drop_effects(verdict, &grader->marking);
}
