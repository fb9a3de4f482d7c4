// A picture in memory, and the limits on its size.

#include "formats.h"

#include <stdarg.h>
#include <stdlib.h>

bool picture_fail(PictureError *error, const char *format, ...)
{
    PictureError made; // the old message may be one of the arguments
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
    return false;
}

bool picture_check_shape(long width, long height, long channels, long maxval, PictureError *error)
{
    if (width < 1 || height < 1)
        return picture_fail(error, "a picture of %ld x %ld has no pixels", width, height);
    if (width > PICTURE_MAX_SIDE || height > PICTURE_MAX_SIDE ||
        width > PICTURE_MAX_PIXELS / height)
        return picture_fail(error,
                            "%ld x %ld is too large: the limit is %d pixels a side and %d in all",
                            width, height, PICTURE_MAX_SIDE, PICTURE_MAX_PIXELS);
    if (channels < 1 || channels > 4)
        return picture_fail(error, "a pixel must have 1 to 4 channels, not %ld", channels);
    if (maxval < 1 || maxval > UINT16_MAX)
        return picture_fail(error, "the maxval must be from 1 to 65535, not %ld", maxval);
    return true;
}

size_t picture_row_length(const Picture *picture)
{
    return (size_t)picture->width * picture->channels;
}

bool picture_create(Picture *picture, int width, int height, int channels, int maxval,
                    PictureError *error)
{
    *picture = (Picture){0};
    if (!picture_check_shape(width, height, channels, maxval, error))
        return false;
    uint16_t *samples = calloc((size_t)width * height * channels, sizeof *samples);
    if (!samples)
        return picture_fail(error, "not enough memory for %d x %d pixels", width, height);
    *picture = (Picture){width, height, channels, maxval, samples};
    return true;
}

void picture_free(Picture *picture)
{
    free(picture->samples);
    *picture = (Picture){0};
}
