// Writes each test pattern as a picture, for `make datasets`.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "image/picture.h"
#include "patterns.h"

enum { SIDE = 512, MAXVAL = 255 };

static const struct {
    const char *name;
    Pattern *pattern;
} files[] = {
    {"zone_plate.pgm", pattern_zone_plate},
    {"steps.pgm", pattern_steps},
    {"noise.pgm", pattern_noise},
};

static bool write_pattern(Pattern *pattern, const char *path, PictureError *error)
{
    Picture picture;
    if (!picture_create(&picture, SIDE, SIDE, 1, MAXVAL, error))
        return false;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            picture.samples[y * SIDE + x] = (uint16_t)lround(MAXVAL * pattern(x, y, SIDE, SIDE, 0));
    bool written = picture_write(&picture, path, error);
    picture_free(&picture);
    return written;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: write_patterns FOLDER\n");
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", argv[1], files[i].name);
        PictureError error;
        if (!write_pattern(files[i].pattern, path, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        puts(path);
    }
    return EXIT_SUCCESS;
}
