// Saying why an answer's values are wrong.

#include "diagnosis/diagnose.h"

void diagnose(Verdict *verdict, const Answer *answer, const Comparison *comparisons, size_t count)
{
    (void)answer;
    const Comparison *shown = comparisons;
    while (shown < comparisons + count - 1 && !shown->wrong)
        shown++;
    verdict_show(verdict, shown);
    const char *example =
        describe_mismatch(&verdict->arena, verdict->exercise, shown->c, &shown->first);
    const char *id = 2 * shown->unwritten > shown->wrong ? "unwritten"
                     : shown->not_finite                 ? "not-finite"
                                                         : "wrong-values";
    verdict_add(verdict, id, NULL, 0, "%zu of %zu values are wrong for %s.\n  %s", shown->wrong,
                shown->judged, shown->c->title, example);
}
