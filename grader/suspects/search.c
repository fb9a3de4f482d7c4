// Edits go through finer and finer sieves: one warp of one case, one of each of a few, all the
// small cases, and at last a full grading. If none gets through, the best are built on in a second
// round. Each step has a fixed amount of work, so the outcome is the same on every machine.

#include "suspects/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/limits.h"
#include "suspects/cases.h"
#include "suspects/trials.h"

// Work is counted as the harness does. A million takes about a fortieth of a second.
enum { FIRST_WORK = 5000000, SECOND_WORK = 8000000, HOST_WORK = 3000000, SIEVE_WORK = 1000000 };
enum { THINNING_WORK = 2500000, MOST_TRIED = 30000, MOST_GRADINGS = 3, MOST_BASES = 3 };
enum { LEAST_LAPS = 100000 };

// In the emulator's units, for the answer's own grading and those of its edits together. If the
// answer has left any of it, the first edit is graded whatever that takes.
enum { GRADING_WORK = 240000000 };

// A first round that got through fewer edits, as with large tiles, is followed by a longer second.
enum { FEW_TRIED = 1500 };

typedef struct {
    const Inquest *inquest;
    Arena *arena;
    Spots spots;
    Answer variant;
    SearchCases cases;
    EditRequest *request;
    Repairs repairs;
    bool first_case_mended;
    bool mends_second; // the first case has a second mistake, so to mend it alone counts in full
    int gradings;
    double grading_work; // so far
} Search;

typedef struct {
    Edit **items;
    size_t count;
} Shortlist;

// Checks cost time, so only those are made that the answer has failed.
static EmuChecks checks_for(const Inquest *inquest)
{
    if (verdict_find(inquest->verdict, "race") || verdict_find(inquest->verdict, "uninitialized"))
        return EMU_ALL_CHECKS;
    for (size_t i = 0; i < inquest->failure_count; i++)
        if (inquest->failures[i].caught)
            return EMU_LIGHT_CHECKS;
    return EMU_NO_CHECKS;
}

// Whether the answer takes so long that it can be run only a few times more.
static bool is_costly(const Search *search)
{
    return search->cases.is_large || verdict_find(search->inquest->verdict, "timeout");
}

// Another is taken to be as long as the answer's own.
static bool affords_grading(const Search *search)
{
    return search->grading_work + search->inquest->work <= GRADING_WORK;
}

// ---- Lists of edits

// Ties keep the order in which the edits were made.
static int by(double a, double b, const Edit *left, const Edit *right)
{
    return a != b ? (a < b) - (a > b) : (left > right) - (left < right);
}

static int by_odds(const void *left, const void *right)
{
    const Edit *a = *(Edit *const *)left, *b = *(Edit *const *)right;
    return by(a->odds, b->odds, a, b);
}

static double help_of(const Edit *edit)
{
    return fmax(edit->gain * (edit->moves ? 0.1 : 1), -0.15 * log10(1.0001 - edit->fit));
}

enum { PASSING = 2 }; // the least promise of an edit that has passed so far

static double promise(const Edit *edit)
{
    return edit->passes ? PASSING + edit->odds * (edit->moves ? 0.5 : 1)
                        : help_of(edit) * pow(edit->odds, 0.15);
}

static int by_promise(const void *left, const void *right)
{
    const Edit *a = *(Edit *const *)left, *b = *(Edit *const *)right;
    return by(promise(a), promise(b), a, b);
}

static Shortlist likeliest_untried(const Search *search, const Edits *edits)
{
    Shortlist list = {arena_alloc(search->arena, edits->count, sizeof(Edit *)), 0};
    for (Edit *edit = edits->items; edit < edits->items + edits->count; edit++)
        if (!edit->tried && edit->odds > 0)
            list.items[list.count++] = edit;
    qsort(list.items, list.count, sizeof(Edit *), by_odds);
    list.count = list.count < MOST_TRIED ? list.count : MOST_TRIED;
    return list;
}

