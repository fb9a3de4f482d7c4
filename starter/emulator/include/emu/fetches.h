// Reading a texture object from a kernel.

#ifndef EMU_FETCHES_H
#define EMU_FETCHES_H

#include "abi.h"
#include "api_templates.h"

// clang-format off
namespace __emu
{
// The last parameter only picks the type.
#define __EMU_UNPACK(T, stem, Kind, field)                                                         \
    __EMU_INLINE T unpack(__emu_texel t, T *) { return (T)t.field[0]; }                            \
    __EMU_INLINE stem##1 unpack(__emu_texel t, stem##1 *) { return {(T)t.field[0]}; }              \
    __EMU_INLINE stem##2 unpack(__emu_texel t, stem##2 *) { return {(T)t.field[0], (T)t.field[1]}; } \
    __EMU_INLINE stem##4 unpack(__emu_texel t, stem##4 *)                                          \
    { return {(T)t.field[0], (T)t.field[1], (T)t.field[2], (T)t.field[3]}; }
__EMU_TEXEL_TYPES(__EMU_UNPACK)
__EMU_INLINE char unpack(__emu_texel t, char *) { return (char)t.i[0]; }
}

#define __EMU_FETCH(name, call, ...)                                                               \
    template <class T> __EMU_INLINE T name(cudaTextureObject_t texture, __VA_ARGS__)               \
    { return __emu::unpack(call, (T *)0); }                                                        \
    template <class T> __EMU_INLINE void name(T *texel, cudaTextureObject_t texture, __VA_ARGS__)  \
    { *texel = __emu::unpack(call, (T *)0); }

__EMU_FETCH(tex1Dfetch, __emu_fetch_index(texture, index), int index)
__EMU_FETCH(tex1D, __emu_fetch(texture, x, 0, 0), float x)
__EMU_FETCH(tex2D, __emu_fetch(texture, x, y, 0), float x, float y)
__EMU_FETCH(tex3D, __emu_fetch(texture, x, y, z), float x, float y, float z)
__EMU_FETCH(tex2Dgather, __emu_gather(texture, x, y, channel), float x, float y, int channel = 0)
// clang-format on

#endif
