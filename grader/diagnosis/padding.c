// Recognizing a mistake with the pitch, whatever else is wrong: the same picture is run with and
// without padding, and the outputs should be the same.

#include <math.h>

#include "datasets/patterns.h"
#include "diagnosis/mistakes.h"
#include "diagnosis/signs.h"

// Rows of this many pixels need no padding. Only the middle is compared, since a tap that strays
// over an edge also finds something else there once rows are padded.
enum { SIDE = 32, MARGIN = 8, PADDING = 2 };
enum { TIGHT, SOURCE_PADDED, OUTPUT_PADDED, VARIANTS };

static Case padded_case(const Evidence *evidence, int variant)
{
    const Shape *shape = evidence->exercise->shape;
    Layout source =
        picture_layout(SIDE, SIDE, 1, shape->source_bytes, variant == SOURCE_PADDED ? PADDING : 0);
    Layout output =
        picture_layout(SIDE, SIDE, 1, shape->output_bytes, variant == OUTPUT_PADDED ? PADDING : 0);
    Case c = case_describe(evidence->exercise, source, (Layout){0}, output);
    case_allocate(evidence->arena, &c);
    for (int row = 0; row < SIDE; row++)
        for (int col = 0; col < SIDE; col++)
            buffer_set(&source, c.source, col, row, 0,
                       pattern_noise(col, row, SIDE, SIDE, 1) * (shape->source_bytes ? 255 : 1));
    case_set_view(&c, 0, 1.5, 0, 0);
    return c;
}

static bool differs(const Cases *cases, const Run *run, int variant)
{
    int different = 0;
    int compared = 0;
    for (int row = MARGIN; row < SIDE - MARGIN && run->results[variant].output; row++) {
        for (int col = MARGIN; col < SIDE - MARGIN; col++, compared++) {
            double tight = buffer_get(&cases->items[TIGHT].header.output,
                                      run->results[TIGHT].output, col, row, 0);
            double padded = buffer_get(&cases->items[variant].header.output,
                                       run->results[variant].output, col, row, 0);
            different += isfinite(tight) && !(fabs(tight - padded) < 1e-3);
        }
    }
    return 2 * different > compared;
}

bool tell_padding(Verdict *verdict, const Evidence *evidence, const Answer *answer)
{
    if (!shape_is_picture(evidence->exercise->shape))
        return false;
    Cases cases = {.arena = evidence->arena};
    for (int variant = 0; variant < VARIANTS; variant++)
        cases_add(&cases, padded_case(evidence, variant));
    cases_add(&cases, cases.items[TIGHT]); // an answer may differ from call to call anyway

    Run run;
    Error ignored; // the verdict stands without this
    if (!answer_run(evidence->arena, answer, &cases, NULL, &run, &ignored) ||
        !run.results[TIGHT].output || differs(&cases, &run, VARIANTS))
        return false;
    for (size_t i = 0; i < run.finding_count; i++)
        if (run.findings[i].case_index == TIGHT &&
            run.findings[i].finding.kind->cost != COST_WARNING)
            return false;

    bool source = differs(&cases, &run, SOURCE_PADDED);
    bool output = differs(&cases, &run, OUTPUT_PADDED);
    if (source || output)
        tell(verdict, "pitch", NULL,
             "Your output changes when the same picture is given with padding after the rows of "
             "%s.\n" PITCH_ADVICE,
             source && output ? "src, or of dst"
             : source         ? "src"
                              : "dst");
    return source || output;
}
