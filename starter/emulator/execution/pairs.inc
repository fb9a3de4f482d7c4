// Operations that often follow each other, and are run as one: the first, the second, and which of
// the second's operands is the first's result. All their values have 32 bits.

// Indexes and clamps.
PAIR(mul_lo_b32, add_b32, 0)
PAIR(shl_b32, add_b32, 0)
PAIR(shl_b32, add_b32, 1)
PAIR(add_b32, max_s32, 0)
PAIR(add_b32, min_s32, 1)
PAIR(max_s32, min_s32, 0)
PAIR(max_f32, min_f32, 0)

// Conversions.
PAIR(rmi_f32, cvt_s32_f32, 0)
PAIR(rpi_f32, cvt_s32_f32, 0)
PAIR(and_b32, cvt_f32_u32, 0)
PAIR(cvt_f32_s32, add_f32, 0)
PAIR(cvt_f32_s32, sub_f32, 0)
PAIR(cvt_f32_s32, sub_f32, 1)
PAIR(cvt_f32_s32, mul_f32, 1)
PAIR(cvt_f32_s32, fma_f32, 1)

// Blends and weights.
PAIR(sub_f32, fma_f32, 0)
PAIR(sub_f32, fma_f32, 1)
PAIR(sub_f32, max_f32, 0)
PAIR(mul_f32, fma_f32, 2)
PAIR(fma_f32, add_f32, 0)
PAIR(fma_f32, fma_f32, 2)
PAIR(abs_f32, div_f32, 0)

#undef PAIR
