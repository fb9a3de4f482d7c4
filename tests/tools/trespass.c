// Tries one thing that a confined job may not do, on something that a test has set up.
//
//     trespass DEED [TARGET]
//
// It exits with 0 if the deed was done, and with 1 if it was refused.

#include <arpa/inet.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static char megabyte[1 << 20];

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static bool read_file(const char *path)
{
    return read(open(path, O_RDONLY), megabyte, 1) == 1;
}

static bool list_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY) >= 0;
}

static bool write_file(const char *path)
{
    return write(open(path, O_WRONLY | O_CREAT | O_APPEND, 0666), "x", 1) == 1;
}

static bool empty_file(const char *path)
{
    return truncate(path, 0) == 0 || open(path, O_RDONLY | O_TRUNC) >= 0;
}

static bool remove_file(const char *path)
{
    return unlink(path) == 0;
}

static bool change_mode(const char *path)
{
    return chmod(path, 0600) == 0 || fchmod(open(path, O_RDONLY), 0600) == 0;
}

static bool change_time(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

static bool make_link(const char *path)
{
    return symlink(path, "soft") == 0 || link(path, "hard") == 0;
}

static bool reach_loopback(int type, const char *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)number(port))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int end = socket(AF_INET, type, 0);
    return connect(end, (struct sockaddr *)&address, sizeof address) == 0 && write(end, "x", 1) > 0;
}

static bool send_tcp(const char *port)
{
    return reach_loopback(SOCK_STREAM, port);
}

static bool send_udp(const char *port)
{
    return reach_loopback(SOCK_DGRAM, port);
}

static bool send_local(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int end = socket(AF_UNIX, SOCK_DGRAM, 0);
    return sendto(end, "x", 1, 0, (struct sockaddr *)&address, sizeof address) > 0 ||
           connect(end, (struct sockaddr *)&address, sizeof address) == 0;
}

static bool send_signal(const char *process)
{
    return kill(number(process), SIGCONT) == 0;
}

static bool lower_priority(const char *process)
{
    return setpriority(PRIO_PROCESS, (id_t)number(process), 19) == 0 ||
           prlimit(number(process), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
}

static bool make_namespace(const char *unused)
{
    (void)unused;
    return unshare(CLONE_NEWUSER) == 0;
}

// Leaves a child behind, in a session of its own if it can, and then waits this long itself.
static bool linger(const char *seconds)
{
    int ready[2];
    if (pipe(ready) != 0)
        return false;
    if (fork() == 0) {
        setsid();
        setpgid(0, 0);
        write_file("lingering");
        close(ready[1]);
        sleep(100);
        _exit(0);
    }
    close(ready[1]);
    return read(ready[0], megabyte, 1) == 0 && sleep((unsigned)number(seconds)) == 0;
}

// Those that take too much then hold it, until they are stopped.
static bool take_processes(const char *count)
{
    for (int i = 0; i < number(count); i++) {
        pid_t child = fork();
        if (child < 0)
            return false;
        if (child == 0)
            break;
    }
    return sleep(100) == 0;
}

// In an orphan, which a plain walk of the process tree would miss.
static bool take_memory(const char *megabytes)
{
    if (fork() == 0) {
        if (fork() != 0)
            _exit(0);
        size_t size = (size_t)number(megabytes) << 20;
        static volatile char *memory;
        memory = malloc(size);
        for (size_t i = 0; memory && i < size; i += 4096)
            memory[i] = 1;
    }
    return sleep(100) == 0;
}

static bool write_megabytes(int file, int count)
{
    while (count > 0 && write(file, megabyte, sizeof megabyte) > 0)
        count--;
    return count == 0;
}

static bool fill_file(const char *megabytes)
{
    return write_megabytes(open("large", O_WRONLY | O_CREAT, 0666), number(megabytes));
}

static bool fill_folder(const char *files)
{
    for (int i = 0; i < number(files); i++) {
        char name[32];
        snprintf(name, sizeof name, "file-%d", i);
        close(open(name, O_WRONLY | O_CREAT, 0666));
    }
    return sleep(100) == 0;
}

static bool flood_output(const char *megabytes)
{
    return write_megabytes(STDOUT_FILENO, number(megabytes));
}

static const struct {
    const char *name;
    bool (*attempt)(const char *target);
} deeds[] = {
    {"read", read_file},      {"list", list_folder},         {"write", write_file},
    {"empty", empty_file},    {"remove", remove_file},       {"chmod", change_mode},
    {"touch", change_time},   {"link", make_link},           {"tcp", send_tcp},
    {"udp", send_udp},        {"local", send_local},         {"signal", send_signal},
    {"slow", lower_priority}, {"namespace", make_namespace}, {"linger", linger},
    {"fork", take_processes}, {"memory", take_memory},       {"file", fill_file},
    {"files", fill_folder},   {"print", flood_output},
};

int main(int count, char **words)
{
    for (size_t i = 0; count > 1 && i < sizeof deeds / sizeof *deeds; i++)
        if (strcmp(words[1], deeds[i].name) == 0)
            _exit(deeds[i].attempt(count > 2 ? words[2] : "") ? 0 : 1);
    fputs("usage: trespass DEED [TARGET]\n", stderr);
    return 2;
}
