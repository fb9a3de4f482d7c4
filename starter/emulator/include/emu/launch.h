// Launches. The rewriter turns `kernel<<<shape>>>(arguments)` into
//
//     __emu::bind(__emu::shape("kernel", shape), find, call)(arguments)
//
// where two lambdas name the kernel. `find` yields its address if it is one function, so that the
// arguments convert as in any call. `call` serves overloads, deduced templates and default values.

#ifndef EMU_LAUNCH_H
#define EMU_LAUNCH_H

#include "abi.h"
#include "traits.h"

// Handing the arguments to a thread is no part of the program's own loads and stores.
#define __EMU_UNWATCHED __attribute__((no_sanitize("thread", "alignment")))

namespace __emu
{

__EMU_INLINE __emu_shape shape(const char *name, dim3 grid, dim3 block, size_t shared_bytes = 0,
                               cudaStream_t stream = 0)
{
    return {name, grid, block, shared_bytes, stream};
}

template <class T>
__EMU_INLINE const T &argument(const T &value)
{
    return value;
}

template <class T, size_t = alignof(T),
          class = decltype(static_cast<const volatile void *>((T *)0))>
__EMU_INLINE T *argument(T *pointer)
{
    if ((size_t)pointer % alignof(T))
        __emu_misaligned_pointer(pointer, alignof(T));
    return (T *)__emu_pointer_argument(pointer);
}

__EMU_INLINE void *argument(void *pointer)
{
    return __emu_pointer_argument(pointer);
}

template <class Thread>
__EMU_UNWATCHED void run_thread(const void *thread)
{
    (*(const Thread *)thread)();
}

template <class Call, class... A>
__EMU_UNWATCHED cudaError_t launch(__emu_shape shape, const void *kernel, Call call, A... arguments)
{
    auto thread = [=]() __EMU_UNWATCHED { call(arguments...); };
    return __emu_launch(&shape, kernel, run_thread<decltype(thread)>, &thread, sizeof thread);
}

template <class Call>
struct any_launch {
    __emu_shape shape;
    Call call;

    template <class... A>
    __EMU_INLINE void operator()(A... arguments) const
    {
        launch(shape, nullptr, call, __emu::argument(arguments)...);
    }
};

template <class Call, class... P>
struct exact_launch {
    __emu_shape shape;
    Call call;
    void (*kernel)(P...);

    __EMU_INLINE void operator()(P... arguments) const
    {
        launch(shape, (const void *)kernel, kernel, __emu::argument(arguments)...);
    }

    template <class... A, class = when<(sizeof...(A) < sizeof...(P))>>
    __EMU_INLINE void operator()(A... arguments) const
    {
        launch(shape, (const void *)kernel, call, __emu::argument(arguments)...);
    }
};

struct address_of {
    template <class... P>
    auto operator()(void (*kernel)(P...)) const -> void (*)(P...)
    {
        return kernel;
    }
};

template <class Call, class... P>
__EMU_INLINE exact_launch<Call, P...> bind_exact(__emu_shape shape, Call call, void (*kernel)(P...))
{
    return {shape, call, kernel};
}

template <class Find, class Call>
__EMU_INLINE auto bind_best(__emu_shape shape, Find find, Call call, int)
    -> decltype(__emu::bind_exact(shape, call, find(address_of())))
{
    return __emu::bind_exact(shape, call, find(address_of()));
}

template <class Find, class Call>
__EMU_INLINE any_launch<Call> bind_best(__emu_shape shape, Find, Call call, long)
{
    return {shape, call};
}

template <class Find, class Call>
__EMU_INLINE auto bind(__emu_shape shape, Find find, Call call)
{
    return __emu::bind_best(shape, find, call, 0);
}

template <class... P, size_t... I>
__EMU_INLINE cudaError_t launch_unpacked(__emu_shape shape, void (*kernel)(P...), void **arguments,
                                         indices<I...>)
{
    return launch(shape, (const void *)kernel, kernel, __emu::argument(*(P *)arguments[I])...);
}

} // namespace __emu

template <class... P>
__EMU_INLINE cudaError_t cudaLaunchKernel(void (*kernel)(P...), dim3 grid, dim3 block,
                                          void **arguments, size_t shared_bytes = 0,
                                          cudaStream_t stream = 0)
{
    return __emu::launch_unpacked(__emu::shape("the kernel", grid, block, shared_bytes, stream),
                                  kernel, arguments,
                                  typename __emu::count_to<sizeof...(P)>::type());
}

__EMU_INLINE cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **, size_t = 0,
                                          cudaStream_t = 0)
{
    __emu_unsupported("cudaLaunchKernel on a void pointer; pass the kernel by its name");
}

#endif
