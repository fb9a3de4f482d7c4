// Grading every exercise of a submission, several at a time.

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#include "course/starter.h"
#include "pipeline/grader.h"
#include "pipeline/submission.h"
#include "util/files.h"
#include "util/interrupt.h"

typedef struct {
    Result *result;
    const char **paths;
    atomic_size_t next;
    size_t done;
    pthread_mutex_t lock; // around `done` and the report of progress
} Queue;

static void *work(void *argument)
{
    Queue *queue = argument;
    Grader own = *queue->result->grader;
    const Grader *grader = &own;
    own.workshop.resident = resident_open(own.workshop.scratch);
    size_t total = queue->result->count;
    for (size_t i = queue->next++; i < total && !interrupted(); i = queue->next++) {
        Verdict *verdict = &queue->result->verdicts[i];
        grade_exercise(grader, &grader->catalog.exercises[i], queue->paths[i], verdict);
        pthread_mutex_lock(&queue->lock);
        if (grader->progress && !interrupted())
            grader->progress(grader->progress_context, verdict, ++queue->done, total);
        pthread_mutex_unlock(&queue->lock);
    }
    resident_close(own.workshop.resident);
    return NULL;
}

static void work_in_parallel(Queue *queue, size_t workers)
{
    pthread_t *threads = arena_alloc(&queue->result->arena, workers, sizeof *threads);
    size_t started = 0;
    while (started + 1 < workers && pthread_create(&threads[started], NULL, work, queue) == 0)
        started++;
    work(queue);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
}

// Someone who edits the file in chapters/, and grades work/, would otherwise wonder why.
static void note_edited_starter(Result *result, const Exercise *exercise, const char *graded)
{
    Arena *arena = &result->arena;
    const char *starter = path_absolute(arena, starter_path(arena, exercise));
    const char *answer = graded ? path_absolute(arena, graded) : NULL;
    if (!starter || !exercise->starter_sha256 || (answer && strcmp(answer, starter) == 0) ||
        is_untouched_starter(arena, exercise, starter))
        return;
    strings_add(&result->notes,
                arena_printf(arena,
                             "%s has been edited, but it is not the file being graded. To grade "
                             "it, run 'make check' in its folder.",
                             starter));
}

static const char *find_answer(Result *result, const Strings *files, const Exercise *exercise)
{
    Arena *arena = &result->arena;
    Strings rivals = {.arena = arena};
    const char *path = submission_pick(files, exercise, &rivals);
    if (rivals.count)
        strings_add(&result->notes,
                    arena_printf(arena,
                                 "Graded %s, the nearest to the top and first by name, not %s.",
                                 path, strings_join(&rivals, " or ")));
    note_edited_starter(result, exercise, path);
    return path;
}

bool grade_submission(const Grader *grader, const char *folder, Result *result, Error *error)
{
    *result = (Result){.grader = grader, .notes = {.arena = &result->arena}};
    Arena *arena = &result->arena;
    result->folder = arena_strdup(arena, folder);
    Strings files = {.arena = arena};
    if (!submission_list(result->folder, &files, error))
        return false;
    if (grader->workshop.unused_gpu)
        strings_add(&result->notes,
                    arena_printf(arena, "The GPU was not used: %s.", grader->workshop.unused_gpu));

    const char *left_out = submission_left_out(&files, &grader->catalog);
    if (left_out)
        strings_add(&result->notes, left_out);
    const char *stranger =
        grader->course_title ? NULL : submission_of_another_course(&files, &grader->catalog);
    if (stranger)
        strings_add(&result->notes, stranger);

    result->count = grader->catalog.count;
    result->verdicts = arena_alloc(arena, result->count, sizeof *result->verdicts);
    Queue queue = {.result = result, .lock = PTHREAD_MUTEX_INITIALIZER};
    queue.paths = arena_alloc(arena, result->count, sizeof *queue.paths);
    for (size_t i = 0; i < result->count; i++)
        queue.paths[i] = find_answer(result, &files, &grader->catalog.exercises[i]);
    work_in_parallel(&queue, (size_t)fmin(grader->jobs, (double)result->count));

    for (size_t i = 0; i < result->count; i++) {
        result->score = to_hundredths(result->score + result->verdicts[i].score);
        result->max_score = to_hundredths(result->max_score + result->verdicts[i].max_score);
    }
    return !interrupted() || fault(error, "interrupted");
}

void result_free(Result *result)
{
    for (size_t i = 0; i < result->count; i++)
        arena_free(&result->verdicts[i].arena);
    arena_free(&result->arena);
    *result = (Result){0};
}

ExitStatus result_exit_status(const Result *result)
{
    ExitStatus status = EXIT_PASSED;
    for (size_t i = 0; i < result->count; i++) {
        if (verdict_find(&result->verdicts[i], "grader-fault"))
            return EXIT_FAULT;
        if (result->verdicts[i].status != STATUS_PASSED)
            status = EXIT_NOT_PASSED;
    }
    return status;
}
