// From a finding's kind, its line and the lines that its message names, to the lines behind them.

#include "suspects/leads.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "judge/limits.h"

static bool is(const Finding *finding, const char *id)
{
    return strcmp(finding->kind->id, id) == 0;
}

bool is_about_running(const Finding *finding)
{
    static const char *const others[] = {"compile",    "forbidden",  "unsupported", "grader-fault",
                                         "work-limit", "time-limit", "leak"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (is(finding, others[i]))
            return false;
    return true;
}

static void lead_to(const Listing *listing, size_t line, double weight, double *weights)
{
    line = line_is_code(&listing->lines[line]) ? line : listing_neighbor(listing, line, -1);
    if (!line)
        return;
    weights[line] = fmax(weights[line], weight);
    listing_follow(listing, line, weight * 0.6, weights);
}

// `starts` are the starts of tokens, between spaces.
static void lead_to_words(const Listing *listing, const char *starts, double weight,
                          double *weights)
{
    Strings words = split(listing->arena, starts, " ");
    for (size_t i = 1; i < listing->count; i++)
        for (size_t k = 0; k < words.count; k++)
            if (listing->lines[i].function != i &&
                line_has_start(&listing->lines[i], words.items[k]))
                lead_to(listing, i, weight * pow(0.9, (double)k), weights);
}

static void lead_to_named_lines(const Listing *listing, const char *message, double *weights)
{
    double weight = 0.8;
    for (size_t first = 1; first < listing->count; first++) {
        const char *start = listing->lines[first].number == 1
                                ? arena_printf(listing->arena, "%s:", listing->lines[first].file)
                                : NULL;
        for (const char *at = message; start && (at = strstr(at, start)); at++) {
            int number = (int)strtol(at + strlen(start), NULL, 10);
            lead_to(listing, listing_find(listing, listing->lines[first].file, number),
                    weight *= 0.9, weights);
        }
    }
}

// The lines that do the kind of work that there is too much or too little of.
static void lead_to_work(const Listing *listing, const Verdict *verdict, double *weights)
{
    static const char *const words[COUNT_KINDS] = {
        [COUNT_LAUNCHES] = "<<<",
        [COUNT_THREADS] = "<<<",
        [COUNT_FETCHES] = "tex1D tex2D tex3D for",
        [COUNT_LOADS] = "for [",
        [COUNT_STORES] = "for [",
        [COUNT_SHARED_LOADS] = "__shared__ for",
        [COUNT_LOAD_SECTORS] = "threadIdx dim3",
        [COUNT_STORE_SECTORS] = "threadIdx dim3",
        [COUNT_BANK_CONFLICTS] = "__shared__",
        [COUNT_BYTES_TO_HOST] = "cudaMemcpy",
    };
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        WorkLimit limit = verdict->exercise->work_limits[kind];
        bool too_low = verdict->counted && verdict->counts[kind] < limit.least;
        if (words[kind] && (too_low || verdict->counts[kind] > limit.most))
            lead_to_words(listing, words[kind], 1, weights);
    }
}

static size_t last_line_with(const Listing *listing, const char *start)
{
    size_t line = listing->count - 1;
    while (line && !line_has_start(&listing->lines[line], start))
        line--;
    return line;
}

// A line that is missing is put down to the one that it should follow.
static void lead_to_gap(const Listing *listing, const Finding *finding, size_t line,
                        double *weights)
{
    size_t launch = last_line_with(listing, "<<<");
    if (is(finding, "leak")) {
        size_t frees = last_line_with(listing, "cudaFree"),
               destroys = last_line_with(listing, "cudaDestroy");
        size_t last = frees > destroys ? frees : destroys,
               end = listing_neighbor(listing, listing->count - 1, -1);
        weights[last > launch ? last : end] = 1.1;
    } else if (line && is(finding, "uninitialized") && strstr(finding->message, "allocated at")) {
        size_t copy = launch;
        while (copy && !line_has_start(&listing->lines[copy], "cudaM"))
            copy--;
        weights[copy] = 1.1;
    }
}

