// The verdict on one answer: what was found, and the marks that follow from it.

#ifndef JUDGE_VERDICT_H
#define JUDGE_VERDICT_H

#include "course/exercise.h"
#include "judge/findings.h"
#include "judge/shown.h"
#include "judge/story.h"
#include "predict/prediction.h"

typedef enum { STATUS_PASSED, STATUS_FAILED, STATUS_MISSING, STATUS_ERROR } Status;

const char *status_name(Status status);

typedef struct {
    bool measured;
    bool unsteady;    // the GPU was busy, so the times decide nothing
    bool provisional; // the limits were set on another kind of card
    double ms, copy_ms;
} Timing;

static inline double timing_ratio(const Timing *timing)
{
    return timing->ms / timing->copy_ms;
}

// The share of an exercise that a finding costs, where a course file has changed it.
typedef struct {
    const FindingKind *kind;
    double share;
} CostChange;

typedef struct {
    const CostChange *changes;
    size_t change_count;
    bool speed_on_offer; // speed points count, toward the score and toward the maximum
    bool by_prediction;  // they come from the prediction, and not from a GPU
} Marking;

// A line that the trace of a mistake leads to. The weight is 1 where the mistake arose.
typedef struct {
    const char *file;
    int line;
    double weight;
} Clue;

typedef struct {
    Arena arena; // holds all that the verdict points to, but for the exercise
    const Exercise *exercise;
    const char *path, *sha256; // of the answer, or NULL
    const char *printed;       // what it printed, cut to a limit, or NULL

    Finding *findings; // in order of rank
    size_t finding_count;
    Clue *clues;
    size_t clue_count;
    const char *question;  // about a kernel's taps or weights, that ends a finding; or NULL
    bool question_guesses; // at the kind of line that is wrong
    bool group_passed[GROUPS];
    bool was_blocked; // its timeout is for waiting, and not for running
    bool counted;
    double counts[COUNT_KINDS]; // per output
    Timing timing;
    const Prediction *predicted; // or NULL
    const char *unpredicted;     // why not, if a right answer has none

    // The failing case that is best to look at, or NULL. Verdicts keep no other.
    const Shown *shown;
    const Shown *photograph; // the same mistake on one, if it was asked for and shows there
    const Story *story;      // of the output that the first finding shows, or NULL

    // Set by verdict_mark. The speed points are part of the score and of its maximum.
    Status status;
    double score, max_score;
    double speed_score, max_speed_score;
} Verdict;

// Adds a finding and copies its text, unless there is already one with that id.
void verdict_add(Verdict *verdict, const char *id, const char *file, int line, const char *format,
                 ...) PRINTF_LIKE(5, 6);

// The same for a cause that the reference has named.
void verdict_add_cause(Verdict *verdict, const Cause *cause);

// A line keeps the largest weight that it is given.
void verdict_add_clue(Verdict *verdict, const char *file, int line, double weight);

const Finding *verdict_find(const Verdict *verdict, const char *id);

// Whether a finding is only a warning in this exercise.
bool is_warning(const Exercise *exercise, const Finding *finding);

// Whether to show it as one. A failed call costs nothing itself, but may be why values are wrong.
bool is_only_warning(const Verdict *verdict, const Finding *finding);

// The share of the exercise that its costliest finding takes.
double verdict_share_lost(const Verdict *verdict, const Marking *marking);

// Works out the status and the marks.
void verdict_mark(Verdict *verdict, const Marking *marking);

// After marking: leaves out each finding that only follows from another, if the marks stay the
// same.
void verdict_drop_effects(Verdict *verdict, const Marking *marking);

// The speed points that its prediction is worth, whether or not the course gives them.
double predicted_speed_points(const Verdict *verdict);

// Marks are kept to two decimals.
double to_hundredths(double points);

// From 1, at or below the limit for full points, down to 0.
double speed_share(const TimeLimits *limits, double ratio);

#endif
