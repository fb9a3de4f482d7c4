// Writing down how one output was computed: each line that its thread ran, with the values that it
// gave its variables, and the same for the threads that handed it its heaviest sample.

#include <math.h>
#include <stdlib.h>

#include "explain/diagnose.h"
#include "explain/telling/words.h"

enum { MOST_PARTS = 4, MOST_LINES = 200, MOST_NAMES = 12, MOST_VALUES = 6, MOST_TAPS = 64 };
enum { MOST_PRINTED = 8 };

// All the values that one line gave one variable.
typedef struct {
    const char *name;
    uint32_t first[MOST_VALUES], last;
    size_t count, unused; // those that went into the output, and the others
    bool varies;
} Series;

typedef struct {
    uint32_t place;
    Series series[MOST_NAMES];
    size_t count;
} Line;

typedef struct {
    const Trace *trace;
    const Source *source;
    Arena *arena; // the verdict's
    Story *story;
} Teller;

// What a step is listed under, or NULL.
static const char *label_of(const Trace *trace, const Step *step)
{
    const char *name = trace_text(trace, step->name);
    if (step->kind == STEP_PASS)
        return *name ? name : NULL;
    if (step->kind == STEP_ADDRESS)
        return "fetches at";
    if (step->kind == STEP_LOAD || step->kind == STEP_STORE)
        return step->kind == STEP_LOAD ? "reads" : "writes";
    return NULL;
}

static const char *item_of(const Trace *trace, const Step *step)
{
    Arena *arena = trace->arena;
    Element element;
    if (step->kind == STEP_PASS)
        return value_name(arena, step);
    if (step->kind == STEP_ADDRESS)
        return coordinates_name(arena, step);
    if (step_element(trace, step, 0, &element))
        return element_name(arena, trace->c, element);
    const char *name = trace_text(trace, step->name);
    if (strchr(name, '['))
        return name;
    return step->kind == STEP_LOAD && !step->in[0]
               ? "outside every buffer"
               : arena_printf(arena, "byte %d of %s", step->offset, *name ? name : "an allocation");
}

static void note(const Trace *trace, Line *line, uint32_t number, bool is_used)
{
    const Step *step = &trace->steps[number];
    const char *name = label_of(trace, step);
    Series *series = line->series;
    while (name && series < line->series + line->count && strcmp(series->name, name) != 0)
        series++;
    if (!name || series == line->series + MOST_NAMES)
        return;
    line->count += series == line->series + line->count;
    series->name = name;
    series->unused += !is_used;
    if (!is_used)
        return;
    series->varies |= series->count &&
                      (step->kind != STEP_PASS || step->value != trace->steps[series->last].value);
    if (series->count < MOST_VALUES)
        series->first[series->count] = number;
    series->last = number;
    series->count++;
}

static const char *values_of(const Trace *trace, const Line *line)
{
    Strings parts = {.arena = trace->arena};
    for (const Series *series = line->series; series < line->series + line->count; series++) {
        if (!series->count)
            continue;
        StepKind kind = trace->steps[series->last].kind;
        size_t room = kind == STEP_PASS ? MOST_VALUES : 4;
        size_t count = series->varies ? series->count : 1;
        Strings items = {.arena = trace->arena};
        for (size_t i = 0; i < count && i < (count > room ? room - 2 : room); i++)
            strings_add(&items, item_of(trace, &trace->steps[series->first[i]]));
        if (count > room)
            strings_add(&items, arena_printf(trace->arena, "... %s",
                                             item_of(trace, &trace->steps[series->last])));
        const char *tally = "";
        if (count > 1 && series->unused)
            tally = arena_printf(trace->arena, " (the %zu of %zu that led to this output)", count,
                                 count + series->unused);
        else if (count > room)
            tally = arena_printf(trace->arena, " (%zu in all)", count);
        strings_add(&parts,
                    arena_printf(trace->arena, "%s%s %s%s", series->name,
                                 kind == STEP_PASS ? " =" : "", strings_join(&items, ", "), tally));
    }
    return strings_join(&parts, "; ");
}

static const char *code_of(const Teller *teller, const char *file, int line)
{
    for (size_t i = 0; i < teller->source->count; i++) {
        const char *text = strcmp(teller->source->files[i].name, file) == 0
                               ? text_string(&teller->source->files[i].text)
                               : NULL;
        for (int number = 1; text && number < line; number++)
            text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
        if (text)
            return printable(teller->arena, text, strcspn(text, "\r\n"));
    }
    return NULL;
}

static int compare_lines(const void *first, const void *second)
{
    const StoryLine *a = first, *b = second;
    return strcmp(a->file, b->file) != 0 ? strcmp(a->file, b->file) : a->line - b->line;
}

