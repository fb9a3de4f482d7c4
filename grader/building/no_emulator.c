// Lets the program link in a tree that has no emulator.

#include "building/build.h"

#if !__has_include("emulator/include/cuda_runtime.h")
bool build_for_cpu(Arena *arena, const BuildRequest *request, BuildResult *result, Error *error)
{
    (void)arena, (void)request, (void)result;
    return fault(error, "this tree has no emulator");
}

const char *cpu_compiler_name(Arena *arena, Error *error)
{
    (void)arena;
    fault(error, "this tree has no emulator");
    return NULL;
}
#endif
