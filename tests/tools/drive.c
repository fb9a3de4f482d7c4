// Runs one answer many times from a single build, for tests in Python.
//
//     drive sweep BACKEND FILE     the seeded cases of 100 seeds; prints the number of wrong values
//                                  and findings, and the largest share of a tolerance that was used
//     drive turns BACKEND FILE     turns the photograph 15 times by 24 degrees, with no rounding
//                                  in between; prints the SNR of its central 256 x 256, in dB

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "cases/picture_cases.h"
#include "harness/view.h"
#include "judge/compare.h"
#include "pipeline/grader.h"
#include "run/run.h"
#include "util/files.h"
#include "util/kit.h"

enum { SEEDS = 100, SEEDS_IN_A_RUN = 50, TURNS = 15 };

typedef struct {
    size_t problems;
    double share;
} Tally;

// Whole numbers and ties pass by other rules than a tolerance, and so have no share of one.
static void tally_case(const Case *c, const Key *key, const Outputs *outputs, Tally *tally)
{
    Score score = compare_outputs(c, key, outputs).score;
    if (score.wrong && !tally->problems)
        fprintf(stderr, "%s: (%d, %d) is %.9g, not %.9g\n", c->title, score.first.col,
                score.first.row, output_at(c, outputs, score.first),
                key_middle(key, c, score.first));
    tally->problems += score.wrong;
    for (int buffer = 0; buffer < c->buffer_count; buffer++) {
        const Layout *layout = &c->buffers[buffer].layout;
        if (!is_output(&c->buffers[buffer]) || is_whole_type(layout->type))
            continue;
        for (size_t i = 0; i < layout_samples(layout); i++) {
            Element at = element_numbered(c, buffer, i);
            double middle = key_middle(key, c, at);
            double tolerance = output_at(c, &key->high, at) - middle;
            double error = fabs(output_at(c, outputs, at) - middle);
            if (error <= tolerance && tolerance > 8 * FLT_EPSILON * fabs(middle))
                tally->share = fmax(tally->share, error / tolerance);
        }
    }
}

// Many seeds share a process, because a card takes longer to start one than to run their cases.
static bool sweep_from(const Answer *answer, uint64_t first, Tally *tally, Error *error)
{
    Arena arena = {0};
    Oracle oracle = {&arena, answer->workshop, .exercise = answer->exercise};
    Suite suites[SEEDS_IN_A_RUN] = {0};
    Cases cases = {.arena = &arena};
    bool ok = true;
    for (size_t i = 0; ok && i < SEEDS_IN_A_RUN; i++) {
        ok = suite_make(&oracle, SUITE_SMALL, first + i, &suites[i], error);
        cases_add_all(&cases, &suites[i].cases, PURPOSE_VALUES);
    }
    Run run;
    ok = ok && answer_run(&arena, answer, &cases, NULL, &run, error) &&
         (!run.finding_count || fault(error, "%s", run.findings[0].finding.message));
    for (size_t i = 0; ok && i < cases.count; i++)
        tally_case(&cases.items[i], cases.keys[i], &run.results[i].outputs, tally);
    for (size_t i = 0; i < SEEDS_IN_A_RUN; i++)
        suite_release(&suites[i]);
    arena_free(&arena);
    return ok;
}

static bool sweep(const Answer *answer, Error *error)
{
    Tally tally = {0};
    for (uint64_t first = 0; first < SEEDS; first += SEEDS_IN_A_RUN)
        if (!sweep_from(answer, first, &tally, error))
            return false;
    printf("%zu %.3f\n", tally.problems, tally.share);
    return true;
}

// The photograph, under a map that turns it by one step.
static bool turning_case(Arena *arena, const Answer *answer, Cases *cases, Error *error)
{
    Picture photo;
    PictureError problem;
    Suite suite;
    if (!suite_make(&(Oracle){arena, answer->workshop, .exercise = answer->exercise}, SUITE_INPUTS,
                    0, &suite, error))
        return false;
    if (!picture_read(&photo, kit_path(arena, "datasets/camera.pgm"), &problem))
        return fault(error, "%s", problem.message);
    *cases = picture_cases(arena, cases_find(&suite.cases, PURPOSE_COUNT), &photo, photo.width,
                           photo.height);
    picture_free(&photo);
    const Layout *layout = &case_first_output(cases->items)->layout;
    float map[6];
    view_map(map, layout, layout, (Viewpoint){360.0 / TURNS, .zoom = 1});
    return set_value(arena, cases->items, "map", map, sizeof map) || fault(error, "it has no map");
}

static bool turns(Arena *arena, const Answer *answer, Error *error)
{
    Cases cases = {0};
    if (!turning_case(arena, answer, &cases, error))
        return false;
    const Buffer *source = &cases.items->buffers[source_picture(cases.items)];
    const Layout *layout = &source->layout;
    const void *original = arena_copy(arena, source->bytes, layout_size(layout));
    for (int turn = 0; turn < TURNS; turn++) {
        Run run;
        if (!answer_run(arena, answer, &cases, NULL, &run, error))
            return false;
        if (run.finding_count)
            return fault(error, "%s", run.findings[0].finding.message);
        memcpy(source->bytes, run.results->outputs.of[case_find(cases.items, "dst")],
               layout_size(layout));
    }
    double signal = 0;
    double noise = 0;
    for (int row = layout->height / 4; row < layout->height * 3 / 4; row++) {
        for (int col = layout->width / 4; col < layout->width * 3 / 4; col++) {
            double before = buffer_get(layout, original, col, row, 0);
            signal += pow(before, 2);
            noise += pow(buffer_get(layout, source->bytes, col, row, 0) - before, 2);
        }
    }
    printf("%.3f\n", 10 * log10(signal / noise));
    return true;
}

static bool drive(Arena *arena, Grader *grader, const char *job, const char *path, Error *error)
{
    if (!catalog_load_all(arena, &grader->catalog, error) || !grader_open(arena, grader, error))
        return false;
    const Exercise *exercise = catalog_find(arena, &grader->catalog, path_name(path), error);
    Source source;
    Answer answer;
    if (!exercise || !source_read(arena, path, path_name(path), &source, error) ||
        !answer_build(arena, &grader->workshop, exercise, &source, grader->backend, &answer, error))
        return false;
    if (answer.refusal.kind)
        return fault(error, "%s", answer.refusal.message);
    return strcmp(job, "sweep") == 0 ? sweep(&answer, error) : turns(arena, &answer, error);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return EXIT_BAD_INPUT;
    Arena arena = {0};
    Error error;
    Grader grader = {.backend = strcmp(argv[2], "gpu") == 0 ? BACKEND_GPU : BACKEND_CPU};
    bool ok = drive(&arena, &grader, argv[1], argv[3], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    grader_close(&grader);
    arena_free(&arena);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
