// Moments in time, and what it costs to hand in after a deadline.

#ifndef COURSE_DEADLINE_H
#define COURSE_DEADLINE_H

#include <stdbool.h>
#include <stdint.h>

#include "util/arena.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct {
    int64_t seconds; // since 1970 began in UTC
    int zone;        // seconds east of UTC
    bool has_zone;
    int precision; // how long the stretch is that the text names: 1, MINUTE or DAY
} Moment;

// Reads "2027-01-29", "2027-01-29 23:59 -05:00", "2027-01-30T04:59:00.25Z" and the like. A text
// that names no zone is taken to be in `zone`.
bool moment_parse(const char *text, int zone, Moment *moment);

// The last second of the stretch: a deadline of 23:59 is still met at 23:59:59.
static inline int64_t moment_end(Moment moment)
{
    return moment.seconds + moment.precision - 1;
}

// "2027-01-29 23:59:00 -05:00"
const char *moment_text(Arena *arena, int64_t seconds, int zone);

typedef struct {
    bool set;
    Moment due;
    double grace_minutes;
    double daily_share, most_share; // of the marks, from 0 to 1
} Deadline;

// The days begun between the deadline, moved by `extension` seconds, and handing in.
int days_late(const Deadline *deadline, int64_t handed_in, int64_t extension);

// The share of the marks that so many days cost.
double late_share(const Deadline *deadline, int days);

#endif
