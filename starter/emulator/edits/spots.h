// What the decoder, the executor and the trials need of spots. emu/edits.h says what those are.

#ifndef EDITS_SPOTS_H
#define EDITS_SPOTS_H

#include "emu/edits.h"
#include "execution/machine.h"

typedef enum { SPOT_INT, SPOT_LONG, SPOT_FLOAT, SPOT_DOUBLE } SpotType;

// One that no edit can concern is decoded as a copy.
bool spot_matters(unsigned spot, unsigned variable);

void run_spot(const Warp *warp, const Op *op, uint32_t lanes);

// The state of a trial, which spots.c keeps up and trials.c looks after.
typedef struct {
    bool on, failed;
    uint64_t work, most_work;
    const Op *ops;         // of the running kernel,
    const uint16_t *costs; // and for each spot among them the work since the one before
    bool has_edit;
    uint64_t spot_bits, variable_bits; // bit n % 64 is set if the edit concerns number n
    bool passed[EMU_MOST_SPOTS];
} Trials;

extern Trials emu_trials;

// Most of a trial's ops are spots at which nothing happens. If this is one, it is counted, and only
// its value is left to copy. Otherwise it needs run_spot.
static inline bool pass_idle_spot(const Op *op)
{
    Trials *trials = &emu_trials;
    if (!trials->on || trials->failed ||
        (trials->spot_bits >> op->target % 64 | trials->variable_bits >> (op->offset & 63)) & 1)
        return false;
    uint64_t work = trials->work + trials->costs[op - trials->ops];
    if (work > trials->most_work)
        return false;
    trials->work = work;
    if (!trials->has_edit)
        trials->passed[op->target % EMU_MOST_SPOTS] = true;
    return true;
}

void use_edit(const EmuEdit *next);

// Counts the work of filling so many bytes. True outside a trial.
bool trial_affords(size_t bytes);

// Ends the running kernel, or on the host the whole call.
_Noreturn void abandon_trial(void);

#endif
