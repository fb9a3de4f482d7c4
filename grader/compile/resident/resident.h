// A compiler that stays in memory between the steps of several builds.
//
// clang takes longer to start than to compile an answer, and a build has five steps. A resident is
// started once, as one job in a folder of its own, so it must serve only one student.
//
// It only saves time. A step that fails in it, for whatever reason, is run again in the usual way.

#ifndef COMPILE_RESIDENT_RESIDENT_H
#define COMPILE_RESIDENT_RESIDENT_H

#include "util/process.h"

typedef struct Resident Resident;

// Makes its folder in `scratch`, or returns NULL. The compiler starts with the first step.
Resident *resident_open(const char *scratch);
void resident_close(Resident *resident);

// Waits for any other build to end, and returns the folder to build in. Giving it back empties it.
const char *resident_take(Resident *resident);
void resident_give_back(Resident *resident);

// True if the step succeeded. The first one names the compiler, and sets the limits for all.
bool resident_run(Arena *arena, Resident *resident, const Process *step, ProcessResult *result);

#endif
