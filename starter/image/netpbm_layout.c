// The header of a Netpbm file as people save it, and the place where its pixels start.

#include "netpbm_layout.h"

#include <string.h>

// A place in the file.
typedef struct {
    unsigned char *at, *end;
} Cursor;

static size_t remaining(Cursor cursor)
{
    return (size_t)(cursor.end - cursor.at);
}

// Whether the next byte is one of these.
static bool sees(Cursor cursor, const char *set)
{
    return cursor.at < cursor.end && *cursor.at != '\0' && strchr(set, *cursor.at);
}

// Steps over `word` if it comes next.
static bool take(Cursor *cursor, const char *word)
{
    size_t length = strlen(word);
    if (remaining(*cursor) < length || memcmp(cursor->at, word, length) != 0)
        return false;
    cursor->at += length;
    return true;
}

#define DIGITS "0123456789"
#define SPACES " \t\n\v\f\r"

static void skip_to_line_end(Cursor *cursor)
{
    while (cursor->at < cursor->end && !sees(*cursor, "\r\n"))
        cursor->at++;
}

static void skip_spaces_and_comments(Cursor *cursor)
{
    while (sees(*cursor, SPACES "#"))
        if (*cursor->at++ == '#')
            skip_to_line_end(cursor);
}

static Cursor after_byte_order_mark(FileBytes file)
{
    Cursor cursor = {file.data, file.data + file.size};
    take(&cursor, "\xef\xbb\xbf");
    return cursor;
}

bool netpbm_recognize(FileBytes file)
{
    Cursor cursor = after_byte_order_mark(file);
    return take(&cursor, "P") && sees(cursor, "1234567");
}

static bool read_number(Cursor *cursor, const char *what, long *number, PictureError *error)
{
    skip_spaces_and_comments(cursor);
    if (!remaining(*cursor))
        return picture_fail(error, "the file is cut short: it ends before %s", what);
    for (*number = 0; sees(*cursor, DIGITS); cursor->at++) {
        if (*number > 99999999)
            return picture_fail(error, "%s is too large, far past the limit", what);
        *number = *number * 10 + (*cursor->at - '0');
    }
    if (remaining(*cursor) && !sees(*cursor, SPACES "#"))
        return picture_fail(error, "%s is not a whole number", what);
    return true;
}

static bool read_pnm_header(Cursor *cursor, NetpbmLayout *layout, PictureError *error)
{
    bool bitmap = layout->kind == 1 || layout->kind == 4;
    layout->channels = layout->kind == 3 || layout->kind == 6 ? 3 : 1;
    layout->maxval = 1;
    return read_number(cursor, "the width", &layout->width, error) &&
           read_number(cursor, "the height", &layout->height, error) &&
           (bitmap || read_number(cursor, "the maxval", &layout->maxval, error));
}

