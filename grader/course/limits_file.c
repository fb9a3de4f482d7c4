// Reading, writing and applying a limits file.

#include "course/limits_file.h"

#include <string.h>
#include <strings.h>

#include "course/ini_file.h"
#include "util/files.h"
#include "util/xdg.h"

enum { FORMAT = 1 };

const char *limits_file_default_path(Arena *arena)
{
    const char *folder = xdg_config_folder(arena);
    return folder ? path_join(arena, folder, "limits.ini") : NULL;
}

static CardLimits *find(const LimitsFile *file, const char *card, const char *exercise)
{
    for (size_t i = 0; i < file->count; i++)
        if (!strcasecmp(file->items[i].card, card) &&
            !strcasecmp(file->items[i].exercise, exercise))
            return &file->items[i];
    return NULL;
}

void limits_file_set(Arena *arena, LimitsFile *file, CardLimits limits)
{
    CardLimits *place = find(file, limits.card, limits.exercise);
    if (!place) {
        file->items = arena_grow(arena, file->items, file->count, sizeof *file->items);
        place = &file->items[file->count++];
    }
    *place = limits;
}

static bool read_heading(const IniFile *ini, Error *error)
{
    if (!ini->section_count || strcasecmp(ini->sections[0].name, "limits") != 0)
        return ini_error(ini, 1, error, "a limits file starts with a [limits] section");
    double format = 0;
    const IniField fields[] = {{"format", .number = &format, .required = true}, {0}};
    return ini_read_fields(ini, &ini->sections[0], fields, error) &&
           (format == FORMAT || ini_error(ini, ini->sections[0].line, error,
                                          "format %g needs a newer Interlab", format));
}

static bool read_section(const IniFile *ini, const IniSection *section, LimitsFile *file,
                         Error *error)
{
    Strings parts = split(ini->arena, section->name, "/");
    if (parts.count < 2)
        return ini_error(ini, section->line, error, "expected a section like [CARD / EXERCISE]");
    CardLimits entry = {.exercise = parts.items[--parts.count]};
    entry.card = strings_join(&parts, "/");
    TimeLimits *limits = &entry.limits;
    const IniField fields[] = {
        {"time_limit", .number = &limits->loose, .required = true},
        {"speed_full", .number = &limits->full},
        {"speed_none", .number = &limits->none},
        {"speed_solution", .number = &limits->solution},
        {"speed_starter", .number = &limits->starter},
        {0},
    };
    if (!ini_read_fields(ini, section, fields, error))
        return false;
    if (limits->loose <= 0 || ((limits->full > 0 || limits->none > 0) && !speed_limits_fit(limits)))
        return ini_error(ini, section->line, error,
                         "[%s] needs 0 < speed_full < speed_none <= time_limit", section->name);
    limits_file_set(ini->arena, file, entry);
    return true;
}

bool limits_file_read(Arena *arena, const char *path, LimitsFile *file, Error *error)
{
    *file = (LimitsFile){0};
    if (!path && (!(path = limits_file_default_path(arena)) || !is_file(path)))
        return true;
    IniFile ini;
    if (!ini_file_read(arena, path, &ini, error) || !read_heading(&ini, error))
        return false;
    for (size_t i = 1; i < ini.section_count; i++)
        if (!read_section(&ini, &ini.sections[i], file, error))
            return false;
    return true;
}

bool limits_file_write(const char *path, const LimitsFile *file, Error *error)
{
    Arena arena = {0};
    Text text = {.arena = &arena};
    text_printf(&text, "# Timing limits, as multiples of a device copy of the output's size.\n\n");
    text_printf(&text, "[limits]\nformat = %d\n", FORMAT);
    for (size_t i = 0; i < file->count; i++) {
        const TimeLimits *limits = &file->items[i].limits;
        text_printf(&text, "\n[%s / %s]\ntime_limit = %g\n", file->items[i].card,
                    file->items[i].exercise, limits->loose);
        if (limits->full > 0)
            text_printf(
                &text,
                "speed_full = %g\nspeed_none = %g\nspeed_solution = %g\nspeed_starter = %g\n",
                limits->full, limits->none, limits->solution, limits->starter);
    }
    bool ok = folder_make(path_parent(&arena, path), error) &&
              file_save(path, text.bytes, text.length, error);
    arena_free(&arena);
    return ok;
}

const char *limits_file_apply(const LimitsFile *file, const char *card, Catalog *catalog)
{
    bool any = false;
    bool all = true;
    for (Exercise *exercise = catalog->exercises; exercise < catalog->exercises + catalog->count;
         exercise++) {
        const CardLimits *entry = find(file, card, exercise->name);
        any |= entry != NULL;
        if (entry && exercise->time_limits.loose > 0)
            exercise->time_limits.loose = entry->limits.loose;
        if (!is_speed_exercise(exercise))
            continue;
        if (entry && entry->limits.full > 0)
            exercise->time_limits = entry->limits;
        else
            all = false;
    }
    return any && all ? card : DEFAULT_CARD;
}
