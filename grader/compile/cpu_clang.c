// clang as the front end. It needs no CUDA Toolkit, since the headers are our own.
//
//     source -> the device's IR -> PTX --+
//     source -> the host's IR -----------+-> object
//
// The two readings of the source take most of the time, and run side by side.

#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "compile/concessions.h"
#include "compile/cpu.h"
#include "compile/ir.h"
#include "compile/precompiled.h"
#include "compile/stops.h"
#include "util/files.h"
#include "util/kit.h"

#define LARGEST_FILE ((size_t)256 << 20)

// The newest card that every supported clang knows.
#define TARGET "sm_80"

// Warnings that are nearly always about a mistake. What nvcc only warns about is no error.
#define WARNINGS                                                                                   \
    "-Wall", "-Wno-unused", "-Wunused-value", "-Wno-unknown-pragmas", "-Wno-missing-braces",       \
        "-Wno-reorder", "-Wno-char-subscripts", "-Wno-comment", "-Wno-deprecated",                 \
        "-Wno-writable-strings", "-Wno-c++11-narrowing", "-Wno-register", "-Wno-vla-extension",    \
        "-Wno-c++14-extensions", "-Wno-c++17-extensions", "-Wno-c++20-extensions",                 \
        "-Wno-c99-designator", "-Wno-reserved-user-defined-literal", "-Wno-cuda-compat",           \
        "-Wno-unknown-cuda-version", "-Wno-invalid-source-encoding", "-Wno-error=return-type",     \
        "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument",                        \
        "-Wno-macro-redefined", "-Werror=unicode-whitespace", "-Werror=unicode-zero-width"

static bool is_optimized(const CpuBuild *build)
{
    return !build->checks && !build->debug;
}

// Without the optimizer, only a multiply and an add in one expression can be fused.
static const char *fusing(const CpuBuild *build)
{
    return build->unfused        ? "-ffp-contract=off"
           : is_optimized(build) ? "-ffp-contract=fast"
                                 : "-ffp-contract=on";
}

static void add_device_flags(const CpuBuild *build, Strings *argv)
{
    // With -fno-strict-float-cast-overflow, each conversion is a call that ir_device.c can find.
    STRINGS_ADD(argv, "--cuda-device-only", ("--cuda-gpu-arch=" TARGET), "-Xclang",
                "-target-feature", "-Xclang", "+ptx70", "-U__CUDA_ARCH__",
                ("-D__CUDA_ARCH__=" CPU_ARCHITECTURE "0"), "-fno-strict-float-cast-overflow",
                "-fno-stack-protector", "-fdebug-compilation-dir=.", fusing(build));
    if (is_optimized(build))
        STRINGS_ADD(argv, "-O3", "-gline-directives-only");
    else
        STRINGS_ADD(argv, "-O0", "-g2", "-gdwarf-2");
    if (build->checks)
        STRINGS_ADD(argv, "-Xclang", "-fsanitize=array-bounds", "-Xclang",
                    "-fsanitize-recover=array-bounds");
}

// All but the flags and the file that are the user's own.
static Strings reading(const CpuBuild *build, bool for_device)
{
    Arena *arena = build->arena;
    Strings argv = {.arena = arena};
    strings_add_each(&argv, build->front_end->clang.items);
    strings_add_each(&argv, cpu_host_flags(build).items);
    STRINGS_ADD(&argv, "-x", "cuda", "--cuda-path=/none", "-nocudainc", "-nocudalib", "-Xclang",
                "-target-sdk-version=11.0", arena_printf(arena, "-std=gnu++%s", build->standard),
                "-fno-math-errno", "-fno-strict-return", "-fgpu-defer-diag",
                "-fno-color-diagnostics", "-Wno-error", WARNINGS, "-D__CUDACC__", "-D__NVCC__",
                "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0",
                ("-D__CUDA_ARCH_LIST__=" CPU_ARCHITECTURE "0"), "-D__CUDACC_EXTENDED_LAMBDA__",
                "-D__INTERLAB_EMULATOR__", "-I",
                kit_path(arena, "starter/emulator/include/emu/wrappers"));
    if (build->no_references)
        strings_add(&argv, "-D__EMU_NO_REFERENCES");
    if (build->relaxed_constexpr)
        strings_add(&argv, "-D__CUDACC_RELAXED_CONSTEXPR__");
    else
        STRINGS_ADD(&argv, "-Xclang", "-fno-cuda-host-device-constexpr");
    if (build->checks)
        strings_add(&argv, "-D__EMU_WATCHED");
    if (for_device)
        add_device_flags(build, &argv);
    else
        STRINGS_ADD(&argv, "--cuda-host-only", "-fkeep-static-consts", "-Xclang",
                    "-fcuda-include-gpubinary", "-Xclang", "/dev/null");
    return argv;
}

