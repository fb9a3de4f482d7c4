// For a reference that does more than reference.h asks, as chapters/common does: one that reads
// the manifest, looks for causes in its own way, or has a curve to draw.

#ifndef REFERENCE_EXPLAINER_H
#define REFERENCE_EXPLAINER_H

#include "protocol.h"
#include "reference.h"

// What the manifest says of the exercise in hand, or "": its `shape`, the keys that
// chapters/common/shapes.ini lists, and "speed", which is "yes" for a speed exercise.
const char *setting(const char *key);

uint64_t random_bits(void);

// Asks the reference for one output, as the grader does. The result lasts until the next call.
const Detail *detail_of(Case *c, Element element, bool in_detail);

typedef struct {
    bool spoiled; // the checks caught something after which the values could be anything
    bool can_run; // the answer has not hung, so it may be run again
    bool has_run; // it has been, since nothing before the first run_answer found a cause
    TracedSum sum;
} Circumstances;

typedef struct Explainer {
    // At least one of the outcomes has wrong values. It may be called several times over, once
    // more for each run_answer, and must ask for the same runs each time.
    void (*explain)(const Outcome *outcomes, size_t count, Circumstances circumstances);

    // For a plot: what this element would be, if it read its source at another position.
    double (*curve)(Case *c, Element element, double position);
} Explainer;

// Runs the answer on more cases, which start as {0}. Returns an outcome for each.
const Outcome *run_answer(const Case *cases, size_t count);

// Adds a finding. They are told in the order in which they are named.
void name_cause(const char *id, bool misplaces, int outcome, const char *message);

// Gives the grader's own account of the wrong values an id and an opening sentence.
void name_sign(const char *id, const char *sentence);

// Two lines for a message: the case, and the output's place with what was expected and what came.
const char *describe_example(const Outcome *outcome, Element element);

#endif
