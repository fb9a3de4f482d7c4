// The time limit. It counts processor time, so that a busy machine costs nobody their marks. Code
// that is blocked uses none, so a second thread watches for a process that has stopped working.
// Large data makes the limit long for the kernels' sake, so it also watches for host code that
// goes on without them.

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

#include "checks/checks.h"
#include "emu/edits.h"
#include "execution/engine.h"
#include "execution/machine.h"

enum { IDLE_SECONDS = 3, HOST_SECONDS = 2, LOOKS_A_SECOND = 4, WATCHER_STACK_SIZE = 256 * 1024 };

static pthread_t watched;
static atomic_uint call_number; // odd during a call
static atomic_bool limited, blocked, watches_host;

static void on_time_limit(int number, siginfo_t *details, void *context)
{
    (void)number, (void)details, (void)context;
    Site site = emu_running.in_kernel ? emu_running.site : 0;
    emu_counts.was_blocked = blocked;
    if (blocked)
        emu_report_in_thread("timeout", site, "This line was still waiting after %d seconds",
                             IDLE_SECONDS);
    else
        emu_report_in_thread("timeout", site, "Time ran out while this line was running");
    emu_exit_failing();
}

void emu_set_time_limit(double seconds)
{
    emu_handle_signal(SIGPROF, on_time_limit);
    time_t whole = (time_t)seconds;
    struct itimerval timer = {.it_value = {whole, (suseconds_t)((seconds - (double)whole) * 1e6)}};
    setitimer(ITIMER_PROF, &timer, NULL);
    limited = seconds > 0;
    emu_loops = (LoopWatch){.is_on = limited && emu_checking};
}

void emu_limit_laps(uint64_t laps)
{
    emu_loops.most_laps = laps;
}

static double seconds_used(const struct rusage *usage)
{
    return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1e6;
}

// A process that wants the processor and gets little of it is often made to give way.
static bool was_idle(const struct rusage *before, const struct rusage *after)
{
    double used = seconds_used(after) - seconds_used(before);
    return used < 0.05 / LOOKS_A_SECOND && after->ru_majflt == before->ru_majflt &&
           (after->ru_nivcsw == before->ru_nivcsw || used < 0.0005);
}

static uint64_t steps_so_far(void)
{
    return __atomic_load_n(&emu_loops.steps, __ATOMIC_RELAXED);
}

static void *watch(void *unused)
{
    int idle = 0;
    double on_host = 0;
    while (!blocked && on_host < HOST_SECONDS) {
        struct rusage before, after;
        unsigned call = call_number;
        uint64_t steps = steps_so_far();
        getrusage(RUSAGE_SELF, &before);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / LOOKS_A_SECOND}, NULL);
        getrusage(RUSAGE_SELF, &after);
        bool in_one_call = call % 2 && call == call_number && limited;
        idle = in_one_call && was_idle(&before, &after) ? idle + 1 : 0;
        blocked = idle == IDLE_SECONDS * LOOKS_A_SECOND;
        bool hosts_alone = in_one_call && watches_host && steps == steps_so_far();
        on_host = hosts_alone ? on_host + seconds_used(&after) - seconds_used(&before) : 0;
    }
    pthread_kill(watched, SIGPROF);
    return unused;
}

// If there can be no thread, whoever runs this process is left to end it.
static void start_watcher(void)
{
    sigset_t all, earlier;
    pthread_attr_t attributes;
    pthread_t watcher;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &earlier);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WATCHER_STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_create(&watcher, &attributes, watch, NULL);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
}

void emu_watch_for_blocking(bool watching)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    watched = pthread_self();
    watches_host = emu_loops.is_on && emu_checking_lightly;
    if (watching != call_number % 2)
        call_number++;
    if (watching && limited)
        pthread_once(&once, start_watcher);
}
