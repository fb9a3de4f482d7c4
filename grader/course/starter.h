// Starters, which are made from marked solutions. docs/manifests.md describes the marks.

#ifndef COURSE_STARTER_H
#define COURSE_STARTER_H

#include "course/exercise.h"
#include "util/error.h"
#include "util/text.h"

// The starter that the exercise's solution makes, with its limits stated, or NULL.
const char *starter_generate(Arena *arena, const Exercise *exercise, Error *error);

// One side of marked text: the starter's or the solution's. NULL if its #if lines do not pair up.
const char *resolve_marks(Arena *arena, const char *marked, bool starter);

// Whether the file at `path` is the exercise's starter as it was generated.
bool is_untouched_starter(Arena *arena, const Exercise *exercise, const char *path);

// A kit without solutions keeps a spare of each starter in this folder, inside its chapter's.
#define SPARE_STARTERS ".starters"

// The starter as it was generated, even if the chapter's file has been edited since, or NULL.
const char *starter_pristine(Arena *arena, const Exercise *exercise, Error *error);

// A chapter's starters.sha256, as pairs of a hash and a file's name, and a look-up in it.
Strings starter_sums_read(Arena *arena, const Chapter *chapter);
const char *starter_sum(const Strings *sums, const char *exercise_name);

#endif