// The most promising, with no line taking all the places.
static Shortlist best_of(const Search *search, Shortlist from, size_t most, size_t most_of_a_line,
                         double least)
{
    Shortlist list = {arena_alloc(search->arena, from.count, sizeof(Edit *)), 0};
    size_t count = 0;
    for (size_t i = 0; i < from.count; i++)
        if (promise(from.items[i]) >= least)
            list.items[count++] = from.items[i];
    qsort(list.items, count, sizeof(Edit *), by_promise);
    for (size_t i = 0; i < count && list.count < most; i++) {
        size_t same = 0;
        for (size_t k = 0; k < list.count; k++)
            same += list.items[k]->lines[0] == list.items[i]->lines[0];
        if (same < most_of_a_line)
            list.items[list.count++] = list.items[i];
    }
    return list;
}

// ---- The sieves

static bool sieve(Search *search, const Cases *cases, Shortlist list, uint64_t work,
                  uint64_t host_work)
{
    EditRequest *request = search->request;
    request->focuses = cases != &search->cases.all;
    bool is_usual = cases == &search->cases.usual;
    request->checks = (search->cases.by_checks && !is_usual) || cases == &search->cases.all
                          ? checks_for(search->inquest)
                          : EMU_NO_CHECKS;
    request->on_faults = cases == &search->cases.first;
    memcpy(request->wrong, search->cases.wrong, sizeof request->wrong);
    request->wrong[0] = is_usual ? search->cases.watched : request->wrong[0];
    request->work = work;
    request->host_work = host_work;
    bool ran = !list.count || try_edits(&search->variant, cases, request, list.items, list.count);
    bool spoiled = checks_for(search->inquest) == EMU_ALL_CHECKS; // anything may fit such values
    for (size_t i = 0; i < list.count && spoiled; i++)
        list.items[i]->fit = 0;
    return ran;
}

// Grades the answer with an edit. One of two lines may pass, but proves neither.
static bool passes_grading(Search *search, Edit *edit)
{
    if (search->gradings == MOST_GRADINGS || (search->gradings && !affords_grading(search)))
        return false;
    EditRequest *request = arena_alloc(search->arena, 1, sizeof *request + sizeof(Candidate));
    request->keeps = true;
    request->laps = LEAST_LAPS + 3 * search->inquest->laps;
    request->count = 1;
    request->candidates[0] = edit->candidate;
    Answer edited = search->variant;
    edited.edits = request;
    search->gradings++;
    edit->passes =
        search->inquest->passes(search->inquest->context, &edited, &search->grading_work);
    search->repairs.proved = edit->passes && !edit->lines[1] ? edit->lines[0] : 0;
    const Spot *spot = &search->spots.spots[edit->candidate.edit.changes[0].spot];
    search->repairs.adds_line = spot->role == SPOT_BARRIER || spot->role == SPOT_GUARD ||
                                (spot->role == SPOT_UNSET && !spot->is_set_whole);
    search->repairs.on_host = spot->on_host;
    return edit->passes;
}

static void credit(double *weights, const Edit *edit, double weight)
{
    weights[edit->lines[0]] = fmax(weights[edit->lines[0]], weight);
    weights[edit->lines[1]] = fmax(weights[edit->lines[1]], weight * 0.95);
}

static bool is_barrier(const Search *search, const Edit *edit)
{
    return search->spots.spots[edit->candidate.edit.changes[0].spot].role == SPOT_BARRIER;
}

// What an edit does where a variable is used could as well be done where it is set.
static void credit_sources(const Search *search, const Edit *edit)
{
    const Spots *spots = &search->spots;
    const EmuEdit *changes = &edit->candidate.edit;
    for (size_t i = 0; i < changes->count; i++) {
        const Spot *used = &spots->spots[changes->changes[i].spot];
        for (const Spot *other = spots->spots + 1; used->variable && other < used; other++)
            if (other->stored_in == used->variable)
                search->repairs.feeds[other->line] = 1;
    }
}

// On a case that shows little, such as one pixel, hundreds of edits pass. Most spoil any other.
static void thin_out(Search *search, Shortlist list)
{
    enum { TOO_MANY = 40, MOST_THINNED = 3000 };
    Shortlist passing = best_of(search, list, MOST_THINNED, MOST_THINNED, PASSING);
    if (passing.count < TOO_MANY || !search->cases.usual.count || is_costly(search))
        return;
    Edit *copies = arena_alloc(search->arena, passing.count, sizeof *copies);
    for (size_t i = 0; i < passing.count; i++)
        copies[i] = *passing.items[i];
    sieve(search, &search->cases.usual, passing, THINNING_WORK, SIEVE_WORK);
    for (size_t i = 0; i < passing.count; i++)
        *passing.items[i] = passing.items[i]->spoils ? (Edit){.tried = true} : copies[i];
}

