// Holding an answer's counts and times to the exercise's limits.

#ifndef JUDGE_LIMITS_H
#define JUDGE_LIMITS_H

#include "harness/protocol.h"
#include "judge/verdict.h"

// Records the counts of the counted case, which has so many units of work, and finds
// `work-limit` if one is outside its limit. Partial counts can only be too high.
void judge_counts(Verdict *verdict, double units, const EmuCounts *counts);

// Whether, by its counts, an answer launches many times more threads than any way of working needs.
bool has_outsize_grid(const Verdict *verdict);

// Of the count that is nearest to its upper limit, the share of that limit that partial counts
// reach.
double share_of_limits(const Exercise *exercise, double units, const EmuCounts *counts);

// The medians of a timed case's rounds. `bandwidth` is the card's in bytes a second, or 0.
Timing timing_of(const Case *c, const RoundRecord *rounds, size_t count, double bandwidth);

// Whether the GPU was busy, or noise could have decided a mark.
bool worth_measuring_again(const Exercise *exercise, const Timing *timing);

// Of two measurements, the one to go by: a steady one, and then the one that is kinder.
Timing better_timing(Timing first, Timing second);

// Finds `time-limit` for a time past the loose limit, and `forbidden` for one that cannot be true.
void judge_timing(Verdict *verdict);

#endif
