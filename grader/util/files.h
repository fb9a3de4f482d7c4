// Files and folders. An error names the path and gives the system's reason.

#ifndef UTIL_FILES_H
#define UTIL_FILES_H

#include "util/error.h"
#include "util/text.h"

char *path_join(Arena *arena, const char *folder, const char *name);
char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path); // what follows the last slash

// With links resolved, or NULL if there is nothing at the path.
char *path_absolute(Arena *arena, const char *path);

// The program of that name on PATH (or at that path, if the name has a slash), or NULL.
char *find_program(Arena *arena, const char *name);

bool is_file(const char *path);
bool is_folder(const char *path);
bool is_link(const char *path);

// Appends a regular file of at most `limit` bytes to `contents`.
bool file_read(const char *path, size_t limit, Text *contents, Error *error);

// Replaces a file in one step: a reader, or a crash, sees the old contents or the new.
bool file_write(const char *path, const void *bytes, size_t size, Error *error);

// The same, for what users keep. The contents have reached the disk when it returns, a link stays
// a link, and permissions stay as they were. A device or a pipe is written to, and not replaced.
bool file_save(const char *path, const void *bytes, size_t size, Error *error);

// Makes a folder and any missing parents.
bool folder_make(const char *path, Error *error);

// Adds the names in a folder, sorted, without "." and "..".
bool folder_list(const char *path, Strings *names, Error *error);

// Gives a folder, and the names in it, to a user and the group of that number.
bool folder_give(const char *path, unsigned user, Error *error);

// Removes a folder and all that it holds, without following links.
void folder_remove(const char *path);

#endif
