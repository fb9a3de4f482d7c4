// Timing limits by card model, as `calibrate` writes them. The manifests hold the default card's.
//
//     [limits]
//     format = 1
//
//     [NVIDIA H200 / bicubic_tiled]
//     time_limit = 60
//     speed_full = 1.9
//     speed_none = 3.3

#ifndef COURSE_LIMITS_FILE_H
#define COURSE_LIMITS_FILE_H

#include "course/catalog.h"

#define DEFAULT_CARD "NVIDIA H100 80GB HBM3"

typedef struct {
    const char *card, *exercise;
    TimeLimits limits;
} CardLimits;

typedef struct {
    CardLimits *items;
    size_t count;
} LimitsFile;

// Where the user's own limits are kept, or NULL for a user with no home.
const char *limits_file_default_path(Arena *arena);

// With a NULL path: the user's own, which is empty if there is no such file.
bool limits_file_read(Arena *arena, const char *path, LimitsFile *file, Error *error);
bool limits_file_write(const char *path, const LimitsFile *file, Error *error);

// Adds limits, in place of any for the same card and exercise.
void limits_file_set(Arena *arena, LimitsFile *file, CardLimits limits);

// Gives the catalog this card's limits. Returns the card that its speed limits are now for: this
// one if the file has them for every speed exercise, and otherwise DEFAULT_CARD.
const char *limits_file_apply(const LimitsFile *file, const char *card, Catalog *catalog);

#endif
