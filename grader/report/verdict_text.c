// One verdict as text.

#include "report/verdict_text.h"

#include "judge/limits.h"
#include "report/speed_wording.h"
#include "report/wording.h"

enum { PRINTED_LINES = 10, PRINTED_WIDTH = 200 };

// Where the text goes, and how it is to look.
typedef struct {
    Text *out;
    Style style;
    int indent;
} Page;

static void say(const Page *page, const char *text)
{
    if (text)
        text_wrap(page->out, page->style, page->indent, text);
}

static void quote(const Page *page, int further, const char *text)
{
    text_wrap(page->out, (Style){0}, page->indent + further, text);
}

void verdict_heading(Text *out, Style style, const Verdict *verdict)
{
    static const Ink inks[] = {INK_GOOD, INK_BAD, INK_FAINT, INK_WARNING};
    Ink ink = is_unattempted(verdict) ? INK_FAINT : inks[verdict->status];
    const Timing *timing = &verdict->timing;
    text_printf(out, "%s  %s  %g/%g", inked(out->arena, style, ink, status_label(verdict)),
                inked(out->arena, style, INK_BOLD, verdict->exercise->name), verdict->score,
                verdict->max_score);
    if (timing->measured)
        text_printf(out, "  %.2f times a copy%s", timing_ratio(timing),
                    timing->unsteady                                      ? ", unsteady"
                    : timing->provisional && verdict->max_speed_score > 0 ? ", provisional"
                                                                          : "");
    else if (verdict->predicted && !verdict->predicted->doubt)
        text_printf(out, "  predicted %.2f times a copy", verdict->predicted->ratio);
    text_printf(out, "\n");
}

// The finding's id goes at the end of the message's first line, inside its punctuation.
static const char *labeled_message(const Page *page, const Finding *finding, bool warning)
{
    Arena *arena = page->out->arena;
    const char *message = printable(arena, finding->message, strlen(finding->message));
    int end = (int)strcspn(message, "\n");
    end -= end > 0 && strchr(".:", message[end - 1]);
    return arena_printf(
        arena, "%s%.*s (%s)%s", warning ? inked(arena, page->style, INK_WARNING, "Warning: ") : "",
        end, message, inked(arena, page->style, INK_BOLD, finding->kind->id), message + end);
}

static bool names_same_lines(const Finding *a, const Finding *b)
{
    bool same = a->suspect_count == b->suspect_count;
    for (size_t i = 0; same && i < a->suspect_count && (i == 0 || !a->is_certain); i++)
        same = a->suspects[i].line == b->suspects[i].line;
    return same;
}

// A line that is certain stands alone. Nothing is said twice in one verdict.
static void tell_suspects(const Page *page, const Verdict *verdict, const Finding *finding,
                          bool told_line)
{
    Arena *arena = page->out->arena;
    const Suspect *suspects = finding->suspects;
    if (!finding->suspect_count ||
        (finding > verdict->findings && names_same_lines(finding, finding - 1)))
        return;
    size_t first = told_line && suspects[0].line == finding->line &&
                   strcmp(suspects[0].file, finding->file) == 0;
    size_t end = finding->is_certain ? 1 : finding->suspect_count;
    if (finding->is_certain)
        say(page, arena_printf(arena, "%s line is certain: %s.", first ? "That" : "This",
                               certainty(finding)));
    else if (first < end)
        say(page,
            first ? "If that line is right, look at:" : "Lines to look at, the likeliest first:");
    for (size_t i = first; i < end; i++)
        quote(page, 2,
              arena_printf(arena, "%s:%d:  %s", suspects[i].file, suspects[i].line,
                           suspects[i].text));
    for (size_t i = end; i < finding->suspect_count && suspects[i].is_rival; i++) {
        if (i == end)
            say(page, "That change may only make up for a mistake here:");
        quote(page, 2,
              arena_printf(arena, "%s:%d:  %s", suspects[i].file, suspects[i].line,
                           suspects[i].text));
    }
}

// A message's first line, and those that are indented under it.
static const char *evidence_end(const char *message)
{
    const char *end = strchrnul(message, '\n');
    while (*end && end[1] == ' ')
        end = strchrnul(end + 1, '\n');
    return end;
}

