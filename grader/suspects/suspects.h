// Suspects: the lines of an answer that most likely need changing. They never affect a mark.
//
// Three kinds of evidence are weighed. The finding itself tells where to start, and the names on
// that line lead back to others. The trace of a wrong output leaves clues in the verdict. And a
// search tries thousands of small edits: one that passes every case proves its line, and one that
// helps points to it. No edit is ever shown. features.h says how they are weighed.

#ifndef SUSPECTS_SUSPECTS_H
#define SUSPECTS_SUSPECTS_H

#include "judge/verdict.h"
#include "run/run.h"
#include "suspects/effort.h"

// A case on which the answer went wrong.
typedef struct {
    Case c;
    const Key *key;
    Score score;        // all zero if it gave no outputs
    const char *caught; // the id of what the checks caught in it, or NULL
} Failure;

typedef struct {
    Arena *arena;
    Verdict *verdict;
    const Source *source;
    Answer *answer; // on the emulator, or NULL if there is none to run
    const Cases *usual;
    const Failure *failures;
    size_t failure_count;
    uint64_t laps; // round loops, in the answer's longest case
    double work;   // that its grading took
    Effort effort;

    // Grades a variant of the answer, in full, and adds the work that it took.
    bool (*passes)(void *context, const Answer *variant, double *work);
    void *context;
} Inquest;

// Gives each of the verdict's findings its suspects. Whatever fails on the way only leaves less
// evidence.
void find_suspects(const Inquest *inquest);

#endif
