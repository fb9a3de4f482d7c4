// Storing a section's entries in typed fields.

#include <string.h>
#include <strings.h>

#include "course/ini_file.h"

static int index_of(const char *word, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcasecmp(word, choices[i]) == 0)
            return i;
    return -1;
}

static bool store(const IniFile *file, const IniEntry *entry, const IniField *field, Error *error)
{
    static const char *const flags[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    const char *wanted = NULL;
    if (field->text) {
        *field->text = entry->value;
    } else if (field->number) {
        if (!parse_number(entry->value, field->number) || *field->number < 0)
            wanted = "a number from 0 up, such as 2.5";
    } else if (field->flag) {
        int index = index_of(entry->value, flags);
        *field->flag = index % 2 == 1;
        wanted = index < 0 ? "yes or no" : NULL;
    } else if ((*field->choice = index_of(entry->value, field->choices)) < 0) {
        Strings choices = {.arena = file->arena};
        strings_add_each(&choices, field->choices);
        wanted = arena_printf(file->arena, "one of: %s", strings_join(&choices, ", "));
    }
    return !wanted || ini_error(file, entry->line, error, "%s is '%s', but must be %s", entry->key,
                                entry->value, wanted);
}

static bool read_entry(const IniFile *file, const IniSection *section, const IniEntry *entry,
                       const IniField *fields, Error *error)
{
    Strings keys = {.arena = file->arena};
    for (const IniField *field = fields; field->key; field++) {
        if (strcmp(field->key, entry->key) == 0)
            return store(file, entry, field, error);
        strings_add(&keys, field->key);
    }
    return ini_error(file, entry->line, error, "[%s] has no key '%s'.%s", section->name, entry->key,
                     did_you_mean(file->arena, entry->key, &keys));
}

bool ini_read_fields(const IniFile *file, const IniSection *section, const IniField *fields,
                     Error *error)
{
    for (size_t i = 0; i < section->entry_count; i++)
        if (!read_entry(file, section, &section->entries[i], fields, error))
            return false;
    for (const IniField *field = fields; field->key; field++)
        if (field->required && !ini_find(section, field->key))
            return ini_error(file, section->line, error, "[%s] needs '%s'", section->name,
                             field->key);
    return true;
}
