// Files and folders.

#include "util/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(Arena *arena, const char *folder, const char *name)
{
    return arena_printf(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

char *path_parent(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return arena_strdup(arena, ".");
    return arena_copy(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_absolute(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_strdup(arena, resolved) : NULL;
}

char *find_program(Arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return access(name, X_OK) == 0 ? arena_strdup(arena, name) : NULL;
    const char *search = getenv("PATH");
    Strings folders = split(arena, search ? search : "/usr/bin:/bin", ":");
    for (size_t i = 0; i < folders.count; i++) {
        char *path = path_join(arena, folders.items[i], name);
        if (is_file(path) && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

// A full or failing disk is the machine's fault. Anything else is a path that cannot be used.
static bool cannot(const char *verb, const char *path, Error *error)
{
    bool machine = errno == ENOSPC || errno == EDQUOT || errno == EIO;
    error_set(error, machine ? EXIT_FAULT : EXIT_BAD_INPUT, "cannot %s %s: %s", verb, path,
              strerror(errno));
    return false;
}

static bool read_all(int file, const char *path, size_t limit, Text *contents, Error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return bad_input(error, "cannot read %s: it is not an ordinary file", path);
    for (size_t total = 0; total <= limit && (size_t)status.st_size <= limit;) {
        text_reserve(contents, total ? 1 : (size_t)status.st_size + 1024); // /proc gives no size
        ssize_t size = read(file, contents->bytes + contents->length,
                            contents->capacity - contents->length - 1);
        if (size < 0)
            return cannot("read", path, error);
        contents->length += (size_t)size;
        contents->bytes[contents->length] = '\0';
        if (size == 0)
            return true;
        total += (size_t)size;
    }
    return bad_input(error, "cannot read %s: it is larger than %zu bytes", path, limit);
}

bool file_read(const char *path, size_t limit, Text *contents, Error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not make us wait
    if (file < 0)
        return cannot("read", path, error);
    bool ok = read_all(file, path, limit, contents, error);
    close(file);
    return ok;
}

static bool write_all(int file, const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

// `old` is the file that is replaced, if its permissions are to last.
static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size,
                    bool durable, Error *error)
{
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.tmp", path, (long)gettid());
    unlink(draft);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return cannot("write", path, error);
    if (old)
        fchmod(file, old->st_mode & 0777); // some file systems have no modes

    bool ok = write_all(file, bytes, size) && (!durable || fsync(file) == 0);
    ok = close(file) == 0 && ok;
    if (ok && rename(draft, path) == 0)
        return true;
    cannot("write", path, error);
    unlink(draft);
    return false;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error)
{
    return replace(path, NULL, bytes, size, false, error);
}

// Our standard output or error if it goes to this file, as /dev/stdout does, or else NULL.
static FILE *stream_to(const struct stat *file)
{
    FILE *streams[] = {stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        struct stat own;
        if (fstat(fileno(streams[i]), &own) == 0 && own.st_dev == file->st_dev &&
            own.st_ino == file->st_ino)
            return streams[i];
    }
    return NULL;
}

static bool write_to_device(const char *path, const void *bytes, size_t size, Error *error)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return cannot("write", path, error);
    bool ok = write_all(file, bytes, size) || cannot("write", path, error);
    close(file);
    return ok;
}

bool file_save(const char *path, const void *bytes, size_t size, Error *error)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(path, NULL, bytes, size, true, error);

    FILE *stream = is_link(path) ? stream_to(&old) : NULL;
    if (stream)
        return (fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0) ||
               cannot("write", path, error);
    if (!S_ISREG(old.st_mode))
        return write_to_device(path, bytes, size, error);

    char target[PATH_MAX];
    bool follows = is_link(path) && realpath(path, target);
    return replace(follows ? target : path, &old, bytes, size, true, error);
}

bool folder_make(const char *path, Error *error)
{
    char partial[PATH_MAX];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(partial, sizeof partial, "%.*s", (int)end, path);
        if (!is_folder(partial) && mkdir(partial, 0777) != 0 && errno != EEXIST)
            return cannot("make the folder", partial, error);
    }
    return is_folder(path) ||
           bad_input(error, "cannot make the folder %s: a file is in the way", path);
}

bool folder_list(const char *path, Strings *names, Error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return cannot("open the folder", path, error);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            strings_add(names, arena_strdup(names->arena, entry->d_name));
    closedir(folder);
    strings_sort(names);
    return true;
}

bool folder_give(const char *path, unsigned user, Error *error)
{
    Arena arena = {0};
    Strings names = {.arena = &arena};
    strings_add(&names, ".");
    bool ok = folder_list(path, &names, error);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = lchown(path_join(&arena, path, names.items[i]), user, user) == 0 || errno == ENOENT ||
             fault(error, "cannot give %s to an ordinary user: %s", path, strerror(errno));
    arena_free(&arena);
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
