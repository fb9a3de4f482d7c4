// Looking for the cause of wrong values: among the reference's usual mistakes, or with its own
// explainer.
//
// A wrong cause is worse than none. So a mistake is named only if it gives every output that is
// tried, the right ones as well as the wrong.

#include <stdlib.h>

#include "support.h"

enum { MOST_CAUSES = 16, TRIED_IN_A_CASE = 320, LEAST_SUPPORT = 3 };

static Cause causes[MOST_CAUSES];
static size_t cause_count;
static const Outcome *reruns;
static size_t reruns_left;

// Each example that has been described, so that a cause can say which one its message shows.
static struct Example {
    const char *text;
    Element element;
    const struct Example *next;
} const *examples;

void name_cause(const char *id, bool misplaces, int outcome, const char *message)
{
    if (!*id || id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-")] ||
        strlen(id) >= sizeof causes->id)
        reference_error("a mistake's name is a few small letters, digits and dashes, unlike '%s'",
                        id);
    if (cause_count == MOST_CAUSES)
        return;
    Cause *cause = &causes[cause_count++];
    *cause = (Cause){.misplaces = misplaces, .outcome = outcome};
    snprintf(cause->id, sizeof cause->id, "%s", id);
    snprintf(cause->message, sizeof cause->message, "%s", message);
    for (const struct Example *example = examples; example; example = example->next) {
        if (strstr(message, example->text)) {
            cause->has_example = true;
            cause->example = example->element;
        }
    }
}

void name_sign(const char *id, const char *sentence)
{
    name_cause(id, false, -1, sentence);
    causes[cause_count - 1].is_sign = true;
}

// The first time that it is reached, this is the reply, and the grader asks again.
const Outcome *run_answer(const Case *cases, size_t count)
{
    if (reruns_left >= count) {
        reruns_left -= count;
        reruns += count;
        return reruns - count;
    }
    parcel_write(session.reply, &(Reply){.case_count = count}, sizeof(Reply));
    for (size_t i = 0; i < count; i++)
        case_write(session.reply, &cases[i]);
    if (fclose(session.reply) != 0)
        reference_error("cannot write the reply: is the disk full?");
    exit(EXIT_SUCCESS);
}

static double output_at(const Outcome *outcome, Element at)
{
    return buffer_get(&outcome->c.buffers[at.buffer].layout, outcome->outputs.of[at.buffer], at.col,
                      at.row, at.channel);
}

const char *describe_example(const Outcome *outcome, Element element)
{
    char text[DESCRIPTION_SIZE];
    Case *c = memcpy(allocate(1, sizeof *c), &outcome->c, sizeof *c);
    describe_mismatch(text, c, detail_of(c, element, true), output_at(outcome, element));
    struct Example *example = allocate(1, sizeof *example);
    *example = (struct Example){format("The case: %s.\n  %s", c->title, text), element, examples};
    examples = example;
    return example->text;
}

// One mistake, as it is tried on one outcome after another.
typedef struct {
    const UsualMistake *mistake;
    Case right, mistaken; // each with a memo of its own
    const Outcome *outcome;
    int support; // wrong outputs that it gives
    const Outcome *shown;
    Element example;
} Hearing;

// False if the output rules the mistake out. One that was never written says nothing.
static bool hear(Hearing *hearing, Element at)
{
    const Layout *layout = &hearing->right.buffers[at.buffer].layout;
    double got = output_at(hearing->outcome, at);
    if (buffer_holds_poison(layout, hearing->outcome->outputs.of[at.buffer], at.col, at.row,
                            at.channel))
        return true;
    bool right = detail_accepts(detail_of(&hearing->right, at, false), layout->type, got);
    session.mistake = hearing->mistake->name;
    const Detail *mistaken = detail_of(&hearing->mistaken, at, false);
    session.mistake = NULL;
    if (!isfinite(mistaken->value))
        return true;
    if (!detail_accepts(mistaken, layout->type, got))
        return false;
    if (!right && hearing->support++ == 0) {
        hearing->shown = hearing->outcome;
        hearing->example = at;
    }
    return true;
}

static bool hear_outcome(Hearing *hearing, const Outcome *outcome)
{
    const Case *c = &outcome->c;
    hearing->outcome = outcome;
    hearing->right = hearing->mistaken = *c;
    void *mark = memory_mark();
    bool holds = !outcome->score.wrong || hear(hearing, outcome->score.worst);
    for (int buffer = 0; buffer < c->buffer_count; buffer++) {
        size_t count =
            is_output(&c->buffers[buffer]) ? layout_samples(&c->buffers[buffer].layout) : 0;
        for (size_t i = 1; holds && i <= count && i <= TRIED_IN_A_CASE; i++)
            holds = hear(hearing, element_numbered(c, buffer, scattered(i, count)));
    }
    memory_release(mark);
    return holds;
}

static void try_usual_mistakes(const Outcome *outcomes, size_t count)
{
    for (const UsualMistake *mistake = session.reference->mistakes; mistake && mistake->name;
         mistake++) {
        Hearing *hearing = allocate(1, sizeof *hearing);
        hearing->mistake = mistake;
        size_t heard = 0;
        while (heard < count && hear_outcome(hearing, &outcomes[heard]))
            heard++;
        if (heard < count || hearing->support < LEAST_SUPPORT)
            continue;
        name_cause(mistake->name, false, (int)(hearing->shown - outcomes),
                   format("%s\n%s%s%s", mistake->cause ? mistake->cause : mistake->name,
                          describe_example(hearing->shown, hearing->example),
                          mistake->advice ? "\n" : "", mistake->advice ? mistake->advice : ""));
        return;
    }
}

void reply_with_causes(const Request *request, Parcels *parcels)
{
    Outcome *outcomes = allocate(request->count + request->reruns, sizeof *outcomes);
    for (size_t i = 0; i < request->count + request->reruns; i++)
        if (!outcome_take(parcels, &outcomes[i]))
            reference_error("the request is cut short");
    TracedSum *sum = parcel_take(parcels, 1, sizeof *sum);
    if (!sum || !(sum->taps = parcel_take(parcels, sum->tap_count, sizeof(Tap))))
        reference_error("the request is cut short");
    reruns = outcomes + request->count;
    reruns_left = request->reruns;

    const Explainer *explainer = session.reference->explainer;
    try_usual_mistakes(outcomes, request->count);
    if (!cause_count && explainer && explainer->explain)
        explainer->explain(
            outcomes, request->count,
            (Circumstances){request->spoiled, request->can_run, request->reruns > 0, *sum});
    parcel_write(session.reply, &(Reply){.count = cause_count}, sizeof(Reply));
    parcel_write(session.reply, causes, cause_count * sizeof *causes);
}
