// Scans come with the reductions.

#include "reduce.h"