static void lead_to_grid(const Listing *listing, size_t launch, double weight, double *weights)
{
    const char *const *token = listing->lines[launch].tokens.items;
    for (; token && *token; token++)
        if (strcmp(*token, "<<<") == 0 && token[1] && token[2] && token[2][0] == ',')
            listing_follow_name(listing, launch, token[1], weight, weights);
}

// Time runs out on any line of an endless loop, or of a function that it calls.
static void lead_to_loops(const Listing *listing, size_t line, double *weights)
{
    for (size_t i = 1; i < listing->count; i++) {
        const Line *loop = &listing->lines[i];
        bool is_around = i <= line && loop->function == listing->lines[line].function;
        double nearness = i == line ? 3 : is_around ? 2 : 1.2;
        if (line_has(loop, "for") || line_has(loop, "while"))
            lead_to(listing, i, nearness + 0.5 * !line_has(loop, "++"), weights);
    }
}

// Where a kernel returns, or ends, perhaps without having stored.
static void lead_to_kernel_ends(const Listing *listing, double *weights)
{
    for (size_t i = 1; i < listing->count; i++) {
        const Line *line = &listing->lines[i];
        if (!line_has(&listing->lines[line->function], "__global__") || !line_is_code(line))
            continue;
        bool is_last = listing->lines[listing_neighbor(listing, i, 1)].function != line->function;
        if (is_last || line_has(line, "return"))
            weights[i] = fmax(weights[i], is_last && !line_has(line, "[") ? 0.7 : 0.3);
    }
}

// Threads that return before a barrier leave their part of a tile undone.
static void lead_to_early_return(const Listing *listing, double *weights)
{
    size_t barrier = last_line_with(listing, "__syncthreads");
    for (size_t i = listing->lines[barrier].function; i && i < barrier; i++)
        if (line_has(&listing->lines[i], "return"))
            weights[i] = 1.2;
}

static bool is_indexed_after(const Listing *listing, size_t line, const char *name)
{
    const char *indexed = arena_printf(listing->arena, "%s[", name);
    for (size_t i = line + 1;
         i < listing->count && listing->lines[i].function == listing->lines[line].function; i++)
        if (strstr(listing->lines[i].text, indexed) ||
            (line_has(&listing->lines[i], name) && line_has(&listing->lines[i], "=")))
            return true;
    return false;
}

// An array that is filled and never read was meant for a line that reads its neighbor.
static void lead_to_unread_arrays(const Listing *listing, double *weights)
{
    for (size_t i = 1; i < listing->count; i++) {
        const Line *line = &listing->lines[i];
        const char *const *token = line->tokens.items, *read = NULL;
        bool declares = line->function && line->function != i && line_has(line, "float") &&
                        !line_has(line, "=");
        for (size_t k = 1; declares && k + 1 < line->tokens.count; k++) {
            if (token[k + 1][0] != '[' || token[k][0] == ']')
                continue;
            if (is_indexed_after(listing, i, token[k])) {
                read = read ? read : token[k];
                continue;
            }
            for (size_t use = i + 1;
                 read && use < listing->count && listing->lines[use].function == line->function;
                 use++)
                if (strstr(listing->lines[use].text, arena_printf(listing->arena, "%s[", read)))
                    weights[use] = fmax(weights[use], 1.5);
        }
    }
}

// The name after `before` in a message, or "".
static const char *name_after(Arena *arena, const char *message, const char *before)
{
    const char *at = strstr(message, before);
    at = at ? at + strlen(before) : "";
    return arena_copy(arena, at, strcspn(at, " .,[\n'"));
}

