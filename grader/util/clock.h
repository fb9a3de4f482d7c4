// Time, for measuring and for waiting.

#ifndef UTIL_CLOCK_H
#define UTIL_CLOCK_H

#include <time.h>

// Seconds from some fixed moment. It never runs backward.
static inline double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline void sleep_ms(long ms)
{
    nanosleep(&(struct timespec){.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000}, NULL);
}

#endif