// Returns whether an edit passed a full grading. `helpful` gets those that did some good.
static bool run_round(Search *search, Shortlist list, uint64_t work, Shortlist *helpful)
{
    Repairs *repairs = &search->repairs;
    *helpful = (Shortlist){0};
    if (!sieve(search, &search->cases.first, list, work, HOST_WORK))
        return false;
    thin_out(search, list);
    *helpful = best_of(search, list, 100, 8, 0.08);
    Shortlist rivals = best_of(search, *helpful, 2, 1, PASSING);
    if (search->mends_second && rivals.count &&
        (rivals.count == 1 || rivals.items[0]->odds > 2 * rivals.items[1]->odds))
        credit(repairs->helps, rivals.items[0], 1);
    search->first_case_mended = helpful->count && helpful->items[0]->passes;
    if (!is_costly(search))
        sieve(search, &search->cases.few, *helpful, SIEVE_WORK, SIEVE_WORK);
    for (size_t i = 0; i < helpful->count; i++)
        credit(repairs->helps, helpful->items[i],
               help_of(helpful->items[i]) * pow(fmin(helpful->items[i]->odds, 1), 0.2));

    Shortlist passing = best_of(search, *helpful, 24, 6, PASSING);
    bool mended = passing.count && passes_grading(search, passing.items[0]);
    if (passing.count && !mended && !is_costly(search) && affords_grading(search)) {
        passing = (Shortlist){passing.items + 1, passing.count - 1};
        sieve(search, &search->cases.all, passing, SIEVE_WORK, SIEVE_WORK);
        passing = best_of(search, passing, passing.count, passing.count, PASSING);
        for (size_t i = 0; i < passing.count && !mended; i++)
            mended = passes_grading(search, passing.items[i]);
    }
    for (size_t i = 0; i < passing.count && mended; i++)
        if (passing.items[i]->passes && !(i && is_barrier(search, passing.items[i])))
            credit(repairs->mends, passing.items[i], passing.items[i]->odds);
    for (size_t i = 0; i < passing.count && i < MOST_GRADINGS && mended; i++)
        if (passing.items[i]->passes)
            credit_sources(search, passing.items[i]);
    return mended;
}

// ---- The second round

// The edit with its number moved to where the outputs say that it should be.
static void add_fitted(Edits *edits, const Spots *spots, Edit edit)
{
    EmuEdit *changes = &edit.candidate.edit;
    for (EmuChange *change = changes->changes; change < changes->changes + changes->count;
         change++) {
        const Spot *spot = &spots->spots[change->spot];
        bool replaces = change->operation == EMU_TAKE && spot->role == SPOT_CONSTANT;
        if (change->variable || change->right != EMU_CONSTANT || spot->kind != KIND_REAL ||
            !(replaces || change->operation == EMU_ADD || change->operation == EMU_MULTIPLY))
            return;
        double own = replaces ? spot->constant : change->operation == EMU_MULTIPLY;
        change->constant = (float)(own + edit.factor * ((double)change->constant - own));
    }
    edits_add(edits, (Edit){edit.candidate, edit.odds, .lines = {edit.lines[0], edit.lines[1]}});
}

static void add_pairs(Edits *pairs, const Spots *spots, const Edit *base, Shortlist others)
{
    for (size_t i = 0; i < others.count; i++) {
        const Edit *other = others.items[i];
        double nearness = other->lines[0] == base->lines[0]           ? 1
                          : other->lines[0] + 2 - base->lines[0] <= 4 ? 0.4
                                                                      : 0.1;
        Edit pair = {base->candidate,
                     other->odds * nearness * sqrt(fmin(base->odds, 1)) *
                         (other->gain > 0.04 ? 2 : 0.5),
                     .lines = {base->lines[0], base->lines[1]}};
        bool fits = other != base && pair.odds > 0.02;
        for (size_t k = 0; fits && k < other->candidate.edit.count; k++)
            fits = edit_extend(&pair, spots, other->candidate.edit.changes[k]);
        if (fits)
            edits_add(pairs, pair);
    }
}