static bool read_pam_line(Cursor *cursor, NetpbmLayout *layout, PictureError *error)
{
    const struct {
        const char *key, *what;
        long *number;
    } fields[] = {
        {"WIDTH", "the width", &layout->width},
        {"HEIGHT", "the height", &layout->height},
        {"DEPTH", "the depth", &layout->channels},
        {"MAXVAL", "the maxval", &layout->maxval},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (take(cursor, fields[i].key))
            return read_number(cursor, fields[i].what, fields[i].number, error);
    if (!remaining(*cursor))
        return picture_fail(error, "the file is cut short: it ends before ENDHDR");
    if (!take(cursor, "TUPLTYPE"))
        return picture_fail(error, "its header has a line that is none of WIDTH, HEIGHT, DEPTH, "
                                   "MAXVAL, TUPLTYPE and ENDHDR");
    if (take(cursor, " CMYK"))
        return picture_fail(error, "its colors are CMYK: save it as RGB or gray");
    skip_to_line_end(cursor);
    return true;
}

static bool read_pam_header(Cursor *cursor, NetpbmLayout *layout, PictureError *error)
{
    layout->width = layout->height = layout->channels = layout->maxval = -1;
    for (skip_spaces_and_comments(cursor); !take(cursor, "ENDHDR");
         skip_spaces_and_comments(cursor))
        if (!read_pam_line(cursor, layout, error))
            return false;
    if (layout->width < 0 || layout->height < 0 || layout->channels < 0 || layout->maxval < 0)
        return picture_fail(error, "its header must give WIDTH, HEIGHT, DEPTH and MAXVAL");
    return true;
}

// P1 to P3: samples are decimal numbers, or in P1 single digits.
static bool find_plain_raster(Cursor cursor, NetpbmLayout *layout, PictureError *error)
{
    unsigned char *start = cursor.at;
    long count = layout->width * layout->height * layout->channels;
    for (long i = 0; i < count; i++) {
        unsigned char *gap = cursor.at;
        skip_spaces_and_comments(&cursor);
        memset(gap, ' ', (size_t)(cursor.at - gap));
        if (!remaining(cursor))
            return picture_fail(error, "the file is cut short: it has %ld of %ld samples", i,
                                count);
        long sample = 0;
        if (layout->kind == 1 && sees(cursor, DIGITS))
            sample = *cursor.at++ - '0';
        else if (!read_number(&cursor, "a sample", &sample, error))
            return false;
        if (sample > layout->maxval)
            return picture_fail(error, "a sample is %ld, above the maxval of %ld", sample,
                                layout->maxval);
    }
    *cursor.at++ = '\n'; // the file may end without one, and then this is its spare byte
    layout->raster = (FileBytes){start, (size_t)(cursor.at - start)};
    return true;
}

// Where the standard has the pixels start: one white-space byte after the header.
static Cursor standard_start(Cursor cursor)
{
    if (sees(cursor, "#"))
        skip_to_line_end(&cursor);
    if (remaining(cursor))
        cursor.at++;
    return cursor;
}

// Where a person would say that they start: after the header's last line, and any lines of comment.
static Cursor likely_start(Cursor cursor, size_t needed)
{
    Cursor start = standard_start(cursor);
    do {
        while (sees(cursor, " \t"))
            cursor.at++;
        if (sees(cursor, "#"))
            while (remaining(cursor) && (*cursor.at >= ' ' || *cursor.at == '\t'))
                cursor.at++; // only text: a pixel of 35 is a # too
        take(&cursor, "\r");
        if (!take(&cursor, "\n") || remaining(cursor) < needed)
            break;
        start = cursor;
    } while (sees(cursor, "#"));
    return start;
}

// Whether there are line ends here, and each is CRLF.
static bool only_crlf(const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == '\n' && (i == 0 || bytes[i - 1] != '\r'))
            return false;
    return memchr(bytes, '\n', size) != NULL;
}

static size_t binary_size(const NetpbmLayout *layout)
{
    long row = layout->kind == 4 ? (layout->width + 7) / 8 : layout->width * layout->channels;
    return (size_t)row * layout->height * (layout->maxval > 255 ? 2 : 1);
}

// P4 to P7. A pixel may look like white space, so where the two starts differ the file's length
// decides, and failing that the header's other line ends.
static bool find_binary_raster(FileBytes file, Cursor cursor, NetpbmLayout *layout,
                               PictureError *error)
{
    size_t needed = binary_size(layout);
    Cursor after_crlf = cursor;
    bool crlf = only_crlf(file.data, (size_t)(cursor.at - file.data)) && take(&after_crlf, "\r\n");
    Cursor standard = crlf ? after_crlf : standard_start(cursor);
    if (remaining(standard) < needed)
        return picture_fail(error, "the file is cut short: it has %zu of %zu bytes of pixels",
                            remaining(standard), needed);
    Cursor likely = likely_start(cursor, needed);
    layout->raster = (FileBytes){likely.at, needed};
    if (remaining(likely) == needed)
        return true;
    if (likely.at != standard.at)
        return picture_fail(error,
                            "the file is ambiguous: bytes are left over, and those after the "
                            "header may be a line end, a comment or pixels");
    if (crlf && only_crlf(likely.at, needed + 1))
        return picture_fail(error,
                            "the file is ambiguous: bytes are left over and every LF follows "
                            "a CR, as if its pixels had been saved as text");
    return true;
}

bool netpbm_layout(FileBytes file, NetpbmLayout *layout, PictureError *error)
{
    Cursor cursor = after_byte_order_mark(file);
    *layout = (NetpbmLayout){.kind = cursor.at[1] - '0'};
    cursor.at += 2;
    if (!(layout->kind == 7 ? read_pam_header : read_pnm_header)(&cursor, layout, error) ||
        !picture_check_shape(layout->width, layout->height, layout->channels, layout->maxval,
                             error))
        return false;
    return layout->kind <= 3 ? find_plain_raster(cursor, layout, error)
                             : find_binary_raster(file, cursor, layout, error);
}