static bool read_source(const CpuBuild *build, const char *source, bool for_device,
                        const Strings *output, BuildResult *result, Error *error)
{
    Strings argv = reading(build, for_device);
    if (build->headers)
        STRINGS_ADD(&argv, "-include-pch", build->headers);
    else
        STRINGS_ADD(&argv, "-include", "cuda_runtime.h");
    cpu_add_includes(build, true, &argv);
    for (size_t i = 0; i < build->copies.count; i++)
        STRINGS_ADD(&argv, "-Xclang", "-remap-file", "-Xclang", build->copies.items[i]);
    if (!for_device)
        strings_add_each(&argv, build->dependencies.items);
    strings_add(&argv, source);
    strings_add_each(&argv, output->items);
    return build->run(build, argv.items, result, error);
}

static bool read_side(const CpuBuild *build, const char *source, bool for_device,
                      BuildResult *result, Error *error)
{
    const char *name = cpu_scratch_name(build, for_device ? ".device.ll" : ".host.ll");
    if (build->ir && build->ir->is_given) {
        const char *text = for_device ? build->ir->device : build->ir->host;
        *result = (BuildResult){.status = BUILD_OK, .output = ""};
        return file_write(cpu_path(build, name), text, strlen(text), error);
    }
    Strings output = {.arena = build->arena};
    STRINGS_ADD(&output, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes",
                "-fno-discard-value-names", "-o", name);
    CpuBuild quick = *build;
    if (build->precompile) {
        Strings command = reading(build, for_device);
        quick.headers = precompiled_headers(build->arena, build->front_end->name, &command);
    }
    bool worked = read_source(&quick, source, for_device, &output, result, error);
    if (!quick.headers || (worked && !precompiled_was_refused(result)))
        return worked;
    unlink(quick.headers); // it is out of date, or damaged
    return read_source(build, source, for_device, &output, result, error);
}

static bool read_scratch(const CpuBuild *build, const char *suffix, Text *text, Error *error)
{
    *text = (Text){.arena = build->arena};
    return file_read(cpu_path(build, cpu_scratch_name(build, suffix)), LARGEST_FILE, text, error);
}

static bool write_scratch(const CpuBuild *build, const char *suffix, const Text *text, Error *error)
{
    const char *path = cpu_path(build, cpu_scratch_name(build, suffix));
    unlink(path); // ext4 sends a file that replaces another to the disk at once
    return file_write(path, text->bytes, text->length, error);
}

static bool make_ptx(const CpuBuild *build, const char *source, const char *output,
                     BuildResult *result, Error *error)
{
    Text ir;
    if (!read_side(build, source, true, result, error))
        return false;
    if (result->status != BUILD_OK)
        return true;
    if (!read_scratch(build, ".device.ll", &ir, error))
        return false;
    if (build->ir)
        build->ir->device = text_string(&ir);
    ir = ir_edit_device(build->arena, text_string(&ir), build->checks);
    if (!write_scratch(build, ".device.ll", &ir, error))
        return false;

    // The driver has no way to ask for this step, so it goes straight to the compiler proper.
    Strings argv = {.arena = build->arena};
    for (const char **word = build->front_end->clang.items; *word && **word != '-'; word++)
        strings_add(&argv, *word);
    STRINGS_ADD(&argv, "-cc1", "-triple", "nvptx64-nvidia-cuda", "-target-cpu", TARGET,
                "-target-feature", "+ptx70", "-S", "-w", "-disable-free", "-no-integrated-as",
                "-fno-verbose-asm", "-fno-dwarf-directory-asm", fusing(build),
                is_optimized(build) ? "-O3" : "-O0", "-x", "ir",
                cpu_scratch_name(build, ".device.ll"), "-o", output);
    return cpu_run_next(build, &argv, result, error);
}

