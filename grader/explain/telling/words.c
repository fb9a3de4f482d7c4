// Words for the things in a case and in a trace.

#include "explain/telling/words.h"

#include <math.h>

#include "util/files.h"

const char *element_name(Arena *arena, const Case *c, Element element)
{
    const Buffer *buffer = &c->buffers[element.buffer];
    const Layout *layout = &buffer->layout;
    const char *channel = "";
    if ((size_t)element.channel < strlen(buffer->labels))
        channel = arena_printf(arena, ".%c", buffer->labels[element.channel]);
    else if (layout->channels > 1)
        channel = arena_printf(arena, " in channel %d", element.channel);
    if (strcmp(buffer->name, "return") == 0)
        return arena_printf(arena, "the result%s", channel);
    if (layout->is_list)
        return arena_printf(arena, "%s[%d]%s", buffer->name, element.col, channel);
    if (layout->is_volume)
        return arena_printf(arena, "%s(%d, %d, %d)%s", buffer->name, element.col,
                            element.row % layout->height, element.row / layout->height, channel);
    return arena_printf(arena, "%s(%d, %d)%s", buffer->name, element.col, element.row, channel);
}

const char *number_name(Arena *arena, double value)
{
    if (isnan(value))
        return "NaN";
    if (fabs(value) >= 100 && fabs(value) < 1e15)
        return arena_printf(arena, fabs(value - round(value)) < 0.005 ? "%.0f" : "%.2f", value);
    return arena_printf(arena, "%.4g", value + 0);
}

const char *value_name(Arena *arena, const Step *step)
{
    return step->is_whole ? arena_printf(arena, "%.0f", step->value)
                          : number_name(arena, step->value);
}

const char *axis_noun(const Layout *layout, int axis)
{
    static const char *const nouns[AXES] = {"column", "row", "slice", "channel"};
    return axis == 0 && layout->is_list ? "sample" : nouns[axis];
}

const char *shares_name(Arena *arena, const char *noun, const Profile *profile, bool read)
{
    enum { MOST_RUNS = 6 };
    Strings runs = {.arena = arena};
    size_t count = 0;
    for (size_t i = 0, next; i < profile->count; i = next) {
        const Share *shares = profile->items;
        for (next = i; next < profile->count && (read ? shares[next].read : shares[next].due) &&
                       shares[next].index == shares[i].index + (int)(next - i);)
            next++;
        count += next - i;
        if (next - i > 2)
            strings_add(&runs,
                        arena_printf(arena, "%d to %d", shares[i].index, shares[next - 1].index));
        for (size_t k = i; next - i <= 2 && k < next; k++)
            strings_add(&runs, arena_printf(arena, "%d", shares[k].index));
        next += next == i;
    }
    if (!count)
        return arena_printf(arena, "no %s", noun);
    Text text = {.arena = arena};
    text_printf(&text, "%s%s", noun, count > 1 ? "s" : "");
    for (size_t i = 0; i < runs.count && i < MOST_RUNS; i++)
        text_printf(&text, "%s%s", !i ? " " : i + 1 < runs.count ? ", " : " and ", runs.items[i]);
    text_printf(&text, "%s", runs.count > MOST_RUNS ? " and more" : "");
    return text_string(&text);
}

// Just short of a whole position, other samples are read than at it.
static const char *position_name(Arena *arena, double position)
{
    double rounded = round(position * 1e4) / 1e4;
    const char *name = number_name(arena, rounded);
    return rounded == round(rounded) || strchr(name, '.') ? name
                                                          : arena_printf(arena, "%.4f", rounded);
}

const char *output_name(Arena *arena, const Case *c, const Detail *detail)
{
    const char *remark =
        printable(arena, detail->remark, strnlen(detail->remark, sizeof detail->remark));
    Text text = {.arena = arena};
    text_printf(&text, "%s", element_name(arena, c, detail->element));
    if (!*remark || detail->axes < 1 || detail->axes > 3 || detail->source < 0)
        return arena_printf(arena, "%s%s", text_string(&text), remark);
    text_printf(&text, detail->axes > 1 ? ", at (" : ", at x = ");
    for (int axis = 0; axis < detail->axes; axis++)
        text_printf(&text, "%s%s", axis ? ", " : "", position_name(arena, detail->position[axis]));
    text_printf(&text, "%s", detail->axes > 1 ? ")" : "");
    return text_string(&text);
}

