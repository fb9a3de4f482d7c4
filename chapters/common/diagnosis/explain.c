// Naming the usual mistakes of interpolation. docs/findings.md gives the method. In short:
//
//   1. a model with known mistakes built in gives the same outputs (search.h);
//   2. the errors form a pattern that only one kind of mistake leaves (signs.h);
//   3. otherwise no cause is named, and the grader tells what its trace of the answer shows.
//
// Sources under 4 samples a side are no evidence, since code with one mistake often shows a second
// there. Nor are right cases that may have taken another path through the code, or outputs whose
// tolerance is over a quarter of the values. A Keys parameter, a shift and a gain are fitted to the
// traced weights, and tried as models.

#include <stdarg.h>

#include "common/diagnosis/search.h"
#include "common/diagnosis/signs.h"
#include "common/interpolation.h"

// The findings, causes before their effects. The first few send reads and writes astray.
static const char *const ids[] = {
    "pitch",          "axes-swapped", "forward-map",      "half-texel",
    "resize-mapping", "truncation",   "no-prefilter",     "wrong-weights",
    "aliasing",       "edge-rule",    "output-truncated", "overshoot-wrap",
    "low-precision",  "wrong-values",
};
enum { MISPLACING = 3 };

static struct {
    char message[sizeof(Cause){0}.message];
    int outcome;
} told[COUNT_OF(ids)];

void tell(const char *id, const Comparison *comparison, const char *pattern, ...)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(ids) && strcmp(ids[i], id) != 0)
        i++;
    if (*told[i].message)
        return;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(told[i].message, sizeof told[i].message, pattern, arguments);
    va_end(arguments);
    told[i].outcome = comparison ? comparison->number : -1;
}

// Neither of two mistakes in the interior gives the answer's values by itself.
static bool has_partner(const Explanation *explanation, const Mistake *mistake)
{
    for (size_t i = 0; i < explanation->count; i++)
        if (explanation->mistakes[i].shows & SHOWS_INSIDE &&
            strcmp(explanation->mistakes[i].id, mistake->id) != 0)
            return true;
    return false;
}

// Mistakes that share an id share a finding. Where a fault has spoiled the edges, nothing can
// explain them, and that is no sign of another mistake.
static void tell_explanation(const Explanation *explanation, bool spoiled)
{
    for (size_t i = 0; i < explanation->count; i++) {
        const Mistake *mistake = &explanation->mistakes[i];
        const char *causes = "";
        for (size_t j = i; j < explanation->count; j++)
            if (strcmp(explanation->mistakes[j].id, mistake->id) == 0)
                causes = format("%s%s%s", causes, j > i ? " " : "", explanation->mistakes[j].cause);
        if (mistake->shows & SHOWS_INSIDE && has_partner(explanation, mistake))
            causes = format("%s\nThat holds only together with the other finding on your values. "
                            "One slip may do both.",
                            causes);
        tell(mistake->id, explanation->examples[i]->scene->comparison, "%s\n%s\n%s%s", causes,
             describe_observation(explanation->examples[i]), mistake->advice,
             explanation->edges || spoiled || i
                 ? ""
                 : "\nThat accounts for the interior. The edges may need more.");
    }
}

static bool is_all_at_edges(const Explanation *explanation)
{
    for (size_t i = 0; i < explanation->count; i++)
        if (explanation->mistakes[i].shows != SHOWS_AT_EDGES)
            return false;
    return true;
}

static bool tell_models(const Evidence *evidence, Circumstances circumstances)
{
    Mistakes mistakes = mistakes_for(evidence->task);
    Explanation explanation = explain(evidence, &mistakes, false);
    if (!explanation.inside) {
        add_suggested_mistakes(&mistakes, evidence, &circumstances.sum);
        explanation = explain(evidence, &mistakes, true);
    }
    if (circumstances.spoiled && is_all_at_edges(&explanation))
        explanation.count = 0; // what a stray read happens to find is no edge rule
    tell_explanation(&explanation, circumstances.spoiled);
    return explanation.count;
}

static void tell_mistakes(const Evidence *evidence, Circumstances circumstances)
{
    if ((!circumstances.has_run && tell_models(evidence, circumstances)) || tell_ties(evidence) ||
        tell_scatter(evidence) || (circumstances.can_run && tell_padding(evidence)))
        return;
    if (!circumstances.spoiled && !tell_small_errors(evidence) && !tell_shrinking_only(evidence))
        tell_edges_only(evidence);
}

static void explain_outcomes(const Outcome *outcomes, size_t count, Circumstances circumstances)
{
    if (outcomes->c.purpose == PURPOSE_LARGE) // the small cases were right, so the method is
        return;
    Evidence evidence = evidence_gather(the_task(), outcomes, count);
    if (the_task()->method != METHOD_BSPLINE_WEIGHTS)
        tell_mistakes(&evidence, circumstances);
    else if (!tell_small_errors(&evidence))
        tell_weight_table(&evidence);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (*told[i].message)
            name_cause(ids[i], i < MISPLACING, told[i].outcome, told[i].message);
}

const Explainer interpolation_explainer = {explain_outcomes, interpolation_curve};