// With `all`, it lists whatever the thread did before this step, and otherwise only what led to it.
// A line that also ran for the thread's other outputs shows only the values that went into this
// one.
static void add_part(const Teller *teller, uint32_t last, bool all, const char *deed)
{
    enum { DONE = 1, USED = 2 };
    const Trace *trace = teller->trace;
    uint32_t thread = trace->steps[last].thread;
    uint8_t *marks = arena_alloc(trace->arena, trace->header.step_count, 1);
    for (uint32_t number = last; number; number = all ? trace->steps[number].previous : 0)
        marks[number] = DONE;
    marks[last] |= USED;
    spread_marks(trace, marks);
    uint8_t *of_place = arena_alloc(trace->arena, trace->header.place_count, 1);
    for (uint32_t number = 1; number <= last; number++)
        if (trace->steps[number].thread == thread && label_of(trace, &trace->steps[number]))
            of_place[trace->steps[number].place] |= marks[number];
    Line *lines = arena_alloc(trace->arena, MOST_LINES, sizeof *lines);
    size_t count = 0;
    for (uint32_t number = 1; number <= last; number++) {
        const Step *step = &trace->steps[number];
        if (!marks[number] || step->thread != thread || !step_line(trace, step) ||
            step->kind == STEP_END)
            continue;
        Line *line = lines;
        while (line < lines + count && line->place != step->place)
            line++;
        if (line == lines + MOST_LINES)
            continue;
        count += line == lines + count;
        line->place = step->place;
        note(trace, line, number, marks[number] & USED || !(of_place[step->place] & USED));
    }

    const TraceCall *launch = &trace->calls[trace->threads[thread].call];
    StoryPart *part = &teller->story->parts[teller->story->part_count++];
    part->heading =
        arena_printf(teller->arena, "%s %s, in %s. Line %d launches that with %s.", deed,
                     thread_name(trace, thread), trace_text(trace, launch->kernel),
                     trace->places[launch->place].line, launch_name(trace, launch));
    part->lines = arena_alloc(teller->arena, count + 1, sizeof *part->lines);
    for (const Line *line = lines; line < lines + count; line++) {
        const TracePlace *place = &trace->places[line->place];
        const char *file = arena_strdup(teller->arena, place_file(trace, place));
        const char *code = code_of(teller, file, place->line);
        if (code && code[strspn(code, "{} \t")])
            part->lines[part->count++] = (StoryLine){
                file, place->line, code, arena_strdup(teller->arena, values_of(trace, line))};
    }
    qsort(part->lines, part->count, sizeof *part->lines, compare_lines);
}

// The stores that one sample went through, from the last to the first.
static void add_suppliers(const Teller *teller, const Reading *reading)
{
    const Trace *trace = teller->trace;
    const Sum *sum = &reading->sum;
    const Pair *chosen = NULL;
    for (const Pair *pair = reading->pairs; pair < reading->pairs + reading->count; pair++)
        if (pair->read &&
            (!chosen || fabs(pair->yours - pair->expected) + 1e-3 * fabs(pair->yours) >
                            fabs(chosen->yours - chosen->expected) + 1e-3 * fabs(chosen->yours)))
            chosen = pair;
    if (!chosen)
        return;
    bool *carries = arena_alloc(trace->arena, trace->header.step_count, sizeof *carries);
    carries[chosen->step] = true;
    for (size_t i = sum->length; i-- > 0;)
        for (size_t k = 0; k < value_inputs(&trace->steps[sum->path[i]]); k++)
            carries[sum->path[i]] |= carries[trace->steps[sum->path[i]].in[k]];
    const Step *own = step_of_store(trace, sum->root);
    uint32_t thread = own ? own->thread : 0;
    for (uint32_t number = sum->root;
         carries[number] && number != chosen->step && teller->story->part_count < MOST_PARTS;) {
        const Step *step = &trace->steps[number];
        if (step->kind == STEP_STORE && step->thread != thread)
            add_part(teller, number, false,
                     arena_printf(trace->arena, "%s comes by way of %s, which was written by",
                                  element_name(trace->arena, trace->c, chosen->sample),
                                  item_of(trace, step)));
        thread = step->kind == STEP_STORE ? step->thread : thread;
        number = step->in[carries[step->in[0]] ? 0 : carries[step->in[1]] ? 1 : 2];
    }
}

static int reading_line(const Trace *trace, const Sum *sum, uint32_t input)
{
    for (size_t i = sum->length; i-- > 0;) {
        const Step *step = &trace->steps[sum->path[i]];
        if (step->in[0] != input && step->in[1] != input)
            continue;
        if (step->thread)
            return step_line(trace, step);
        input = sum->path[i];
    }
    return 0;
}

static double heft(const Pair *pair)
{
    return fmax(fabs(pair->yours), fabs(pair->expected));
}

static int compare_hefts(const void *a, const void *b)
{
    return (heft(a) < heft(b)) - (heft(a) > heft(b));
}

