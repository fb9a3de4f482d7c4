// Arithmetic that C has no expression for. Volatile keeps each operation between the two changes of
// rounding mode that surround it.

#include <fenv.h>
#include <tgmath.h>

#include "emu/abi.h"

static const int modes[] = {[__EMU_rn] = FE_TONEAREST,
                            [__EMU_rz] = FE_TOWARDZERO,
                            [__EMU_ru] = FE_UPWARD,
                            [__EMU_rd] = FE_DOWNWARD};

static void round_toward(int rounding, int wanted)
{
    if (rounding != __EMU_rn)
        fesetround(modes[wanted]);
}

#define DEFINE_OPERATIONS(Real)                                                                    \
    Real __emu_##Real##_op(int operation, int rounding, Real a, Real b, Real c)                    \
    {                                                                                              \
        volatile Real x = a, result;                                                               \
        round_toward(rounding, rounding);                                                          \
        result = operation == __EMU_ADD    ? x + b                                                 \
                 : operation == __EMU_MUL  ? x * b                                                 \
                 : operation == __EMU_DIV  ? x / b                                                 \
                 : operation == __EMU_SQRT ? sqrt(x)                                               \
                                           : fma(x, b, c);                                         \
        round_toward(rounding, __EMU_rn);                                                          \
        return result;                                                                             \
    }                                                                                              \
                                                                                                   \
    Real __emu_round_to_##Real(long double value, int rounding)                                    \
    {                                                                                              \
        volatile long double x = value;                                                            \
        round_toward(rounding, rounding);                                                          \
        volatile Real result = (Real)x;                                                            \
        round_toward(rounding, __EMU_rn);                                                          \
        return result;                                                                             \
    }

DEFINE_OPERATIONS(float)
DEFINE_OPERATIONS(double)

// Newton's method on log(erfc(x)), which is concave, so the steps close in from one side.
double __emu_erfcinv(double y)
{
    if (!(y > 0 && y < 2))
        return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
    double tail = y > 1 ? 2 - y : y, x = sqrt(-log(tail));
    for (int i = 0; i < 10; i++)
        x += log(erfc(x) / tail) * erfc(x) * exp(x * x) / M_2_SQRTPI;
    return y > 1 ? -x : x;
}
