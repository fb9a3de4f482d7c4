// Ctrl-C and its kin only raise a flag. Long work looks at it and unwinds, so that child processes
// are stopped and scratch folders removed; main then ends the program by the same signal.

#ifndef UTIL_INTERRUPT_H
#define UTIL_INTERRUPT_H

#include <stdbool.h>

void interrupt_watch(void);
bool interrupted(void);

// Lowers the flag, for a Ctrl-C that was meant for a debugger.
void interrupt_forget(void);

// Does nothing unless a signal came.
void interrupt_deliver(void);

#endif
