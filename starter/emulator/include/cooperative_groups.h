// Cooperative groups within one block: the block, its tiles, and the lanes that are active.

#ifndef EMU_COOPERATIVE_GROUPS_H
#define EMU_COOPERATIVE_GROUPS_H

#include "cuda_runtime.h"

// clang-format off
namespace cooperative_groups
{

// Some lanes of the caller's warp, or with no lanes, its whole block.
class thread_group {
public:
    __EMU_INLINE explicit thread_group(unsigned lanes) : lanes(lanes) {}
    __EMU_INLINE void sync() const { lanes ? __syncwarp(lanes) : __syncthreads(); }
    __EMU_INLINE unsigned size() const { return num_threads(); }
    __EMU_INLINE unsigned num_threads() const
    { return lanes ? __popc(lanes) : blockDim.x * blockDim.y * blockDim.z; }
    __EMU_INLINE unsigned thread_rank() const
    { return lanes ? __popc(lanes & ((1u << rank_in_block() % 32) - 1)) : rank_in_block(); }

    // The lanes of the caller's tile, if this group is cut into tiles of `count`.
    __EMU_INLINE unsigned __emu_tile(unsigned count) const
    {
        if (count > 32 || count & (count - 1))
            __emu_unsupported("a tile whose size is not 1, 2, 4, 8, 16 or 32");
        unsigned left = num_threads() - rank_in_block() / 32 * 32, tile = 0;
        unsigned all = lanes ? lanes : left < 32 ? (1u << left) - 1 : ~0u;
        unsigned first = thread_rank() % 32 / count * count;
        for (unsigned rank = 0; all; all &= all - 1, rank++)
            tile |= rank - first < count ? all & -all : 0;
        return tile;
    }

protected:
    static __EMU_INLINE unsigned rank_in_block()
    { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

    unsigned lanes;
};

class thread_block : public thread_group {
public:
    __EMU_INLINE thread_block() : thread_group(0) {}
    static __EMU_INLINE dim3 group_index() { return blockIdx; }
    static __EMU_INLINE dim3 thread_index() { return threadIdx; }
    static __EMU_INLINE dim3 group_dim() { return blockDim; }
    static __EMU_INLINE dim3 dim_threads() { return blockDim; }
};

class coalesced_group : public thread_group {
public:
    __EMU_INLINE explicit coalesced_group(unsigned lanes, unsigned index = 0, unsigned count = 1)
        : thread_group(lanes), index(index), count(count) {}
    __EMU_INLINE unsigned meta_group_rank() const { return index; }
    __EMU_INLINE unsigned meta_group_size() const { return count; }

    template <class T> __EMU_INLINE T shfl(T value, unsigned rank) const
    { return from_rank(value, rank % size()); }
    template <class T> __EMU_INLINE T shfl_up(T value, unsigned step) const
    { return from_rank(value, thread_rank() - step); }
    template <class T> __EMU_INLINE T shfl_down(T value, unsigned step) const
    { return from_rank(value, thread_rank() + step); }
    template <class T> __EMU_INLINE T shfl_xor(T value, unsigned bits) const
    { return from_rank(value, thread_rank() ^ bits); }

    __EMU_INLINE int any(int vote) const { return __any_sync(lanes, vote); }
    __EMU_INLINE int all(int vote) const { return __all_sync(lanes, vote); }
    __EMU_INLINE unsigned ballot(int vote) const { return by_rank(__ballot_sync(lanes, vote)); }
    template <class T> __EMU_INLINE unsigned match_any(T value) const
    { return by_rank(__match_any_sync(lanes, value)); }
    template <class T> __EMU_INLINE unsigned match_all(T value, int &same) const
    { return by_rank(__match_all_sync(lanes, value, &same)); }

private:
    // A rank outside the group gives the caller its own value.
    template <class T> __EMU_INLINE T from_rank(T value, unsigned rank) const
    {
        unsigned rest = lanes;
        for (rank = rank < size() ? rank : thread_rank(); rank > 0; rank--)
            rest &= rest - 1;
        unsigned long long words[(sizeof(T) + 7) / 8] = {};
        __builtin_memcpy(words, &value, sizeof(T));
        for (unsigned long long &word : words)
            word = __shfl_sync(lanes, word, __ffs(rest) - 1);
        __builtin_memcpy(&value, words, sizeof(T));
        return value;
    }

    __EMU_INLINE unsigned by_rank(unsigned set) const
    {
        unsigned ranks = 0;
        for (unsigned rest = lanes, rank = 0; rest; rest &= rest - 1, rank++)
            ranks |= set & rest & -rest ? 1u << rank : 0;
        return ranks;
    }

    unsigned index, count;
};

template <unsigned Size, class Parent = void> class thread_block_tile : public coalesced_group {
public:
    __EMU_INLINE explicit thread_block_tile(coalesced_group tile) : coalesced_group(tile) {}
    template <class Other> __EMU_INLINE thread_block_tile(const thread_block_tile<Size, Other> &tile)
        : coalesced_group(tile) {}
    static __EMU_INLINE constexpr unsigned size() { return Size; }
    static __EMU_INLINE constexpr unsigned num_threads() { return Size; }
};

// A grid can be counted over, but blocks run one after another and cannot wait for each other.
class grid_group {
public:
    __EMU_INLINE void sync() const { __emu_unsupported("a barrier for the whole grid"); }
    __EMU_INLINE bool is_valid() const { return false; }
    __EMU_INLINE dim3 block_index() const { return blockIdx; }
    __EMU_INLINE dim3 dim_blocks() const { return gridDim; }
    __EMU_INLINE size_t num_blocks() const { return (size_t)gridDim.x * gridDim.y * gridDim.z; }
    __EMU_INLINE size_t block_rank() const
    { return ((size_t)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
    __EMU_INLINE size_t num_threads() const { return num_blocks() * thread_block().size(); }
    __EMU_INLINE size_t size() const { return num_threads(); }
    __EMU_INLINE size_t thread_rank() const
    { return block_rank() * thread_block().size() + thread_block().thread_rank(); }
};

__EMU_INLINE grid_group this_grid() { return grid_group(); }
__EMU_INLINE thread_block this_thread_block() { return thread_block(); }
__EMU_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
template <class Group> __EMU_INLINE void sync(const Group &group) { group.sync(); }
template <class Group> __EMU_INLINE void synchronize(const Group &group) { group.sync(); }

__EMU_INLINE coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    return coalesced_group(parent.__emu_tile(size), parent.thread_rank() / size,
                           (parent.size() + size - 1) / size);
}

template <unsigned Size, class Parent>
__EMU_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{ return thread_block_tile<Size, Parent>(tiled_partition(parent, Size)); }

__EMU_INLINE thread_block_tile<1> this_thread() { return tiled_partition<1>(thread_block()); }

} // namespace cooperative_groups
// clang-format on

#endif
