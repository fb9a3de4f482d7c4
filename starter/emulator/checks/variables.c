// Checks in the source's own terms: a variable that is read before it is set, and an index that is
// past its array's bound although the access stays inside the variable, as in box[14][17].

#include <string.h>

#include "checks/checks.h"

static Notes set_lanes; // by file: for each word of the watched slots, the lanes that have set it
static const Warp *running;

// The compiler's check of an index comes before the access that tells which array it was. It also
// objects to pointers that are only computed, which do no harm, so an access must follow on its
// line.
static struct {
    Site site; // or 0
    unsigned lane;
    size_t bound;
    long long index;
} overrun;

static uint32_t *words_of(const Slot *slot)
{
    size_t size = running->block->launch->program->watched_words * sizeof(uint32_t);
    return (uint32_t *)emu_notes_at(&set_lanes, running->file_number, size) + slot->first_word;
}

static void mark_set(const Slot *slot, size_t offset, size_t size, uint32_t lanes)
{
    uint32_t *words = words_of(slot);
    for (size_t word = offset / 4; 4 * word < offset + size; word++)
        words[word] |= lanes;
}

static void check_set(const Slot *slot, size_t offset, size_t size, uint32_t lanes, Site site)
{
    const uint32_t *words = words_of(slot);
    for (size_t word = offset / 4; 4 * word < offset + size; word++)
        lanes &= ~words[word];
    // Newer clangs read a struct's padding to return it.
    if (!lanes || emu_reported("uninitialized", site) ||
        source_is_padding(slot->variable->type, offset))
        return;
    emu_running.thread = running->first_thread + first_lane(lanes);
    emu_report_in_thread("uninitialized", site,
                         "The variable %s is read before it is set (it is declared on line %u)",
                         emu_slot_place_name(slot, (long long)offset, size).text,
                         slot->variable->line);
}

// The innermost array in a type that has the overrun's bound, or NULL.
static const SourceType *overrun_array(const SourceType *type)
{
    const SourceType *found = NULL;
    if (type->kind == TYPE_ARRAY)
        found = overrun_array(type->element);
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->count && !found; i++)
        found = overrun_array(type->members[i].type);
    return found || type->kind != TYPE_ARRAY || type->count != overrun.bound ? found : type;
}

// An index past the whole variable is a stray access, and is reported as one.
static void name_overrun(const Access *access, const char *name, const SourceType *type)
{
    unsigned lane = overrun.lane;
    if (access->site != overrun.site || !(access->lanes >> lane & 1))
        return;
    emu_running.thread = access->first_thread + lane;
    const SourceType *array = type ? overrun_array(type) : NULL;
    if (!type && access->region && access->region->struct_size >= overrun.bound * access->size)
        emu_report_in_thread("out-of-bounds", overrun.site,
                             "Index %lld is outside an array of %zu elements", overrun.index,
                             overrun.bound);
    if (!array || array == type)
        return;
    size_t offset = access->offset[lane] - (size_t)overrun.index * array->element->size;
    char path[160] = "";
    if (offset < type->size && source_path_to(type, offset, array, path, sizeof path))
        emu_report_in_thread(
            "out-of-bounds", overrun.site, "%s %s%s[%lld], but %s%s has %zu elements",
            emu_access_name(access->how), name, path, overrun.index, name, path, overrun.bound);
}

static void on_event(const Warp *warp, const Op *op, uint32_t lanes)
{
    const Slot *slot =
        &warp->block->launch->program->slots[op->variant >= EVENT_SLOT_BEGINS ? op->target : 0];
    if (op->variant == EVENT_SLOT_BEGINS) {
        uint32_t *words = words_of(slot);
        for (size_t word = 0; 4 * word < slot->size; word++)
            words[word] &= ~lanes;
    } else if (op->variant == EVENT_SLOT_WRITTEN) {
        mark_set(slot, (size_t)op->offset, op->size, lanes);
    } else if (op->variant == EVENT_SLOT_READ) {
        check_set(slot, (size_t)op->offset, op->size, lanes, op->site);
    } else if (op->variant == EVENT_OVERRUN && !emu_reported("out-of-bounds", op->site)) {
        unsigned lane = first_lane(lanes);
        overrun.site = op->site;
        overrun.lane = lane;
        overrun.bound = wide_in(warp, op->in, lane);
        uint64_t index = wide_in(warp, op->in + 2, lane);
        overrun.index = index >> 32 ? (long long)index : (int32_t)index;
    }
}

static void on_access(const Access *access)
{
    if (overrun.site)
        name_overrun(access, access->region->name, access->region->type);
}

static void on_local_access(const Access *access)
{
    const Slot *slot = access->slot;
    if (overrun.site && slot->variable)
        name_overrun(access, slot->variable->name, slot->variable->type);
    // Lanes are mostly at one place, and those that are go together.
    for (uint32_t rest = slot->watched ? access->lanes : 0, alike; rest; rest &= ~alike) {
        size_t offset = access->offset[first_lane(rest)];
        alike = rest & running->block->launch->code->lanes_at(access->offset, offset);
        if (access->how & ACCESS_WRITE)
            mark_set(slot, offset, access->size, alike);
        else if (!(access->how & ACCESS_COPIES))
            check_set(slot, offset, access->size, alike, access->site);
    }
}

static void begin_turn(const Warp *warp)
{
    overrun.site = 0;
    running = warp;
}

static void end_launch(const Launch *launch)
{
    (void)launch;
    emu_drop_notes(&set_lanes);
}

const Observer emu_variable_check = {.end_launch = end_launch,
                                     .begin_turn = begin_turn,
                                     .access = on_access,
                                     .local_access = on_local_access,
                                     .event = on_event};
