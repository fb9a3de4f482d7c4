// Words for the things in a case and in a trace.

#ifndef EXPLAIN_TELLING_WORDS_H
#define EXPLAIN_TELLING_WORDS_H

#include "explain/replay/reading.h"

// "y[3]", "dst(3, 5)", or "src(3, 5) in channel 1".
const char *element_name(Arena *arena, const Case *c, Element element);

// A number with at most four digits that matter, and no zeros after them.
const char *number_name(Arena *arena, double value);
const char *value_name(Arena *arena, const Step *step);

// "column", "row", "slice" or "channel"; along a list, "sample".
const char *axis_noun(const Layout *layout, int axis);

// "rows 4 and 5" or "rows 4 to 7": those of a profile that are read, or else those that are due.
const char *shares_name(Arena *arena, const char *noun, const Profile *profile, bool read);

// "dst(3, 5), which should read (1.25, 2.75)"
const char *output_name(Arena *arena, const Case *c, const Detail *detail);

// "expected 0.4, got 0.3"
const char *mismatch_name(Arena *arena, const Case *c, const Reading *reading);

// "map: a = 0.25, b = 0, ..." for a case's arguments that are fractions, or "".
const char *settings_name(Arena *arena, const Case *c);

// "thread (3, 5) of block (0, 1)", and "2 x 3 blocks of 16 x 16 threads".
const char *thread_name(const Trace *trace, uint32_t thread);
const char *launch_name(const Trace *trace, const TraceCall *launch);

// "(1.5, 2.5)", for a STEP_ADDRESS.
const char *coordinates_name(Arena *arena, const Step *address);

const char *place_file(const Trace *trace, const TracePlace *place); // without its folder
const char *trace_text(const Trace *trace, uint32_t offset);         // made printable

// "i = 31 (line 12), n = 30 (line 8)": the last few variables that these steps came from, or "".
const char *variables_behind(const Trace *trace, const uint32_t *steps, size_t count);

#endif
