// Running a built answer on cases, in a harness process, and what came back.

#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "cases/cases.h"
#include "emulator/trace/trace.h"
#include "harness/protocol.h"
#include "run/answer.h"

// What one case gave. After a crash, the cases that were not finished have nothing.
typedef struct {
    Outputs outputs;
    bool finished;             // they are all there
    const EmuCounts *counts;   // from the emulator, or NULL
    const EmuProfile *profile; // of a profiled case, or NULL
    const StoredValue *stored;
    size_t stored_count;
    RoundRecord *rounds; // of a timed case, warm-ups first
    size_t round_count;
    Parcels trials;    // if edits were tried; see harness/edits.h
    const void *trace; // of a traced case, as the harness sent it, or NULL
    size_t trace_size;
} CaseResult;

typedef struct {
    Finding finding;
    size_t case_index; // the case that was running
} RunFinding;

typedef struct {
    CaseResult *results; // one for each case
    size_t begun;        // how many cases began
    RunFinding *findings;
    size_t finding_count;
    const char *printed; // by the answer, and by a tool around the harness
    bool printed_cut;
    bool ready, done;  // the harness started; it got through every case
    const char *fault; // it failed, and not through the answer
} Run;

typedef struct {
    const char *const *tool;   // a command to start the harness under, up to a NULL
    const TraceRequest *trace; // for the one case that is traced
    bool interactive;          // with our terminal, and no limits
} RunOptions;

// A crash, an endless loop or an early exit is a finding. False only for a fault that is not the
// student's. `options` may be NULL. On a GPU, this waits for its turn on the card.
bool answer_run(Arena *arena, const Answer *answer, const Cases *cases, const RunOptions *options,
                Run *run, Error *error);

// Runs the cases from `first` on in a new process, in place of what `run` has of them.
bool answer_resume(Arena *arena, const Answer *answer, const Cases *cases, size_t first, Run *run,
                   Error *error);

// Reads a harness's records, which the answer could have damaged. It stops at the first that makes
// no sense. The run may point into `bytes`.
Run records_read(Arena *arena, const Cases *cases, const char *bytes, size_t size);

void run_add_finding(Arena *arena, Run *run, Finding finding);

#endif
