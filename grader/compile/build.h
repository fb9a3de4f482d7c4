// Compiling one answer into a shared library that a harness can load.

#ifndef COMPILE_BUILD_H
#define COMPILE_BUILD_H

#include "compile/resident/resident.h"

// The two sides of a file as clang's front end leaves them: LLVM's intermediate representation.
typedef struct {
    const char *device, *host;
    bool is_given; // to a build, which starts from it and not from the source
} Ir;

// The three names are of files in `folder`, so that messages name the student's file plainly.
typedef struct {
    const char *folder;  // absolute; the compiler works here, and writes nowhere else
    const char *source;  // "bilinear.cu"
    const char *prelude; // a header to include before the source: the exercise's prototype
    const char *library; // what to make
    bool for_debugger;   // build so that a debugger can show variables
    bool for_profile;    // for the emulator, but optimized and without its checks
    const Sandbox *sandbox;
    Resident *resident; // if set, `folder` is its own
    FILE *echo;         // if set, each command is printed here
    Ir *ir;             // if set, a build with clang fills it in, unless it is given
} BuildRequest;

typedef enum {
    BUILD_OK,
    BUILD_REJECTED,    // the source is not valid CUDA
    BUILD_UNSUPPORTED, // it may be valid, but the emulator cannot run it
} BuildStatus;

typedef struct {
    BuildStatus status;
    const char *message; // unless BUILD_OK: what to show the student
    const char *file;    // where the first error is, or NULL
    int line;
    const char *output; // all that the compiler printed, with any warnings
} BuildResult;

// Builds for the emulator, with its checks. False only for a fault that is not the student's.
bool build_for_cpu(Arena *arena, const BuildRequest *request, BuildResult *result, Error *error);

// Names the front end and its version, such as "Debian clang version 14.0.6", or returns NULL.
const char *cpu_compiler_name(Arena *arena, Error *error);

#endif
