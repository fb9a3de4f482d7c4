// Cases made from a user's own picture, and the picture made from their outputs.

#ifndef CASES_PICTURE_CASES_H
#define CASES_PICTURE_CASES_H

#include "cases/case.h"
#include "image/picture.h"

// One case for each channel, or one for them all if the exercise takes that many. The map is the
// identity.
Cases picture_cases(Arena *arena, const Exercise *exercise, const Picture *picture, int width,
                    int height);

// Stores the output of case number `index` in `picture`, rounded and clamped to its maxval. Returns
// how many samples were unwritten or not finite; those become black.
size_t picture_take_output(Picture *picture, const Exercise *exercise, const Case *c, size_t index,
                           const void *output);

#endif
