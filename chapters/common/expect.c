// Answering the grader's questions about one output, from an oracle that is kept with the case.

#include "common/interpolation.h"
#include "common/oracle.h"
#include "common/prefilter.h"
#include "harness/protocol.h"

#define LEAST_WEIGHT 1e-6 // a prefilter gives every sample some say; smaller ones are not listed

typedef struct {
    Problem problem;
    Oracle oracle;
    Area area; // of a timed case: the outputs that the oracle is good for
} Memo;

static bool covers(const Area *area, int col, int row)
{
    return col >= area->col && col < area->col + area->width && row >= area->row &&
           row < area->row + area->height;
}

static const Oracle *oracle_at(Case *c, int col, int row)
{
    Memo *memo = c->memo;
    if (!memo) {
        memo = c->memo = allocate(1, sizeof *memo);
        memo->problem = problem_of(the_task(), c);
        if (c->purpose != PURPOSE_TIME)
            memo->oracle = oracle_for(the_task(), &memo->problem);
    }
    if (c->purpose == PURPOSE_TIME && !covers(&memo->area, col, row)) {
        const Layout *output = &case_first_output(c)->layout;
        Layout patch = patch_layout(output);
        memo->area = (Area){col, row, (int)fmin(patch.width, output->width - col), patch.height};
        memo->oracle = oracle_for_area(the_task(), &memo->problem, memo->area);
    }
    return &memo->oracle;
}

// The weight of each sample of the source along one axis, after the edge rule and any prefilter.
static const double *weights_along(const Oracle *oracle, int axis, double position)
{
    const Filter *filter = &oracle->rule.filter;
    Samples weights = samples_create(oracle->source.size[axis], 1, 1, 1);
    Reach reach = filter_reach(filter, axis, position);
    double total = 0;
    for (long k = reach.first; k <= reach.last; k++) {
        AxisTap tap = axis_tap(filter, &oracle->source, axis, position, k);
        total += tap.weight;
        if (tap.index >= 0)
            weights.values[tap.index] += tap.weight;
    }
    for (int k = 0; k < weights.size[0] && filter->kernel == KERNEL_TENT && total > 0; k++)
        weights.values[k] /= total;
    if (is_prefiltered(oracle->task)) // its equations are symmetric, so it may as well act on these
        prefilter_samples(&weights);
    return weights.values;
}

static void list_taps(const Oracle *oracle, const Position *position, Expected *e)
{
    const int *size = oracle->source.size;
    const double *x = weights_along(oracle, 0, position->at[0]);
    const double *y = weights_along(oracle, 1, position->at[1]);
    const double *z = weights_along(oracle, 2, position->at[2]);
    double least = is_prefiltered(oracle->task) ? LEAST_WEIGHT : 0;
    for (int row = 0; row < size[1] * size[2]; row++) {
        double across = y[row % size[1]] * z[row / size[1]];
        for (int col = 0; col < size[0] && across != 0; col++)
            if (fabs(x[col] * across) > least)
                add_tap(e, &oracle->problem->source, col, row, e->channel,
                        x[col] * across * shape_source_scale(oracle->task->shape));
    }
}

static void add_details(const Oracle *oracle, const Position *position, Expected *e)
{
    const double *at = position->at;
    Geometry geometry = oracle->task->shape->geometry;
    if (geometry == GEOMETRY_FRACTIONS) {
        reads_at(e, NULL, at, 1);
        remark(e, ", for t = %.4f", at[0]);
        return;
    }
    reads_at(e, &oracle->problem->source, at, oracle->rule.filter.axes);
    list_taps(oracle, position, e);
    if (geometry == GEOMETRY_LINE)
        remark(e, ", at x = %.3f", at[0]);
    else if (geometry == GEOMETRY_VOLUME)
        remark(e, ", at (%.3f, %.3f, %.3f)", at[0], at[1], at[2]);
    else if (oracle->task->method != METHOD_PREFILTER)
        remark(e, ", which should read (%.3f, %.3f)", at[0], at[1]);
}

// The shape `weights` has two outputs, which a problem holds as two rows.
static int row_in_problem(const char *output, int row)
{
    return output[0] == 'f' ? 1 : row;
}

void interpolation_expect(Case *c, Expected *e)
{
    const Oracle *oracle = oracle_at(c, e->col, e->row);
    int row = row_in_problem(e->output, e->row);
    Position position = oracle_position(oracle, e->col, row);
    if (e->in_detail)
        add_details(oracle, &position, e);
    Estimate estimate = oracle_estimate(oracle, &position, row, e->channel);
    e->value = estimate.value;
    e->tolerance = estimate.tolerance;
    e->at_edge = estimate.at_edge;
    for (int i = 0; i < estimate.tie_count; i++)
        also_accept(e, estimate.ties[i]);
}

double interpolation_curve(Case *c, Element element, double position)
{
    int row = row_in_problem(c->buffers[element.buffer].name, 0);
    return oracle_estimate(oracle_at(c, 0, 0), &(Position){.at = {position}}, row, element.channel)
        .value;
}
