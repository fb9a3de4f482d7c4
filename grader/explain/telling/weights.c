// Outputs that are made of the right samples, with the wrong weights.

#include <math.h>

#include "explain/telling/account.h"

enum { MOST_SHOWN = 8, LEAST_ALIKE = 3, NONE = -1 };

// The factor that makes most of a profile's expected weights into the answer's. Weights that are
// wrong on another axis scale this one's all alike.
static double common_factor(const Profile *profile, double slack)
{
    double best = 1;
    size_t best_count = 0;
    for (size_t i = 0; i <= profile->count && i <= MOST_SHOWN; i++) {
        double factor = i ? profile->items[i - 1].yours / profile->items[i - 1].expected : 1;
        size_t count = 0;
        for (const Share *share = profile->items; share < profile->items + profile->count; share++)
            count +=
                fabs(share->expected) > 16 * slack &&
                fabs(share->yours - factor * share->expected) <= 2 * slack * fmax(fabs(factor), 1);
        if (count > best_count && (count > 1 || !i || profile->count == 1) && fabs(factor) > 1e-3) {
            best = factor;
            best_count = count;
        }
    }
    return best;
}

// One axis of a reading, with that factor taken out.
typedef struct {
    Profile profile;
    double slack, factor;
    size_t off;
    int only; // the place of the one weight that is off, or NONE
} Axis;

static bool is_off(const Axis *axis, size_t i)
{
    return !(fabs(axis->profile.items[i].yours - axis->profile.items[i].expected) <= axis->slack);
}

static bool is_far_off(const Axis *axis)
{
    Axis lenient = *axis;
    lenient.slack *= 3;
    for (size_t i = 0; i < axis->profile.count; i++)
        if (is_off(&lenient, i))
            return true;
    return false;
}

static Axis axis_of(const Trace *trace, const Reading *reading, int which)
{
    Axis axis = {profile_along(trace, reading, which), 2 * reading->slack, .only = NONE};
    bool is_alone = which == 0 && source_of(trace, reading)->layout.is_list;
    double surplus = 0; // with none, the other axes add up as they should
    for (size_t i = 0; i < axis.profile.count; i++)
        surplus += axis.profile.items[i].yours - axis.profile.items[i].expected;
    double factor = is_alone || fabs(surplus) <= axis.slack / 2
                        ? 1
                        : common_factor(&axis.profile, reading->slack);
    axis.factor = factor;
    for (size_t i = 0; i < axis.profile.count; i++) {
        axis.profile.items[i].yours /= factor;
        axis.off += is_off(&axis, i);
        axis.only = !is_off(&axis, i) ? axis.only : axis.off == 1 ? (int)i : NONE;
    }
    return axis;
}

// What every weight is multiplied by, or NaN.
static double gain_of(const Reading *reading)
{
    double product = 0, square = 0;
    for (const Pair *pair = reading->pairs; pair < reading->pairs + reading->count; pair++) {
        product += pair->yours * pair->expected;
        square += pair->expected * pair->expected;
    }
    double gain = product / square;
    for (const Pair *pair = reading->pairs; pair < reading->pairs + reading->count; pair++)
        if (!(fabs(pair->yours - gain * pair->expected) <= reading->slack * fmax(fabs(gain), 1)))
            return NAN;
    return gain;
}

static bool tell_gain(const Study *study, Account *account)
{
    Arena *arena = study->readings.trace->arena;
    double gain = gain_of(study->typical);
    bool always = true, same = true;
    EACH_ALIKE(reading, study)
    {
        always &= !isnan(gain_of(reading));
        same &= fabs(gain_of(reading) - gain) <= 0.01 * fabs(gain - 1);
    }
    if (!always || isnan(gain_of(study->example)) || fabs(gain) < 1e-3)
        return false;
    const char *factor = number_name(arena, gain_of(study->example));
    account->cause =
        same ? arena_printf(
                   arena,
                   "You read the right samples, but your weights are all %s times the right ones.",
                   number_name(arena, gain))
             : "Your weights are in the right proportions, but they add up to the wrong total.";
    account->id = same ? "wrong-values" : account->id;
    if (!same)
        add_evidence(account, "Each of its weights is %s times what it should be.", factor);
    if (study->comparison->score.wrong_inside)
        account->question = "What is the whole sum multiplied or divided by?";
    const Sum *sum = &study->example->sum;
    if (fabs(sum->changed) > 1e-3 &&
        !is_whole_type(case_first_output(study->shown.trace->c)->layout.type)) {
        account->id = "wrong-values";
        add_evidence(account, "Line %d also adds %s.",
                     step_line(study->shown.trace, &study->shown.trace->steps[sum->change]),
                     number_name(arena, sum->changed));
    }
    return true;
}

