// An exercise, as its chapter's manifest declares it. docs/manifests.md explains each field.

#ifndef COURSE_EXERCISE_H
#define COURSE_EXERCISE_H

#include "course/counts.h"
#include "course/shape.h"

typedef struct {
    const char *name; // its folder's: "2-linear"
    const char *title;
    const char *folder;
    const char *harness; // the shipped chapter whose harness runs its exercises
} Chapter;

typedef enum {
    METHOD_NEAREST,
    METHOD_LINEAR,
    METHOD_TENT,
    METHOD_BSPLINE,
    METHOD_BSPLINE_SLOPE,
    METHOD_BSPLINE_WEIGHTS,
    METHOD_CATMULL_ROM,
    METHOD_PREFILTER,
    METHOD_SPLINE,
} Method;

// Points are split over these groups of cases.
typedef enum { GROUP_INTERIOR, GROUP_EDGES, GROUP_SIZES, GROUPS } Group;

// Each ends with a NULL.
extern const char *const method_names[];
extern const char *const group_names[];

// Multiples of a device copy of the output's size.
typedef struct {
    double loose;             // 0 if the exercise is not timed
    double full, none;        // where speed points are all earned, and where they end
    double solution, starter; // what those take on the card that the limits are for, or 0
} TimeLimits;

static inline bool speed_limits_fit(const TimeLimits *limits)
{
    return 0 < limits->full && limits->full < limits->none && limits->none <= limits->loose;
}

enum { HINTS = 3 };

typedef struct {
    const char *name;
    const Chapter *chapter;
    const char *title, *lesson, *book;
    bool core;
    const char *hints[HINTS];
    const char *debrief;

    const Shape *shape;
    Method method;
    bool hardware_filtering;
    bool normalized;
    bool linear_texture;    // the filter of a texture that is handed over
    const char *half_shift; // the finding for a shift of half a sample
    bool strict;            // a leak or an ignored CUDA error costs the exercise

    double points[GROUPS];
    double speed_points;
    WorkLimit work_limits[COUNT_KINDS];
    TimeLimits time_limits;

    const char *starter_sha256; // of the starter as it was generated, or NULL
} Exercise;

static inline bool is_prefiltered(const Exercise *exercise)
{
    return exercise->method == METHOD_PREFILTER || exercise->method == METHOD_SPLINE;
}

// Without its speed points.
static inline double exercise_points(const Exercise *exercise)
{
    double total = 0;
    for (int group = 0; group < GROUPS; group++)
        total += exercise->points[group];
    return total;
}

// A course file may take its speed points away, but it stays a speed exercise.
static inline bool is_speed_exercise(const Exercise *exercise)
{
    return exercise->time_limits.full > 0;
}

#endif
