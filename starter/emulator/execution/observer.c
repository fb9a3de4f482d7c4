// The list of observers.

#include "execution/observer.h"

#include <stdlib.h>
#include <string.h>

const Observer *emu_observers[MOST_OBSERVERS + 1];
const Observer *emu_listeners[OBSERVER_MEMBERS][MOST_OBSERVERS + 1];
const Sampler *emu_sampler;
bool emu_observing, emu_observing_texels, emu_observing_ops;

static bool has_member(const Observer *observer, size_t member)
{
    void (*function)(void) = NULL;
    memcpy(&function, (const char *)observer + member * sizeof function, sizeof function);
    return function != NULL;
}

static void take_stock(void)
{
    emu_observing = emu_observers[0] != NULL;
    emu_observing_texels = *LISTENERS(texel) != NULL;
    emu_observing_ops = *LISTENERS(before_op) || *LISTENERS(after_op);
}

// Its place in a list, or else that of the NULL at the end.
static size_t place_in(const Observer *const *list, const Observer *observer)
{
    size_t place = 0;
    while (list[place] && list[place] != observer)
        place++;
    return place;
}

static void remove_from(const Observer **list, const Observer *observer)
{
    for (size_t place = place_in(list, observer); list[place]; place++)
        list[place] = list[place + 1];
}

void emu_add_observer(const Observer *observer)
{
    size_t place = place_in(emu_observers, observer);
    if (place == MOST_OBSERVERS)
        abort();
    emu_observers[place] = observer;
    for (size_t member = 0; member < OBSERVER_MEMBERS; member++)
        if (has_member(observer, member))
            emu_listeners[member][place_in(emu_listeners[member], observer)] = observer;
    take_stock();
}

void emu_remove_observer(const Observer *observer)
{
    remove_from(emu_observers, observer);
    for (size_t member = 0; member < OBSERVER_MEMBERS; member++)
        if (has_member(observer, member))
            remove_from(emu_listeners[member], observer);
    take_stock();
}

void emu_observe_access(const Access *access)
{
    TELL_OBSERVERS(access, access);
}

bool emu_texels_are_watched(const Region *region)
{
    for (const Observer *const *each = emu_observers; *each; each++)
        if ((*each)->texel && !((*each)->ignores_texels && (*each)->ignores_texels(region)))
            return true;
    return false;
}

void emu_observe_texel(const TexelRead *read)
{
    TELL_OBSERVERS(texel, read);
}

void *emu_notes_at(Notes *notes, size_t number, size_t size)
{
    while (notes->count <= number) {
        notes->items = emu_grow(notes->items, notes->count, sizeof *notes->items);
        notes->items[notes->count++] = NULL;
    }
    if (!notes->items[number])
        notes->items[number] = emu_zeroed(size + 1, 1);
    return notes->items[number];
}

void emu_drop_notes(Notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->items[i]);
    free(notes->items);
    *notes = (Notes){0};
}