static size_t pairs_off(const Reading *reading)
{
    size_t off = 0;
    for (const Pair *pair = reading->pairs; pair < reading->pairs + reading->count; pair++)
        off += pair_is_off(reading, pair);
    return off;
}

// Up to two weights that are off, the worst first.
static void show_pairs(const Trace *trace, const Reading *example, Account *account)
{
    const Pair *shown = NULL;
    for (int i = 0; i < 2; i++) {
        const Pair *worst = NULL;
        for (const Pair *pair = example->pairs; pair < example->pairs + example->count; pair++)
            if (pair != shown && pair_is_off(example, pair) &&
                (!worst ||
                 fabs(pair->yours - pair->expected) > fabs(worst->yours - worst->expected)))
                worst = pair;
        if (worst)
            add_evidence(account, "%s should have a weight of %s. Yours is %s.",
                         element_name(trace->arena, trace->c, worst->sample),
                         number_name(trace->arena, worst->expected),
                         number_name(trace->arena, worst->yours));
        shown = worst;
    }
}

static void show_table(const Trace *trace, const Reading *example, int which, Account *account)
{
    Axis axis = axis_of(trace, example, which);
    const Share *shares = axis.profile.items;
    size_t worst = 0;
    for (size_t i = 0; i < axis.profile.count; i++)
        worst = fabs(shares[i].yours - shares[i].expected) >
                        fabs(shares[worst].yours - shares[worst].expected)
                    ? i
                    : worst;
    size_t first = (size_t)fmax(
        fmin((double)worst - MOST_SHOWN / 2.0, (double)axis.profile.count - MOST_SHOWN), 0);
    int digits = 4;
    while (digits < 7 && fabs(shares[worst].yours - shares[worst].expected) < 10 * pow(10, -digits))
        digits++;
    Text lines[3] = {{.arena = trace->arena}, {.arena = trace->arena}, {.arena = trace->arena}};
    for (size_t i = first; i < axis.profile.count && i < first + MOST_SHOWN; i++) {
        text_printf(&lines[0], " %*d", digits + 4, shares[i].index);
        text_printf(&lines[1], " %*.*f", digits + 4, digits, shares[i].expected);
        text_printf(&lines[2], "%*.*f%c", digits + 4, digits, shares[i].yours,
                    is_off(&axis, i) ? '*' : ' ');
    }
    add_evidence(account, "%-8s%s", axis_noun(&source_of(trace, example)->layout, which),
                 text_string(&lines[0]));
    add_evidence(account, "expected%s", text_string(&lines[1]));
    add_evidence(account, "yours    %.*s",
                 (int)lines[2].length - ends_with(text_string(&lines[2]), " "),
                 text_string(&lines[2]));
    if (fabs(axis.factor - 1) > 0.01)
        add_evidence(account, "A factor of %s, common to all of yours, is left out of this table.",
                     number_name(trace->arena, axis.factor));
}

typedef enum {
    HABIT_ACCUMULATES,
    HABIT_REORDERS,
    HABIT_BORROWS,
    HABITS = HABIT_BORROWS + AXIS_CHANNEL
} Habit;

// Whether the answer's weights are the expected ones of the other axis, in order or each once.
static bool takes_weights(const Axis *axis, const Axis *other, bool in_order)
{
    size_t count = axis->profile.count;
    bool holds = count == other->profile.count && count > 1 && count <= MOST_SHOWN;
    unsigned used = 0;
    for (size_t i = 0; holds && i < count; i++) {
        size_t k = in_order ? i : 0;
        while (k < count && (used >> k & 1 || fabs(axis->profile.items[i].yours -
                                                   other->profile.items[k].expected) > axis->slack))
            k++;
        holds = in_order ? k == i : k < count;
        used |= 1U << k;
    }
    return holds;
}

