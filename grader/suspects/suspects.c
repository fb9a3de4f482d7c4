// Weighing the evidence against each line.

#include "suspects/suspects.h"

#include <math.h>

#include "course/starter.h"
#include "suspects/evidence.h"
#include "suspects/leads.h"
#include "util/kit.h"

// Beside the line that is certain, another is worth showing if its repair is this likely, or if it
// was the likelier line before the search.
#define RIVAL_ODDS 0.5

static void add_suspect(Verdict *verdict, Finding *finding, const Line *line)
{
    Arena *arena = &verdict->arena;
    finding->suspects[finding->suspect_count++] =
        (Suspect){arena_strdup(arena, line->file), line->number,
                  .text = printable(arena, line->text, strlen(line->text))};
}

static void name_suspects(Verdict *verdict, Finding *finding, const Listing *listing,
                          double *weights)
{
    while (finding->suspect_count < MOST_SUSPECTS) {
        size_t best = 0;
        weights[0] = 0;
        for (size_t i = 1; i < listing->count; i++)
            best = weights[i] > weights[best] ? i : best;
        if (!best)
            break;
        add_suspect(verdict, finding, &listing->lines[best]);
        weights[best] = 0;
    }
    if (finding->suspect_count && finding->kind->cost == COST_GROUP) {
        finding->file = finding->suspects[0].file;
        finding->line = finding->suspects[0].line;
    }
}

// Far more than anyone writes for one exercise.
static bool is_huge(const Source *source)
{
    size_t length = 0;
    for (size_t i = 0; i < source->count; i++)
        length += source->files[i].text.length;
    return length > (size_t)128 << 10;
}

// Too few of the kept mistakes run on for weights to be fitted to them.
static double *shares_of_timeout(const Listing *listing, const Verdict *verdict,
                                 const Finding *finding)
{
    double *shares = leads_of(listing, verdict, finding), total = 0;
    share_with_macros(listing, shares);
    for (size_t i = 1; i < listing->count; i++)
        total += shares[i] = pow(shares[i], 3);
    for (size_t i = 1; i < listing->count && total > 0; i++)
        shares[i] /= total;
    return shares;
}

static double *shares_of(const Listing *listing, const Verdict *verdict, const Finding *finding,
                         const IniFile *weights, bool records)
{
    Features features = evidence_of_finding(listing, verdict, finding);
    if (records)
        features_record(&features);
    return strcmp(finding->kind->id, "timeout") == 0 ? shares_of_timeout(listing, verdict, finding)
                                                     : features_weigh(&features, weights);
}

// A line that seems innocent is still searched, only later.
static Repairs search(const Inquest *inquest, const Listing *listing, const IniFile *weights)
{
    const Verdict *verdict = inquest->verdict;
    double *odds = shares_of(listing, verdict, verdict->findings, weights, false);
    for (size_t i = 0; i < listing->count; i++)
        odds[i] = 0.15 + 4 * sqrt(odds[i]);
    return search_for_repair(inquest, listing, odds);
}

// A line that is certain outranks the trace's guess, and any question about the kernel if it is the
// host's.
static void ask_about_line(Verdict *verdict, Finding *finding, const Repairs *repairs)
{
    if (!verdict->question || !ends_with(finding->message, verdict->question) ||
        !(verdict->question_guesses || repairs->on_host))
        return;
    finding->message = arena_printf(
        &verdict->arena, "%.*sTake this case through line %d by hand. What should happen there?",
        (int)(strlen(finding->message) - strlen(verdict->question)), finding->message,
        finding->suspects[0].line);
}

static void name_with_repairs(Verdict *verdict, Finding *finding, const Listing *listing,
                              const IniFile *weights, const Repairs *repairs)
{
    bool is_first = finding == verdict->findings;
    const double *before = shares_of(listing, verdict, finding, weights, is_first);
    Features features = evidence_of_repairs(listing, before, repairs);
    if (is_first)
        features_record(&features);
    double *shares = features_weigh(&features, weights);
    finding->is_certain = repairs->proved;
    finding->lacks_line = repairs->adds_line;
    shares[repairs->proved] = INFINITY;
    name_suspects(verdict, finding, listing, shares);
    if (finding->is_certain)
        ask_about_line(verdict, finding, repairs);
    bool has_rival = false;
    for (size_t i = finding->suspect_count; finding->is_certain && i-- > 1;) {
        Suspect *next = &finding->suspects[i];
        size_t line = listing_find(listing, next->file, next->line);
        has_rival |= repairs->mends[line] > RIVAL_ODDS * repairs->mends[repairs->proved] ||
                     before[line] > before[repairs->proved];
        next->is_rival = has_rival;
    }
}

void find_suspects(const Inquest *inquest)
{
    Arena *arena = inquest->arena;
    Verdict *verdict = inquest->verdict;
    IniFile weights;
    Error ignored;
    if (!verdict->finding_count || verdict_find(verdict, "untouched") || is_huge(inquest->source) ||
        !ini_file_read(arena, kit_path(arena, "grader/assets/suspects.ini"), &weights, &ignored))
        return;
    Listing listing =
        listing_make(arena, inquest->source, starter_pristine(arena, verdict->exercise, &ignored));
    Repairs repairs = search(inquest, &listing, &weights);
    for (Finding *finding = verdict->findings; finding < verdict->findings + verdict->finding_count;
         finding++) {
        if (is_about_running(finding)) {
            name_with_repairs(verdict, finding, &listing, &weights, &repairs);
            continue;
        }
        double *leads = leads_of(&listing, verdict, finding);
        share_with_macros(&listing, leads);
        name_suspects(verdict, finding, &listing, leads);
    }
}
