// Inside grade_exercise: an answer goes to the emulator, and then to the GPU if there is one.

#ifndef PIPELINE_STAGES_H
#define PIPELINE_STAGES_H

#include "oracle/suite.h"
#include "pipeline/grader.h"
#include "pipeline/preparation.h"
#include "run/run.h"
#include "suspects/suspects.h"

typedef struct OptimizedBuild OptimizedBuild;

typedef struct {
    Arena *arena; // lasts for this one exercise
    const Grader *grader;
    Verdict *verdict;
    Source source;
    Oracle oracle;
    Suite suites[SUITE_LARGE + 1]; // those that have been needed
    Preparation *preparation;      // or NULL
    OptimizedBuild *optimized;     // for the prediction, or NULL
    bool group_failed[GROUPS];
    bool wrong_values;

    double work;             // in all its runs, weighed by what it costs the emulator
    double work_per_element; // the most in any case but a large one,
    uint64_t most_laps;      // and likewise round loops
    bool gave_up;            // on a case that was long and could change no mark, and those after it

    Answer emulated;   // as it was built for the emulator, until grading ends
    Failure *failures; // on the emulator
    size_t failure_count;
    bool is_variant;    // of an answer, with an edit: all that matters is whether it passes
    bool cures_timeout; // or is meant to
} Attempt;

// Each is false only for a fault that is not the student's.
bool grade_on_emulator(Attempt *attempt, Error *error);
bool run_on_emulator(Attempt *attempt, const Answer *answer, Error *error);
bool grade_on_gpu(Attempt *attempt, bool emulated, Error *error);

// The large cases take longer than all the others together, and have only their group to decide.
bool large_cases_matter(const Attempt *attempt);

// Builds the answer. If it is refused, that is added to the verdict and no group passes.
bool attempt_build(Attempt *attempt, Backend backend, Answer *answer, Error *error);

// The exercise's usual or large cases, or NULL.
const Cases *attempt_cases(Attempt *attempt, SuiteKind kind, Error *error);

// Runs cases and judges them: the findings, what was printed, and the values of those that have
// them to check. A case that gave no output fails its group.
bool attempt_run(Attempt *attempt, const Answer *answer, const Cases *cases, Run *run,
                 Error *error);

// The same for cases that have been run.
bool attempt_judge(Attempt *attempt, const Answer *answer, const Cases *cases, const Run *run,
                   Error *error);

// patience.c. The first runs the usual cases, and if it gives up on one, ends the list
// before that. The second runs the large cases, and may reorder them.
bool run_while_hopeful(Attempt *attempt, const Answer *answer, Cases *cases, Run *run,
                       Error *error);
bool run_within_growth(Attempt *attempt, const Answer *answer, Cases *cases, Run *run,
                       Error *error);
void attempt_note_work(Attempt *attempt, const Case *c, const EmuCounts *counts);

// After the usual cases have run on the emulator: the story that the grader is asked for, if any.
void attempt_story(Attempt *attempt, const Answer *answer);

// debugging_stage.c
bool debug_case(Attempt *attempt, Error *error);

// inquest.c
void attempt_note_failure(Attempt *attempt, const Case *c, const Key *key, Score score,
                          const char *caught);
void name_suspects(Attempt *attempt);

// prediction_stage.c: after the other stages. False only for a fault that a mark depends on.
bool predict_time(Attempt *attempt, Error *error);

// Whether an answer with right values gets one.
bool prediction_is_wanted(const Attempt *attempt);

// Its build can begin once the answer looks right, on the spare processor. End it in any case.
void prediction_begin(Attempt *attempt);
void prediction_end(Attempt *attempt);

// timed_values.c
bool judge_timed_values(Attempt *attempt, const Case *c, const CaseResult *result, Error *error);

#endif