static void search_edits(Search *search, Edits *edits)
{
    const Failure *best = best_failure(search->inquest);
    const Failure *other = other_failure(search->inquest, best);
    search->cases = choose_cases(search->arena, search->inquest, best, other);
    Shortlist first = likeliest_untried(search, edits), helpful;
    if (run_round(search, first, FIRST_WORK, &helpful) || search->inquest->effort == SEARCH_BRIEF ||
        is_costly(search) || !affords_grading(search))
        return;
    Edits more = {.arena = search->arena};
    for (size_t i = 0; i < helpful.count; i++)
        if (helpful.items[i]->fit > 0.9)
            add_fitted(&more, &search->spots, *helpful.items[i]);
    Shortlist halves = best_of(search, helpful, 24, 10, 0.15);
    for (size_t i = 0; i < halves.count; i++)
        edits_with_twin(&more, &search->spots, halves.items[i]);
    Shortlist bases = best_of(search, helpful, MOST_BASES, 2, 0.1);
    for (size_t i = 0; i < bases.count; i++)
        add_pairs(&more, &search->spots, bases.items[i], first);
    bool turns = other && search->first_case_mended;
    if (turns)
        search->cases = choose_cases(search->arena, search->inquest, other, best);
    size_t tried = 0;
    for (size_t i = 0; i < edits->count; i++)
        tried += edits->items[i].tried;
    for (size_t i = 0; i < edits->count; i++)
        if ((turns || !edits->items[i].tried) && edits->items[i].odds > 0.01)
            edits_add(&more, edits->items[i])->tried = false;
    search->gradings -= search->gradings == MOST_GRADINGS;
    search->mends_second = turns;
    run_round(search, likeliest_untried(search, &more),
              tried < FEW_TRIED ? SECOND_WORK * 3 / 2 : SECOND_WORK, &helpful);
}

// Numbers in floating point seldom decide where a thread reads and writes, or whether it does.
static double odds_of_spot(const Verdict *verdict, const Spot *spot, bool shares)
{
    if (spot->on_host ||
        !(shares || verdict_find(verdict, "unwritten") || verdict_find(verdict, "timeout")))
        return 1;
    return spot->kind == KIND_REAL ? 0.2 : spot->role == SPOT_JUMP ? 1.5 : 1;
}

static bool is_too_slow(const Inquest *inquest)
{
    const Verdict *verdict = inquest->verdict;
    return verdict->was_blocked || inquest->work > GRADING_WORK || has_outsize_grid(verdict) ||
           (verdict_find(verdict, "timeout") && best_failure(inquest)->c.purpose == PURPOSE_LARGE);
}

Repairs search_for_repair(const Inquest *inquest, const Listing *listing, const double *odds)
{
    Arena arena = {0};
    const Verdict *verdict = inquest->verdict;
    Search search = {inquest, .arena = &arena, .grading_work = inquest->work};
    search.repairs.mends = arena_alloc(inquest->arena, listing->count, sizeof(double));
    search.repairs.helps = arena_alloc(inquest->arena, listing->count, sizeof(double));
    search.repairs.feeds = arena_alloc(inquest->arena, listing->count, sizeof(double));
    Error error;
    if (inquest->effort == SEARCH_NONE || !inquest->answer || !inquest->failure_count ||
        is_too_slow(inquest) ||
        !answer_read_ir(inquest->arena, inquest->answer, inquest->source, &error) ||
        !inquest->answer->ir.host)
        return search.repairs;

    search.request = arena_alloc(&arena, 1, sizeof *search.request);
    search.spots = spots_add(&arena, listing, inquest->answer->ir);
    if (answer_build_variant(&arena, inquest->answer, inquest->source, search.spots.ir,
                             &search.variant, &error)) {
        Edits edits = {.arena = &arena};
        edits_of_spots(&edits, &search.spots);
        edits_of_groups(&edits, &search.spots, listing);
        edits_repeat_on_twins(&edits, &search.spots);
        edits_weigh_twins(&edits, &search.spots);
        bool shares = checks_for(inquest) == EMU_ALL_CHECKS;
        for (Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
            const Spot *spot = &search.spots.spots[edit->candidate.edit.changes[0].spot];
            // Any barrier between a write and its read will do, but it belongs after the write.
            edit->odds *= spot->role == SPOT_BARRIER
                              ? shares * (12 - 0.01 * (double)spot->line)
                              : odds[edit->lines[0]] * odds_of_spot(verdict, spot, shares);
        }
        search_edits(&search, &edits);
    }
    answer_discard(&search.variant);
    arena_free(&arena);
    return search.repairs;
}
