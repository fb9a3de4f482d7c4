// Sentences about verdicts and results.

#include "report/wording.h"

#include <math.h>

#include <inttypes.h>

#include "compile/source.h"
#include "judge/limits.h"
#include "util/files.h"

enum { LONGEST_QUOTE = 200 };

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool is_unattempted(const Verdict *verdict)
{
    return verdict->status == STATUS_MISSING ||
           (verdict->status == STATUS_FAILED && verdict_find(verdict, "untouched"));
}

const char *status_label(const Verdict *verdict)
{
    static const char *const labels[] = {"PASS", "FAIL", "MISS", "ERROR"};
    bool untouched = verdict->status == STATUS_FAILED && is_unattempted(verdict);
    return untouched ? "TODO" : labels[verdict->status];
}

const char *finding_place(Arena *arena, const Finding *finding)
{
    if (!finding->file || !finding->line)
        return NULL;
    return arena_printf(arena, "%s:%d", finding->file, finding->line);
}

static const char *line_of(Arena *arena, const char *text, int number)
{
    for (; number > 1 && text; number--)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    if (!text)
        return NULL;
    text += strspn(text, " \t");
    size_t length = strcspn(text, "\n");
    return length && length <= LONGEST_QUOTE ? printable(arena, text, length) : NULL;
}

bool graded_source(Arena *arena, const Verdict *verdict, Source *source)
{
    Error ignored;
    const char *name = arena_printf(arena, "%s.cu", verdict->exercise->name);
    return verdict->sha256 && source_read(arena, verdict->path, name, source, &ignored) &&
           strcmp(source->sha256, verdict->sha256) == 0;
}

const char *finding_source_line(Arena *arena, const Verdict *verdict, const Finding *finding)
{
    Source source;
    if (!finding->file || !finding->line || strcmp(finding->kind->id, "compile") == 0 ||
        !graded_source(arena, verdict, &source))
        return NULL;
    for (size_t i = 0; i < source.count; i++)
        if (strcmp(source.files[i].name, finding->file) == 0)
            return line_of(arena, text_string(&source.files[i].text), finding->line);
    return NULL;
}

int suspect_rank(const Verdict *verdict, const char *file, int line)
{
    const Finding *end = verdict->findings + verdict->finding_count;
    const Finding *first = verdict->findings;
    while (first < end && (!first->suspect_count || is_only_warning(verdict, first)))
        first++;
    for (size_t i = 0; first < end && i < (first->is_certain ? 1 : first->suspect_count); i++)
        if (first->suspects[i].line == line && strcmp(first->suspects[i].file, file) == 0)
            return (int)i + 1;
    return 0;
}

const char *weight_text(Arena *arena, double weight)
{
    return arena_printf(arena, "%.4g", fabs(weight) < 1e-7 ? 0 : weight);
}

const char *labeled_printing(Arena *arena, const Verdict *verdict)
{
    if (verdict->story && verdict->story->printed)
        return verdict->story->printed;
    return arena_printf(arena, "Your code printed%s:\n%s", verdict->story ? ", in other cases" : "",
                        verdict->printed);
}

const char *groups_sentence(Arena *arena, const Verdict *verdict)
{
    Strings parts = {.arena = arena};
    int passed = 0;
    for (int group = 0; group < GROUPS; group++) {
        passed += verdict->group_passed[group];
        strings_add(&parts, arena_printf(arena, "%s %s", group_names[group],
                                         verdict->group_passed[group] ? "right" : "wrong"));
    }
    if (passed == 0 || passed == GROUPS)
        return NULL;
    return arena_printf(arena, "Values, by group of cases: %s.", strings_join(&parts, ", "));
}

const char *count_allowance(Arena *arena, const Verdict *verdict, CountKind kind)
{
    const char *limit = work_limit_text(arena, verdict->exercise->work_limits[kind]);
    bool is_gauge =
        is_speed_exercise(verdict->exercise) && count_is_gauge(kind) && verdict->counts[kind] > 0;
    return limit ? limit : is_gauge ? "any" : NULL;
}

const char *time_sentence(Arena *arena, const Verdict *verdict)
{
    const Timing *timing = &verdict->timing;
    if (!timing->measured)
        return NULL;
    return arena_printf(
        arena, "Time: %.3f ms, %.2f times a copy of %s (limit %g).%s", timing->ms,
        timing_ratio(timing), verdict->exercise->copied, verdict->exercise->time_limits.loose,
        timing->unsteady ? " Unsteady: the GPU was busy, so this does not count." : "");
}

const char *tally_sentence(Arena *arena, const Result *result)
{
    enum { UNTOUCHED = STATUS_ERROR + 1, KINDS };
    static const char *const words[KINDS] = {"passed", "failed", "missing", "without a mark",
                                             "not started"};
    size_t counts[KINDS] = {0};
    for (const Verdict *v = result->verdicts; v < result->verdicts + result->count; v++)
        counts[v->status == STATUS_FAILED && is_unattempted(v) ? UNTOUCHED : (int)v->status]++;
    Strings parts = {.arena = arena};
    for (int kind = 0; kind < KINDS; kind++)
        if (counts[kind])
            strings_add(&parts, arena_printf(arena, "%zu %s", counts[kind], words[kind]));
    return arena_printf(arena, "%s.", strings_join(&parts, ", "));
}

const char *method_sentence(Arena *arena, const Result *result)
{
    const Grader *grader = result->grader;
    bool on_gpu = grader->workshop.backend == BACKEND_GPU;
    bool has_speed_points = false;
    for (size_t i = 0; i < result->count; i++)
        has_speed_points |= result->verdicts[i].exercise->speed_points > 0;

    Text text = {.arena = arena};
    text_printf(&text, "Graded on the %s, seed %" PRIu64 ".",
                on_gpu ? grader->workshop.card.name : "CPU emulator", grader->seed);
    if (has_speed_points && grader->marking.by_prediction)
        text_printf(&text, " Speed points come from times predicted for the %s.",
                    grader->card.title);
    else if (on_gpu && grader->calibrated)
        text_printf(&text, " The timing limits were set on this model of card.");
    else if (on_gpu)
        text_printf(&text, " The timing limits were set on the %s%s.", grader->limits_card,
                    has_speed_points && grader->marking.speed_on_offer
                        ? ", so speed points are provisional until 'interlab calibrate' has run"
                        : "");
    else if (has_speed_points && result->count > 1)
        text_printf(&text, " Speed points are not measured without a GPU.");
    return text_string(&text);
}

const char *path_from_here(Arena *arena, const char *path)
{
    const char *here = path_absolute(arena, ".");
    const char *prefix = here ? path_join(arena, here, "") : NULL;
    return prefix && strlen(prefix) > 1 && starts_with(path, prefix) ? path + strlen(prefix) : path;
}

const char *solution_to_read(Arena *arena, const Verdict *verdict)
{
    const char *ours = path_absolute(arena, solution_path(arena, verdict->exercise));
    const char *theirs = verdict->path ? path_absolute(arena, verdict->path) : NULL;
    if (!ours || (theirs && strcmp(ours, theirs) == 0))
        return NULL;
    return path_from_here(arena, ours);
}

const char *certainty(const Finding *finding)
{
    return finding->lacks_line ? "with a line added beside it, every case that was run passes"
                               : "with a small change to it, every case that was run passes";
}
