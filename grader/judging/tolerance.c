// The tolerance of one pixel: the position's error times the steepest slope within it, plus a few
// epsilons of the largest tap, plus the texture unit's roundings where they are allowed.

#include "judging/tolerance.h"

#include <float.h>
#include <math.h>

#define HALF_STEP (1.0 / 512) // of the texture unit's 8-bit fractions and weights

static const struct {
    double slope;    // the most that the value can change per sample, over the largest step
    double gain;     // the most that the sizes of one axis's weights add up to
    double epsilons; // the rounding of the weights and of the sum, over the largest tap
} bounds[] = {
    [KERNEL_NEAREST] = {0, 1, 2},
    [KERNEL_LINEAR] = {1, 1, 16},
    [KERNEL_TENT] = {0, 1, 16},
    [KERNEL_BSPLINE] = {1, 1, 64},
    [KERNEL_BSPLINE_SLOPE] = {2, 1.5, 64},
    [KERNEL_KEYS] = {1.5, 1.25, 96},
};

double position_error(double magnitude)
{
    return 8 * FLT_EPSILON * (magnitude + 1);
}

double normalized_error(int n)
{
    return n / 0x1p21;
}

double prefilter_error(double largest)
{
    return 128 * FLT_EPSILON * largest;
}

double integer_texel_error(void)
{
    return 1.0 / 65535;
}

double weight_error(void)
{
    return 64 * FLT_EPSILON;
}

double round_to_byte(double value)
{
    return fmin(fmax(floor(value + 0.5), 0), 255);
}

// The samples that an answer can have read, wherever in its error the position fell.
typedef struct {
    double low, high;
    double step[AXES]; // the largest difference between neighbors
    double closest;    // the least distance from any of them to the answer
    double count;
} Window;

static double read_tap(const Filter *filter, const Samples *samples, const long k[AXES],
                       int channel)
{
    int index[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        index[axis] = edge_index(filter->edges[axis], k[axis], samples->size[axis]);
        if (index[axis] < 0)
            return 0;
    }
    return *sample_at(samples, index[0], index[1], index[2], channel);
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static void take_tap(Window *window, const Filter *filter, const Samples *samples,
                     const Reach reach[AXES], long k[AXES], int channel, double got)
{
    double value = read_tap(filter, samples, k, channel);
    window->low = -larger(-window->low, -value);
    window->high = larger(window->high, value);
    window->closest = -larger(-window->closest, -fabs(value - got));
    window->count++;
    for (int axis = 0; axis < AXES; axis++) {
        if (k[axis] == reach[axis].first)
            continue;
        k[axis]--;
        double step = fabs(value - read_tap(filter, samples, k, channel));
        window->step[axis] = larger(window->step[axis], step);
        k[axis]++;
    }
}

static Window scan_window(const Filter *filter, const Samples *samples, const Reach reach[AXES],
                          int channel, double got)
{
    Window window = {.low = INFINITY, .high = -INFINITY, .closest = INFINITY};
    long k[AXES];
    for (k[2] = reach[2].first; k[2] <= reach[2].last; k[2]++)
        for (k[1] = reach[1].first; k[1] <= reach[1].last; k[1]++)
            for (k[0] = reach[0].first; k[0] <= reach[0].last; k[0]++)
                take_tap(&window, filter, samples, reach, k, channel, got);
    return window;
}

// In two and three dimensions the texture unit also rounds the products of its fractions.
static double hardware_error(int axes, const double step[AXES])
{
    double products = axes == 2 ? 2 * fmin(step[0], step[1]) : 2 * step[0] + 4 * step[1];
    return HALF_STEP * (step[0] + step[1] + step[2] + (axes > 1 ? products : 0));
}

static double tolerance(const Rule *rule, const Position *position, const Window *window)
{
    const Filter *filter = &rule->filter;
    double gain = bounds[filter->kernel].gain;
    double other_axes = filter->axes == 1 ? 1 : filter->axes == 2 ? gain : gain * gain;

    double moved = 0;
    for (int axis = 0; axis < filter->axes; axis++) {
        double slope = bounds[filter->kernel].slope * other_axes * window->step[axis];
        if (filter->kernel == KERNEL_TENT)
            slope = 6 * (window->high - window->low) / filter->widening[axis];
        moved += position->error[axis] * slope;
    }
    double largest = larger(window->high, -window->low);
    double rounded = (bounds[filter->kernel].epsilons + window->count) * FLT_EPSILON * largest;
    double hardware = rule->hardware ? hardware_error(filter->axes, window->step) : 0;
    return moved + rounded + gain * other_axes * hardware + rule->allowance;
}

bool rule_accepts(const Rule *rule, const Samples *samples, const Position *position, int channel,
                  double got, Expected *expected)
{
    const Filter *filter = &rule->filter;
    *expected = (Expected){.value = interpolate(filter, samples, position->at, channel)};
    Reach reach[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        double error = position->error[axis] + (rule->hardware ? HALF_STEP : 0);
        reach[axis].first = filter_reach(filter, axis, position->at[axis] - error).first;
        reach[axis].last = filter_reach(filter, axis, position->at[axis] + error).last;
        expected->at_edge |= reach[axis].first < 0 || reach[axis].last >= samples->size[axis];
    }
    Window window = scan_window(filter, samples, reach, channel, got);
    expected->tolerance = tolerance(rule, position, &window);

    if (!isfinite(got))
        return false;
    if (filter->kernel == KERNEL_NEAREST) // within rounding of a tie, either neighbor
        return window.closest <= expected->tolerance;
    if (rule->to_bytes)
        return got >= round_to_byte(expected->value - expected->tolerance) &&
               got <= round_to_byte(expected->value + expected->tolerance);
    return fabs(got - expected->value) <= expected->tolerance;
}
