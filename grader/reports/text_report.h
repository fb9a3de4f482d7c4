// A result as text for a terminal.

#ifndef REPORTS_TEXT_REPORT_H
#define REPORTS_TEXT_REPORT_H

#include "grading/grader.h"

void report_text(FILE *out, const Result *result);

#endif
