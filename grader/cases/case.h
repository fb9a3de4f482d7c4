// A case is one call of an answer: the bytes that it is handed, and nothing about what it should
// return.

#ifndef CASES_CASE_H
#define CASES_CASE_H

#include "course/exercise.h"
#include "harness/protocol.h"

// As cudaTextureFilterMode numbers them.
enum { FILTER_POINT, FILTER_LINEAR };

typedef struct {
    CaseHeader header;
    const char *title; // "a 9 x 7 picture of noise to 31 x 25, reaching just past its edges"
    Group group;
    unsigned char *source; // padding included
    float *queries;
} Case;

// Starts as {.arena = arena}.
typedef struct {
    Arena *arena;
    Case *items;
    size_t count;
} Cases;

void cases_add(Cases *cases, Case c);

// Rows are `padding` times 32 bytes longer than they must be.
Layout picture_layout(int width, int height, int channels, bool bytes, int padding);
Layout list_layout(int length, int channels);

// A case with these layouts, the identity map, clamped edges and the exercise's own filter. It has
// no bytes yet.
Case case_describe(const Exercise *exercise, Layout source, Layout queries, Layout output);

// The same, for `count` queries into a source that is a line, a volume or nothing.
Case case_describe_queries(const Exercise *exercise, const int size[3], int count);

// Gives a case room for its source and its queries. Padding is poisoned.
void case_allocate(Arena *arena, Case *c);

// One sample of a buffer, float or byte. The rows of a volume are counted through all its slices.
double buffer_get(const Layout *layout, const void *bytes, int col, int row, int channel);
void buffer_set(const Layout *layout, void *bytes, int col, int row, int channel, double value);
bool buffer_holds_poison(const Layout *layout, const void *bytes, int col, int row, int channel);

// Sets the map that shows the source turned counterclockwise and enlarged, with its center moved
// from the output's center by (shift_x, shift_y) output pixels.
void case_set_view(Case *c, double degrees, double zoom, double shift_x, double shift_y);

#endif
