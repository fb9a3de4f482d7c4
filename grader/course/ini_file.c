// Reading an INI file into sections and entries that know their lines.
//
// Builds of inih differ in how long a line or a section's name may be, and in what they take for a
// continued value. So those are settled here, and inih is handed one short `key = value` at a time.

#include "course/ini_file.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>
#include <strings.h>

#include "util/text_file.h"

#define NO_BREAK_SPACE "\xc2\xa0"

enum { LARGEST_FILE = 1 << 20, PARSED_LENGTH = 150 };

bool ini_error(const IniFile *file, int line, Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(file->arena, format, arguments);
    va_end(arguments);
    return bad_input(error, "%s:%d: %s", file->path, line,
                     printable(file->arena, message, strlen(message)));
}

const IniEntry *ini_find(const IniSection *section, const char *key)
{
    for (size_t i = 0; i < section->entry_count; i++)
        if (strcmp(section->entries[i].key, key) == 0)
            return &section->entries[i];
    return NULL;
}

// A hint may speak of "#pragma", so after a value a # needs a space on both sides.
static bool starts_comment(const char *text)
{
    return isspace((unsigned char)text[0]) && (text[1] == ';' || starts_with(text + 1, "# "));
}

// Without the space around it, or a comment after it.
static const char *trimmed(Arena *arena, const char *text)
{
    size_t length = 0;
    while (text[length] && !starts_comment(text + length))
        length++;
    return trim(arena, arena_copy(arena, text, length));
}

static bool add_section(IniFile *file, const char *text, int line, Error *error)
{
    const char *end = strchr(text, ']');
    const char *rest = end ? trimmed(file->arena, end + 1) : "";
    if (!end || (*rest && !strchr(";#", *rest)))
        return ini_error(file, line, error, "a section's line must be just [name]");
    const char *name = arena_copy(file->arena, text + 1, (size_t)(end - text - 1));
    name = trimmed(file->arena, name);
    for (size_t i = 0; i < file->section_count; i++)
        if (strcasecmp(file->sections[i].name, name) == 0)
            return ini_error(file, line, error, "[%s] is also on line %d", name,
                             file->sections[i].line);
    file->sections =
        arena_grow(file->arena, file->sections, file->section_count, sizeof *file->sections);
    file->sections[file->section_count++] = (IniSection){.name = name, .line = line};
    return true;
}

static int keep_key(void *key, const char *section, const char *name, const char *value)
{
    (void)section, (void)value;
    for (; *name; name++)
        text_printf(key, "%c", tolower((unsigned char)*name));
    return 1;
}

static bool add_entry(IniFile *file, const char *text, int line, Error *error)
{
    Text key = {.arena = file->arena};
    const char *start = arena_printf(file->arena, "%.*s", PARSED_LENGTH, text);
    const char *separator = strpbrk(text, "=:");
    if (ini_parse_string(start, keep_key, &key) != 0 || !key.length || !separator)
        return ini_error(file, line, error, "expected 'key = value' or '[section]'");
    if (!file->section_count)
        return ini_error(file, line, error, "'%s' comes before any [section]", key.bytes);

    IniSection *section = &file->sections[file->section_count - 1];
    const IniEntry *twin = ini_find(section, key.bytes);
    if (twin)
        return ini_error(file, line, error, "'%s' is also on line %d", key.bytes, twin->line);
    section->entries =
        arena_grow(file->arena, section->entries, section->entry_count, sizeof *section->entries);
    section->entries[section->entry_count++] =
        (IniEntry){key.bytes, trimmed(file->arena, separator + 1), line};
    return true;
}

static IniEntry *last_entry(const IniFile *file)
{
    if (!file->section_count)
        return NULL;
    IniSection *section = &file->sections[file->section_count - 1];
    return section->entries ? &section->entries[section->entry_count - 1] : NULL;
}

static void continue_entry(const IniFile *file, IniEntry *entry, const char *text)
{
    entry->value = arena_printf(file->arena, "%s%s%s", entry->value, *entry->value ? " " : "",
                                trimmed(file->arena, text));
}

bool ini_file_parse(Arena *arena, const char *path, const char *text, IniFile *file, Error *error)
{
    *file = (IniFile){.arena = arena, .path = path, .text = text};
    size_t key_indent = 0;
    char *rest = arena_strdup(arena, text);
    for (char *space = rest; (space = strstr(space, NO_BREAK_SPACE));) // as from a web page
        memset(space, ' ', strlen(NO_BREAK_SPACE));
    for (int line = 1; rest; line++) {
        const char *start = strsep(&rest, "\n");
        size_t indent = strspn(start, " \t");
        start += indent;
        if (!*start || strchr(";#", *start))
            continue;
        IniEntry *open = last_entry(file);
        if (open && indent > key_indent) {
            continue_entry(file, open, start);
            continue;
        }
        key_indent = indent;
        if (!(*start == '[' ? add_section : add_entry)(file, start, line, error))
            return false;
    }
    return true;
}

bool ini_file_read(Arena *arena, const char *path, IniFile *file, Error *error)
{
    Text text = {.arena = arena};
    if (!text_file_read(path, LARGEST_FILE, &text, error))
        return false;
    if (strlen(text_string(&text)) != text.length)
        return bad_input(error, "%s is not a text file", path);
    return ini_file_parse(arena, path, text_string(&text), file, error);
}
