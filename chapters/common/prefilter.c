// Solves the prefilter's equations by elimination. The solutions use a recursive filter instead,
// so the two check each other.

#include "common/prefilter.h"

// Each step of a line waits for the one before, so several lines are solved side by side.
enum { ABREAST = 8 };

// `pivots` is the diagonal after elimination, and is the same for every line of one length.
static void solve_lines(double *const *lines, size_t count, size_t stride, size_t n,
                        const double *pivots)
{
    for (size_t k = 0; k < n; k++)
        for (size_t i = 0; i < count; i++) {
            double *c = lines[i] + k * stride;
            *c = 6 * *c - (k ? *(c - stride) / pivots[k - 1] : 0);
        }
    for (size_t k = n; k-- > 0;)
        for (size_t i = 0; i < count; i++) {
            double *c = lines[i] + k * stride;
            *c = (*c - (k + 1 < n ? c[stride] : 0)) / pivots[k];
        }
}

void prefilter_axis(Samples *samples, int axis)
{
    size_t n = (size_t)samples->extent[axis];
    double *pivots = allocate(n, sizeof *pivots);
    for (size_t k = 0; k < n; k++) // each end's missing neighbor is itself
        pivots[k] = 4 + (k == 0) + (k == n - 1) - (k ? 1 / pivots[k - 1] : 0);

    size_t stride = (size_t)samples->channels;
    for (int lower = 0; lower < axis; lower++)
        stride *= (size_t)samples->extent[lower];
    double *lines[ABREAST];
    size_t total = samples_stored(samples) / n;
    for (size_t line = 0; line < total; line++) {
        lines[line % ABREAST] = samples->values + line / stride * stride * n + line % stride;
        if (line % ABREAST == ABREAST - 1 || line == total - 1)
            solve_lines(lines, line % ABREAST + 1, stride, n, pivots);
    }
}

void prefilter_samples(Samples *samples)
{
    for (int axis = 0; axis < AXES; axis++)
        if (samples->extent[axis] > 1)
            prefilter_axis(samples, axis);
}