const char *mismatch_name(Arena *arena, const Case *c, const Reading *reading)
{
    char text[DESCRIPTION_SIZE];
    if (!reading->wrong)
        return number_name(arena, reading->got);
    describe_mismatch(text, c, &reading->detail, reading->got);
    const char *values = text;
    for (const char *next = text; (next = strstr(next, "expected ")); next++)
        values = next;
    return arena_strdup(arena, values);
}

const char *settings_name(Arena *arena, const Case *c)
{
    Strings parts = {.arena = arena};
    for (const Buffer *value = c->buffers; value < c->buffers + c->buffer_count; value++) {
        for (int i = 0; value->role == ROLE_VALUE && !is_whole_type(value->layout.type) &&
                        i < value->layout.width;
             i++) {
            const char *name =
                (size_t)i < strlen(value->labels) ? arena_printf(arena, "%c", value->labels[i])
                : value->layout.width > 1         ? arena_printf(arena, "%s[%d]", value->name, i)
                                                  : value->name;
            strings_add(&parts, arena_printf(arena, "%s = %s", name,
                                             number_name(arena, buffer_sample(value, i, 0, 0))));
        }
    }
    return strings_join(&parts, ", ");
}

static const char *index_name(Arena *arena, const uint32_t *index, const uint32_t *size)
{
    if (size[2] > 1)
        return arena_printf(arena, "(%u, %u, %u)", index[0], index[1], index[2]);
    return size[1] > 1 ? arena_printf(arena, "(%u, %u)", index[0], index[1])
                       : arena_printf(arena, "%u", index[0]);
}

const char *thread_name(const Trace *trace, uint32_t thread)
{
    const TraceThread *place = &trace->threads[thread];
    const TraceCall *launch = &trace->calls[place->call];
    return arena_printf(trace->arena, "thread %s of block %s",
                        index_name(trace->arena, place->index, launch->block),
                        index_name(trace->arena, place->block, launch->grid));
}

static const char *size_name(Arena *arena, const uint32_t *size, int axes, const char *noun)
{
    Text text = {.arena = arena};
    for (int axis = 0; axis < axes; axis++)
        text_printf(&text, "%s%u", axis ? " x " : "", size[axis]);
    text_printf(&text, " %s%s", noun, axes == 1 && size[0] == 1 ? "" : "s");
    return text_string(&text);
}

const char *launch_name(const Trace *trace, const TraceCall *launch)
{
    int axes = 3;
    while (axes > 1 && launch->grid[axes - 1] == 1 && launch->block[axes - 1] == 1)
        axes--;
    return arena_printf(trace->arena, "%s of %s",
                        size_name(trace->arena, launch->grid, axes, "block"),
                        size_name(trace->arena, launch->block, axes, "thread"));
}

const char *trace_text(const Trace *trace, uint32_t offset)
{
    enum { LONGEST = 400 };
    return printable(trace->arena, trace->text + offset, strnlen(trace->text + offset, LONGEST));
}

const char *coordinates_name(Arena *arena, const Step *address)
{
    Strings numbers = {.arena = arena};
    for (size_t axis = 0; axis < address->size && axis < COUNT_OF(address->operand); axis++)
        strings_add(&numbers, number_name(arena, address->operand[axis]));
    return arena_printf(arena, numbers.count > 1 ? "(%s)" : "%s", strings_join(&numbers, ", "));
}

const char *place_file(const Trace *trace, const TracePlace *place)
{
    return path_name(trace_text(trace, place->file));
}

const char *variables_behind(const Trace *trace, const uint32_t *steps, size_t count)
{
    enum { MOST_NAMED = 5 };
    Arena *arena = trace->arena;
    uint8_t *marks = arena_alloc(arena, trace->header.step_count, 1);
    for (size_t i = 0; i < count; i++)
        marks[steps[i]] = 1;
    spread_marks(trace, marks);
    Strings seen = {.arena = arena};
    Strings parts = {.arena = arena};
    for (size_t number = trace->header.step_count; number-- > 0;) {
        const Step *step = &trace->steps[number];
        if (!marks[number] || step->kind != STEP_PASS || !step->name)
            continue;
        const char *setting =
            arena_printf(arena, "%s = %s", trace_text(trace, step->name), value_name(arena, step));
        const char *name = trace_text(trace, step->name);
        const Step *given = &trace->steps[trace->steps[step->in[0]].in[0]];
        bool is_repeat = step->is_argument && given->kind == STEP_PASS && given->name;
        if (strings_contain(&seen, name) || is_repeat || parts.count == MOST_NAMED)
            continue;
        strings_add(&seen, name);
        strings_add(&parts, arena_printf(arena, "%s (line %d)", setting, step_line(trace, step)));
    }
    return strings_join(&parts, ", ");
}