typedef struct {
    Arena arena;
    CpuBuild build;
    const char *source;
    BuildResult result;
    Error error;
    bool worked;
} HostReading;

static void *read_host(void *data)
{
    HostReading *host = data;
    host->worked = read_side(&host->build, host->source, false, &host->result, &host->error);
    return NULL;
}

static const char *copy_of(Arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

// Both sides complain of most mistakes. The device's complaint is the one that is kept.
static bool read_both_sides(const CpuBuild *build, const char *source, BuildResult *result,
                            Error *error)
{
    Arena *arena = build->arena;
    HostReading host = {.build = *build, .source = source};
    host.build.arena = &host.arena;
    pthread_t thread;
    bool beside = pthread_create(&thread, NULL, read_host, &host) == 0;
    bool worked = make_ptx(build, source, cpu_scratch_name(build, ".ptx"), result, error);
    if (beside)
        pthread_join(thread, NULL);
    else
        read_host(&host);

    if (worked && !host.worked) {
        *error = host.error;
        worked = false;
    } else if (worked && result->status == BUILD_OK) {
        *result = (BuildResult){host.result.status, copy_of(arena, host.result.message),
                                copy_of(arena, host.result.file), host.result.line,
                                arena_printf(arena, "%s%s", result->output, host.result.output)};
    }
    arena_free(&host.arena);
    return worked;
}

static bool make_object(const CpuBuild *build, const CpuJob *job, BuildResult *result, Error *error)
{
    Text ptx, device, ir;
    if (!read_both_sides(build, job->source, result, error))
        return false;
    if (result->status != BUILD_OK)
        return true;
    if (!read_scratch(build, ".ptx", &ptx, error) || !read_scratch(build, ".host.ll", &ir, error) ||
        !read_scratch(build, ".device.ll", &device, error))
        return false;
    CheckedFile file = {job->source, text_string(&device), text_string(&ir), text_string(&ptx),
                        build->is_answer};
    ir_check(build->arena, &file, result);
    if (result->status != BUILD_OK)
        return true;
    if (build->ir)
        build->ir->host = text_string(&ir);
    HostEdits edits = {text_string(&ptx), build->checks, build->relocatable};
    ir = ir_edit_host(build->arena, text_string(&ir), &edits);
    if (!write_scratch(build, ".host.ll", &ir, error))
        return false;

    Strings argv = {.arena = build->arena};
    strings_add_each(&argv, build->front_end->clang.items);
    strings_add_each(&argv, cpu_host_flags(build).items);
    STRINGS_ADD(&argv, "-w", "-x", "ir", cpu_scratch_name(build, ".host.ll"));
    if (!build->debug)
        cpu_add_product(job, &argv);
    else if (!stops_add_product(build, job, &ptx, &argv, error))
        return false;
    return cpu_run_next(build, &argv, result, error);
}

static bool make_product(const CpuBuild *build, const CpuJob *job, BuildResult *result,
                         Error *error)
{
    if (job->product == CPU_OBJECT)
        return make_object(build, job, result, error);
    if (job->product == CPU_PTX)
        return make_ptx(build, job->source, job->output, result, error);
    Strings output = {.arena = build->arena};
    cpu_add_product(job, &output);
    return read_source(build, job->source, false, &output, result, error);
}

bool cpu_compile_with_clang(const CpuBuild *build, const CpuJob *job, BuildResult *result,
                            Error *error)
{
    CpuBuild adjusted = *build;
    adjusted.copies = (Strings){.arena = build->arena};
    do {
        if (!make_product(&adjusted, job, result, error))
            return false;
    } while (result->status != BUILD_OK && concede(&adjusted, result));
    return true;
}
