// Times a warp of yours at several angles, beside a copy (the performance handout).
// Build it with nvcc and your answer, and name that answer with -DMETHOD=nearest_fast or the like.

#include "interlab.h"

#ifndef METHOD
#define METHOD nearest_fast
#endif

typedef void Work(Image src, Image dst, Affine map);
extern "C" void METHOD(Image src, Image dst, Affine map);

enum { SIZE = 8192, RUNS = 21 };

static Image make_image(void)
{
    Image image = {NULL, SIZE, SIZE, 0};
    INTERLAB_CHECK(cudaMallocPitch(&image.data, &image.pitch, SIZE * sizeof(float), SIZE));
    INTERLAB_CHECK(cudaMemset(image.data, 1, image.pitch * SIZE));
    return image;
}

// A turn about the center of the picture.
static Affine turn_by(int degrees)
{
    float c = (float)cos(degrees * M_PI / 180), s = (float)sin(degrees * M_PI / 180);
    float center = (SIZE - 1) / 2.0f;
    Affine map = {c, -s, center * (1 - c + s), s, c, center * (1 - s - c)};
    return map;
}

static void copy_image(Image src, Image dst, Affine)
{
    INTERLAB_CHECK(cudaMemcpy(dst.data, src.data, src.pitch * SIZE, cudaMemcpyDeviceToDevice));
}

static int compare_times(const void *a, const void *b)
{
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static float median_ms(Work *work, Image src, Image dst, Affine map)
{
    cudaEvent_t start, stop;
    INTERLAB_CHECK(cudaEventCreate(&start));
    INTERLAB_CHECK(cudaEventCreate(&stop));

    work(src, dst, map); // to warm up
    INTERLAB_CHECK(cudaGetLastError());
    float times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        INTERLAB_CHECK(cudaEventRecord(start));
        work(src, dst, map);
        INTERLAB_CHECK(cudaEventRecord(stop));
        INTERLAB_CHECK(cudaEventSynchronize(stop));
        INTERLAB_CHECK(cudaEventElapsedTime(&times[run], start, stop));
    }

    INTERLAB_CHECK(cudaEventDestroy(start));
    INTERLAB_CHECK(cudaEventDestroy(stop));
    qsort(times, RUNS, sizeof times[0], compare_times);
    return times[RUNS / 2];
}

int main(void)
{
    Image src = make_image();
    Image dst = make_image();
    printf("degrees       ms   copies\n");
    for (int degrees = 0; degrees <= 90; degrees += 15) {
        float copy_ms = median_ms(copy_image, src, dst, turn_by(0));
        float ms = median_ms(METHOD, src, dst, turn_by(degrees));
        printf("%7d %8.3f %8.2f\n", degrees, ms, ms / copy_ms);
    }
    INTERLAB_CHECK(cudaFree(src.data));
    INTERLAB_CHECK(cudaFree(dst.data));
    return 0;
}
