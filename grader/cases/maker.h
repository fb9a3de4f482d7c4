// What the files that make cases share.

#ifndef CASES_MAKER_H
#define CASES_MAKER_H

#include "cases/cases.h"
#include "cases/random.h"

typedef struct {
    Cases cases;
    const Exercise *exercise;
    Random random;
    const Picture *photo;
} Maker;

typedef enum {
    CONTENT_NOISE,
    CONTENT_SIGNED, // noise far outside 0 to 1
    CONTENT_STEPS,
    CONTENT_ZONE_PLATE,
    CONTENT_PHOTO,
} Content;

// Allocates a case, and fills its source. Returns the content's name.
const char *maker_fill(Maker *maker, Case *c, Content content);

// Adds a finished case: once for each filter, if the answer takes one.
void maker_add(Maker *maker, Case c, Group group);

void add_query_cases(Maker *maker);
void add_warp_cases(Maker *maker);
void add_resize_cases(Maker *maker);

#endif
