// The __pipeline functions.

#include "cuda_pipeline_primitives.h"
