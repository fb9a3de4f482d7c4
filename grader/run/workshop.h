// What building and running answers needs from this machine: compilers, a card, room to work.

#ifndef RUN_WORKSHOP_H
#define RUN_WORKSHOP_H

#include "compile/cache.h"
#include "compile/resident/resident.h"
#include "compile/toolkit.h"
#include "course/backend.h"
#include "course/exercise.h"

typedef struct {
    Backend wanted;         // what was asked for
    Backend backend;        // BACKEND_GPU if a card can be used, and otherwise BACKEND_CPU
    const char *compiler;   // the emulator's
    Card card;              // with BACKEND_GPU
    Toolkit toolkit;        // with BACKEND_GPU
    const char *unused_gpu; // if there is a card that cannot be used: why not
    Cache cache;
    const char *scratch; // a private folder, removed by workshop_close

    // For the caller to set, after workshop_open.
    const Sandbox *sandbox; // confines student code; answers are then not cached
    Resident *resident;     // for one student's answers, or NULL
    FILE *echo;             // where to print each command
    bool for_debugger, for_profile;
} Workshop;

// BACKEND_AUTO takes a card if one can be used. Asking for one that cannot is an error.
// Whether the card then works is for run/fallback.h to find out.
bool workshop_open(Arena *arena, Backend wanted, Workshop *workshop, Error *error);
void workshop_close(Workshop *workshop);

// False, with a fault, if the scratch folder is so full that a right answer could fail.
bool workshop_has_room(const Workshop *workshop, Error *error);

// An advisory lock, between threads as well as processes. It is -1 if it cannot be had.
int lock_file(const char *path);
void unlock_file(int lock);

// Waits until no other grading on this machine, by any user, is using the card. Returns what
// card_release takes, which is -1 if the user interrupted or the lock cannot be had.
int card_reserve(const Card *card);
void card_release(int lock);

#endif