static bool has_habit(const Trace *trace, const Reading *reading, int which, Habit habit)
{
    Axis axis = {profile_along(trace, reading, which), .slack = 4 * reading->slack};
    if (habit != HABIT_ACCUMULATES) {
        Axis other = {
            .profile = profile_along(trace, reading,
                                     habit == HABIT_REORDERS ? which : (int)habit - HABIT_BORROWS)};
        return takes_weights(&axis, &other, habit != HABIT_REORDERS);
    }
    bool holds = axis.profile.count > 1;
    double later = 0;
    for (size_t i = axis.profile.count; i-- > 0;) {
        later += axis.profile.items[i].expected;
        holds &= fabs(axis.profile.items[i].yours - later) <= 4 * axis.slack;
    }
    return holds;
}

// Most readings show it. Those whose taps are clamped together at an edge cannot.
static bool tell_habit(const Study *study, int axis, Account *account)
{
    const Trace *trace = study->readings.trace;
    const char *noun = axis_noun(&source_of(trace, study->typical)->layout, axis);
    for (Habit habit = 0; habit < HABITS; habit++) {
        size_t count = 0, alike = 0;
        EACH_ALIKE(reading, study)
        {
            count++;
            alike += has_habit(trace, reading, axis, habit);
        }
        if (alike < LEAST_ALIKE || 4 * alike < 3 * count)
            continue;
        account->cause =
            habit == HABIT_ACCUMULATES ? arena_printf(trace->arena,
                                                      "Earlier %ss are added again: each gets its "
                                                      "own weight, and those of all after it.",
                                                      noun)
            : habit == HABIT_REORDERS
                ? arena_printf(trace->arena,
                               "Your %ss have the right weights, but in the wrong order.", noun)
                : arena_printf(trace->arena, "Your weights along %c are those that belong to %c.",
                               "xyz"[axis], "xyz"[habit - HABIT_BORROWS]);
        account->question =
            habit == HABIT_ACCUMULATES
                ? arena_printf(trace->arena, "What does the sum of a %s hold when that %s begins?",
                               noun, noun)
                : arena_printf(trace->arena, "Which weight does each %s get?", noun);
        return true;
    }
    return false;
}

// The place of the weight that is the only one off, on each wrong axis of every reading; or NONE.
static int always_off(const Study *study, unsigned axes, size_t *of)
{
    const Trace *trace = study->readings.trace;
    int only = NONE;
    size_t alike = 0;
    *of = axis_of(trace, study->typical, __builtin_ctz(axes)).profile.count;
    EACH_ALIKE(reading, study)
    for (int which = 0; which < AXIS_CHANNEL; which++) {
        Axis axis = axis_of(trace, reading, which);
        if (!axis.off || axis.profile.count != *of)
            continue;
        if (axis.only == NONE || (only != NONE && axis.only != only))
            return NONE;
        only = axis.only;
        alike++;
    }
    return alike >= LEAST_ALIKE && !study->typical->detail.at_edge && *of > 1 && *of <= MOST_SHOWN
               ? only
               : NONE;
}

static const char *axes_name(Arena *arena, unsigned axes)
{
    Strings names = {.arena = arena};
    for (int axis = 0; axis < AXIS_CHANNEL; axis++)
        if (axes >> axis & 1)
            strings_add(&names, arena_printf(arena, "%c", "xyz"[axis]));
    return strings_join(&names, " and ");
}

