// Loaded into a compiler with LD_PRELOAD, this takes the place of its `main`. The compiler has then
// done its starting up, and each command is run in a copy of it, made by fork.
//
// Standard input is a socket of packets. A request is a command's words, each with its final zero.
// The reply is one byte: whether the command succeeded. One byte more is sent at the start.

#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compile/resident/requests.h"

typedef int Main(int count, char **words, char **environment);
typedef int Starter(Main *main, int count, char **words, void *init, void *fini, void *loader_fini,
                    void *stack_end);

static Main *compiler_main;

static _Noreturn void run_command(const char *compiler, char *request, size_t size)
{
    static char *words[LONGEST_REQUEST + 1];
    int count = 0;
    for (char *word = request; word < request + size; word += strlen(word) + 1)
        words[count++] = word;

    unlink(RESIDENT_OUTPUT);
    int output = open(RESIDENT_OUTPUT, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (!count || dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0 ||
        dup2(output, STDOUT_FILENO) < 0 || dup2(output, STDERR_FILENO) < 0)
        _exit(EXIT_FAILURE);
    if (strcmp(words[0], compiler) != 0) {
        execvp(words[0], words);
        _exit(EXIT_FAILURE);
    }
    int status = compiler_main(count, words, environ);
    fflush(NULL);
    _exit(status);
}

static int serve(int count, char **words, char **environment)
{
    static char request[LONGEST_REQUEST + 1];
    (void)environment;
    unsetenv("LD_PRELOAD"); // these three are not for the programs that it starts
    unsetenv("LD_BIND_NOW");
    unsetenv("GLIBC_TUNABLES");
    if (count != 1) // this is the interpreter of a script that stands in for the compiler
        return EXIT_FAILURE;
    for (bool succeeded = true; write(STDIN_FILENO, &succeeded, 1) == 1;) {
        ssize_t size = read(STDIN_FILENO, request, LONGEST_REQUEST);
        if (size <= 0)
            break;
        pid_t child = fork();
        if (child == 0)
            run_command(words[0], request, (size_t)size);
        int status = 0;
        succeeded = child > 0 && waitpid(child, &status, 0) == child && status == 0;
    }
    _exit(EXIT_SUCCESS);
}

Starter __libc_start_main; // NOLINT(*-reserved-identifier,cert-dcl*)

int __libc_start_main(Main *main, int count, char **words, void *init, void *fini,
                      void *loader_fini, void *stack_end)
{
    Starter *start = NULL;
    void *address = dlsym(RTLD_NEXT, "__libc_start_main");
    memcpy((void *)&start, (const void *)&address, sizeof start);
    compiler_main = main;
    return start(serve, count, words, init, fini, loader_fini, stack_end);
}
