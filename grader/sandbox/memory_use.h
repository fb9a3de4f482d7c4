// How much memory a job holds. A limit on address space would break CUDA, which reserves far
// more than it uses, so jobs are weighed while they run.

#ifndef SANDBOX_MEMORY_USE_H
#define SANDBOX_MEMORY_USE_H

#include <stddef.h>
#include <sys/types.h>

// The resident bytes of a process and its descendants.
size_t memory_in_use(pid_t process);

#endif
