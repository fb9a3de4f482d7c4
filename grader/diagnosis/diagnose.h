// Saying why an answer's values are wrong.

#ifndef DIAGNOSIS_DIAGNOSE_H
#define DIAGNOSIS_DIAGNOSE_H

#include "judging/verdict.h"
#include "running/run.h"

// Adds findings for the comparisons, of which at least one has wrong values, and chooses the case
// to show. The verdict already holds what the checks found. `answer` may be run on more cases.
void diagnose(Verdict *verdict, const Answer *answer, const Comparison *comparisons, size_t count);

#endif
