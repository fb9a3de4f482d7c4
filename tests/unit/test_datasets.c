// The test patterns keep their header's promises, and the photographs read on many threads at once.

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "datasets/patterns.h"
#include "image/picture.h"
#include "suite.h"
#include "util/kit.h"

static void patterns_span_the_unit_range_and_follow_the_seed(void)
{
    Pattern *const patterns[] = {pattern_zone_plate, pattern_steps, pattern_noise};
    for (int i = 0; i < 3; i++) {
        double least = 1, most = 0;
        int changed = 0;
        for (int y = 0; y < 40; y++)
            for (int x = 0; x < 50; x++) {
                double value = patterns[i](x, y, 50, 40, 1);
                least = fmin(least, value);
                most = fmax(most, value);
                changed += value != patterns[i](x, y, 50, 40, 2);
            }
        CU_ASSERT(least >= 0 && least < 0.01 && most <= 1 && most > 0.99);
        CU_ASSERT(changed > 500);
    }
}

static void the_smallest_steps_have_an_edge(void)
{
    for (uint64_t seed = 0; seed < 100; seed++)
        for (int size = 2; size < 20; size++) {
            double jump = 0;
            for (int x = 1; x < size; x++)
                jump = fmax(jump, fabs(pattern_steps(x, 0, size, 1, seed) -
                                       pattern_steps(x - 1, 0, size, 1, seed)));
            CU_ASSERT(jump >= 0.5);
        }
}

typedef struct {
    const char *path;
    Picture picture;
    PictureError error;
    pthread_t thread;
} Reading;

static void *read_one(void *argument)
{
    Reading *reading = argument;
    picture_read(&reading->picture, reading->path, &reading->error);
    return NULL;
}

static void threads_keep_their_own_pictures_and_errors(void)
{
    static const struct {
        const char *name;
        int width, height, channels;
    } files[] = {
        {"datasets/camera.pgm", 512, 512, 1}, {"datasets/README.md", 0, 0, 0},
        {"datasets/brick.pgm", 512, 512, 1},  {"datasets/absent.pgm", 0, 0, 0},
        {"datasets/cell.pgm", 550, 660, 1},   {"datasets/coffee.ppm", 600, 400, 3},
    };
    enum { COUNT = sizeof files / sizeof *files };
    Reading readings[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        readings[i].path = kit_path(arena, files[i].name);
        CU_ASSERT_FATAL(pthread_create(&readings[i].thread, NULL, read_one, &readings[i]) == 0);
    }
    for (int i = 0; i < COUNT; i++) {
        pthread_join(readings[i].thread, NULL);
        Picture *picture = &readings[i].picture;
        CU_ASSERT(picture->width == files[i].width && picture->height == files[i].height);
        CU_ASSERT(picture->channels == files[i].channels);
        CU_ASSERT(picture->samples || strstr(readings[i].error.message, files[i].name));
        picture_free(picture);
    }
}

SUITE("datasets", TEST(patterns_span_the_unit_range_and_follow_the_seed),
      TEST(the_smallest_steps_have_an_edge), TEST(threads_keep_their_own_pictures_and_errors));
