// Writing the records that the grader reads, and stopping with a last one.

#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "trial.h"

// These are global because the emulator reports crashes from a signal handler.
static int records = -1;
static bool answer_has_run;

bool records_open(const char *path)
{
    records = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    return records >= 0;
}

static void write_all(const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(records, bytes, size);
        if (written < 0)
            _exit(EXIT_NO_RECORDS);
        bytes += written;
        size -= (size_t)written;
    }
}

void record(RecordKind kind, const void *payload, size_t size)
{
    RecordHeader header = {kind, size};
    write_all((const char *)&header, sizeof header);
    write_all(payload, size);
}

void record_finding(const char *id, const char *file, int line, const char *message)
{
    FindingRecord finding = {.line = line};
    snprintf(finding.id, sizeof finding.id, "%s", id);
    snprintf(finding.file, sizeof finding.file, "%s", file ? file : "");
    snprintf(finding.message, sizeof finding.message, "%s", message);
    record(RECORD_FINDING, &finding, sizeof finding);
}

void stop_with_finding(const char *id, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    record_finding(id, NULL, 0, message);
    _exit(EXIT_FAILURE);
}

void stop_with_fault(const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    record(RECORD_FAULT, message, strlen(message));
    _exit(EXIT_FAILURE);
}

void note_answer_has_run(void)
{
    answer_has_run = true;
}

void must_succeed(cudaError_t status, const char *call)
{
    if (status == cudaSuccess)
        return;
    if (!answer_has_run || status == cudaErrorMemoryAllocation)
        stop_with_fault("%s failed: %s", call, cudaGetErrorString(status));
    stop_with_finding("crash",
                      "After your function returned, the harness could no longer use the device "
                      "or the buffers that it had handed you: %s (%s).",
                      cudaGetErrorString(status), cudaGetErrorName(status));
}