static void add_taps(const Teller *teller, const Reading *reading)
{
    const Trace *trace = teller->trace;
    Story *story = teller->story;
    Pair *sorted = arena_copy(trace->arena, reading->pairs, reading->count * sizeof *sorted);
    qsort(sorted, reading->count, sizeof *sorted, compare_hefts);
    double least = reading->count > MOST_TAPS ? heft(&sorted[MOST_TAPS / 2]) * (1 + 1e-6) : -1;
    story->taps = arena_alloc(teller->arena, MOST_TAPS, sizeof *story->taps);
    for (const Pair *pair = reading->pairs; pair < reading->pairs + reading->count; pair++) {
        Element at = pair->sample;
        if (!(heft(pair) <= least) && story->tap_count < MOST_TAPS)
            story->taps[story->tap_count++] =
                (StoryTap){at,
                           element_name(teller->arena, trace->c, at),
                           buffer_sample(&trace->c->buffers[at.buffer], at.col, at.row, at.channel),
                           pair->yours,
                           pair->expected,
                           pair->read,
                           pair->expected != 0,
                           story->has_expected && reading->wrong && pair_is_off(reading, pair),
                           pair->read ? reading_line(trace, &reading->sum, pair->step) : 0};
    }
    story->taps_left_out = reading->count - story->tap_count;
}

static const char *printed_by(Arena *arena, const Trace *trace, uint32_t last)
{
    const char *who = "Your host code";
    Text text = {.arena = trace->arena};
    for (int tries = 0; tries < 2 && !text.length; tries++, last = trace->header.first_print) {
        uint32_t *prints = arena_alloc(trace->arena, last + 1, sizeof *prints);
        size_t count = 0;
        for (uint32_t number = last; number; number = trace->steps[number].previous)
            if (trace->steps[number].kind == STEP_PRINT)
                prints[count++] = number;
        for (size_t i = 0; i < count && i <= MOST_PRINTED; i++)
            text_printf(&text, "%s",
                        i < MOST_PRINTED
                            ? trace_text(trace, trace->steps[prints[count - 1 - i]].name)
                            : "(the rest is left out)\n");
        who = !count ? who
                     : arena_printf(trace->arena, tries ? "The first to print, %s," : "Its %s",
                                    thread_name(trace, trace->steps[last].thread));
    }
    if (!text.length && !*trace->printed)
        return NULL;
    return arena_printf(arena, "%s printed, in this case:\n%s", who,
                        text.length ? text_string(&text) : trace->printed);
}

const char *setting_of(Arena *arena, const Case *c, bool is_rounded)
{
    const char *settings = settings_name(arena, c);
    return arena_printf(arena, "%s%s%s%s", c->title, is_rounded ? ", in round numbers" : "",
                        *settings ? ": " : "", settings);
}

static Story *begin_story(Arena *arena, const Case *c, bool is_rounded)
{
    Story *story = arena_alloc(arena, 1, sizeof *story);
    *story = (Story){case_copy(arena, c), .setting = setting_of(arena, c, is_rounded),
                     .parts = arena_alloc(arena, MOST_PARTS, sizeof(StoryPart))};
    return story;
}

const Story *story_of(const Diagnosis *diagnosis, const Readings *readings, const Reading *reading,
                      bool is_rounded)
{
    const Trace *trace = readings->trace;
    Arena *arena = &diagnosis->verdict->arena;
    Story *story = begin_story(arena, trace->c, is_rounded);
    Teller teller = {trace, diagnosis->source, arena, story};
    const Detail *detail = &reading->detail;
    story->element = detail->element;
    story->axes = detail->source < 0 ? 0 : detail->axes;
    memcpy(story->position, detail->position, sizeof story->position);
    story->wrong = reading->wrong;
    bool unwritten = reading->departure == DEPARTS_UNWRITTEN;
    story->summary =
        arena_printf(arena, "%s: %s", output_name(trace->arena, trace->c, detail),
                     unwritten ? "never written" : mismatch_name(trace->arena, trace->c, reading));

    size_t index = (size_t)(reading - readings->items);
    uint32_t end = index < TRACE_THREADS ? trace->header.ends[index] : 0;
    const Step *store = step_of_store(trace, reading->sum.root);
    uint32_t last = store ? (uint32_t)(store - trace->steps) : unwritten ? end : 0;
    if (last)
        add_part(&teller, last, true,
                 arena_printf(trace->arena,
                              store ? "%s was stored by" : "At the place of %s in the grid is",
                              element_name(trace->arena, trace->c, detail->element)));
    add_suppliers(&teller, reading);
    story->has_expected = has_taps(detail);
    if (story->has_expected || !reading->sum.curve)
        add_taps(&teller, reading);
    story->printed = printed_by(arena, trace, store ? trace->header.last_prints[index] : last);
    return story;
}

const Story *story_of_fault(const Diagnosis *diagnosis, const Trace *trace, uint32_t step,
                            const Finding *finding)
{
    Arena *arena = &diagnosis->verdict->arena;
    Story *story = begin_story(arena, trace->c, false);
    story->wrong = true;
    story->summary = arena_copy(arena, finding->message, strcspn(finding->message, "\n"));
    add_part(&(Teller){trace, diagnosis->source, arena, story}, step, true, "Up to there, this is");
    story->printed = printed_by(arena, trace, step);
    return story;
}
