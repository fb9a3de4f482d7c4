// Filling in an Error.

#include "util/error.h"

#include <stdio.h>
#include <string.h>

void error_set(Error *error, ExitStatus status, const char *format, ...)
{
    char message[sizeof error->message]; // an argument may be the old message
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(error->message, message, strlen(message) + 1);
    error->status = status;
}
