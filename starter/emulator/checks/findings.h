// Telling the user what the checks found, in the terms of their own program.

#ifndef CHECKS_FINDINGS_H
#define CHECKS_FINDINGS_H

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include "api/abi.h"
#include "emulator.h"
#include "memory/region.h"

enum { MESSAGE_SIZE = 1024 };

extern bool emu_checking, emu_counting_traffic, emu_following_values;
extern EmuCounts emu_counts;
extern EmuProbe emu_probe;

// Formats the arguments after `format`, the calling function's last named one, into an array.
#define FORMAT_INTO(array, format)                                                                 \
    do {                                                                                           \
        va_list list;                                                                              \
        va_start(list, format);                                                                    \
        vsnprintf(array, sizeof(array), format, list);                                             \
        va_end(list);                                                                              \
    } while (0)

// A few words, returned by value so that several can go into one message.
typedef struct {
    char text[256];
} Words;

Words emu_words(const char *format, ...) PRINTF_LIKE(1, 2);
Words emu_thread_name(unsigned thread, uint3 block); // "thread (3, 1) of block (0, 2)"
Words emu_site_name(Site site);                      // "blur.cu:12"
Words emu_region_name(const Region *region);         // "dst"

// "row 37, column 2 of dst, which has 37 rows of 50"
Words emu_place_name(const Region *region, uintptr_t address, size_t size);

// Gives a variable's region the name and the type that the source gives it.
struct PtxSymbol;
void emu_name_variable(Region *region, const struct PtxSymbol *symbol);

// Reports once for each id and line. If `site` is not in the user's code, the call stack is
// searched.
void emu_report(const char *id, Site site, const char *format, ...) PRINTF_LIKE(3, 4);

// The same for what a card may get away with. It does not make a program fail.
void emu_warn(const char *id, Site site, const char *format, ...) PRINTF_LIKE(3, 4);

// As emu_report, and ends the sentence by naming the running thread.
void emu_report_in_thread(const char *id, Site site, const char *format, ...) PRINTF_LIKE(3, 4);

// Whether a report would be a repeat. Ask first where a mistake may be made a million times.
bool emu_reported(const char *id, Site site);
bool emu_reported_anywhere(const char *id);
void emu_forget_findings(void); // so that they are reported again

// Reports something that the emulator cannot do, and exits.
_Noreturn void emu_unsupported(Site site, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void emu_exit_failing(void);

void emu_set_handler(void (*handler)(const EmuFinding *finding));
bool emu_prints_findings(void); // or else a handler takes them
size_t emu_finding_count(void); // without the warnings

// Turns crashes into findings, and gives the calling host thread a stack to report them on.
void emu_catch_signals(void);
void emu_handle_signal(int number, void (*handler)(int, siginfo_t *, void *));

// While this is on and there is a time limit, a calling thread that stays blocked gets `timeout`.
void emu_watch_for_blocking(bool watching);

// The work of this call so far. The second ends the program with `timeout` if that is past its
// limit; `place` is what lies at the site, such as "loop".
uint64_t emu_work_done(void);
void emu_check_work(Site site, const char *place);

// Before a reset of the device. It is a finding, and the end, if a harness has memory there.
void emu_check_reset(void);

typedef struct {
    char file[256];
    int line;
} SourceLine;

// The line of the user's code that a site belongs to. Safe in a signal handler.
bool emu_find_line(Site site, SourceLine *line);

#endif
