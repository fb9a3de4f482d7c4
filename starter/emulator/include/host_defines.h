// Programs include this by name. What the emulator has of it comes with the runtime.

#include "cuda_runtime.h"
