// Reductions and scans over a tile.

#ifndef EMU_COOPERATIVE_GROUPS_REDUCE_H
#define EMU_COOPERATIVE_GROUPS_REDUCE_H

#include "../cooperative_groups.h"

// clang-format off
namespace cooperative_groups
{

#define __EMU_OPERATOR(name, result)                                                               \
    template <class T> struct name { __EMU_INLINE T operator()(T a, T b) const { return result; } };
__EMU_OPERATOR(plus, a + b)
__EMU_OPERATOR(less, b < a ? b : a)
__EMU_OPERATOR(greater, a < b ? b : a)
__EMU_OPERATOR(bit_and, a & b)
__EMU_OPERATOR(bit_or, a | b)
__EMU_OPERATOR(bit_xor, a ^ b)
// clang-format on

template <class T, class Operator = plus<T>>
__EMU_INLINE T inclusive_scan(const coalesced_group &group, T value, Operator combine = {})
{
    for (unsigned step = 1; step < group.size(); step *= 2) {
        T earlier = group.shfl_up(value, step);
        if (group.thread_rank() >= step)
            value = combine(earlier, value);
    }
    return value;
}

template <class T, class Operator = plus<T>>
__EMU_INLINE T exclusive_scan(const coalesced_group &group, T value, Operator combine = {})
{
    T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? earlier : T();
}

template <class T, class Operator>
__EMU_INLINE T reduce(const coalesced_group &group, T value, Operator combine)
{
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

} // namespace cooperative_groups

#endif
