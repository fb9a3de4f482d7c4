// The shapes of function that an exercise can have. A shape says what the answer is handed; the
// method, in the manifest, says what it should compute.

#ifndef COURSE_SHAPE_H
#define COURSE_SHAPE_H

#include <stdbool.h>

// Where each output finds its position.
typedef enum {
    GEOMETRY_LINE,      // in a list of positions on a line
    GEOMETRY_VOLUME,    // in a list of points in a volume
    GEOMETRY_FRACTIONS, // in a list of fractions; there is no source
    GEOMETRY_WARP,      // through an affine map
    GEOMETRY_RESIZE,    // from the sizes of the two pictures
} Geometry;

typedef struct {
    const char *name;
    const char *parameters;
    Geometry geometry;
    bool takes_filter, takes_modes;
    bool source_bytes, output_bytes; // bytes that become floats are read as 0 to 1
    bool source_texture;             // the source is handed over as a texture
    bool host_memory;
} Shape;

// Ends with {0}.
extern const Shape shapes[];

// The shape of that name, or NULL.
const Shape *shape_named(const char *name);

static inline bool shape_is_picture(const Shape *shape)
{
    return shape->geometry == GEOMETRY_WARP || shape->geometry == GEOMETRY_RESIZE;
}

// What an answer's output is, over the source value that it comes from.
static inline double shape_source_scale(const Shape *shape)
{
    return shape->source_bytes && !shape->output_bytes ? 1.0 / 255 : 1;
}

#endif
