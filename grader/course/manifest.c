// Reading a chapter's manifest.ini into the catalog.

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "course/catalog.h"
#include "course/ini_file.h"
#include "course/starter.h"
#include "util/files.h"
#include "util/kit.h"
#include "util/text_file.h"

enum { LARGEST_HARNESS = 1 << 20 };

const char *const method_names[] = {
    "nearest",         "linear",      "tent",      "bspline", "bspline-slope",
    "bspline-weights", "catmull-rom", "prefilter", "spline",  NULL,
};
const char *const group_names[] = {"interior", "edges", "sizes", NULL};

// The keys whose values need more work before they go into an Exercise.
typedef struct {
    int shape, method, filtering, texture, half_shift;
    const char *groups;
} Choices;

static const char *const half_shifts[] = {"half-texel", "truncation", "resize-mapping", NULL};

static const IniField *with_work_limits(Arena *arena, const IniField *fields, size_t count,
                                        Exercise *exercise)
{
    IniField *all = arena_alloc(arena, count + (size_t)2 * COUNT_KINDS + 1, sizeof *all);
    IniField *next = mempcpy(all, fields, count * sizeof *fields);
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        WorkLimit *limit = &exercise->work_limits[kind];
        limit->most = INFINITY;
        *next++ =
            (IniField){arena_printf(arena, "min_%s", count_key(kind)), .number = &limit->least};
        *next++ =
            (IniField){arena_printf(arena, "max_%s", count_key(kind)), .number = &limit->most};
    }
    return all;
}

static bool read_fields(const IniFile *file, const IniSection *section, Exercise *exercise,
                        Choices *choices, Error *error)
{
    static const char *const filterings[] = {"exact", "hardware", NULL};
    static const char *const textures[] = {"point", "linear", NULL};
    Strings shape_names = {.arena = file->arena};
    for (const Shape *shape = shapes; shape->name; shape++)
        strings_add(&shape_names, shape->name);

    const IniField fields[] = {
        {"title", .text = &exercise->title, .required = true},
        {"lesson", .text = &exercise->lesson},
        {"book", .text = &exercise->book},
        {"core", .flag = &exercise->core},
        {"hint1", .text = &exercise->hints[0]},
        {"hint2", .text = &exercise->hints[1]},
        {"hint3", .text = &exercise->hints[2]},
        {"debrief", .text = &exercise->debrief},
        {"shape", .choice = &choices->shape, .choices = shape_names.items, .required = true},
        {"method", .choice = &choices->method, .choices = method_names, .required = true},
        {"filtering", .choice = &choices->filtering, .choices = filterings},
        {"texture", .choice = &choices->texture, .choices = textures},
        {"half_shift", .choice = &choices->half_shift, .choices = half_shifts},
        {"normalized", .flag = &exercise->normalized},
        {"strict", .flag = &exercise->strict},
        {"groups", .text = &choices->groups, .required = true},
        {"time_limit", .number = &exercise->time_limits.loose},
        {"speed_points", .number = &exercise->speed_points},
        {"speed_full", .number = &exercise->time_limits.full},
        {"speed_none", .number = &exercise->time_limits.none},
        {"speed_solution", .number = &exercise->time_limits.solution},
        {"speed_starter", .number = &exercise->time_limits.starter},
    };
    return ini_read_fields(
        file, section, with_work_limits(file->arena, fields, COUNT_OF(fields), exercise), error);
}

// "interior 4, edges 3, sizes 3"
static bool read_groups(Arena *arena, const char *text, double points[GROUPS])
{
    Strings words = split(arena, text, ", ");
    for (size_t i = 0; i + 1 < words.count; i += 2) {
        int group = 0;
        while (group < GROUPS && strcasecmp(words.items[i], group_names[group]) != 0)
            group++;
        if (group == GROUPS || !parse_number(words.items[i + 1], &points[group]) ||
            points[group] < 0)
            return false;
    }
    return words.count && words.count % 2 == 0;
}

static bool method_fits_shape(Method method, const Shape *shape)
{
    if (shape->takes_filter)
        return method == METHOD_LINEAR;
    if (method == METHOD_BSPLINE_WEIGHTS || shape->geometry == GEOMETRY_FRACTIONS)
        return method == METHOD_BSPLINE_WEIGHTS && shape->geometry == GEOMETRY_FRACTIONS;
    if (method == METHOD_TENT || method == METHOD_PREFILTER)
        return shape->geometry == GEOMETRY_RESIZE;
    if (method == METHOD_SPLINE)
        return !shape->takes_modes;
    return method != METHOD_BSPLINE_SLOPE || shape->geometry == GEOMETRY_LINE;
}

