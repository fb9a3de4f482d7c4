// What the grader and a resident compiler agree on.

#ifndef COMPILE_RESIDENT_REQUESTS_H
#define COMPILE_RESIDENT_REQUESTS_H

enum { LONGEST_REQUEST = 32 << 10 };

// In its folder: what the last command printed.
#define RESIDENT_OUTPUT ".printed"

#endif
