// Building an answer, or fetching it from the cache, and looking it over before it runs.
//
// A compiler fails in the same way for a mistake in the file, a full disk, or a part of its own
// that is missing, and its words are no guide: an answer can make it print any. So an answer is
// blamed only after a file that is known to be good has been built in the same way.

#include "run/answer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "compile/symbols.h"
#include "run/programs.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/kit.h"

// Included before the student's file, so that a wrong signature is an error on their own line.
#define PRELUDE "interlab_signature.h"

// What the compiler printed about an answer that it built.
#define REMARKS "remarks.txt"

enum { WORTH_RETRYING_SECONDS = 30 };

static const char *signature(Arena *arena, const Exercise *exercise)
{
    return arena_printf(arena, "extern \"C\" %s %s(%s)", exercise->returns, exercise->name,
                        exercise->parameters);
}

static const char *prelude_text(Arena *arena, const Exercise *exercise)
{
    return arena_printf(arena, "#include \"interlab.h\"\n%s\n%s;\n", exercise->chapter->types,
                        signature(arena, exercise));
}

static const char *key_for(Arena *arena, const Answer *answer, const Source *source)
{
    const Workshop *workshop = answer->workshop;
    Text recipe = {.arena = arena};
    text_printf(&recipe, "%s%s\n", prelude_text(arena, answer->exercise), workshop->compiler);
    if (workshop->for_profile)
        text_printf(&recipe, "optimized\n");
    if (answer->backend == BACKEND_GPU)
        text_printf(&recipe, "%s %d\n", workshop->toolkit.name, workshop->card.architecture);
    for (const SourceFile *file = source->files; file < source->files + source->count; file++) {
        text_printf(&recipe, "%s %zu\n", file->name, file->text.length);
        text_append(&recipe, file->text.bytes, file->text.length);
    }
    return cache_key(arena, &workshop->cache, recipe.bytes, recipe.length);
}

static bool make_folder(Arena *arena, Answer *answer, Error *error)
{
    const char *scratch = answer->workshop->scratch;
    answer->folder = mkdtemp(arena_printf(arena, "%s/%s-XXXXXX", scratch, answer->exercise->name));
    return answer->folder ||
           fault(error, "cannot make a folder in %s: %s", scratch, strerror(errno));
}

static bool build_in(Arena *arena, const char *folder, Resident *resident, Answer *answer,
                     const Source *source, BuildResult *result, Error *error)
{
    const Workshop *workshop = answer->workshop;
    const char *prelude = prelude_text(arena, answer->exercise);
    if (!source_write(source, folder, error) ||
        !file_write(path_join(arena, folder, PRELUDE), prelude, strlen(prelude), error))
        return false;

    if (!answer->ir.is_given)
        answer->ir = (Ir){0};
    BuildRequest request = {
        .folder = folder,
        .source = source->files[0].name,
        .prelude = PRELUDE,
        .library = ANSWER_LIBRARY,
        .for_debugger = workshop->for_debugger,
        .for_profile = workshop->for_profile,
        .sandbox = workshop->sandbox,
        .resident = resident,
        .echo = workshop->echo,
        .ir = &answer->ir,
    };
    return answer->backend == BACKEND_CPU
               ? build_for_cpu(arena, &request, result, error)
               : build_for_gpu(arena, &workshop->toolkit, workshop->card.architecture, &request,
                               result, error);
}

static bool run_compiler(Arena *arena, Answer *answer, const Source *source, BuildResult *result,
                         Error *error)
{
    const Workshop *workshop = answer->workshop;
    Resident *resident = workshop->resident;
    if (!resident || answer->backend != BACKEND_CPU || workshop->echo || workshop->for_debugger)
        return build_in(arena, answer->folder, NULL, answer, source, result, error);
    const char *folder = resident_take(resident);
    bool ok = build_in(arena, folder, resident, answer, source, result, error) &&
              (result->status != BUILD_OK ||
               rename(path_join(arena, folder, ANSWER_LIBRARY),
                      path_join(arena, answer->folder, ANSWER_LIBRARY)) == 0 ||
               fault(error, "cannot move what was built in %s: %s", folder, strerror(errno)));
    resident_give_back(resident);
    return ok;
}

static bool compile_known_good(Arena *arena, Answer *answer, Error *error)
{
    const Workshop *workshop = answer->workshop;
    const char *text = kit_asset(arena, "known_good.cu", error);
    if (!text)
        return false;
    SourceFile file = {"known_good.cu", {.arena = arena}};
    text_printf(&file.text, "%s\n%s {}\n", text, signature(arena, answer->exercise));
    BuildResult result;
    if (!run_compiler(arena, answer, &(Source){&file, .count = 1}, &result, error))
        return false;
    return result.status == BUILD_OK ||
           fault(error, "%s cannot build a file that is known to be good: %.1000s",
                 answer->backend == BACKEND_GPU ? workshop->toolkit.name : workshop->compiler,
                 result.message);
}

// Whether this machine, as it is at this moment, builds what is right. The disk is asked too, since
// a larger file than ours may be the one that does not fit.
static bool machine_builds(Arena *arena, const Answer *failed, Error *error)
{
    Workshop quiet = *failed->workshop;
    quiet.echo = NULL;
    Answer control = {.workshop = &quiet, .exercise = failed->exercise, .backend = failed->backend};
    bool builds = workshop_has_room(&quiet, error) && make_folder(arena, &control, error) &&
                  compile_known_good(arena, &control, error);
    answer_discard(&control);
    return builds;
}