// If other parts of the variable are set, this one was left out from among them.
static void lead_to_unset(const Listing *listing, const char *message, size_t line, double *weights)
{
    const char *name = name_after(listing->arena, message, "The variable ");
    const char *path = strstr(message, "The variable "), *index = path ? strchr(path, '[') : NULL;
    long missing = index ? strtol(index + 1, NULL, 10) : 0;
    listing_follow_name(listing, line, name, 1.5, weights);
    bool has_parts = false;
    for (size_t i = 1; i < listing->count; i++)
        has_parts |= line_sets_part(&listing->lines[i], name);
    for (size_t i = 1; i < listing->count; i++) {
        const Line *other = &listing->lines[i];
        const char *own = strchr(other->text, '[');
        bool is_beside = index && own && isdigit((unsigned char)own[1]) &&
                         labs(strtol(own + 1, NULL, 10) - missing) == 1;
        if (line_sets_part(other, name))
            weights[i] = is_beside ? 1.8 : 1.6;
        else if (!has_parts && is_beside &&
                 line_sets_part(other, other->tokens.items ? other->tokens.items[0] : ""))
            weights[i] = 1.6; // a function fills it under another name
    }
}

// What a macro puts on a line is written elsewhere. One that is only a number has edits of its own.
void share_with_macros(const Listing *listing, double *weights)
{
    for (size_t i = 1; i < listing->count; i++) {
        const Line *macro = &listing->lines[i];
        size_t at = 0;
        double value;
        if (macro->text[0] != '#' || !line_has(macro, "define") || macro->tokens.count < 4)
            continue;
        double share = line_names_number(macro, &at, &value) ? 0.3 : 0.9;
        double parts = 0; // a macro that joins others that are suspects may join them wrongly
        for (size_t k = 1; k < i; k++)
            if (line_has(&listing->lines[k], "define") && listing->lines[k].tokens.count > 3 &&
                line_has(macro, listing->lines[k].tokens.items[2]))
                parts += 0.7 * weights[k];
        weights[i] = fmax(weights[i], parts);
        for (size_t k = i + 1; k < listing->count; k++)
            if (line_has(&listing->lines[k], macro->tokens.items[2]))
                weights[i] = fmax(weights[i], weights[k] * share);
    }
}

double *leads_of(const Listing *listing, const Verdict *verdict, const Finding *finding)
{
    double *weights = arena_alloc(listing->arena, listing->count, sizeof *weights);
    size_t line = listing_find(listing, finding->file, finding->line);
    if (is(finding, "grader-fault"))
        return weights;
    lead_to(listing, line, 1, weights);
    lead_to_named_lines(listing, finding->message, weights);
    if (line && is(finding, "compile"))
        weights[listing_neighbor(listing, line, -1)] += 0.3;
    if (line && is(finding, "uninitialized"))
        lead_to_unset(listing, finding->message, line, weights);
    lead_to_gap(listing, finding, line, weights);
    if (finding->kind->cost == COST_GROUP)
        lead_to_unread_arrays(listing, weights);
    if (is(finding, "timeout") && strstr(finding->message, "have nothing to do"))
        lead_to_grid(listing, line, 1.1, weights);
    else if (is(finding, "timeout") && !verdict->was_blocked)
        lead_to_loops(listing, line, weights);
    if (is(finding, "work-limit") && has_outsize_grid(verdict))
        lead_to_words(listing, "<<<", 1, weights);
    else if (is(finding, "work-limit"))
        lead_to_work(listing, verdict, weights);
    if (is(finding, "unwritten")) {
        lead_to_words(listing, "<<< threadIdx cudaMemcpy", 0.35, weights);
        lead_to_kernel_ends(listing, weights);
        lead_to_grid(listing, last_line_with(listing, "<<<"), 0.5, weights);
    }
    if (is(finding, "launch") && strstr(finding->message, "no size may be 0"))
        lead_to_grid(listing, line, 1.1, weights);
    if (strstr(finding->message, "__shared__") || is(finding, "barrier"))
        lead_to_early_return(listing, weights);
    if (is(finding, "forbidden"))
        lead_to_words(listing, name_after(listing->arena, finding->message, " uses "), 1, weights);
    if (!line && !is(finding, "compile"))
        lead_to_words(listing, "<<< ]", 0.1, weights);
    return weights;
}
