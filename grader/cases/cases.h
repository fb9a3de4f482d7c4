// The cases that an answer is graded on.

#ifndef CASES_CASES_H
#define CASES_CASES_H

#include "cases/case.h"
#include "image/picture.h"

// The cases that check values. They depend only on the exercise, the seed and the photograph.
// The first is small, has the exercise's own filter, and is not the identity.
Cases seeded_cases(Arena *arena, const Exercise *exercise, uint64_t seed, const Picture *photo);

// The one case on which work is counted. It is the same for every seed.
Case counted_case(Arena *arena, const Exercise *exercise);

// A case that needs over 1024 blocks of 256 threads, which shows a launch that has the two
// exchanged. Its kernels are skipped, and its values mean nothing.
Case crowded_case(Arena *arena, const Exercise *exercise);

// The case that is timed on a GPU. It has no bytes; see harness/timed_inputs.h.
Case timed_case(const Exercise *exercise, uint64_t seed);

#endif
