// Compiling for the emulator. Grading and `interlab cc` both go through here.

#ifndef COMPILE_CPU_H
#define COMPILE_CPU_H

#include "compile/build.h"
#include "compile/front_end.h"

// The architecture that programs are told they run on.
#define CPU_ARCHITECTURE "90"

typedef struct CpuBuild {
    Arena *arena;
    const FrontEnd *front_end;

    bool checks;            // keep each access as the source has it, for the checks and counts
    bool debug;             // describe every variable, on both sides
    bool relaxed_constexpr; // device code may call the host's constexpr functions
    bool relocatable;       // device code may name what other files define
    bool unfused;           // a multiply and an add stay apart
    bool no_references;     // `texture` and `surface` are the program's own names
    bool is_answer;       // it is all of the device code, and is valid or not with nvcc or without
    bool precompile;      // no flag changes what CUDA's headers mean
    const char *standard; // the year of C++: "17"
    const char *level;    // of the host's optimization: "2"
    Strings preprocessor; // -I, -D and the like
    Strings host_flags;   // for the host's compiler
    Strings dependencies; // -MD, -MF and the like
    Strings copies;       // "FILE;COPY" for each that clang is to read in place of a file

    const char *scratch; // the start of the path of files between steps, as the compiler sees it
    const char *folder;  // where the compiler runs, or NULL for here
    const char *root;    // a folder outside the system's that the compiler needs
    const char *headers; // the precompiled ones, or NULL

    Ir *ir; // as in a BuildRequest

    // Runs one step, on any thread. False only for a fault that is not the source's.
    bool (*run)(const struct CpuBuild *build, const char *const *argv, BuildResult *result,
                Error *error);
    const void *context;
} CpuBuild;

typedef enum {
    CPU_OBJECT,
    CPU_PTX,
    CPU_PREPROCESSED,
    CPU_DEPENDENCIES, // nothing but what `dependencies` asks for
} CpuProduct;

typedef struct {
    const char *source;
    const char *language; // "cu", "c" or "c++"
    CpuProduct product;
    const char *output;
} CpuJob;

// Finds the front end, and starts the lists. The caller fills in the rest.
bool cpu_build_open(Arena *arena, CpuBuild *build, Error *error);

// Compiles one file. One that needs NVIDIA's headers goes to nvcc, where there is one.
bool cpu_compile(const CpuBuild *build, const CpuJob *job, BuildResult *result, Error *error);

// The two front ends. `nvcc` is the path of that program.
bool cpu_compile_with_clang(const CpuBuild *build, const CpuJob *job, BuildResult *result,
                            Error *error);
bool cpu_compile_with_nvcc(const CpuBuild *build, const char *nvcc, const CpuJob *job,
                           BuildResult *result, Error *error);

// What both front ends share.

// The flags for code that runs on the host, whatever compiles it.
Strings cpu_host_flags(const CpuBuild *build);

// Adds the kit's headers and the user's. `own_cuda` adds the emulator's headers for CUDA.
void cpu_add_includes(const CpuBuild *build, bool own_cuda, Strings *argv);

// Adds the flags that make the job's product, as g++ and clang++ take them.
void cpu_add_product(const CpuJob *job, Strings *argv);

// Runs a later step. `result` is that of the step before, whose warnings it keeps.
bool cpu_run_next(const CpuBuild *build, const Strings *argv, BuildResult *result, Error *error);

// The name of a file between steps, for the compiler, and its path, for us.
const char *cpu_scratch_name(const CpuBuild *build, const char *suffix);
const char *cpu_path(const CpuBuild *build, const char *name);

#endif