static void tell_finding(const Page *page, const Verdict *verdict, const Finding *finding)
{
    Arena *arena = page->out->arena;
    const char *place = finding_place(arena, finding);
    if (strcmp(finding->kind->id, "compile") == 0 && place) {
        say(page, arena_printf(arena, "The compiler stopped at %s (%s):", place,
                               inked(arena, page->style, INK_BOLD, "compile")));
        quote(page, 2, finding->message);
        return;
    }

    // The line of a fault follows its cause. The suspects follow the evidence that is laid out
    // under that, or for wrong values all but the closing question.
    const char *message = labeled_message(page, finding, is_only_warning(verdict, finding));
    const char *evidence = strchrnul(message, '\n'), *rest = evidence_end(message);
    if (finding > verdict->findings && strcmp(finding->kind->id, "work-limit") == 0 &&
        !is_only_warning(verdict, verdict->findings) && !is_unattempted(verdict)) {
        say(page, arena_copy(arena, message, (size_t)(rest - message)));
        say(page, "That may only follow from the mistake above, so mend that first.");
        return;
    }
    const char *setting = strstr(message, "\nThe case: "), *question = strrchr(message, '\n');
    if (setting && question > setting && question[1] != ' ' && finding->kind->cost == COST_GROUP)
        rest = question;
    say(page, arena_copy(arena, message, (size_t)(evidence - message)));
    const char *line = finding_source_line(arena, verdict, finding);
    bool has_own_line = place && finding->kind->cost != COST_GROUP;
    if (has_own_line)
        quote(page, 2, line ? arena_printf(arena, "%s:  %s", place, line) : place);
    if (rest > evidence)
        say(page, arena_copy(arena, evidence + 1, (size_t)(rest - evidence - 1)));
    if (!is_only_warning(verdict, finding))
        tell_suspects(page, verdict, finding, has_own_line);
    say(page, rest + (*rest == '\n'));
}

void verdict_printed(Text *out, Style style, int indent, const char *labeled)
{
    Page page = {out, style, indent};
    const char *next = labeled;
    for (int line = 0; line <= PRINTED_LINES && *next; line++) {
        size_t length = strcspn(next, "\n");
        const char *text =
            printable(out->arena, next, length < PRINTED_WIDTH ? length : PRINTED_WIDTH);
        if (line)
            quote(&page, 2, text);
        else
            say(&page, text);
        next += length + (next[length] == '\n');
    }
    if (*next)
        quote(&page, 2, "(the rest is left out)");
}

static void tell_counts(const Page *page, const Verdict *verdict)
{
    Arena *arena = page->out->arena;
    const char *heading = arena_printf(arena, "Work for each %s:", verdict->exercise->unit);
    for (CountKind kind = 0; kind < COUNT_KINDS && verdict->counted; kind++) {
        const char *limit = count_allowance(arena, verdict, kind);
        if (!limit)
            continue;
        say(page, heading);
        heading = NULL;
        quote(page, 2,
              arena_printf(arena, "%-32s %7.4g   allowed: %s", count_noun(kind),
                           verdict->counts[kind], limit));
    }
}

// Where one small change mends a fault and the values too, the values only followed from the fault.
static bool is_mended_with_fault(const Verdict *verdict, const Finding *finding)
{
    const Finding *first = verdict->findings;
    return first->is_certain && first->kind->cost == COST_EXERCISE &&
           finding->kind->cost == COST_GROUP;
}

void verdict_details(Text *out, Style style, int indent, const Grader *grader,
                     const Verdict *verdict)
{
    Page page = {out, style, indent};
    for (size_t i = 0; i < verdict->finding_count; i++)
        if (!is_mended_with_fault(verdict, &verdict->findings[i]))
            tell_finding(&page, verdict, &verdict->findings[i]);
    say(&page, groups_sentence(out->arena, verdict));
    if (verdict->printed)
        verdict_printed(out, style, indent, labeled_printing(out->arena, verdict));
    if (verdict->status == STATUS_PASSED)
        say(&page, verdict->exercise->debrief);
    if (verdict->status == STATUS_PASSED || verdict_find(verdict, "untouched"))
        tell_counts(&page, verdict); // a speed exercise's starter has the counts to beat
    say(&page, time_sentence(out->arena, verdict));
    say(&page, prediction_sentences(out->arena, verdict));
    say(&page, ladder_sentence(out->arena, verdict));
    if (verdict->status != STATUS_MISSING)
        say(&page, speed_sentence(out->arena, grader, verdict));
}

const char *verdict_plain_text(Arena *arena, const Grader *grader, const Verdict *verdict)
{
    Text text = {.arena = arena};
    verdict_details(&text, (Style){0}, 0, grader, verdict);
    return text_string(&text);
}
