// A result as text for a terminal.

#include "reports/text_report.h"

#include <inttypes.h>

#include "judging/limits.h"

static void print_indented(FILE *out, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        fprintf(out, "  %.*s\n", length, text);
        text += length + (text[length] != '\0');
    }
}

static void print_verdict(FILE *out, const Result *result, const Verdict *verdict)
{
    static const char *const labels[] = {"PASS", "FAIL", "MISS", "ERROR"};
    const Timing *timing = &verdict->timing;
    fprintf(out, "%-5s %s  %g/%g", labels[verdict->status], verdict->exercise->name, verdict->score,
            verdict->max_score);
    if (timing->measured)
        fprintf(out, "  %.3f ms, %.2f times a copy%s", timing->ms, timing_ratio(timing),
                timing->unsteady ? " (the GPU was busy, so this does not count)" : "");
    fputc('\n', out);
    for (size_t i = 0; i < verdict->finding_count; i++) {
        const Finding *finding = &verdict->findings[i];
        fprintf(out, "  (%s)", finding->kind->id);
        if (finding->line)
            fprintf(out, " %s:%d", finding->file, finding->line);
        fputc('\n', out);
        print_indented(out, finding->message);
    }
    if (verdict->printed)
        print_indented(out, verdict->printed);
    if (verdict->shown)
        fprintf(out, "  Replay: interlab grade %s --only %s --seed %" PRIu64 "\n", result->folder,
                verdict->exercise->name, result->grader->seed);
}

void report_text(FILE *out, const Result *result)
{
    for (size_t i = 0; i < result->count; i++)
        print_verdict(out, result, &result->verdicts[i]);
    for (size_t i = 0; i < result->notes.count; i++)
        fprintf(out, "Note: %s\n", result->notes.items[i]);
    fprintf(out, "Score: %g/%g on the %s, seed %" PRIu64 "\n", result->score, result->max_score,
            backend_names[result->grader->workshop.backend], result->grader->seed);
}
