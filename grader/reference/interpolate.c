// The kernels, and the weighted sum.

#include "reference/interpolate.h"

#include <math.h>

static double bspline(double distance)
{
    double d = fabs(distance);
    if (d < 1)
        return 2.0 / 3 - d * d * (2 - d) / 2;
    return d < 2 ? (2 - d) * (2 - d) * (2 - d) / 6 : 0;
}

static double bspline_slope(double distance)
{
    double d = fabs(distance);
    double slope = d < 1 ? d * (1.5 * d - 2) : d < 2 ? -(2 - d) * (2 - d) / 2 : 0;
    return distance < 0 ? -slope : slope;
}

static double keys(double distance, double a)
{
    double d = fabs(distance);
    if (d < 1)
        return ((a + 2) * d - (a + 3)) * d * d + 1;
    return d < 2 ? a * (((d - 5) * d + 8) * d - 4) : 0;
}

double kernel_weight(const Filter *filter, int axis, double distance)
{
    switch (filter->kernel) {
    case KERNEL_NEAREST:
        return distance >= -0.5 && distance < 0.5;
    case KERNEL_LINEAR:
        return fmax(0, 1 - fabs(distance));
    case KERNEL_TENT:
        return fmax(0, 1 - fabs(distance) / filter->widening[axis]);
    case KERNEL_BSPLINE:
        return bspline(distance);
    case KERNEL_BSPLINE_SLOPE:
        return bspline_slope(distance);
    default:
        return keys(distance, filter->keys_a);
    }
}

Reach filter_reach(const Filter *filter, int axis, double position)
{
    if (axis >= filter->axes)
        return (Reach){0, 0};
    long left = (long)floor(position);
    switch (filter->kernel) {
    case KERNEL_NEAREST:
        left += position - floor(position) >= 0.5;
        return (Reach){left, left};
    case KERNEL_LINEAR:
        return (Reach){left, left + 1};
    case KERNEL_TENT:
        return (Reach){(long)floor(position - filter->widening[axis]) + 1,
                       (long)ceil(position + filter->widening[axis]) - 1};
    default:
        return (Reach){left - 1, left + 2};
    }
}

typedef struct {
    int index; // -1 for a sample that counts as zero
    double weight;
} Tap;

static Tap tap_at(const Filter *filter, const Samples *samples, int axis, double position, long k)
{
    int n = samples->size[axis];
    if (axis >= filter->axes)
        return (Tap){0, 1};
    if (filter->kernel == KERNEL_TENT && (k < 0 || k >= n))
        return (Tap){-1, 0};
    double weight =
        filter->kernel == KERNEL_NEAREST ? 1 : kernel_weight(filter, axis, position - (double)k);
    return (Tap){edge_index(filter->edges[axis], k, n), weight};
}

double interpolate(const Filter *filter, const Samples *samples, const double position[AXES],
                   int channel)
{
    Reach reach[AXES];
    for (int axis = 0; axis < AXES; axis++)
        reach[axis] = filter_reach(filter, axis, position[axis]);

    Tap across[4] = {0}; // the same in every row; only a tent has more
    long kept = 0;
    for (; kept < 4 && reach[0].first + kept <= reach[0].last; kept++)
        across[kept] = tap_at(filter, samples, 0, position[0], reach[0].first + kept);

    double sum = 0;
    double total_weight = 0;
    for (long k = reach[2].first; k <= reach[2].last; k++) {
        Tap z = tap_at(filter, samples, 2, position[2], k);
        for (long j = reach[1].first; j <= reach[1].last; j++) {
            Tap y = tap_at(filter, samples, 1, position[1], j);
            for (long i = reach[0].first; i <= reach[0].last; i++) {
                Tap x = i - reach[0].first < kept ? across[i - reach[0].first]
                                                  : tap_at(filter, samples, 0, position[0], i);
                double weight = x.weight * y.weight * z.weight;
                total_weight += weight;
                if (x.index >= 0 && y.index >= 0 && z.index >= 0)
                    sum += weight * *sample_at(samples, x.index, y.index, z.index, channel);
            }
        }
    }
    return filter->kernel == KERNEL_TENT && total_weight > 0 ? sum / total_weight : sum;
}

void bspline_weights_at(double t, double weights[4], double fetch[4])
{
    for (int i = 0; i < 4; i++)
        weights[i] = bspline(t + 1 - i);
    fetch[0] = weights[0] + weights[1];
    fetch[1] = weights[2] + weights[3];
    fetch[2] = weights[1] / fetch[0];
    fetch[3] = weights[3] / fetch[1];
}
