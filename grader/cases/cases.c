// Lists of cases.

#include "cases/cases.h"

#include <math.h>

// The emulator takes a few microseconds an output. This leaves room for a much slower answer, and
// for one that has a single warp do everything.
static void set_limits(Case *c)
{
    double outputs = 0;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++) {
        double elements = buffer->layout.width * (double)layout_rows(&buffer->layout);
        outputs = fmax(outputs, is_output(buffer) ? elements : elements / 4);
    }
    c->cpu_seconds = c->purpose == PURPOSE_TIME ? 0 : 3 + 100e-6 * outputs;
    c->most_of_a_warp = (uint64_t)(100e6 + 2000 * outputs);
    c->most_work = c->most_in_run = 0;
}

Case *cases_add(Cases *cases, const Case *c, const Key *key)
{
    cases->items = arena_grow(cases->arena, cases->items, cases->count, sizeof *c);
    cases->keys = arena_grow(cases->arena, (void *)cases->keys, cases->count, sizeof(const Key *));
    cases->keys[cases->count] = key;
    Case *added = &cases->items[cases->count++];
    *added = *c;
    set_limits(added);
    return added;
}

void cases_add_all(Cases *cases, const Cases *from, Purpose purpose)
{
    for (size_t i = 0; i < from->count; i++)
        if (from->items[i].purpose == purpose)
            cases_add(cases, &from->items[i], from->keys[i]);
}

void cases_sort_by_size(Cases *cases)
{
    for (size_t i = 1; i < cases->count; i++) {
        Case c = cases->items[i];
        const Key *key = cases->keys[i];
        size_t place = i;
        for (; place && case_elements(&cases->items[place - 1]) > case_elements(&c); place--) {
            cases->items[place] = cases->items[place - 1];
            cases->keys[place] = cases->keys[place - 1];
        }
        cases->items[place] = c;
        cases->keys[place] = key;
    }
}

const Case *cases_find(const Cases *cases, Purpose purpose)
{
    for (size_t i = 0; i < cases->count; i++)
        if (cases->items[i].purpose == purpose)
            return &cases->items[i];
    return NULL;
}
