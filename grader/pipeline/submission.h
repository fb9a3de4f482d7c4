// Finding the answers in a submission: any folder that holds files named NAME.cu, at any depth.

#ifndef PIPELINE_SUBMISSION_H
#define PIPELINE_SUBMISSION_H

#include "course/catalog.h"
#include "util/error.h"
#include "util/text.h"

bool is_cuda_file(const char *path);

// Adds the path of every .cu file, shallowest first and then by name. Hidden folders, __MACOSX and
// links to folders are passed over. `folder` may also be a single file.
bool submission_list(const char *folder, Strings *paths, Error *error);

// The path of the answer to an exercise, or NULL. Letter case does not matter. Of several, it is
// the first that is not the untouched starter. `rivals`, if given, gains the other edited ones.
const char *submission_pick(const Strings *paths, const Exercise *exercise, Strings *rivals);

// A note on the electives that were worked on but not asked for, or NULL if there are none.
const char *submission_left_out(const Strings *paths, const Catalog *catalog);

// A note if there are files, but none is named as an exercise is; otherwise NULL.
const char *submission_of_another_course(const Strings *paths, const Catalog *catalog);

#endif
