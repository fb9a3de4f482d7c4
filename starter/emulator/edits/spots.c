// Passing a spot: noting the variables that the edit reads, and making its changes.
//
// Every value is worked on as a double, which holds any int, and any address.

#include "edits/spots.h"

#include <math.h>
#include <string.h>

Trials emu_trials;
static EmuEdit edit;

// For each change: what its variable last held in each thread of the block. The host is thread 0.
static struct {
    double value[MOST_THREADS];
    uint32_t known[MOST_WARPS], changed[MOST_WARPS];
} seen[EMU_MOST_CHANGES];

static uint64_t bit_for(unsigned number)
{
    return UINT64_C(1) << number % 64;
}

void use_edit(const EmuEdit *next)
{
    edit = *next;
    emu_trials.has_edit = edit.count > 0;
    emu_trials.spot_bits = emu_trials.variable_bits = 0;
    for (size_t i = 0; i < edit.count; i++) {
        unsigned variable = edit.changes[i].variable;
        memset(seen[i].known, 0, sizeof seen[i].known);
        emu_trials.spot_bits |= bit_for(edit.changes[i].spot);
        if (variable >= EMU_AS_VARIABLE)
            emu_trials.spot_bits |= bit_for(variable - EMU_AS_VARIABLE);
        if (variable)
            emu_trials.variable_bits |= bit_for(variable);
    }
}

void emu_keep_edit(const EmuEdit *kept)
{
    use_edit(kept);
}

static bool reads(const EmuChange *change, unsigned spot, unsigned variable)
{
    return (variable && change->variable == variable) || change->variable == EMU_AS_VARIABLE + spot;
}

static bool concerns_edit(unsigned spot, unsigned variable)
{
    for (const EmuChange *change = edit.changes; change < edit.changes + edit.count; change++)
        if (change->spot == spot || reads(change, spot, variable))
            return true;
    return false;
}

bool spot_matters(unsigned spot, unsigned variable)
{
    return emu_trials.on || concerns_edit(spot, variable);
}

static int64_t whole(double value)
{
    return fabs(value) < 0x1p63 ? (int64_t)value : 0;
}

static double operate(EmuOperation operation, double a, double b)
{
    switch (operation) {
    case EMU_ADD:
        return a + b;
    case EMU_SUBTRACT:
        return a - b;
    case EMU_MULTIPLY:
        return a * b;
    case EMU_DIVIDE:
        return a / b;
    case EMU_DIVIDE_UP:
        return ceil(a / b);
    case EMU_REMAINDER:
        return a - b * trunc(a / b);
    case EMU_WRAP:
        return a - b * floor(a / b);
    case EMU_MIN:
        return fmin(a, b);
    case EMU_MAX:
        return fmax(a, b);
    case EMU_KEEP_BELOW:
        return fmin(a, b - 1);
    case EMU_AND:
        return (double)(whole(a) & whole(b));
    case EMU_OR:
        return (double)(whole(a) | whole(b));
    case EMU_LESS:
        return a < b;
    case EMU_AT_MOST:
        return a <= b;
    case EMU_GREATER:
        return a > b;
    case EMU_AT_LEAST:
        return a >= b;
    case EMU_EQUAL:
        return a == b;
    case EMU_UNEQUAL:
        return a != b;
    case EMU_FLOOR:
        return floor(a);
    case EMU_CEILING:
        return ceil(a);
    case EMU_TRUNCATE:
        return trunc(a);
    case EMU_ROUND:
        return floor(a + 0.5);
    case EMU_ABSOLUTE:
        return fabs(a);
    default:
        return a;
    }
}

static double from_bits(SpotType type, uint64_t bits)
{
    union {
        uint64_t wide;
        double as_double;
    } value = {bits};
    union {
        uint32_t narrow;
        float as_float;
    } half = {(uint32_t)bits};
    return type == SPOT_INT     ? (int32_t)bits
           : type == SPOT_LONG  ? (double)(int64_t)bits
           : type == SPOT_FLOAT ? (double)half.as_float
                                : value.as_double;
}

