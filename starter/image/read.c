// Reading a picture file. Its first bytes say what it is; its name plays no part.

#include "formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_READ = 1 << 16, MAX_FILE_SIZE = (1 << 30) + (1 << 29) };

// Files that people mistake for ones that we read.
static const struct {
    const char *start, *name;
} strangers[] = {
    {"\xff\xd8\xff", "a JPEG file"},
    {"GIF8", "a GIF file"},
    {"BM", "a BMP file"},
    {"II*", "a TIFF file"},
    {"RIFF", "a WebP or other RIFF file"},
    {"%PDF", "a PDF file"},
    {"\x1f\x8b", "compressed with gzip"},
    {"\xff\xfe", "UTF-16 text, which `>` makes in PowerShell"},
    {"version https://git-lfs", "a Git LFS pointer"},
};

static bool refuse_stranger(FileBytes file, PictureError *error)
{
    if (file.size == 0)
        return picture_fail(error, "the file is empty");
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) {
        size_t length = strlen(strangers[i].start);
        if (file.size >= length && memcmp(file.data, strangers[i].start, length) == 0)
            return picture_fail(error, "not a PNG or Netpbm picture: it is %s", strangers[i].name);
    }
    return picture_fail(error, "not a picture: it starts like neither PNG nor Netpbm (P1 to P7)");
}

bool picture_decode(FileBytes file, Picture *picture, PictureError *error)
{
    *picture = (Picture){0};
    bool decoded = netpbm_recognize(file)    ? netpbm_decode(file, picture, error)
                   : pngfile_recognize(file) ? pngfile_decode(file, picture, error)
                                             : refuse_stranger(file, error);
    if (!decoded)
        picture_free(picture);
    return decoded;
}

// Reads to the end, since a pipe has no size to ask for, but stops early at what is no picture.
static bool load(FILE *stream, FileBytes *file, PictureError *error)
{
    for (size_t room = FIRST_READ; file->size < MAX_FILE_SIZE; room += room / 2) {
        unsigned char *larger = realloc(file->data, room + 1);
        if (!larger)
            return picture_fail(error, "not enough memory to read it");
        file->data = larger;
        file->size += fread(file->data + file->size, 1, room - file->size, stream);
        if (ferror(stream))
            return picture_fail(error, "%s", strerror(errno));
        if (feof(stream) || !(netpbm_recognize(*file) || pngfile_recognize(*file)))
            return true;
    }
    return picture_fail(error, "the file is too large: the limit is %d bytes", MAX_FILE_SIZE);
}

bool picture_read(Picture *picture, const char *path, PictureError *error)
{
    *picture = (Picture){0};
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return picture_fail(error, "cannot read %s: %s", path, strerror(errno));
    FileBytes file = {0};
    bool read = load(stream, &file, error) && picture_decode(file, picture, error);
    fclose(stream);
    free(file.data);
    return read || picture_fail(error, "cannot read %s: %s", path, error->message);
}