static bool compile(Arena *arena, Answer *answer, const Source *source, Error *error)
{
    double started = clock_seconds();
    BuildResult result;
    if (!run_compiler(arena, answer, source, &result, error) ||
        (result.status != BUILD_OK && !machine_builds(arena, answer, error)))
        return false;

    // A failure with no line to show for it may have passed, as when memory was short for a moment.
    if (result.status == BUILD_REJECTED && !result.line &&
        clock_seconds() - started < WORTH_RETRYING_SECONDS &&
        !run_compiler(arena, answer, source, &result, error))
        return false;
    if (result.status == BUILD_REJECTED && source->far_header &&
        strstr(result.message, arena_printf(arena, "\"%s\"", source->far_header)))
        result.message =
            arena_printf(arena,
                         "%s\nAn answer is built with only the headers in its own folder. Put "
                         "yours\nthere, and include it by its name alone, as with \"interlab.h\".",
                         result.message);
    if (result.status != BUILD_OK) {
        const char *id = result.status == BUILD_UNSUPPORTED ? "unsupported" : "compile";
        answer->refusal =
            (Finding){finding_kind(id), result.message, result.file, .line = result.line};
        return true;
    }
    return file_write(path_join(arena, answer->folder, REMARKS), result.output,
                      strlen(result.output), error);
}

static bool inspect(Arena *arena, Answer *answer, const char *file, const char *path, Error *error)
{
    Text library = {.arena = arena};
    Symbols symbols;
    if (!file_read(path, 256 << 20, &library, error))
        return false;
    if (!symbols_read(arena, library.bytes, library.length, answer->exercise->name, &symbols))
        return fault(error, "the compiler did not make a 64-bit shared library");
    if (symbols.forbidden) {
        answer->refusal = (Finding){finding_kind("forbidden"), symbols.forbidden, .file = file};
    } else if (!symbols.defines_function) {
        const char *message = arena_printf(arena, "%s must define exactly this function:\n  %s",
                                           file, signature(arena, answer->exercise));
        answer->refusal = (Finding){finding_kind("compile"), message, .file = file};
    }
    return true;
}

bool answer_build(Arena *arena, const Workshop *workshop, const Exercise *exercise,
                  const Source *source, Backend backend, Answer *answer, Error *error)
{
    *answer = (Answer){workshop, exercise, exercise->name, .backend = backend};
    if (!make_folder(arena, answer, error))
        return false;

    const char *library = path_join(arena, answer->folder, ANSWER_LIBRARY);
    const char *remarks = path_join(arena, answer->folder, REMARKS);
    const char *key = key_for(arena, answer, source);
    const char *remarks_key = arena_printf(arena, "%s.txt", key);
    bool cached =
        !workshop->sandbox && !workshop->echo && !workshop->for_debugger && !source->far_header;
    if (cached && cache_fetch(&workshop->cache, key, library) &&
        cache_fetch(&workshop->cache, remarks_key, remarks)) {
        if (!source_write(source, answer->folder, error)) // for debuggers and profilers to show
            return false;
    } else {
        if (!compile(arena, answer, source, error))
            return false;
        if (answer->refusal.kind)
            return true;
        if (cached) {
            cache_store(&workshop->cache, key, library);
            cache_store(&workshop->cache, remarks_key, remarks);
        }
    }
    Text said = {.arena = arena};
    if (!file_read(remarks, 1 << 20, &said, error))
        return false;
    answer->warnings = warnings_read(arena, text_string(&said));
    answer->harness = harness_program(arena, workshop, backend, exercise, error);
    return answer->harness && inspect(arena, answer, source->files[0].name, library, error);
}

// nvcc takes seconds, so that it works is believed for the rest of the hour, in one environment.
static const char *known_good_key(Arena *arena, const Answer *answer)
{
    SourceFile circumstances = {"known good", {.arena = arena}};
    text_printf(&circumstances.text, "%lld\n", (long long)time(NULL) / 3600);
    for (char **variable = environ; *variable; variable++)
        text_printf(&circumstances.text, "%s\n", *variable);
    return key_for(arena, answer, &(Source){&circumstances, .count = 1});
}

bool answer_build_known_good(Arena *arena, const Workshop *workshop, const Exercise *exercise,
                             Backend backend, Answer *answer, Error *error)
{
    *answer = (Answer){workshop, exercise, exercise->name, .backend = backend};
    if (!make_folder(arena, answer, error))
        return false;
    const char *library = path_join(arena, answer->folder, ANSWER_LIBRARY);
    const char *key = known_good_key(arena, answer);
    if (!cache_fetch(&workshop->cache, key, library)) {
        if (!compile_known_good(arena, answer, error))
            return false;
        cache_store(&workshop->cache, key, library);
    }
    answer->harness = harness_program(arena, workshop, backend, exercise, error);
    return answer->harness != NULL;
}

bool answer_read_ir(Arena *arena, Answer *answer, const Source *source, Error *error)
{
    if (answer->ir.host)
        return true;
    Answer again;
    bool built = answer_build_variant(arena, answer, source, (Ir){0}, &again, error);
    answer->ir = again.ir;
    answer_discard(&again);
    return built;
}

bool answer_build_variant(Arena *arena, const Answer *answer, const Source *source, Ir ir,
                          Answer *variant, Error *error)
{
    BuildResult result;
    *variant = *answer;
    variant->ir = ir;
    return make_folder(arena, variant, error) &&
           run_compiler(arena, variant, source, &result, error) &&
           (result.status == BUILD_OK || fault(error, "%s", result.message));
}

void answer_discard(Answer *answer)
{
    if (answer->folder)
        folder_remove(answer->folder);
    answer->folder = NULL;
}