// What is wrong with an exercise whose keys are each right, or NULL.
static const char *contradiction(const Exercise *exercise)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz_0123456789";
    const char *name = exercise->name;
    const TimeLimits *times = &exercise->time_limits;
    if (!isalpha((unsigned char)name[0]) || name[strspn(name, letters)])
        return "is not a name for a C function";
    if (!method_fits_shape(exercise->method, exercise->shape))
        return "has a method that does not go with its shape";
    if (exercise->shape->host_memory && times->loose > 0)
        return "takes host memory, so it cannot be timed";
    if ((exercise->speed_points > 0 || times->full > 0) && !speed_limits_fit(times))
        return "needs 0 < speed_full < speed_none <= time_limit";
    return NULL;
}

// `harness` is the source of the chapter's harness, which names its shapes in a table.
static bool read_exercise(const IniFile *file, const IniSection *section, const char *harness,
                          Exercise *exercise, Error *error)
{
    char *name = arena_strdup(file->arena, section->name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    exercise->name = name;

    Choices choices = {0};
    if (!read_fields(file, section, exercise, &choices, error))
        return false;
    exercise->shape = &shapes[choices.shape];
    exercise->method = (Method)choices.method;
    exercise->hardware_filtering = choices.filtering == 1;
    exercise->linear_texture = choices.texture == 1;
    exercise->half_shift = half_shifts[choices.half_shift];
    if (!read_groups(file->arena, choices.groups, exercise->points))
        return ini_error(file, ini_find(section, "groups")->line, error,
                         "groups must be like 'interior 4, edges 3, sizes 3'");
    if (!strstr(harness, arena_printf(file->arena, "{\"%s\",", exercise->shape->name)))
        return ini_error(file, ini_find(section, "shape")->line, error,
                         "the harness of %s has no shape '%s'. docs/manifests.md lists which do",
                         exercise->chapter->harness, exercise->shape->name);
    const char *problem = contradiction(exercise);
    return !problem || ini_error(file, section->line, error, "[%s] %s", name, problem);
}

static const Chapter *read_chapter(const IniFile *file, const char *folder, Text *harness,
                                   Error *error)
{
    Arena *arena = file->arena;
    if (!file->section_count || strcasecmp(file->sections[0].name, "chapter") != 0) {
        ini_error(file, 1, error, "a manifest starts with a [chapter] section");
        return NULL;
    }
    Chapter *chapter = arena_alloc(arena, 1, sizeof *chapter);
    chapter->folder = path_absolute(arena, folder);
    chapter->name = chapter->harness = path_name(chapter->folder);
    const IniField fields[] = {
        {"title", .text = &chapter->title, .required = true},
        {"harness", .text = &chapter->harness},
        {0},
    };
    if (!ini_read_fields(file, &file->sections[0], fields, error))
        return NULL;
    const char *path = arena_printf(arena, "chapters/%s/harness.c", chapter->harness);
    if (text_file_read(kit_path(arena, path), LARGEST_HARNESS, harness, &(Error){0}))
        return chapter;
    ini_error(file, file->sections[0].line, error,
              "[chapter] needs 'harness' to name one of the kit's chapters, such as 2-linear");
    return NULL;
}

bool catalog_add_chapter(Arena *arena, Catalog *catalog, const char *folder, Error *error)
{
    IniFile file;
    if (!ini_file_read(arena, path_join(arena, folder, "manifest.ini"), &file, error))
        return false;
    Text harness = {.arena = arena};
    const Chapter *chapter = read_chapter(&file, folder, &harness, error);
    if (!chapter)
        return false;
    Strings sums = starter_sums_read(arena, chapter);

    for (size_t i = 1; i < file.section_count; i++) {
        Exercise exercise = {.chapter = chapter};
        if (!read_exercise(&file, &file.sections[i], text_string(&harness), &exercise, error))
            return false;
        for (size_t j = 0; j < catalog->count; j++)
            if (strcmp(catalog->exercises[j].name, exercise.name) == 0)
                return ini_error(&file, file.sections[i].line, error, "%s already has a '%s'",
                                 catalog->exercises[j].chapter->name, exercise.name);
        exercise.starter_sha256 = starter_sum(&sums, exercise.name);
        catalog->exercises =
            arena_grow(arena, catalog->exercises, catalog->count, sizeof *catalog->exercises);
        catalog->exercises[catalog->count++] = exercise;
    }
    return true;
}
