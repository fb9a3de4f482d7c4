// Writing a picture file. It is encoded in memory, written beside its place, and then renamed, so
// that a failure at any step leaves the old file whole.

#include "formats.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *ending;
    PictureEncoder *encode;
} formats[] = {
    {".png", encode_png}, {".pgm", encode_pgm}, {".ppm", encode_ppm},
    {".pbm", encode_pbm}, {".pnm", encode_pnm}, {".pam", encode_pam},
};

static PictureEncoder *encoder_for(const char *path, PictureError *error)
{
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof formats / sizeof *formats; i++)
        if (strcasecmp(ending, formats[i].ending) == 0)
            return formats[i].encode;
    picture_fail(
        error, "cannot write %s: the name must end in .png, .pgm, .ppm, .pbm, .pnm or .pam", path);
    return NULL;
}

bool picture_check_name(const char *path, PictureError *error)
{
    return encoder_for(path, error) != NULL;
}

static unsigned char *encode(PictureEncoder *encoder, const Picture *picture, size_t *size,
                             PictureError *error)
{
    if (!picture_check_shape(picture->width, picture->height, picture->channels, picture->maxval,
                             error))
        return NULL;
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, size);
    bool encoded = stream && encoder(picture, stream, error);
    if (!stream || fclose(stream) != 0)
        encoded = picture_fail(error, "not enough memory to encode the picture");
    if (encoded)
        return (unsigned char *)bytes;
    free(bytes);
    return NULL;
}

unsigned char *picture_encode_png(const Picture *picture, size_t *size, PictureError *error)
{
    return encode(encode_png, picture, size, error);
}

// Creates a file in the same folder as `path`, under a name that nobody else has.
static FILE *create_beside(const char *path, char draft[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    for (int attempt = 0;; attempt++) {
        if (snprintf(draft, PATH_MAX, "%.*s.picture-%d-%d", folder_length, path, (int)getpid(),
                     attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *stream = fopen(draft, "wbxe");
        if (stream || errno != EEXIST)
            return stream;
    }
}

static bool replace(const char *path, FileBytes file, PictureError *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return picture_fail(error, S_ISDIR(old.st_mode) ? "it is a folder" : "not a regular file");
    char draft[PATH_MAX];
    FILE *stream = exists && access(path, W_OK) != 0 ? NULL : create_beside(path, draft);
    if (!stream)
        return picture_fail(error, "%s", strerror(errno));
    if (exists)
        fchmod(fileno(stream), old.st_mode & 0777); // some file systems have no modes
    bool written = fwrite(file.data, 1, file.size, stream) == file.size && fflush(stream) == 0 &&
                   fsync(fileno(stream)) == 0;
    if (fclose(stream) == 0 && written && rename(draft, path) == 0)
        return true;
    picture_fail(error, "%s", strerror(errno));
    unlink(draft);
    return false;
}

bool picture_write(const Picture *picture, const char *path, PictureError *error)
{
    PictureEncoder *encoder = encoder_for(path, error);
    if (!encoder)
        return false;
    FileBytes file = {0};
    file.data = encode(encoder, picture, &file.size, error);
    char *target = realpath(path, NULL); // a link stays a link
    bool written = file.data && replace(target ? target : path, file, error);
    free(target);
    free(file.data);
    return written || picture_fail(error, "cannot write %s: %s", path, error->message);
}
