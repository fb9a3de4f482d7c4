// INI files, through inih: manifests, limits and course files.
//
// A value goes on in the lines after it that are indented further than its key. Line ends and byte
// order marks do not matter. A key that stands twice in a section is an error.

#ifndef COURSE_INI_FILE_H
#define COURSE_INI_FILE_H

#include "util/error.h"
#include "util/text.h"

typedef struct {
    const char *key; // in lower case
    const char *value;
    int line;
} IniEntry;

typedef struct {
    const char *name; // as written; compare it with strcasecmp
    int line;
    IniEntry *entries;
    size_t entry_count;
} IniSection;

typedef struct {
    Arena *arena;
    const char *path;
    const char *text;
    IniSection *sections;
    size_t section_count;
} IniFile;

bool ini_file_read(Arena *arena, const char *path, IniFile *file, Error *error);

// The same for text in memory. `path` is for messages.
bool ini_file_parse(Arena *arena, const char *path, const char *text, IniFile *file, Error *error);

// Sets an error that starts with the file and the line, and returns false.
bool ini_error(const IniFile *file, int line, Error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

// One key that a section may have, and where its value goes. Exactly one of the targets is set.
// A list of them ends with {0}.
typedef struct {
    const char *key;
    const char **text;
    double *number; // 0 or more
    bool *flag;     // yes or no
    int *choice;    // the index of one of `choices`, which end with a NULL
    const char *const *choices;
    bool required;
} IniField;

// Stores each entry in its field. An unknown key, a bad value or a missing required key is an
// error.
bool ini_read_fields(const IniFile *file, const IniSection *section, const IniField *fields,
                     Error *error);

// The entry with that key, or NULL.
const IniEntry *ini_find(const IniSection *section, const char *key);

#endif