static void tell_axes(const Study *study, unsigned axes, Account *account)
{
    static const char *const ordinals[MOST_SHOWN] = {"first", "second", "third",   "fourth",
                                                     "fifth", "sixth",  "seventh", "eighth"};
    Arena *arena = study->readings.trace->arena;
    const Layout *layout = &source_of(study->readings.trace, study->typical)->layout;
    unsigned right = (layout->is_volume ? 7 : layout->is_list ? 1 : 3) & ~axes;
    const char *along = right ? arena_printf(arena, " along %s", axes_name(arena, axes)) : "";
    size_t of = 0;
    int only = always_off(study, axes, &of);
    if (right)
        add_evidence(account, "Along %s, your weights are right.", axes_name(arena, right));
    if ((axes & (axes - 1)) == 0 && tell_habit(study, __builtin_ctz(axes), account))
        return;
    account->cause =
        only == NONE
            ? arena_printf(arena, "You read the right samples, but your weights%s are wrong.",
                           along)
            : arena_printf(arena,
                           "You read the right samples, but the %s of your %zu weights%s is off.",
                           ordinals[only], of, along);
    if (only != NONE)
        account->question =
            "Work out that one weight on paper. Where does your formula part from it?";
    for (int axis = 0; axis < AXIS_CHANNEL && only == NONE; axis++) {
        Position position = axes >> axis & 1 ? fit_position(study, axis) : (Position){0};
        account->culprit = account->culprit ? account->culprit : position.step;
        if (!position.formula)
            continue;
        account->id = "wrong-values";
        account->cause = "You read a little way from the right position.";
        add_evidence(account, "Over all outputs, your %c is  %s.", "xyz"[axis], position.formula);
        account->question = arena_printf(
            arena, "What should %c be made of, and what is each of those terms for?", "xyz"[axis]);
        account->culprit = position.step;
    }
}

// Then their sums along one axis say nothing of the other.
static bool cancel(const Reading *reading)
{
    double yours = 0, expected = 0;
    for (const Pair *pair = reading->pairs; pair < reading->pairs + reading->count; pair++) {
        yours += pair->yours;
        expected += pair->expected;
    }
    return fabs(yours) < 0.01 * fabs(expected);
}

static void tell_weights(const Study *study, Account *account)
{
    const Trace *trace = study->shown.trace;
    const Reading *example = study->example;
    size_t most_off = 0, readings = 0, readings_off[AXIS_CHANNEL] = {0};
    unsigned axes = 0;
    bool at_edges = true, is_list = source_of(trace, example)->layout.is_list;
    int axis_count = is_list ? 1 : source_of(trace, example)->layout.is_volume ? 3 : 2;
    EACH_ALIKE(reading, study)
    {
        most_off = pairs_off(reading) > most_off ? pairs_off(reading) : most_off;
        at_edges &= reading->detail.at_edge;
        readings++;
        for (int axis = 0; axis < axis_count; axis++) {
            Axis along = axis_of(study->readings.trace, reading, axis);
            readings_off[axis] += along.off > 0;
            axes |= (unsigned)is_far_off(&along) << axis;
        }
    }
    // A few near misses along one axis are the rounding of an error along another.
    for (int axis = 0; axis < axis_count; axis++)
        axes |= (unsigned)(readings_off[axis] > (axes & ~(1U << axis) ? readings / 8 : 0)) << axis;
    bool are_few = most_off <= 2 && example->detail.tap_count >= 4 && !is_list;
    size_t of = 0, before = account->evidence.length;
    bool is_one_weight = axes && always_off(study, axes, &of) != NONE;
    for (int axis = 0; axis < AXIS_CHANNEL && !are_few && (is_list || !cancel(example)); axis++)
        if (axes >> axis & 1 && axis_of(trace, example, axis).off &&
            !(is_one_weight && account->evidence.length > before))
            show_table(trace, example, axis, account);
    if (account->evidence.length > before) {
        account->axes = axes;
        tell_axes(study, axes, account);
    } else {
        show_pairs(trace, example, account);
    }
    if (are_few)
        account->cause = arena_printf(trace->arena,
                                      "You read the right samples, but %s of their weights %s off.",
                                      most_off == 1 ? "one" : "two", most_off == 1 ? "is" : "are");
    if (at_edges && study->comparison->score.wrong_inside == 0)
        account->question = account->guess =
            "What stands in for the samples past the edge, and with which weights?";
}

void account_for_weights(const Study *study, Account *account)
{
    account->id = "wrong-weights";
    account->cause = "You read the right samples, but give them the wrong weights.";
    account->question = account->guess =
        "Work out your weights on paper, and check which sample each one multiplies.";
    if (tell_gain(study, account))
        return;
    tell_weights(study, account);
    if (study->example->detail.tap_count <= MOST_BY_HAND)
        return;
    // Every sample has some say then, so wrong reads look like wrong weights.
    account->cause = "The samples count in your outputs with the wrong weights.";
    account->question = account->guess =
        "Follow one sample through your code, step by step. Where is its share first wrong?";
}
