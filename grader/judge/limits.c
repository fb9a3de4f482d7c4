// Work limits and timing limits.

#include "judge/limits.h"

#include <math.h>
#include <stdlib.h>

#include "util/text.h"

#define UNSTEADY_SPREAD 0.10  // between the copy's quartiles, over its median
#define UNSTEADY_SLOWDOWN 3.0 // of the copy, over what the card's memory can do
#define NEAR_LIMIT 1.10

// A copy reads and writes, so writing alone takes about half of one. Nothing takes much less.
#define FLOOR_RATIO 0.3

enum { TOO_MANY_THREADS = 64 }; // for each unit of work

static bool only_grows(CountKind kind)
{
    return kind != COUNT_THREADS && kind != COUNT_SHARED_REREADS;
}

bool has_outsize_grid(const Verdict *verdict)
{
    return verdict->counts[COUNT_LAUNCHED_THREADS] >= TOO_MANY_THREADS;
}

void judge_counts(Verdict *verdict, double units, const EmuCounts *counts)
{
    Text broken = {.arena = &verdict->arena};
    Strings lessons = {.arena = &verdict->arena};
    verdict->counted = !counts->is_partial;
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        WorkLimit limit = verdict->exercise->work_limits[kind];
        double count = verdict->counts[kind] = (double)count_value(counts, kind) / units;
        bool may_end_within = counts->is_partial && (count <= limit.most || !only_grows(kind));
        if ((limit.least <= count && count <= limit.most) || may_end_within)
            continue;
        text_printf(&broken, "\n  %s: yours %s%.4g, allowed %s", count_noun(kind),
                    counts->is_partial ? "at least " : "", count,
                    work_limit_text(&verdict->arena, limit));
        if (kind == COUNT_THREADS && count < limit.least && limit.least < 1)
            text_printf(&broken, ", or one for every %.0f", floor(1 / limit.least));
        const char *lesson = count_lesson(kind, count > limit.most);
        if (lesson && !strings_contain(&lessons, lesson))
            strings_add(&lessons, lesson);
    }
    if (broken.length && has_outsize_grid(verdict))
        text_printf(
            &broken,
            "\nYou launch %.0f threads for each %s. Does the grid count blocks, or threads?",
            verdict->counts[COUNT_LAUNCHED_THREADS], verdict->exercise->unit);
    for (size_t i = 0; i < lessons.count; i++)
        text_printf(&broken, "\n%s", lessons.items[i]);
    if (broken.length)
        verdict_add(verdict, "work-limit", NULL, 0,
                    "The work that your code does for each %s is outside this exercise's "
                    "limits.%s",
                    verdict->exercise->unit, broken.bytes);
}

double share_of_limits(const Exercise *exercise, double units, const EmuCounts *counts)
{
    double share = 0;
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
        if (only_grows(kind) && exercise->work_limits[kind].most > 0)
            share = fmax(share, (double)count_value(counts, kind) / units /
                                    exercise->work_limits[kind].most);
    return share;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

Timing timing_of(const Case *c, const RoundRecord *rounds, size_t count, double bandwidth)
{
    if (count <= WARM_UP_ROUNDS)
        return (Timing){0};
    double times[TIMED_ROUNDS];
    double copies[TIMED_ROUNDS];
    count -= WARM_UP_ROUNDS;
    for (size_t i = 0; i < count; i++) {
        times[i] = rounds[WARM_UP_ROUNDS + i].ms;
        copies[i] = rounds[WARM_UP_ROUNDS + i].copy_ms;
    }
    qsort(times, count, sizeof *times, compare_doubles);
    qsort(copies, count, sizeof *copies, compare_doubles);
    Timing timing = {.ms = times[count / 2], .copy_ms = copies[count / 2]};
    timing.measured = timing.ms >= 0 && timing.ms < 1e9 && timing.copy_ms > 0;

    // Another program can slow every copy alike, so steadiness alone is not enough.
    double fastest_ms = bandwidth > 0 ? 2e3 * (double)c->copy_size / bandwidth : 0;
    timing.unsteady =
        copies[count * 3 / 4] - copies[count / 4] > UNSTEADY_SPREAD * timing.copy_ms + 0.01 ||
        (bandwidth > 0 && timing.copy_ms > UNSTEADY_SLOWDOWN * fastest_ms + 0.1);
    return timing;
}

bool worth_measuring_again(const Exercise *exercise, const Timing *timing)
{
    const TimeLimits *limits = &exercise->time_limits;
    double ratio = timing_ratio(timing);
    return timing->unsteady || (ratio > limits->full && ratio < NEAR_LIMIT * limits->full) ||
           (ratio > limits->loose && ratio < 2 * limits->loose);
}

Timing better_timing(Timing first, Timing second)
{
    if (first.measured != second.measured)
        return first.measured ? first : second;
    if (first.unsteady != second.unsteady)
        return first.unsteady ? second : first;
    return timing_ratio(&second) < timing_ratio(&first) ? second : first;
}

void judge_timing(Verdict *verdict)
{
    const Timing *timing = &verdict->timing;
    if (!timing->measured || timing->unsteady)
        return;
    double ratio = timing_ratio(timing);
    double limit = verdict->exercise->time_limits.loose;
    const char *per = verdict->exercise->per;
    if (ratio > limit)
        verdict_add(verdict, "time-limit", NULL, 0,
                    "Your code took %.3g ms, which is %.0f times a copy of %s (%.3g ms). "
                    "The limit is %g times.\nIs all of the work done in kernels, by many threads?",
                    timing->ms, ratio, per ? per : "its output", timing->copy_ms, limit);
    if (ratio < FLOOR_RATIO)
        verdict_add(verdict, "forbidden", NULL, 0,
                    "Your code took %.2g times a copy of %s, which is less than it takes "
                    "to %s. The work was not done inside the timed call.",
                    ratio, per ? per : "its output",
                    per ? "read or write it once" : "write that output");
}