static uint64_t to_bits(SpotType type, double value)
{
    uint64_t bits = (uint64_t)whole(value);
    if (type == SPOT_FLOAT)
        memcpy(&bits, &(float){(float)value}, sizeof(float));
    else if (type == SPOT_DOUBLE)
        memcpy(&bits, &value, sizeof value);
    return bits;
}

// One thread at one spot. `bits` are its value and its two operands; the result is the new value.
static uint64_t pass(SpotType type, unsigned spot, unsigned variable, unsigned thread,
                     const uint64_t bits[3])
{
    unsigned warp = thread / LANES;
    uint32_t lane = 1u << thread % LANES;
    double own = from_bits(type, bits[0]);
    uint64_t result = bits[0];
    for (size_t i = 0; i < edit.count; i++) {
        const EmuChange *change = &edit.changes[i];
        if (change->spot == spot) {
            // A variable that is not set yet cannot be what the line should have named.
            emu_trials.failed |= change->variable && !(seen[i].known[warp] & lane);
            const double terms[] = {from_bits(type, result), from_bits(type, bits[1]),
                                    from_bits(type, bits[2]), seen[i].value[thread],
                                    (double)change->constant};
            bool restarts = change->operation == EMU_RESTART && seen[i].changed[warp] & lane;
            seen[i].changed[warp] &= ~lane;
            result = to_bits(type, restarts ? 0
                                            : operate(change->operation, terms[change->left],
                                                      terms[change->right]));
        }
        if (reads(change, spot, variable)) {
            if (!(seen[i].known[warp] & lane) || seen[i].value[thread] != own)
                seen[i].changed[warp] |= lane;
            seen[i].known[warp] |= lane;
            seen[i].value[thread] = own;
        }
    }
    return result;
}

static inline void count_spot(unsigned spot, unsigned work)
{
    if (!emu_trials.on)
        return;
    if (!edit.count)
        emu_trials.passed[spot % EMU_MOST_SPOTS] = true;
    if ((emu_trials.work += work) > emu_trials.most_work || emu_trials.failed)
        abandon_trial();
}

// The op's ins are the three operands, in two rows each.
void run_spot(const Warp *warp, const Op *op, uint32_t lanes)
{
    unsigned spot = op->target, variable = (unsigned)op->offset;
    count_spot(spot, emu_trials.on ? emu_trials.costs[op - emu_trials.ops] : 0);
    bool concerned = concerns_edit(spot, variable);
    if (!concerned && (!op->masked || lanes == warp->alive)) {
        for (size_t i = 0; i < op->outs; i++)
            memcpy(row_in(warp, op->out[i]), row_in(warp, op->in[i]), ROW_BYTES);
        return;
    }
    EACH_LANE (lane, lanes) {
        uint64_t value = wide_in(warp, op->in, lane);
        if (concerned) {
            const uint64_t bits[] = {value, wide_in(warp, op->in + 2, lane),
                                     wide_in(warp, op->in + 4, lane)};
            value = pass(op->variant, spot, variable, warp->first_thread + lane, bits);
        }
        for (size_t i = 0; i < op->outs; i++)
            row_in(warp, op->out[i])[lane] = (uint32_t)(value >> 32 * i);
    }
}

#define HOST_SPOT(name, Type, type)                                                                \
    Type name(Type value, Type first, Type second, unsigned spot, unsigned variable);              \
    Type name(Type value, Type first, Type second, unsigned spot, unsigned variable)               \
    {                                                                                              \
        uint64_t bits[3] = {0};                                                                    \
        memcpy(&bits[0], &value, sizeof value);                                                    \
        memcpy(&bits[1], &first, sizeof value);                                                    \
        memcpy(&bits[2], &second, sizeof value);                                                   \
        count_spot(spot, 1);                                                                       \
        bits[0] = pass(type, spot, variable, 0, bits);                                             \
        memcpy(&value, bits, sizeof value);                                                        \
        return value;                                                                              \
    }

HOST_SPOT(__emu_spot_s32, int32_t, SPOT_INT)
HOST_SPOT(__emu_spot_s64, int64_t, SPOT_LONG)
HOST_SPOT(__emu_spot_f32, float, SPOT_FLOAT)
HOST_SPOT(__emu_spot_f64, double, SPOT_DOUBLE)
