// Building an answer for the emulator, with its checks.

#include <string.h>
#include <unistd.h>

#include "compile/compiler.h"
#include "compile/cpu.h"
#include "compile/symbols.h"
#include "util/files.h"
#include "util/kit.h"

static bool run_step(const CpuBuild *build, const char *const *argv, BuildResult *result,
                     Error *error)
{
    // A resident compiler will need the other precompiled headers too. Their folder holds no more.
    const char *headers = build->headers ? path_parent(build->arena, build->headers) : NULL;
    const char *readable[] = {kit_path(build->arena, "starter/emulator/include"),
                              kit_path(build->arena, "starter/include"), build->root, headers,
                              NULL};
    return compiler_run(build->arena, build->context, argv, readable, result, error);
}

// Most of a link is spent in reading libraries. The harness has loaded the C library already, but
// for a few functions such as atexit. gold is the quicker at reading the others.
static void hasten_link(const CpuBuild *build, const char *object, Strings *link)
{
    Text bytes = {.arena = build->arena};
    if (confstr(_CS_GNU_LIBC_VERSION, NULL, 0) &&
        file_read(cpu_path(build, object), 64 << 20, &bytes, &(Error){0}) &&
        symbols_are_plain_c(build->arena, bytes.bytes, bytes.length))
        STRINGS_ADD(link, "-fno-lto", "-nodefaultlibs", "-l:libc_nonshared.a");
    else if (is_file("/usr/bin/ld.gold"))
        STRINGS_ADD(link, "-fno-lto", "-fuse-ld=gold");
}

bool build_for_cpu(Arena *arena, const BuildRequest *request, BuildResult *result, Error *error)
{
    CpuBuild build;
    if (!cpu_build_open(arena, &build, error))
        return false;
    build.precompile = build.is_answer = true;
    build.checks = !request->for_profile;
    build.debug = request->for_debugger;
    build.scratch = request->library;
    build.folder = request->folder;
    build.ir = request->ir;
    build.run = run_step;
    build.context = request;
    if (request->prelude)
        STRINGS_ADD(&build.preprocessor, "-include", request->prelude);
    CpuJob job = {request->source, "cu", CPU_OBJECT, cpu_scratch_name(&build, ".o")};
    if (!cpu_compile(&build, &job, result, error))
        return false;
    if (result->status != BUILD_OK)
        return true;

    // The harness that loads it has the runtime.
    Strings link = {.arena = arena};
    strings_add_each(&link, build.front_end->host.items);
    STRINGS_ADD(&link, job.output, "-shared", "-Wl,-z,relro,-Bsymbolic,--as-needed", "-o",
                request->library);
    if (build.front_end->host.count == 1 && strcmp(link.items[0], "c++") == 0)
        hasten_link(&build, job.output, &link);
    return cpu_run_next(&build, &link, result, error);
}
