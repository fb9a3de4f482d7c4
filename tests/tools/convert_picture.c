// convert_picture IN OUT: reads a picture and writes it again, for tests/e2e/test_pictures.py.

#include <stdio.h>

#include "image/picture.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 3;
    Picture picture;
    PictureError error;
    bool done = picture_read(&picture, argv[1], &error) && picture_write(&picture, argv[2], &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    picture_free(&picture);
    return done ? 0 : 2;
}
