// Finding the answers in a submission.

#include "pipeline/submission.h"

#include <string.h>
#include <strings.h>

#include "course/starter.h"
#include "util/files.h"

bool is_cuda_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".cu") == 0 && is_file(path);
}

bool submission_list(const char *folder, Strings *paths, Error *error)
{
    Arena *arena = paths->arena;
    if (is_cuda_file(folder)) {
        strings_add(paths, folder);
        return true;
    }
    Strings queue = {.arena = arena};
    strings_add(&queue, folder);
    for (size_t i = 0; i < queue.count; i++) {
        Strings names = {.arena = arena};
        Error problem; // a folder further down that cannot be read holds no answer
        if (!folder_list(queue.items[i], &names, i ? &problem : error) && i == 0)
            return false;
        for (size_t j = 0; j < names.count; j++) {
            const char *path = path_join(arena, queue.items[i], names.items[j]);
            if (names.items[j][0] == '.' || strcmp(names.items[j], "__MACOSX") == 0)
                continue;
            if (is_cuda_file(path))
                strings_add(paths, path);
            else if (is_folder(path) && !is_link(path))
                strings_add(&queue, path);
        }
    }
    return true;
}

const char *submission_pick(const Strings *paths, const Exercise *exercise, Strings *rivals)
{
    const char *name = arena_printf(paths->arena, "%s.cu", exercise->name);
    const char *edited = NULL;
    const char *untouched = NULL;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (strcasecmp(path_name(path), name) != 0)
            continue;
        if (is_untouched_starter(paths->arena, exercise, path))
            untouched = untouched ? untouched : path;
        else if (!edited)
            edited = path;
        else if (rivals)
            strings_add(rivals, path);
    }
    return edited ? edited : untouched;
}

const char *submission_left_out(const Strings *paths, const Catalog *catalog)
{
    Arena *arena = paths->arena;
    Strings chapters = {.arena = arena};
    for (size_t i = 0; i < catalog->spare_count; i++) {
        const Exercise *spare = &catalog->exercises[catalog->count + i];
        const char *path = submission_pick(paths, spare, NULL);
        if (path && !is_untouched_starter(arena, spare, path) &&
            !strings_contain(&chapters, spare->chapter->name))
            strings_add(&chapters, spare->chapter->name);
    }
    const char *list = strings_join(&chapters, ",");
    return chapters.count
               ? arena_printf(
                     arena,
                     "The elective answers in %s are left out unless you name them: --only %s",
                     list, list)
               : NULL;
}

const char *submission_of_another_course(const Strings *paths, const Catalog *catalog)
{
    for (size_t i = 0; i < catalog->count + catalog->spare_count; i++)
        if (submission_pick(paths, &catalog->exercises[i], NULL))
            return NULL;
    return paths->count ? arena_printf(paths->arena,
                                       "%s is not named as any of these exercises is. If it is for "
                                       "an instructor's own, add --course and the course's file.",
                                       paths->items[0])
                        : NULL;
}
