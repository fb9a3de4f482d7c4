// CUDA on a CPU. C sees the runtime API, C++ its templates too, and a .cu file the device's side.

#ifndef EMU_CUDA_RUNTIME_H
#define EMU_CUDA_RUNTIME_H

#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
#include "emu/api_templates.h"
#endif

#ifdef __CUDACC__
#include "emu/atomics.h"
#include "emu/conversions.h"
#include "emu/device.h"
#include "emu/device_math.h"
#include "emu/fetches.h"
#include "emu/intrinsics.h"
#include "emu/launch.h"
#include "emu/warp.h"
#endif

#endif
