// Runs a program as if the kernel had no Landlock.
//
//     without_landlock PROGRAM ARGUMENT...

#include <errno.h>
#include <seccomp.h>
#include <stdio.h>
#include <unistd.h>

enum { LANDLOCK_CREATE_RULESET = 444 };

int main(int count, char **words)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (count > 1 && filter &&
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), LANDLOCK_CREATE_RULESET, 0) == 0 &&
        seccomp_load(filter) == 0)
        execvp(words[1], words + 1);
    perror("without_landlock");
    seccomp_release(filter);
    return 127;
}
