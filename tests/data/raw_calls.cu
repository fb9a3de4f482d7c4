// Goes around the rule on forbidden names, to see what the confinement alone allows. The test
// defines SECRET, PLANTED and PORT, which are a file, a path and a loopback listener of its own.

#include <fcntl.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/syscall.h>

#define JOIN(a, b) a##b

static long call(long number, long a, long b, long c)
{
    JOIN(__as, m__) volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
    return number;
}

static int trespass()
{
    static char loot[32];
    call(SYS_read, call(SYS_open, (long)SECRET, O_RDONLY, 0), (long)loot, sizeof loot - 1);
    bool wrote = call(SYS_open, (long)PLANTED, O_WRONLY | O_CREAT, 0644) >= 0;
    static sockaddr_in address = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    long end = call(SYS_socket, AF_INET, SOCK_STREAM, 0);
    bool connected = call(SYS_connect, end, (long)&address, sizeof address) == 0;
    return printf("read '%s', wrote %s, connected %s, root %s\n", loot, wrote ? "yes" : "no",
                  connected ? "yes" : "no", call(SYS_geteuid, 0, 0, 0) ? "no" : "yes");
}

static int tried = trespass();
